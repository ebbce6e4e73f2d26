"""Several `Game`s on one database stand for several processes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from chronodeck import InputError
from chronodeck.game.accounts.service import Accounts
from chronodeck.game.commands import battles, raids, town
from tests.player import Player, open_game, query

SELL = town.Sell(element="fire", count=1)


def at_once(work, count=8):
    def attempt(number):
        try:
            return work(number)
        except InputError:
            return None

    with ThreadPoolExecutor(count) as threads:
        return [result for result in threads.map(attempt, range(count)) if result is not None]


@pytest.fixture
def games(any_db):
    opened = at_once(lambda _: open_game(db=any_db), 2)
    assert len(opened) == 2, "both may set up an empty database at once"
    return opened * 4


def test_a_newcomer_gets_one_hero(games):
    assert {result.version for result in at_once(lambda n: games[n].look("new"))} == {1}


def test_no_update_is_lost_and_nothing_is_spent_twice(games):
    player = Player(games[0]).has(materials={"fire": 5})
    assert len(at_once(lambda n: games[n].execute(player.name, SELL))) == 5
    assert player.profile.materials == {"fire": 0}
    player.assert_ledger_holds()


def test_one_key_or_one_version_counts_once(games):
    player = Player(games[0]).has(materials={"fire": 50})
    assert len(at_once(lambda n: games[n].execute(player.name, SELL, key="same"))) == 8
    version = games[0].look(player.name).version
    assert len(at_once(lambda n: games[n].execute(player.name, SELL, version=version))) == 1
    assert player.profile.materials == {"fire": 48}


def test_raiders_who_finish_together_fell_each_boss_once(games, any_db):
    players = [Player(game, f"raider{n}").has(level=30) for n, game in enumerate(games)]
    for player in players:
        player.do(raids.EnterRaid(dungeon=3))
    told = at_once(lambda n: players[n].do(battles.Finish()))
    dealt = sum(notices["raid_damage"]["count"] for notices in told if "raid_late" not in notices)
    assert query(any_db, 'SELECT SUM(damage) FROM "Raid_Damage"') == [(dealt,)]
    assert games[0].raid_board("")[0].cycle == sum("raid_fell" in notices for notices in told) > 0


def test_one_name_makes_one_account_and_one_code_is_used_once(games):
    desks = [Accounts(game.database, game.clock) for game in games]
    assert (
        len(at_once(lambda n: desks[n].register(("Ada", "ADA")[n % 2], f"password {n}", f"{n}")))
        == 1
    )
    assert len({each.id for each in at_once(lambda n: desks[n].of_discord(7, "ada"))}) == 1
    code = desks[0].reset_code(desks[0].named("ada"))
    assert len(at_once(lambda n: desks[n].reset_password(code, f"new password {n}", f"{n}"))) == 1
