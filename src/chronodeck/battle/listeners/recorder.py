"""A listener that keeps a battle as typed events."""

from dataclasses import replace
from functools import cache
from typing import Literal

from mypy_extensions import i64

from chronodeck import events
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.triggers import SKILL, Trigger
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.listener import Factor, Listener
from chronodeck.battle.runtime.state import State


def who(fighter: Fighter) -> int | Literal["hero"]:
    return "hero" if fighter.is_hero else fighter.position


@cache
def _neutral(name: str) -> events.Factor:
    return events.Factor(name, 1.0)


def _public(factor: Factor) -> events.Factor:
    """Most factors of a hit change nothing, and those are made once."""
    if factor.value == 1.0 and not factor.parts:
        return _neutral(factor.name)
    return events.Factor(factor.name, factor.value, factor.parts)


class Recorder(Listener):
    def __init__(self) -> None:
        super().__init__()
        self.wants_factors = True
        self.events: list[events.Event] = []
        self._turn: int = 0
        self._factors: tuple[events.Factor, ...] = ()

    def turn_began(self, turn: i64) -> None:
        self._turn = turn

    def skill(self, actor: Fighter, skill: i64, drawn: i64, note: str) -> None:
        self.events.append(
            events.SkillEvent(self._turn, who(actor), _id(skill), _id(drawn), note or None)
        )

    def passive(self, actor: Fighter, skill: i64) -> None:
        self.events.append(events.TriggerEvent(self._turn, who(actor), skill))

    def row_fires(self, holder: Fighter, trigger: Trigger, skill: i64) -> None:
        if trigger.announced and trigger.owner_kind == SKILL:
            self.passive(holder, skill)
        elif trigger.announced:
            self.events.append(events.RuleEvent(self._turn, who(holder), trigger.origin))

    def rows_stop(self) -> None:
        self.events.append(events.LimitEvent(self._turn))

    def skipped(self, actor: Fighter, reason: str) -> None:
        self.events.append(events.SkipEvent(self._turn, who(actor), reason))

    def charge(self, actor: Fighter, skill: i64, turns: i64) -> None:
        self.events.append(events.ChargeEvent(self._turn, who(actor), skill, turns))

    def factors(self, factors: list[Factor]) -> None:
        self._factors = tuple([_public(factor) for factor in factors])

    def damage(
        self, target: Fighter, amount: i64, absorbed: i64, cause: str, origin: str, critical: bool
    ) -> None:
        self.events.append(
            events.DamageEvent(
                self._turn,
                who(target),
                amount,
                cause,
                origin,
                absorbed,
                critical,
                target.hp,
                self._factors,
            )
        )
        self._factors = ()

    def overkill(self, target: Fighter, amount: i64) -> None:
        heard = self.events[-1]
        assert isinstance(heard, events.DamageEvent)
        self.events[-1] = replace(heard, overkill=amount)

    def cost(self, actor: Fighter, amount: i64) -> None:
        self.events.append(events.CostEvent(self._turn, who(actor), amount, actor.hp))

    def missed(self, target: Fighter) -> None:
        self.events.append(events.MissEvent(self._turn, who(target)))

    def heal(self, target: Fighter, amount: i64, origin: str) -> None:
        self.events.append(events.HealEvent(self._turn, who(target), amount, origin, target.hp))

    def overheal(self, target: Fighter, amount: i64) -> None:
        heard = self.events[-1]
        assert isinstance(heard, events.HealEvent)
        self.events[-1] = replace(heard, overheal=amount)

    def state(self, state: State) -> None:
        turns = max(0, state.expires - self._turn) if state.stacks > 0 else 0
        self.events.append(
            events.StateEvent(
                self._turn,
                who(state.bearer),
                state.keyword.name,
                state.stacks,
                turns,
                _id(state.skill),
                state.pool if state.stacks > 0 else 0,
            )
        )

    def blocked(self, target: Fighter, what: str, by: str) -> None:
        self.events.append(events.BlockEvent(self._turn, who(target), what, by))

    def combo(
        self, actor: Fighter, target: Fighter, opener: Keyword, follower: Keyword, depth: i64
    ) -> None:
        self.events.append(
            events.ComboEvent(
                self._turn, who(actor), who(target), opener.name, follower.name, depth
            )
        )

    def died(self, target: Fighter) -> None:
        self.events.append(events.DeathEvent(self._turn, who(target)))

    def revived(self, target: Fighter) -> None:
        self.events.append(events.ReviveEvent(self._turn, who(target), target.hp))

    def summoned(self, summoner: Fighter, target: Fighter) -> None:
        monster = target.loadout.monster
        assert monster is not None
        self.events.append(
            events.SummonEvent(self._turn, who(summoner), target.position, monster.id, target.hp)
        )

    def phase(self, target: Fighter) -> None:
        self.events.append(events.PhaseEvent(self._turn, who(target), target.phase + 1))

    def ended(self, winner: str | None) -> None:
        self.events.append(events.EndEvent(self._turn, winner))


def _id(skill: i64) -> int | None:
    return None if skill == 0 else skill
