"""A player at a game, for tests of commands."""

from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

from chronodeck.content.loader import load_pack
from chronodeck.game import transfer
from chronodeck.game.commands import battles, puzzles, runs
from chronodeck.game.service import LOCAL_PLAYER, Game
from chronodeck.storage.database import Database
from chronodeck.storage.engines import IN_MEMORY, database_url, open_engine

SMALL_PACK = Path(__file__).parent / "small_pack"
DATABASE_KINDS = ("sqlite", "postgres", "mariadb")

_connected = []
load_once = cache(load_pack)


class Clock:
    def __init__(self):
        self.now = datetime(2030, 1, 1, 12, tzinfo=UTC)

    def __call__(self):
        return self.now


def later(clock, seconds):
    clock.now += timedelta(seconds=seconds)


def _loaded(pack):
    if pack is None or pack is SMALL_PACK:  # no test edits these two
        return load_once(pack)
    return load_pack(pack) if isinstance(pack, Path) else pack


def open_game(pack=SMALL_PACK, db=IN_MEMORY, seed=1):
    loaded = _loaded(pack)
    game = Game(loaded, Database(database_url(str(db), loaded.id), loaded), Clock(), seed)
    if "://" in str(db) and db != IN_MEMORY:
        _connected.append(game)
    return game


def close_games():
    """A database server takes only so many connections."""
    while _connected:
        _connected.pop().close()


def query(db, sql):
    """Names go in double quotes."""
    engine = open_engine(database_url(str(db), ""))
    try:
        with engine.begin() as connection:
            is_mysql = engine.dialect.name == "mysql"
            result = connection.exec_driver_sql(sql.replace('"', "`") if is_mysql else sql)
            return [tuple(row) for row in result] if result.returns_rows else None
    finally:
        engine.dispose()


class Player:
    def __init__(self, game, name=LOCAL_PLAYER):
        self.game = game
        self.name = name

    @property
    def profile(self):
        return self.game.look(self.name).profile

    @property
    def run(self):
        return self.profile.run

    def do(self, command, **guards):
        """The notices, by kind."""
        notices = self.game.execute(self.name, command, **guards).notices
        return {notice["kind"]: notice for notice in notices}

    def has(self, **fields):
        transfer.import_profile(self.game, self.name, self.profile.model_copy(update=fields))
        return self

    def solve_room(self, detour=()):
        ahead = self.run.room_ahead
        plan = (*detour, *self.game.rooms.guide(ahead.room, ahead.variant).plan)
        return self.do(puzzles.SolveRoom(room=ahead.room, variant=ahead.variant, actions=plan))

    def go_on(self, way=0):
        if self.run.room_ahead is not None:
            self.solve_room()
        return self.do(runs.ChooseWay(way=way))

    def play_run(self, dungeon=1):
        """Every command's notices, to the end of the run."""
        told = [self.do(runs.Enter(dungeon=dungeon)), self.do(battles.Finish())]
        while self.run.outcome is None:
            told += [self.go_on(), self.do(battles.Finish())]
        return told

    def assert_ledger_holds(self):
        earned, spent = self.game.gold_totals(self.name)
        assert self.profile.gold == earned - spent >= 0
