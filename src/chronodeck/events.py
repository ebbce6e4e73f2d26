"""What happens in a battle, as typed events. Public; later releases may add kinds and fields."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

__all__ = [
    "BlockEvent",
    "ChargeEvent",
    "ComboEvent",
    "CostEvent",
    "DamageEvent",
    "DeathEvent",
    "EndEvent",
    "Event",
    "Factor",
    "HealEvent",
    "LimitEvent",
    "MissEvent",
    "PhaseEvent",
    "ReviveEvent",
    "RuleEvent",
    "SkillEvent",
    "SkipEvent",
    "StateEvent",
    "SummonEvent",
    "TriggerEvent",
]

_Who = int | Literal["hero"]
_JSON_NAMES = {"opener": "from", "follower": "to"}


@dataclass(frozen=True)
class Factor:
    """One term of the damage formula: `defence` is added, every other term multiplies.

    `parts` splits a bonus by its sources, such as `("synergy:glass_cannon", 0.4)`.
    """

    name: str
    value: float
    parts: tuple[tuple[str, float], ...] = ()


@dataclass(frozen=True)
class Event:
    """Fighters are `"hero"` or a monster's position, from 0."""

    kind: ClassVar[str]
    turn: int

    def to_dict(self, *, explain: bool = False) -> dict[str, Any]:
        """The event as `chronodeck battle --json` prints it."""
        return {"turn": self.turn, "event": self.kind, **vars(self)}


@dataclass(frozen=True)
class SkillEvent(Event):
    """`skill` is None for a plain strike; `note` then says why `drawn` did not fire."""

    kind = "skill"
    actor: _Who
    skill: int | None
    drawn: int | None
    note: str | None


@dataclass(frozen=True)
class TriggerEvent(Event):
    """A skill's trigger row, or a phase's skill, fires without an action."""

    kind = "trigger"
    actor: _Who
    skill: int


@dataclass(frozen=True)
class RuleEvent(Event):
    """A trigger row of a keyword or a theme fires. `owner` is as a damage's `origin`."""

    kind = "rule"
    actor: _Who
    owner: str


@dataclass(frozen=True)
class LimitEvent(Event):
    """So many trigger rows have fired that no more do in this turn."""

    kind = "limit"


@dataclass(frozen=True)
class SkipEvent(Event):
    kind = "skip"
    actor: _Who
    keyword: str


@dataclass(frozen=True)
class ChargeEvent(Event):
    """A wind-up with `turns` to go; 0 means that it was broken."""

    kind = "charge"
    actor: _Who
    skill: int
    turns: int


@dataclass(frozen=True)
class DamageEvent(Event):
    """`amount` includes what a shield `absorbed`.

    `origin` is an element, a keyword, or the owner of a trigger row: `skill:12`, `theme:decay`.
    """

    kind = "damage"
    target: _Who
    amount: int
    cause: str
    origin: str
    absorbed: int
    critical: bool
    hp: int
    factors: tuple[Factor, ...] = field(repr=False)
    overkill: int = 0  # the part of `amount` that found no HP to take

    def to_dict(self, *, explain: bool = False) -> dict[str, Any]:
        data = super().to_dict()
        del data["factors"]
        if explain:
            data["factors"] = [
                {"name": factor.name, "value": factor.value, "parts": dict(factor.parts)}
                for factor in self.factors
            ]
        return data


@dataclass(frozen=True)
class CostEvent(Event):
    """HP that a fighter pays for its own skill."""

    kind = "cost"
    target: _Who
    amount: int
    hp: int


@dataclass(frozen=True)
class MissEvent(Event):
    kind = "miss"
    target: _Who


@dataclass(frozen=True)
class HealEvent(Event):
    """`amount` is before the cap at max HP."""

    kind = "heal"
    target: _Who
    amount: int
    origin: str
    hp: int
    overheal: int = 0  # the part of `amount` that went past max HP


@dataclass(frozen=True)
class StateEvent(Event):
    """A state as it now stands; no stacks means that it is gone. `pool` is a shield's."""

    kind = "state"
    target: _Who
    keyword: str
    stacks: int
    turns: int
    skill: int | None
    pool: int


@dataclass(frozen=True)
class BlockEvent(Event):
    """A state, or `damage`, was stopped by `ward`, `resistance` or `invincible`."""

    kind = "block"
    target: _Who
    what: str
    by: str


@dataclass(frozen=True)
class ComboEvent(Event):
    """In JSON, `opener` and `follower` are `from` and `to`."""

    kind = "combo"
    actor: _Who
    target: _Who
    opener: str
    follower: str
    depth: int

    def to_dict(self, *, explain: bool = False) -> dict[str, Any]:
        return {_JSON_NAMES.get(name, name): value for name, value in super().to_dict().items()}


@dataclass(frozen=True)
class DeathEvent(Event):
    kind = "death"
    target: _Who


@dataclass(frozen=True)
class ReviveEvent(Event):
    kind = "revive"
    target: _Who
    hp: int


@dataclass(frozen=True)
class SummonEvent(Event):
    """`monster` is -1 for a shadow of the hero."""

    kind = "summon"
    actor: _Who
    target: int
    monster: int
    hp: int


@dataclass(frozen=True)
class PhaseEvent(Event):
    """A boss starts in phase 1."""

    kind = "phase"
    target: _Who
    phase: int


@dataclass(frozen=True)
class EndEvent(Event):
    """`winner` is `hero`, `monsters`, or None for a battle that was stopped."""

    kind = "end"
    winner: str | None
