"""On PostgreSQL, a command can be saved by one statement, from the cached profile."""

from itertools import count

import pytest

from chronodeck.game.commands import battles, decks, raids, runs, town
from chronodeck.game.service import Conflict, Order
from chronodeck.storage import profiles
from chronodeck.storage.one_statement import SqlGuard
from tests.player import Player, open_game, query
from tests.storage.test_concurrency import SELL, at_once

AWKWARD = """덱 '%s' "%(own)s" \\"""
COMMANDS = (
    town.Buy(skill=3),
    decks.SaveDeck(name=AWKWARD),
    decks.SaveDeck(name="gone"),
    decks.SetDeck(deck=[1] * 8 + [3] * 2),
    decks.SaveDeck(name=AWKWARD),
    decks.DeleteDeck(name="gone"),
    decks.SetUltimateMode(manual=True),
    town.BuyMastery(node=1),
    town.BuyMastery(node=1),
    SELL,
    runs.Enter(dungeon=1),
    battles.Step(),
    battles.Finish(),
    runs.Retreat(),
    runs.Leave(),
)


@pytest.fixture
def db(new_database):
    return new_database("postgres")


class Hasty(Player):
    """Tries one statement first, as the server does."""

    def do(self, command, key=None, version=None):
        order = Order(self.name, command, key, version)
        if result := self.game.try_at_once(order, SqlGuard("SELECT", {})):
            return {notice["kind"]: notice for notice in result.notices}
        return super().do(command, key=key, version=version)


def hero_at(db, name="local"):
    player = Hasty(open_game(db=db), name).has(gold=9000, materials={"fire": 50})
    player.game.look(name)
    return player


def test_it_stores_what_a_transaction_stores(db, statements):
    quick, slow = hero_at(db, "quick"), hero_at(db, "slow")
    for key, command in enumerate(COMMANDS):
        statements.clear()
        told = quick.do(command, key=str(key))
        assert len(statements) == 1, command
        assert slow.do(command) == told
        reader = open_game(db=db)
        assert reader.look("quick") == reader.look("slow") == quick.game.look("quick")
        reader.close()
    for table, columns in (
        ("Gold_Ledger", "version, entry, amount, reason"),
        ("User_Skill_Proficiency", "skill_id, use_count, proficiency_level"),
    ):
        rows = f"""SELECT {columns} FROM "{table}" WHERE user_id = '{{}}' ORDER BY 1, 2"""
        assert query(db, rows.format("quick")) == query(db, rows.format("slow")) != []


def test_a_process_that_is_behind_writes_nothing_from_its_cache(db):
    first = hero_at(db)
    second = Hasty(open_game(db=db))
    version = second.game.look("local").version
    first.do(SELL, key="a")
    with pytest.raises(Conflict):
        second.do(town.Buy(skill=3), key="b", version=version)
    assert second.do(SELL, key="a", version=version) == first.do(SELL, key="a")
    first.do(SELL, key="c")
    second.do(SELL, key="d")
    assert (first.profile.materials, 3 in first.profile.books) == ({"fire": 47}, False)
    first.assert_ledger_holds()


def test_processes_that_race_lose_nothing(db):
    first = hero_at(db)
    players, keys = [first, *(Hasty(open_game(db=db)) for _ in range(3))], count()
    for _ in range(5):
        assert len({player.game.look("local").version for player in players}) == 1
        assert len(at_once(lambda n: players[n % 4].do(SELL, key=str(next(keys))))) == 8
    assert first.profile.materials == {"fire": 10}
    first.assert_ledger_holds()


def test_a_statement_whose_answer_is_lost_counts_once(db, monkeypatch):
    player, write = hero_at(db), profiles.write_at_once
    monkeypatch.setattr(profiles, "write_at_once", lambda *given: write(*given) and False)
    version = player.game.look("local").version
    assert "gold" in player.do(SELL, key="a", version=version)
    assert player.profile.materials == {"fire": 49}


def test_a_raid_takes_a_transaction(db):
    player = hero_at(db)
    player.do(raids.EnterRaid(dungeon=3), key="a")
    dealt = player.do(battles.Finish(), key="b")["raid_damage"]["count"]
    assert query(db, 'SELECT damage FROM "Raid_Damage"') == [(dealt,)]


def test_old_keys_are_dropped(db, monkeypatch):
    monkeypatch.setattr(profiles, "KEYS_KEPT", 5)
    player = hero_at(db)
    while (version := player.game.look("local").version) < 100:
        player.do(decks.SaveDeck(name="a"), key=str(version))
    assert query(db, 'SELECT MIN(version), MAX(version) FROM "User_Command"') == [(96, 100)]


def test_a_repeat_does_not_drop_its_own_key(db, monkeypatch):
    monkeypatch.setattr(profiles, "KEYS_KEPT", 1)
    player = hero_at(db)
    query(db, 'UPDATE "UserSpec" SET version = 98')
    player.game.look("local")
    assert player.do(SELL, key="a") == player.do(SELL, key="a")
    assert player.profile.materials == {"fire": 49}
