import pytest

from chronodeck.content.addresses import contents
from chronodeck.content.loader import inspect_pack


@pytest.mark.parametrize("form", [(), ("--xlsx",)])
def test_the_small_pack_is_clean_and_can_be_won(cli, tmp_path, form):
    folder = tmp_path / "내 게임"
    assert cli("pack", "new", folder, *form).code == 0
    pack = inspect_pack(folder)
    assert (pack.id, pack.findings, len(pack.world.books)) == ("내 게임", [], 13)
    runs = cli(
        "simulate",
        "1x5,2x3,3x2",
        "--dungeon",
        1,
        "--pack",
        folder,
        "--battles",
        20,
        "--seed",
        1,
        "--json",
    )
    assert runs.json["win_rate"] > 0.5


@pytest.mark.parametrize("form", [(), ("--xlsx",)])
def test_the_whole_pack_is_the_bundled_game(cli, tmp_path, bundled, form):
    cli("pack", "new", tmp_path / "mine", "--full", *form)
    pack = inspect_pack(tmp_path / "mine")
    assert (pack.findings, pack.rooms_folder) == ([], tmp_path / "mine" / "rooms")
    assert (pack.catalogue.skills, pack.world.economy) == (
        bundled.catalogue.skills,
        bundled.world.economy,
    )
    assert repr(pack.catalogue) == repr(bundled.catalogue)
    assert contents(pack).keys() == contents(bundled).keys()
    assert pack.snapshot.borrowed == []
    own = pack.snapshot.rows("settings", pack.snapshot.layers[-1]["settings"])
    assert {"clear_opens", "run_battles"} <= {key for _, key, _ in own}


def test_nothing_is_written_over(cli, own_pack):
    before = (own_pack / "skills.csv").read_bytes()
    assert (cli("pack", "new", own_pack).code, (own_pack / "skills.csv").read_bytes()) == (
        2,
        before,
    )
