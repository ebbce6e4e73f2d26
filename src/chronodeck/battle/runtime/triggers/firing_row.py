"""One firing of a trigger row: who holds it, whom it concerns, and what led to it."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from chronodeck.battle.compile.card import Card
from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model.triggers import Trigger
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.state import State


@mypyc_attr(acyclic=True, free_list_len=1)  # one is made for each firing, so this must be cheap
class Firing:
    """Its owner is a `state`, or else a `card`: a skill's own, or the plain strike for a theme."""

    def __init__(
        self,
        trigger: Trigger,
        holder: Fighter,
        target: Fighter,
        state: State | None,
        card: Card,
        cause: Firing | None,
    ) -> None:
        self.trigger: Final = trigger
        self.holder: Final = holder
        self.target: Final = target
        self.state: Final = state
        self.card: Final = card
        self.cause: Final = cause
        self.depth: i64 = i64(0) if cause is None else cause.depth + 1
        self.applier: Final[Fighter] = holder if state is None else state.source
        self.numbers: Final[Numbers] = card.numbers if state is None else state.numbers
        self.stacks = i64(1) if state is None else max(state.stacks, state.last_stacks)
        self.copy: i64 = 0  # which copy of its passive
        self.amount: i64 = 0  # the event's
        self.dealt: i64 = 0
        self.removed: i64 = 0

    def follows_from(self, trigger: Trigger) -> bool:
        link: Firing | None = self
        while link is not None:
            if link.trigger is trigger:
                return True
            link = link.cause
        return False

    def attack(self) -> float:
        if self.state is not None:
            return self.state.attack
        return self.holder.attack_with(self.holder.offence_with(self.numbers).attack)

    def skill(self) -> i64:
        return self.card.id if self.state is None else self.state.skill
