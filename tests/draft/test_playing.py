import pytest

from chronodeck.errors import InputError
from chronodeck.game import transfer
from chronodeck.game.commands import battles, drafts, runs
from chronodeck.game.rooms import stepped_room
from tests.draft.drafter import BLAZE, CHILL, EMBER, Drafter
from tests.player import open_game

DRAFT_FIELDS = {"draft", "drafts_begun", "drafts_won"}


def solve_room(drafter):
    game, ahead = drafter.game, drafter.draft.room_ahead
    room = stepped_room.enter_room(game, drafter.name, ahead.room, in_draft=True)
    for action in room.guide.plan:
        stepped_room.press(game, drafter.name, room.serial, action)


def test_a_draft_is_won_and_leaves_a_hero_in_mid_battle_as_it_was(drafter):
    drafter.do(runs.Enter(dungeon=1))
    drafter.do(battles.Step())
    before = drafter.profile.model_dump(exclude=DRAFT_FIELDS)
    drafter.begin().win(1).move(drafts.TakeCard(skill=EMBER, slot=4))
    solve_room(drafter.win(2))
    assert drafter.draft.edge
    drafter.win(3).walk()
    assert (drafter.draft.dungeon, drafter.draft.depth, drafter.draft.battle.level) == (2, 2, 3)
    assert list(drafter.fight()) == ["draft_won"]
    assert drafter.draft.deck == [1, 1, 1, 1, EMBER, 1, 1, 1, 1, 2]
    drafter.move(runs.Leave())
    assert drafter.profile.model_dump(include=DRAFT_FIELDS) == {
        "draft": None,
        "drafts_begun": 1,
        "drafts_won": 1,
    }
    assert drafter.profile.model_dump(exclude=DRAFT_FIELDS) == before
    drafter.assert_ledger_holds()


def test_an_offer_is_of_the_rows_grades_and_an_elites_is_a_grade_higher(drafter):
    assert sorted(drafter.begin().win(1).draft.offer) == [EMBER, BLAZE, CHILL]
    assert [way.kind for way in drafter.draft.ways] == ["rest", "elite"]
    drafter.walk(way=1)
    drafter.fight()
    assert sorted(drafter.draft.offer) == [6, 7, 8]


def test_a_card_is_shown_with_what_each_swap_gains_and_loses(drafter):
    drafter.begin().win(1).move(drafts.TakeCard(skill=EMBER, slot=0))
    offer = {card["id"]: card for card in drafter.win(2).view["offer"]}
    assert "Burn → Incinerate" in [bonus["name"] for bonus in offer[BLAZE]["unlocks"]]
    gains = {s["skill"]: [bonus["name"] for bonus in s["gains"]] for s in offer[BLAZE]["swaps"]}
    assert "Burn → Incinerate" not in gains[EMBER]
    assert [swap["skill"] for swap in offer[EMBER]["swaps"]] == [1, 2]
    drafter.move(drafts.TakeCard(skill=BLAZE, slot=1))
    swaps = {swap["skill"]: swap for swap in drafter.win(3).view["offer"][0]["swaps"]}
    assert "Burn → Incinerate" in [bonus["name"] for bonus in swaps[BLAZE]["loses"]]


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        (drafts.TakeCard(skill=6, slot=0), "not on offer"),
        (drafts.TakeCard(skill=EMBER, slot=10), "no such slot"),
        (drafts.TakeCard(skill=EMBER, slot=-1), "no such slot"),
        (runs.ChooseWay(way=0), "cards first"),
        (runs.Leave(), "until the run is over"),
        (battles.Step(), "No battle"),
    ],
)
def test_a_wrong_move_changes_nothing(drafter, command, refusal):
    before = drafter.begin().win(1).profile
    with pytest.raises(InputError, match=refusal):
        drafter.move(command)
    assert drafter.profile == before


def test_an_offer_gives_one_card_and_a_draft_is_not_begun_over_another(drafter):
    with pytest.raises(InputError, match="No draft"):
        drafter.fight()
    drafter.begin().win(1).move(drafts.TakeCard(skill=EMBER, slot=0))
    with pytest.raises(InputError, match="No cards"):
        drafter.move(drafts.TakeCard(skill=EMBER, slot=1))
    with pytest.raises(InputError, match="already under way"):
        drafter.begin()
    with pytest.raises(InputError, match="not in the draft's way"):
        stepped_room.enter_room(drafter.game, drafter.name, "door", in_draft=True)


def test_a_draft_outlasts_a_restart_and_an_export(draft_pack, tmp_path):
    drafter = Drafter(open_game(draft_pack, tmp_path / "game.db")).begin().win(1)
    restarted = Drafter(open_game(draft_pack, tmp_path / "game.db"))
    assert restarted.view == drafter.view
    moved = Drafter(open_game(draft_pack, seed=2))
    text = transfer.export_profile(drafter.game, drafter.name)
    transfer.import_profile(moved.game, moved.name, transfer.read_export(draft_pack, text))
    assert moved.win(4).draft == restarted.win(4).draft


def replace_in(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def _stronger_monsters(pack):
    replace_in(pack / "monsters.csv", ",50,", ",55,")


def _no_ember(pack):
    replace_in(pack / "skills.csv", "3,Ember", "33,Ember")


def _no_cellar(pack):
    replace_in(pack / "dungeons.csv", "1,Cellar", "9,Cellar")
    replace_in(pack / "monsters.csv", "1,Rat,", "11,Rat,")


def _no_room(pack):
    (pack / "rooms/door.toml").rename(pack / "rooms/gate.toml")


def _one_battle(pack):
    (pack / "draft.csv").write_text("dungeon,level\nAttic,3\n")


@pytest.mark.parametrize("in_battle", [True, False])
@pytest.mark.parametrize("edit", [_stronger_monsters, _no_ember, _no_cellar, _no_room, _one_battle])
def test_a_draft_goes_on_under_an_edited_pack(draft_pack, editable, tmp_path, edit, in_battle):
    drafter = Drafter(open_game(draft_pack, tmp_path / "game.db")).begin().win(1)
    drafter.move(drafts.TakeCard(skill=EMBER, slot=0))
    drafter.win(2)
    if in_battle:
        drafter.walk()
        drafter.move(battles.Step())
    kept = drafter.draft.model_dump(include={"deck", "won", "hp", "turns"})
    edit(editable)
    drafter = Drafter(open_game(editable, tmp_path / "game.db"))
    assert drafter.draft.model_dump(include=set(kept)) == kept
    assert drafter.view["outcome"] is None
    while drafter.draft.outcome is None:
        drafter.win(drafter.draft.won + 1)
    assert drafter.view["outcome"] == "cleared"


def test_a_draft_waits_while_its_pack_has_none(draft_pack, editable, tmp_path):
    before = Drafter(open_game(draft_pack, tmp_path / "game.db")).begin().win(1).view
    (editable / "draft.csv").write_text("dungeon\n")
    waiting = Drafter(open_game(editable, tmp_path / "game.db"))
    assert (waiting.view, waiting.lobby["battles"]) == (None, 0)
    with pytest.raises(InputError, match="no draft"):
        waiting.begin()
    assert Drafter(open_game(draft_pack, tmp_path / "game.db")).view == before
