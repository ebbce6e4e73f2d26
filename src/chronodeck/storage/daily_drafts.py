"""The daily draft: each day's seed, and the one attempt that each player has at it."""

from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import Connection, Select, delete, func, insert, select, update

from chronodeck.progression.profile import Draft
from chronodeck.storage.schema import account, draft_day, draft_score

LEADERS = 10
DAYS_KEPT = 30
_A_VICTORY = 10**6  # more than the turns of any draft


@dataclass(frozen=True)
class Placing:
    rank: int  # equal scores share one
    hero_id: str
    name: str | None  # None for a hero with no account
    won: int
    turns: int
    is_over: bool


class DailyDrafts:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def seed(self, day: str, proposed: int) -> int:
        """The day's first player sets it. One who loses that race is begun again, and finds it."""
        seed: int | None = self._connection.scalar(select(draft_day.c.seed).filter_by(day=day))
        if seed is None:
            self._connection.execute(insert(draft_day).values(day=day, seed=proposed))
            too_old = (date.fromisoformat(day) - timedelta(days=DAYS_KEPT)).isoformat()
            for table in (draft_score, draft_day):
                self._connection.execute(delete(table).where(table.c.day <= too_old))
        return proposed if seed is None else seed

    def enter(self, day: str, user_id: str) -> bool:
        """Under the hero's lock. False if the day's attempt has been used."""
        key = {"day": day, "user_id": user_id}
        if self._connection.execute(select(draft_score).filter_by(**key)).first() is not None:
            return False
        row = {"won": 0, "turns": 0, "score": 0, "is_over": False}
        self._connection.execute(insert(draft_score), key | row)
        return True

    def record(self, user_id: str, draft: Draft, won_before: int) -> None:
        """Only the attempt's next step counts, so an imported export wins no battle twice."""
        attempt = update(draft_score).filter_by(
            day=draft.day, user_id=user_id, won=won_before, is_over=False
        )
        self._connection.execute(
            attempt.values(
                won=draft.won,
                turns=draft.turns,
                score=draft.won * _A_VICTORY - draft.turns,
                is_over=draft.outcome is not None,
            )
        )

    def board(self, day: str, user_id: str) -> list[Placing]:
        """The leaders, and then the player, if not among them."""
        score, holder = draft_score.c.score, draft_score.c.user_id
        best_first = _scores(day).order_by(score.desc(), holder.desc()).limit(LEADERS)
        rows = list(self._connection.execute(best_first))
        ranks = [1 + sum(other.score > row.score for other in rows) for row in rows]
        if len(rows) == LEADERS and all(row.user_id != user_id for row in rows):
            for own in self._connection.execute(_scores(day).where(holder == user_id)).all():
                better = select(func.count()).where(draft_score.c.day == day, score > own.score)
                rows.append(own)
                ranks.append(1 + self._connection.scalars(better).one())
        return [
            Placing(rank, row.user_id, row.name, row.won, row.turns, row.is_over)
            for rank, row in zip(ranks, rows, strict=True)
        ]


def _scores(day: str) -> Select[tuple[object, ...]]:
    name = select(account.c.name).where(account.c.hero_id == draft_score.c.user_id)
    return select(draft_score, name.scalar_subquery().label("name")).filter_by(day=day)
