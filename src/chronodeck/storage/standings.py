"""The leaderboard, read from an index."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, select, true, tuple_

from chronodeck.storage.schema import account, user

LEADERS = 20

_IS_RANKED = user.c.is_ranked == true()
_NAME = select(account.c.name).where(account.c.hero_id == user.c.id).scalar_subquery()
_RANKED = select(user.c.id, _NAME, user.c.level, user.c.experience, user.c.deepest).where(
    _IS_RANKED
)


@dataclass(frozen=True)
class Standing:
    rank: int  # equal heroes share one
    hero_id: str
    name: str
    level: int
    experience: int
    deepest: int


def standings(connection: Connection, hero_id: str, depth_first: bool) -> list[Standing]:
    """The leaders, and then the player, if not among them."""
    first, second = (
        (user.c.deepest, user.c.level) if depth_first else (user.c.level, user.c.deepest)
    )
    order = (first, second, user.c.experience)
    rows = connection.execute(_RANKED.order_by(*(c.desc() for c in order)).limit(LEADERS)).all()
    # Equal heroes come in the order of their ids, which the index cannot give when read backwards.
    rows = sorted(rows, key=lambda row: (*(-row._mapping[column] for column in order), row.id))
    scores = [tuple(row._mapping[column] for column in order) for row in rows]
    found = [Standing(1 + scores.index(s), *row) for s, row in zip(scores, rows, strict=True)]
    if all(each.hero_id != hero_id for each in found):
        for own in connection.execute(_RANKED.where(user.c.id == hero_id)).all():
            is_better = tuple_(*order) > tuple_(*(own._mapping[column] for column in order))
            better = connection.scalars(select(func.count()).where(_IS_RANKED, is_better)).one()
            found.append(Standing(1 + better, *own))
    return found
