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
from sqlalchemy.exc import IntegrityError

from chronodeck.battle.fight import Fight
from chronodeck.content.matchup import seed_or_random
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_, InputError
from chronodeck.game import battles, decks, puzzles, raids, runs, town, upkeep
from chronodeck.game.play import Command, Notice, Play
from chronodeck.game.room_shelf import RoomShelf
from chronodeck.progression.profile import Profile
from chronodeck.progression.world import World
from chronodeck.storage.database import Database, Unavailable
from chronodeck.storage.profiles import Profiles, Stored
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
    | raids.ClaimRaid,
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

    def battle(self, world: World) -> Fight:
        """The run's battle, where there is one."""
        run = self.profile.run
        assert run is not None
        assert run.battle is not None
        return self.fight or battles.replay(world, run, run.battle)


class Game:
    def __init__(
        self,
        pack: LoadedPack,
        database: Database,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
        seed: int | None = None,
        rooms: RoomShelf | None = None,
    ) -> None:
        """`seed` fixes the luck of new profiles."""
        self.pack = pack
        self.rooms = rooms or RoomShelf(pack)
        self.database = database
        self.clock = clock
        self._seed = seed
        world = pack.world
        self._raid_ids = [id_ for id_ in world.dungeons if runs.is_enterable(world, id_, raid=True)]
        database.write(lambda connection: Raids(connection).open(self._raid_ids))
        # Committed profiles. One is used only if the database still has its version.
        self._recent: OrderedDict[str, Stored] = OrderedDict()

    def close(self) -> None:
        self.database.close()

    def look(self, user_id: str) -> Result:
        """The profile as it stands, which must not be changed; a new player's is made."""
        stored = self.database.read(lambda c: self._load(Profiles(c, user_id), lock=False), True)
        if stored is None or upkeep.needs_upkeep(self.pack, self.rooms, stored.profile):
            stored = self.database.write(lambda c: self._load_current(c, user_id))
        self._keep(user_id, stored)
        return Result(stored.profile, stored.version, [])

    def execute(
        self, user_id: str, command: Command, key: str | None = None, version: int | None = None
    ) -> Result:
        """A repeated `key` gets its first answer again; a stale `version` is refused."""
        digest = hashlib.sha256(repr(command).encode()).hexdigest()

        def transact(connection: Connection, may_repeat: bool = True) -> Result:
            profiles = Profiles(connection, user_id)
            stored = self._load_current(connection, user_id)
            if may_repeat and key is not None and (earlier := profiles.recall(key)) is not None:
                if earlier[0] != digest:
                    raise Conflict(N_("That idempotency key was used for another command."))
                return Result(stored.profile, stored.version, earlier[1])
            if version is not None and version != stored.version:
                raise Conflict(N_("The game has moved on, perhaps in another tab. Try again."))
            play = self._begin(connection, user_id, stored.profile)
            command.apply(play)
            saved = self._commit(profiles, stored, play)
            if key is not None:
                profiles.remember(key, saved.version, digest, play.notices)
            return Result(saved.profile, saved.version, play.notices, play.fight, stored.profile)

        try:
            # A repeat's version is stale, and its key is taken: only then is the key looked up.
            result = self.database.write(partial(transact, may_repeat=version is None))
        except (InputError, IntegrityError) as error:
            if key is None or version is None or isinstance(error, Unavailable):
                raise
            result = self.database.write(transact)
        self._keep(user_id, Stored(result.profile, result.version))
        return result

    def raid_board(self, user_id: str) -> list[RaidStanding]:
        board = self.database.read(lambda connection: Raids(connection).board(user_id))
        return [board[id_] for id_ in self._raid_ids]

    def gold_totals(self, user_id: str) -> tuple[int, int]:
        return self.database.read(lambda c: Profiles(c, user_id).gold_totals(), snapshot=True)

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
        if stored is not None and not upkeep.needs_upkeep(self.pack, self.rooms, stored.profile):
            return stored
        if stored is None:
            profile = upkeep.new_profile(self.pack.world, seed_or_random(self._seed))
        else:
            profile = stored.profile
        play = self._begin(connection, user_id, profile)
        upkeep.keep_up(play)
        return self._commit(profiles, stored, play)

    def _begin(self, connection: Connection, user_id: str, profile: Profile) -> Play:
        working = Profile.model_validate(profile.model_dump())  # quicker than a deep copy
        return Play(self.pack, self.rooms, user_id, working, Raids(connection), self.clock())

    def _commit(self, profiles: Profiles, before: Stored | None, play: Play) -> Stored:
        version = profiles.save(before, play.profile, self.pack.rules)
        profiles.book_gold(version, play.ledger)
        return Stored(play.profile, version)
