import pytest

from chronodeck.errors import InputError
from chronodeck.game import transfer
from chronodeck.game.commands import runs
from chronodeck.progression.profile import Draft
from chronodeck.storage.daily_drafts import DailyDrafts
from tests.draft.drafter import Drafter
from tests.player import later, open_game

A_DAY = 24 * 3600


def test_a_day_has_one_seed_for_all_and_one_attempt_for_each(draft_pack, any_db):
    game = open_game(draft_pack, any_db, seed=None)
    ada, bob = (Drafter(game, name).begin(daily=True).win(1) for name in ("ada", "bob"))
    assert ada.draft == bob.draft
    ada.move(runs.Retreat())
    with pytest.raises(InputError, match="played today's"):
        ada.begin(daily=True)
    assert ada.begin().draft.seed != bob.draft.seed
    ada.win(2).move(runs.Retreat())
    bob.win(2)
    board = [(p["rank"], p["is_you"], p["won"], p["is_over"]) for p in ada.lobby["board"]]
    assert board == [(1, False, 2, False), (2, True, 1, True)]

    later(game.clock, A_DAY)
    assert (ada.lobby["board"], ada.lobby["has_played_today"]) == ([], False)
    assert ada.begin(daily=True).draft.seed != bob.draft.seed
    bob.win(3)
    assert [placing.won for placing in game.draft_board("bob", "2030-01-01")] == [3, 1]
    assert [placing.won for placing in game.draft_board("bob", "2030-01-02")] == [0]


def test_a_score_counts_the_turns_of_the_battles_won(drafter):
    first = drafter.begin(daily=True).win(1).view["battle"]["turn"]
    second = drafter.win(2).view["battle"]["turn"]
    assert drafter.lobby["board"][0]["turns"] == first + second > 0


def test_an_earlier_export_gives_no_second_attempt(drafter):
    fresh, begun = drafter.profile, drafter.begin(daily=True).profile
    drafter.win(1).move(runs.Retreat())
    board = drafter.lobby["board"]
    transfer.import_profile(drafter.game, drafter.name, begun)
    assert drafter.win(4).lobby["board"] == board
    transfer.import_profile(drafter.game, drafter.name, fresh)
    with pytest.raises(InputError, match="played today's"):
        drafter.begin(daily=True)


def test_the_board_has_ten_leaders_and_then_the_player(draft_pack, any_db):
    game = open_game(draft_pack, any_db)
    scores = [(4, 50), (4, 50), *((4, 60 + n) for n in range(9)), (3, 10)]

    def record(connection):
        for number, (won, turns) in enumerate(scores):
            ended = {"won": won, "turns": turns, "outcome": "defeated", "day": "d"}
            DailyDrafts(connection).enter("d", f"p{number}")
            draft = Draft(dungeon=1, depth=1, deck=[1] * 10, seed=0, **ended)
            DailyDrafts(connection).record(f"p{number}", draft, won_before=0)

    for number in range(len(scores)):
        game.look(f"p{number}")
    game.database.write(record)
    board = game.draft_board("p11", "d")
    assert [placing.rank for placing in board] == [1, 1, 3, 4, 5, 6, 7, 8, 9, 10, 12]
    assert [(placing.won, placing.turns) for placing in board] == [*scores[:10], (3, 10)]
