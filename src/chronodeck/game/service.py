"""The game: each command is one transaction, guarded by a version and an idempotency key."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from chronodeck.battle.fight import Fight
from chronodeck.content.gallery import read_gallery
from chronodeck.content.limits import seed_or_random
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_, InputError
from chronodeck.game import reconcile
from chronodeck.game.commands import drafts
from chronodeck.game.commands.play import Command, Conflict, NeedsTransaction, Notice, Play
from chronodeck.game.rooms.index import RoomIndex
from chronodeck.progression.draft import draft_hero
from chronodeck.progression.encounters import is_enterable
from chronodeck.progression.profile import Profile
from chronodeck.progression.world import World
from chronodeck.storage.changes import Changes, Stored
from chronodeck.storage.daily_drafts import DailyDrafts, Placing
from chronodeck.storage.database import Database
from chronodeck.storage.profiles import Profiles
from chronodeck.storage.raids import Raids, RaidStanding
from chronodeck.tables.findings import Findings
from chronodeck.text.describe import Describer
from chronodeck.text.language import LANGUAGES, Language

T = TypeVar("T")

LOCAL_PLAYER = "local"
_PROFILES_KEPT = 2000


@dataclass(frozen=True)
class Result:
    profile: Profile
    version: int
    notices: list[Notice]
    fight: Fight | None = None  # the battle that the command fought
    draft_fight: Fight | None = None
    is_watched: bool = False  # the player has seen that battle up to the command's own events
    is_on_the_way: bool = False  # the command was one step of a run through a dungeon

    def in_draft(self, world: World) -> "Result":
        """The same for the draft's hero, whose run is the draft. With no draft, there is no run."""
        draft = drafts.draft_of(world, self.profile)
        if draft is None:
            return Result(self.profile.model_copy(update={"run": None}), self.version, self.notices)
        hero = draft_hero(world, self.profile, draft)
        return Result(hero, self.version, self.notices, self.draft_fight, None, self.is_watched)


@dataclass(frozen=True)
class Order:
    user_id: str
    command: Command
    key: str | None
    version: int | None

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self.command).encode()).hexdigest()


def _keep(latest: OrderedDict[str, T], user_id: str, value: T) -> T:
    latest.pop(user_id, None)
    latest[user_id] = value
    if len(latest) > _PROFILES_KEPT:
        latest.popitem(last=False)
    return value


class Game:
    def __init__(
        self,
        pack: LoadedPack,
        database: Database,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
        seed: int | None = None,
        rooms: RoomIndex | None = None,
    ) -> None:
        """`seed` fixes the luck of new profiles."""
        self.pack = pack
        self.rooms = rooms or RoomIndex(pack)
        self.picture_faults = Findings()
        self.gallery = read_gallery(pack, self.picture_faults)
        self.database = database
        self.clock = clock
        self._seed = seed
        world = pack.world
        self._raid_ids = [id_ for id_ in world.dungeons if is_enterable(world, id_, raid=True)]
        database.write(lambda connection: Raids(connection).open(self._raid_ids))
        # Committed profiles. One is used only if the database still has its version.
        self._recent: OrderedDict[str, Stored] = OrderedDict()
        self._raid_boards: OrderedDict[str, list[RaidStanding]] = OrderedDict()
        self._describers = {
            code: Describer(pack.catalogue, Language(code, pack.face), world.themes)
            for code in LANGUAGES
        }

    def describer(self, language: Language) -> Describer:
        """One for each language, since it remembers what it has worded."""
        return self._describers[language.code]

    def close(self) -> None:
        self.database.close()

    def look(self, user_id: str) -> Result:
        """The profile as it stands, which must not be changed; a new player's is made."""
        stored = self.database.read(lambda c: self._load(Profiles(c, user_id), lock=False), True)
        if stored is None or self._is_out_of_date(stored):
            stored = self.database.write(lambda c: self._load_current(c, user_id))
        _keep(self._recent, user_id, stored)
        return Result(stored.profile, stored.version, [])

    def execute(
        self, user_id: str, command: Command, key: str | None = None, version: int | None = None
    ) -> Result:
        """A repeated `key` gets its first answer again; a stale `version` is refused."""
        order = Order(user_id, command, key, version)
        result = self._try_at_once(order) or self.database.write(partial(self._transact, order))
        _keep(self._recent, user_id, Stored(result.profile, result.version))
        return result

    def raid_board(self, user_id: str, may_be_old: bool = False) -> list[RaidStanding]:
        if not may_be_old or (board := self._raid_boards.get(user_id)) is None:
            by_id = self.database.read(lambda connection: Raids(connection).board(user_id))
            board = _keep(self._raid_boards, user_id, [by_id[id_] for id_ in self._raid_ids])
        return board

    def draft_board(self, user_id: str, day: str) -> list[Placing]:
        return self.database.read(lambda c: DailyDrafts(c).board(day, user_id), snapshot=True)

    def gold_totals(self, user_id: str) -> tuple[int, int]:
        return self.database.read(lambda c: Profiles(c, user_id).gold_totals(), snapshot=True)

    def _try_at_once(self, order: Order) -> Result | None:
        """For the cached hero, as one statement. With None, a transaction has to decide."""
        stored, key = self._recent.get(order.user_id), order.key
        if not self.database.writes_at_once or stored is None or key is None:
            return None
        if stored.version != order.version or self._is_out_of_date(stored):
            return None
        try:
            result, changes = self._apply(order, stored, None)
        except (InputError, NeedsTransaction):  # a refusal holds only if the cache is current
            return None
        is_saved = self.database.write_at_once(
            lambda connection: Profiles(connection, order.user_id).save_at_once(changes, key)
        )
        return result if is_saved else None

    def _transact(self, order: Order, connection: Connection) -> Result:
        profiles = Profiles(connection, order.user_id)
        stored = self._load_current(connection, order.user_id)
        if order.key is not None and (earlier := profiles.recall(order.key)) is not None:
            if earlier[0] != order.digest:
                raise Conflict(N_("That idempotency key was used for another command."))
            return Result(stored.profile, stored.version, earlier[1])
        if order.version not in (None, stored.version):
            raise Conflict(N_("The game has moved on, perhaps in another tab. Try again."))
        result, changes = self._apply(order, stored, connection)
        profiles.save(changes)
        return result

    def _apply(
        self, order: Order, stored: Stored, connection: Connection | None
    ) -> tuple[Result, Changes]:
        play = self._begin(order.user_id, stored.profile, connection)
        order.command.apply(play)
        play.note_in_runs(stored.profile)
        changes = self._changes(stored, play)
        if order.key is not None:
            changes.remember(order.key, order.digest, play.notices)
        fights = play.fight, play.draft_fight
        run = play.profile.active_run
        is_on_the_way = run is not None and not run.raid and run != stored.profile.run
        result = Result(
            play.profile, changes.version, play.notices, *fights, play.is_watched, is_on_the_way
        )
        return result, changes

    def _load(self, profiles: Profiles, lock: bool) -> Stored | None:
        version, recent = profiles.version(lock), self._recent.get(profiles.user_id)
        if version is None:
            return None
        return recent if recent is not None and recent.version == version else profiles.load()

    def _load_current(self, connection: Connection, user_id: str) -> Stored:
        profiles = Profiles(connection, user_id)
        stored = self._load(profiles, lock=True)
        if stored is not None and not self._is_out_of_date(stored):
            return stored
        if stored is None:
            profile = reconcile.new_profile(self.pack.world, seed_or_random(self._seed))
        else:
            profile = stored.profile
        play = self._begin(user_id, profile, connection)
        reconcile.reconcile(play)
        changes = self._changes(stored, play)
        profiles.save(changes)
        return Stored(play.profile, changes.version)

    def _is_out_of_date(self, stored: Stored) -> bool:
        return reconcile.is_out_of_date(self.pack, self.rooms, stored.profile)

    def _begin(self, user_id: str, profile: Profile, connection: Connection | None) -> Play:
        working = Profile.model_validate(profile.model_dump())  # quicker than a deep copy
        return Play(self.pack, self.rooms, user_id, working, connection, self.clock())

    def _changes(self, before: Stored | None, play: Play) -> Changes:
        changes = Changes(before, play.profile, self.pack.rules)
        changes.book_gold(play.ledger)
        return changes
