"""What is noted down along one player's game."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from chronodeck.battle.model.entities import PASSIVE, ULTIMATE
from chronodeck.progression.levels import proficiency_at
from chronodeck.progression.profile import Profile
from chronodeck.progression.world import World

_LEVELS_A_STAGE = 10


@dataclass
class _Tally:
    runs: int = 0
    cleared: int = 0
    battles: int = 0
    turns: int = 0

    def add(self, turns: list[int], is_cleared: bool) -> None:
        self.runs += 1
        self.cleared += is_cleared
        self.battles += len(turns)
        self.turns += sum(turns)

    def rates(self) -> dict[str, float]:
        return {"turns_a_battle": self.turns / self.battles, "clear_rate": self.cleared / self.runs}


class Journal:
    def __init__(self, world: World) -> None:
        self._world = world
        self.runs = 0
        self._earned: Counter[str] = Counter()
        self._spent: Counter[str] = Counter()
        self._deepest, self._stage = _Tally(), _Tally()
        self._stages: list[dict[str, Any]] = []
        self._uses = 0  # of the active skills, in so many slots over all runs:
        self._slots = 0

    def note_gold(self, reason: str, change: int) -> None:
        if change:
            (self._earned if change > 0 else self._spent)[reason] += abs(change)

    def note_run(self, before: Profile, after: Profile, turns: list[int], is_deepest: bool) -> None:
        """`turns` are each battle's. A run `is_deepest` if no deeper one was open there."""
        is_cleared = after.run is not None and after.run.outcome == "cleared"
        self.runs += 1
        self._stage.add(turns, is_cleared)
        if is_deepest:
            self._deepest.add(turns, is_cleared)
        for id_, copies in Counter(before.deck).items() if is_cleared else ():
            if self._world.books[id_].skill.type not in (PASSIVE, ULTIMATE):
                self._uses += after.uses.get(id_, 0) - before.uses.get(id_, 0)
                self._slots += copies

    def note_growth(self, profile: Profile) -> None:
        last = self._stages[-1]["level"] if self._stages else 0
        if profile.level // _LEVELS_A_STAGE > last // _LEVELS_A_STAGE:
            self._close_stage(profile)

    def _close_stage(self, profile: Profile) -> None:
        world, most_uses = self._world, max(profile.uses.values(), default=0)
        if self._stage.runs:
            self._stages.append(
                {
                    "level": profile.level,
                    "runs": self.runs,
                    "depth": max(profile.cleared.values(), default=0),
                    "gold_earned": self._earned.total(),
                    **self._stage.rates(),
                    "books": len(profile.books),
                    "mastery": world.mastery.series(profile.hero_grade).ratio(profile.mastery),
                    "best_proficiency": proficiency_at(world.catalogue.rules, most_uses).level,
                    "deck": list(profile.deck),
                }
            )
        self._stage = _Tally()

    def closed(self, profile: Profile) -> dict[str, Any]:
        self._close_stage(profile)
        uses_a_slot = self._uses / self._slots if self._slots else 0.0
        return {
            "runs": self.runs,
            "level": profile.level,
            "gold_earned": self._earned.total(),
            "gold_spent": self._spent.total(),
            "gold_from": dict(self._earned.most_common()),
            "gold_to": dict(self._spent.most_common()),
            **self._deepest.rates(),
            "uses_a_slot_a_run": uses_a_slot,
            "proficiency": [
                {"level": step.level, "runs_with_one_slot": step.uses / uses_a_slot}
                for step in self._world.catalogue.rules.proficiency[1:]
                if uses_a_slot
            ],
            "stages": self._stages,
        }
