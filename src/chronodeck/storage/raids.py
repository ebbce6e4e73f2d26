"""The raid bosses that all players of a database share."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from chronodeck.storage.schema import raid, raid_damage

CYCLES_KEPT = 100  # of older ones, only the rewards that are still owed


@dataclass(frozen=True)
class RaidState:
    dungeon: int
    cycle: int  # how often the boss has fallen
    dealt: int  # in this cycle
    players: int


@dataclass(frozen=True)
class RaidStanding(RaidState):
    """A raid as one player sees it."""

    own_damage: int
    rewards_owed: int  # from all raids together


_OWN_BLOWS = raid_damage.c.user_id == bindparam("own")
_BOARD = select(
    raid,
    select(raid_damage.c.damage)
    .where(_OWN_BLOWS, raid_damage.c.dungeon_id == raid.c.dungeon_id)
    .where(raid_damage.c.cycle == raid.c.cycle)
    .scalar_subquery(),
    select(func.count()).where(_OWN_BLOWS, raid_damage.c.owed).scalar_subquery(),
)


class Raids:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def open(self, dungeons: Iterable[int]) -> None:
        """Give each raid its row, which attempts then lock."""
        for dungeon in set(dungeons) - set(self._connection.scalars(select(raid.c.dungeon_id))):
            self._connection.execute(insert(raid).values(dungeon_id=dungeon, cycle=0))

    def state(self, dungeon: int, lock: bool = False) -> RaidState:
        query = select(raid).filter_by(dungeon_id=dungeon)
        return RaidState(
            *self._connection.execute(query.with_for_update() if lock else query).one()
        )

    def add_damage(self, state: RaidState, user_id: str, damage: int) -> RaidState:
        """Under the raid's lock."""
        key = {"dungeon_id": state.dungeon, "cycle": state.cycle, "user_id": user_id}
        more = update(raid_damage).filter_by(**key).values(damage=raid_damage.c.damage + damage)
        is_new = self._connection.execute(more).rowcount == 0
        if is_new:
            self._connection.execute(insert(raid_damage).values(**key, damage=damage, owed=False))
        return self._put(
            RaidState(state.dungeon, state.cycle, state.dealt + damage, state.players + is_new)
        )

    def fell(self, state: RaidState, fair_share: int) -> None:
        """Note who is owed a reward, and bring the boss back."""
        blows = raid_damage.c
        this_cycle = update(raid_damage).filter_by(dungeon_id=state.dungeon, cycle=state.cycle)
        self._connection.execute(this_cycle.where(blows.damage >= fair_share).values(owed=True))
        paid = delete(raid_damage).filter_by(dungeon_id=state.dungeon, owed=False)
        self._connection.execute(paid.where(blows.cycle <= state.cycle - CYCLES_KEPT))
        self._put(RaidState(state.dungeon, state.cycle + 1, 0, 0))

    def _put(self, state: RaidState) -> RaidState:
        row = update(raid).filter_by(dungeon_id=state.dungeon)
        self._connection.execute(
            row.values(cycle=state.cycle, dealt=state.dealt, players=state.players)
        )
        return state

    def board(self, user_id: str) -> dict[int, RaidStanding]:
        """By dungeon, in one query, since every view of a profile shows it."""
        rows = self._connection.execute(_BOARD, {"own": user_id})
        return {row[0]: RaidStanding(*(int(value or 0) for value in row)) for row in rows}

    def settle(self, user_id: str) -> int:
        """Mark the player's rewards as paid, and return how many they were."""
        paid = update(raid_damage).filter_by(user_id=user_id, owed=True).values(owed=False)
        return self._connection.execute(paid).rowcount
