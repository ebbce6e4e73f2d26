from tools import golden


def test_every_bundled_skill_plays_as_recorded():
    """If the change is meant, run `make golden`; if the engine made it, raise RULES_VERSION too."""
    assert golden.lines() == golden.RECORD.read_text("utf-8").splitlines()
