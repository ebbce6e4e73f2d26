import pytest

from chronodeck.content.loader import inspect_pack, load_pack
from chronodeck.progression.world import DraftBattle

HEADER = "dungeon,depth,level,boss,room,offers\n"


def draft_findings(path):
    found = inspect_pack(path).findings
    return [(f.severity, f.row, f.column, f.message) for f in found if f.file == "draft.csv"]


def test_a_blank_level_is_the_one_above_and_a_blank_depth_is_the_level(draft_pack):
    assert draft_pack.world.draft.battles[1] == DraftBattle(1, 3, 3, False, True, ("C",))
    assert draft_pack.world.draft.deck == (1,) * 9 + (2,)


@pytest.mark.parametrize(
    ("row", "severity", "column", "words"),
    [
        ("Celar,,,,,C", "error", "dungeon", "Did you mean 'Cellar'"),
        ("Cellar,,,,,Z", "error", "offers", "Z"),
        ("Cellar,0,,,,C", "error", "depth", "1 or more"),
        ("Cellar,,,,,D", "warning", "offers", "have 2 cards"),
        ("Cellar,,101,,,C", "warning", "level", "ends at level 100"),
        ("Pit,5,,,,C", "warning", "depth", "no depths"),
        ("Pit,,,yes,,C", "warning", "boss", "No boss"),
    ],
)
def test_a_slip_is_named_at_its_cell(editable, row, severity, column, words):
    (editable / "draft.csv").write_text(f"{HEADER}{row}\nAttic\n")
    ((*place, message),) = draft_findings(editable)
    assert place == [severity, 2, column]
    assert words in message


def test_a_table_past_its_limit_is_refused(editable):
    (editable / "draft.csv").write_text(HEADER + "Attic\n" * 51)
    assert draft_findings(editable) == [("error", 52, None, "A draft has 50 battles at most.")]


@pytest.mark.parametrize("text", [None, "", "idea,who\na new boss,me\n"])
def test_a_pack_with_no_table_or_a_sketch_of_that_name_gets_a_draft_of_its_own(editable, text):
    table = editable / "draft.csv"
    table.unlink() if text is None else table.write_text(text)
    (editable / "pack.csv").unlink()
    plan = load_pack(editable).world.draft
    assert plan.deck == (1,) * 8 + (2,) * 2
    assert [battle.dungeon for battle in plan.battles] == [1] * 4 + [2] * 4 + [3] * 4
    assert [at for at, battle in enumerate(plan.battles, 1) if battle.is_boss] == [4, 8, 12]
    assert sum(battle.room_after for battle in plan.battles) == 2
    assert (plan.battles[0].offers, plan.battles[10].offers) == (("D", "C"), ("C", "B"))


def test_a_borrowed_draft_that_does_not_suit_the_packs_rules_gives_way(write_pack):
    pack = load_pack(write_pack(hero="level,attack,hp,defence,speed,experience\n1,9,99,1,9,9\n"))
    assert len(pack.world.draft.battles) == 12
    assert not [finding for finding in pack.findings if "draft" in finding.file]


def test_a_dungeons_id_may_have_come_through_a_column_of_decimals(editable):
    (editable / "draft.csv").write_text(f"{HEADER}1.0,,,,,\n")
    assert [battle.dungeon for battle in load_pack(editable).world.draft.battles] == [1]
