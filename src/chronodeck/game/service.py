"""The game: each command is one transaction, guarded by a version and an idempotency key."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Annotated

from pydantic import Field
from sqlalchemy import Connection

from chronodeck.battle.fight import Fight
from chronodeck.content.limits import seed_or_random
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_, InputError
from chronodeck.game import reconcile
from chronodeck.game.commands import battles, decks, drafts, puzzles, raids, runs, town
from chronodeck.game.commands.play import Command, NeedsTransaction, Notice, Play
from chronodeck.game.rooms.index import RoomIndex
from chronodeck.progression.draft import draft_hero
from chronodeck.progression.encounters import is_enterable
from chronodeck.progression.profile import Profile
from chronodeck.progression.world import World
from chronodeck.storage.changes import Changes, Stored
from chronodeck.storage.daily_drafts import DailyDrafts, Placing
from chronodeck.storage.database import Database
from chronodeck.storage.one_statement import SqlGuard
from chronodeck.storage.profiles import Profiles
from chronodeck.storage.raids import Raids, RaidStanding

LOCAL_PLAYER = "local"
_PROFILES_KEPT = 2000

# What a client may send. Solving and skipping a room come from the server's own room alone.
AnyCommand = Annotated[
    decks.SetDeck
    | decks.SaveDeck
    | decks.SwitchDeck
    | decks.DeleteDeck
    | decks.SetUltimateMode
    | town.Buy
    | town.Sell
    | town.Craft
    | town.ClaimQuest
    | town.BuyMastery
    | town.Promote
    | runs.Enter
    | runs.ChooseWay
    | runs.Retreat
    | runs.Leave
    | battles.Step
    | battles.Finish
    | battles.Reserve
    | battles.Aim
    | puzzles.SetDifficulty
    | puzzles.WalkPast
    | raids.EnterRaid
    | raids.ClaimRaid
    | drafts.BeginDraft
    | drafts.InDraft,
    Field(discriminator="type"),
]


class Conflict(InputError):
    """A command that was made from a profile that has since changed."""


@dataclass(frozen=True)
class Result:
    profile: Profile
    version: int
    notices: list[Notice]
    fight: Fight | None = None  # the battle that the command fought
    before: Profile | None = None  # the profile before the command, unless that was a repeat
    draft_fight: Fight | None = None

    def battle(self, world: World) -> Fight:
        """The run's battle, where there is one."""
        run = self.profile.run
        assert run is not None
        assert run.battle is not None
        return self.fight or battles.replay(world, run, run.battle)

    def in_draft(self, world: World) -> "Result":
        """The same for the draft's hero, whose run is the draft. With no draft, there is no run."""
        draft = drafts.draft_of(world, self.profile)
        if draft is None:
            return Result(self.profile.model_copy(update={"run": None}), self.version, self.notices)
        hero = draft_hero(world, self.profile, draft)
        return Result(hero, self.version, self.notices, self.draft_fight)


@dataclass(frozen=True)
class Order:
    user_id: str
    command: Command
    key: str | None
    version: int | None

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self.command).encode()).hexdigest()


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
        self.database = database
        self.clock = clock
        self._seed = seed
        world = pack.world
        self._raid_ids = [id_ for id_ in world.dungeons if is_enterable(world, id_, raid=True)]
        database.write(lambda connection: Raids(connection).open(self._raid_ids))
        # Committed profiles. One is used only if the database still has its version.
        self._recent: OrderedDict[str, Stored] = OrderedDict()

    def close(self) -> None:
        self.database.close()

    def look(self, user_id: str) -> Result:
        """The profile as it stands, which must not be changed; a new player's is made."""
        stored = self.database.read(lambda c: self._load(Profiles(c, user_id), lock=False), True)
        if stored is None or self._is_out_of_date(stored):
            stored = self.database.write(lambda c: self._load_current(c, user_id))
        self._keep(user_id, stored)
        return Result(stored.profile, stored.version, [])

    def execute(
        self, user_id: str, command: Command, key: str | None = None, version: int | None = None
    ) -> Result:
        """A repeated `key` gets its first answer again; a stale `version` is refused."""
        order = Order(user_id, command, key, version)
        result = self.database.write(partial(self._transact, order))
        self._keep(user_id, Stored(result.profile, result.version))
        return result

    def try_at_once(self, order: Order, guard: SqlGuard) -> Result | None:
        """From the cached profile. After None, `execute` tells by the key if it was written."""
        recent = self._recent.get(order.user_id)
        if not self.database.writes_at_once or order.key is None or recent is None:
            return None
        if order.version not in (None, recent.version) or self._is_out_of_date(recent):
            return None
        try:
            result, changes = self._carry_out(order, recent, None)
        except (InputError, NeedsTransaction):
            return None
        if not self.database.try_at_once(
            lambda connection: Profiles(connection, order.user_id).save_at_once(changes, guard)
        ):
            return None
        self._keep(order.user_id, Stored(result.profile, result.version))
        return result

    def raid_board(self, user_id: str) -> list[RaidStanding]:
        board = self.database.read(lambda connection: Raids(connection).board(user_id))
        return [board[id_] for id_ in self._raid_ids]

    def draft_board(self, user_id: str, day: str) -> list[Placing]:
        return self.database.read(lambda c: DailyDrafts(c).board(day, user_id), snapshot=True)

    def gold_totals(self, user_id: str) -> tuple[int, int]:
        return self.database.read(lambda c: Profiles(c, user_id).gold_totals(), snapshot=True)

    def _transact(self, order: Order, connection: Connection) -> Result:
        profiles = Profiles(connection, order.user_id)
        stored = self._load_current(connection, order.user_id)
        if order.key is not None and (earlier := profiles.recall(order.key)) is not None:
            if earlier[0] != order.digest:
                raise Conflict(N_("That idempotency key was used for another command."))
            return Result(stored.profile, stored.version, earlier[1])
        if order.version not in (None, stored.version):
            raise Conflict(N_("The game has moved on, perhaps in another tab. Try again."))
        result, changes = self._carry_out(order, stored, connection)
        profiles.save(changes)
        return result

    def _carry_out(
        self, order: Order, stored: Stored, connection: Connection | None
    ) -> tuple[Result, Changes]:
        play = self._begin(order.user_id, stored.profile, connection)
        order.command.apply(play)
        changes = self._changes(stored, play)
        if order.key is not None:
            changes.remember(order.key, order.digest, play.notices)
        result = Result(
            play.profile,
            changes.version,
            play.notices,
            play.fight,
            stored.profile,
            play.draft_fight,
        )
        return result, changes

    def _keep(self, user_id: str, stored: Stored) -> None:
        self._recent.pop(user_id, None)
        self._recent[user_id] = stored
        if len(self._recent) > _PROFILES_KEPT:
            self._recent.popitem(last=False)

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
