"""The raid bosses that all players of a database share."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, case, func, insert, select, update

from chronodeck.storage.schema import raid, raid_damage


@dataclass(frozen=True)
class RaidState:
    dungeon: int
    cycle: int  # how often the boss has fallen
    damage: dict[str, int]  # by player, in this cycle

    @property
    def dealt(self) -> int:
        return sum(self.damage.values())


@dataclass(frozen=True)
class RaidStanding:
    """A raid as one player sees it."""

    dungeon: int
    cycle: int
    dealt: int
    players: int
    own_damage: int
    rewards_owed: int  # from all raids together


_IS_OWN = raid_damage.c.user_id == bindparam("own")
_PAST = raid_damage.alias()
_BOARD = (
    select(
        raid.c.dungeon_id,
        raid.c.cycle,
        func.sum(raid_damage.c.damage),
        func.count(raid_damage.c.user_id),
        func.sum(case((_IS_OWN, raid_damage.c.damage))),
        select(func.count())
        .where(_PAST.c.user_id == bindparam("own"), _PAST.c.owed)
        .scalar_subquery(),
    )
    .outerjoin(
        raid_damage,
        (raid_damage.c.dungeon_id == raid.c.dungeon_id) & (raid_damage.c.cycle == raid.c.cycle),
    )
    .group_by(raid.c.dungeon_id, raid.c.cycle)
)


class Raids:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def open(self, dungeons: Iterable[int]) -> None:
        """Give each raid its row, which attempts then lock."""
        for dungeon in set(dungeons) - set(self._connection.scalars(select(raid.c.dungeon_id))):
            self._connection.execute(insert(raid).values(dungeon_id=dungeon, cycle=0))

    def state(self, dungeon: int, lock: bool = False) -> RaidState:
        query = select(raid.c.cycle).where(raid.c.dungeon_id == dungeon)
        cycle = self._connection.scalars(query.with_for_update() if lock else query).one()
        rows = select(raid_damage).where(
            raid_damage.c.dungeon_id == dungeon, raid_damage.c.cycle == cycle
        )
        return RaidState(
            dungeon, cycle, {r.user_id: r.damage for r in self._connection.execute(rows)}
        )

    def add_damage(self, state: RaidState, user_id: str, damage: int) -> RaidState:
        key = {"dungeon_id": state.dungeon, "cycle": state.cycle, "user_id": user_id}
        total = state.damage.get(user_id, 0) + damage
        if user_id in state.damage:
            self._connection.execute(update(raid_damage).filter_by(**key).values(damage=total))
        else:
            self._connection.execute(insert(raid_damage).values(**key, damage=total, owed=False))
        return RaidState(state.dungeon, state.cycle, state.damage | {user_id: total})

    def fell(self, state: RaidState, rewarded: Iterable[str]) -> None:
        """Note who is owed a reward, and bring the boss back."""
        this_cycle = update(raid_damage).filter_by(dungeon_id=state.dungeon, cycle=state.cycle)
        owed = this_cycle.where(raid_damage.c.user_id.in_(list(rewarded))).values(owed=True)
        self._connection.execute(owed)
        next_cycle = update(raid).filter_by(dungeon_id=state.dungeon).values(cycle=state.cycle + 1)
        self._connection.execute(next_cycle)

    def board(self, user_id: str) -> dict[int, RaidStanding]:
        """By dungeon, in one query, since every view of a profile shows it."""
        rows = self._connection.execute(_BOARD, {"own": user_id})
        return {row[0]: RaidStanding(*(int(value or 0) for value in row)) for row in rows}

    def settle(self, user_id: str) -> int:
        """Mark the player's rewards as paid, and return how many they were."""
        paid = update(raid_damage).filter_by(user_id=user_id, owed=True).values(owed=False)
        return self._connection.execute(paid).rowcount
