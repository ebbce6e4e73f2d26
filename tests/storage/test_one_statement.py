"""On PostgreSQL, a command with a key and the cached version is written as one statement."""

from itertools import count

import pytest

from chronodeck import InputError
from chronodeck.game.commands import battles, decks, drafts, raids, runs, town
from chronodeck.game.commands.play import Conflict
from chronodeck.storage import profiles, schema
from tests.player import Player, open_game, query
from tests.storage.test_concurrency import SELL, at_once


class Page(Player):
    """Guards each command as the page does."""

    keys = count()

    def do(self, command, **guards):
        version = self.game.look(self.name).version
        return super().do(command, **{"key": str(next(self.keys)), "version": version} | guards)


class Script(Player):
    """Names no version, so that each command takes a transaction."""

    def do(self, command, **guards):
        return super().do(command, key=str(next(Page.keys)), **guards)


@pytest.fixture
def db(new_database):
    return new_database("postgres")


def play_a_while(player):
    player.has(level=30, gold=10**6, materials={"fire": 3})
    name, deck = """'"; %(own)s \\ 덱""", player.profile.deck
    told = [player.do(decks.SaveDeck(name=name)), player.do(decks.SaveDeck(name="other"))]
    told.append(player.do(decks.SetDeck(deck=[deck[-1]] * 10)))
    told.append(player.do(decks.SaveDeck(name=name)))
    told.append(player.do(decks.SwitchDeck(name="other")))
    told += player.play_run()
    for command in (
        runs.Leave(),
        decks.DeleteDeck(name="other"),
        decks.SetUltimateMode(manual=True),
        town.BuyMastery(node=1),
        town.BuyMastery(node=1),
        SELL,
        drafts.BeginDraft(daily=True),
        drafts.InDraft(command=battles.Finish()),
        raids.EnterRaid(dungeon=player.game.raid_board("")[0].dungeon),
        battles.Finish(),
    ):
        told.append(player.do(command))
    return told


def rows_of(db):
    """All that belongs to a hero, but the keys and serial numbers, which are arbitrary."""
    found = {}
    for table in schema.metadata.sorted_tables:
        if table is schema.user or "user_id" in table.c:
            columns = [f'"{c.name}"' for c in table.c if c.name not in ("id", "idempotency_key")]
            rows = query(db, f'SELECT {", ".join(columns)} FROM "{table.name}"')
            found[table.name] = sorted(rows, key=repr)
    return found


def test_it_leaves_the_same_rows_as_transactions_do(bundled, db, new_database, statements):
    other = new_database("postgres")
    told = play_a_while(Script(open_game(bundled, other)))
    assert not any(each.startswith("WITH") for each in statements)
    assert play_a_while(Page(open_game(bundled, db))) == told
    [(commands,)] = query(db, 'SELECT COUNT(*) FROM "User_Command"')
    # The daily draft's two commands and the raid's two touch what players share.
    assert sum(each.startswith("WITH") for each in statements) == commands - 4
    assert rows_of(db) == rows_of(other)


def test_a_cached_hero_who_has_moved_on_elsewhere_is_not_written(db):
    here, there = Page(open_game(db=db)).has(materials={"fire": 5}), Page(open_game(db=db))
    version = here.game.look(here.name).version
    told = there.do(SELL, key="first")
    assert here.game.execute(here.name, SELL, "first", version).notices == list(told.values())
    there.do(SELL)
    for command in (SELL, town.Sell(element="fire", count=99)):
        with pytest.raises(Conflict, match="moved on"):
            here.game.execute(here.name, command, "second", version + 1)
    assert here.profile.materials == {"fire": 3}
    here.assert_ledger_holds()


def test_a_used_key_counts_once_even_with_the_newest_version(db):
    page = Page(open_game(db=db)).has(materials={"fire": 5})
    assert page.do(SELL, key="one") == page.do(SELL, key="one")
    with pytest.raises(Conflict, match="another command"):
        page.do(town.Sell(element="fire", count=2), key="one")
    with pytest.raises(InputError, match="enough materials"):
        page.do(town.Sell(element="fire", count=5))
    assert page.profile.materials == {"fire": 4}


@pytest.mark.parametrize(("keys", "answered"), [("abcdefgh", 1), ("aaaaaaaa", 8)])
def test_commands_for_one_version_that_race_count_once(db, keys, answered):
    games = [open_game(db=db) for _ in range(2)] * 4
    page = Page(games[0]).has(materials={"fire": 5})
    [version] = {game.look(page.name).version for game in games}
    assert len(at_once(lambda n: games[n].execute(page.name, SELL, keys[n], version))) == answered
    assert page.profile.materials == {"fire": 4}
    page.assert_ledger_holds()


def test_old_keys_are_still_dropped(db, monkeypatch):
    monkeypatch.setattr(profiles, "COMMANDS_KEPT", 5)
    page = Page(open_game(db=db)).has(materials={"fire": 500})
    while page.game.look(page.name).version < 100:
        page.do(SELL)
    assert query(db, 'SELECT MIN(version), MAX(version) FROM "User_Command"') == [(96, 100)]
