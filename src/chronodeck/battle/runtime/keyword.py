"""What a keyword is: its quantities, and the moments at which it may act."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle.model.vocabulary import (
    COUNT,
    FACTOR,
    FLAG,
    NOTHING,
    PERCENT,
    factor,
    quantity,
)

if TYPE_CHECKING:
    from chronodeck.battle.compile.numbers import Numbers
    from chronodeck.battle.runtime.arena import Arena
    from chronodeck.battle.runtime.cast import Cast
    from chronodeck.battle.runtime.fighter import Fighter
    from chronodeck.battle.runtime.state import State

# Roles. An instant keyword leaves a trace, which is neither a buff nor a debuff.
DEBUFF: Final = 0
BUFF: Final = 1
HOSTILE_INSTANT: Final = 2
SUPPORT_INSTANT: Final = 3

KEYWORDS: Final[list[Keyword]] = []
KEYWORD_BY_NAME: Final[dict[str, Keyword]] = {}


class Hooks:
    """For each hook, the bits of the keywords that have it, so that most loops can be skipped."""

    def __init__(self) -> None:
        self.shape = _bits_with("shape") | _bits_with("buff_scale")
        self.buff_scale = _bits_with("buff_scale")
        self.exposes_to = _bits_with("exposes_to")
        self.tick = _bits_with("tick")
        self.holds = _bits_with("holds")
        self.struck = _bits_with("struck")
        self.element_factor = _bits_with("element_factor")
        self.absorb = _bits_with("absorb")
        self.dodges = _bits_with("dodges")
        self.blocks = _bits_with("blocks")


@cache
def keyword_hooks() -> Hooks:
    """Called only once every keyword has been imported."""
    return Hooks()


def _bits_with(hook: str) -> i64:
    default = getattr(Keyword, hook)
    return sum([each.bit for each in KEYWORDS if getattr(type(each), hook) is not default])


class Keyword:
    """A keyword, or a state that is none (`chains` is false). Every hook defaults to nothing."""

    def __init__(self, name: str, element: i64, role: i64, chains: bool = True) -> None:
        self.name = name
        self.element = element
        self.chains = chains
        self.hostile = role in (DEBUFF, HOSTILE_INSTANT)
        self.is_debuff = role == DEBUFF
        self.is_buff = role == BUFF
        self.lasting = role in (DEBUFF, BUFF)
        self.summary = ""  # what it does, where its quantities do not say
        self.disables = False
        self.consumes = False  # acts on the states that stood, so before any other keyword
        self.renewable = True  # false keeps reflux from prolonging it
        self.takes_potency = True  # false where proficiency and ultimate mode do not count
        self.index: i64 = len(KEYWORDS)
        one: i64 = 1
        self.bit = one << self.index
        self.own_slots: list[i64] = []
        self.main: i64 = NOTHING
        self.power: i64 = NOTHING
        self.factor: i64 = NOTHING

        self.chance = quantity(f"{name}.chance", PERCENT, "{subject} chance {change}")
        self.chance_factor = quantity(f"{name}.chance_factor", FACTOR, "{subject} chance {value}")
        self.turns = quantity(f"{name}.turns", COUNT, "{subject} turns {change}")
        self.duration = quantity(f"{name}.duration", PERCENT, "{subject} duration {change}")
        self.lasts = quantity(
            f"{name}.lasts", COUNT, "{subject} lasts at least {value} turns", largest=True
        )
        self.stacks = quantity(f"{name}.stacks", COUNT, "{subject} stacks {change}")
        self.cap = quantity(f"{name}.cap", COUNT, "{subject} stack limit {change}")
        self.inherits = quantity(f"{name}.inherits", FLAG, "{subject} takes the opener's stacks")
        self.spread = quantity(f"{name}.spread", COUNT, "{subject} reaches neighbours: {change}")
        self.on_hit = quantity(
            f"{name}.on_hit", PERCENT, "attacks apply {subject} ({value})", largest=True
        )
        self.ends = quantity(f"{name}.ends", FLAG, "ends {subject}")
        KEYWORDS.append(self)
        KEYWORD_BY_NAME[name] = self

    def own(self, suffix: str, unit: str, wording: str, largest: bool = False) -> i64:
        """Register a quantity of this keyword alone."""
        slot = quantity(f"{self.name}.{suffix}", unit, wording, largest=largest)
        self.own_slots.append(slot)
        return slot

    def magnitude(self, suffix: str, unit: str, wording: str, largest: bool = False) -> i64:
        """Register the main quantity: a skill's `value` sets it, `power` and `factor` scale it."""
        self.main = self.own(suffix, unit, wording, largest)
        self.power = quantity(f"{self.name}.power", PERCENT, "{subject} effect {change}")
        self.factor = quantity(f"{self.name}.factor", FACTOR, "{subject} effect {value}")
        return self.main

    def scale(self, values: vec[float]) -> float:
        return max(0.0, 1.0 + values[self.power]) * factor(values[self.factor])

    # Hooks on the skill that carries the keyword.

    def prepare(self, cast: Cast) -> None:
        """Before the skill's hits on a target."""

    def default_stacks(self, cast: Cast) -> i64:
        return 1

    def completed(self, cast: Cast, bearer: Fighter) -> None:
        """When it completes a combo, whether or not its own chance succeeds."""

    def act(self, cast: Cast, bearer: Fighter) -> None:
        """When the keyword lands, before its state or trace is laid."""

    # Hooks on the state.

    def laid(self, arena: Arena, standing: State, incoming: State) -> None:
        """After `incoming` became, or was merged into, `standing`."""

    def shape(self, state: State) -> None:
        """Shift the bearer's live quantities."""

    def buff_scale(self, state: State) -> float:
        return 1.0

    def buff_turns(self, state: State) -> i64:
        return 0

    def exposes_to(self, state: State, keyword: Keyword) -> float:
        """Points added to the chance of `keyword` landing on the bearer."""
        return 0.0

    def tick(self, arena: Arena, state: State) -> None:
        """At the start of the bearer's turn."""

    def holds(self, arena: Arena, state: State) -> bool:
        """Whether the bearer loses this turn."""
        return False

    def struck(self, state: State, cast: Cast) -> None:
        """Before a skill's hits on the bearer."""

    def element_factor(self, state: State, cast: Cast, element: i64) -> float:
        return 1.0

    def absorb(self, arena: Arena, state: State, amount: i64) -> i64:
        """How much of this damage the state takes in the bearer's place."""
        return 0

    def dodges(self, arena: Arena, state: State) -> bool:
        """Whether the bearer evades the whole of the attack that is about to hit."""
        return False

    def blocks(self, arena: Arena, state: State) -> bool:
        """Whether it stops a debuff that is about to land."""
        return False

    def expired(self, arena: Arena, state: State) -> None:
        """When its time ran out."""

    def ended(self, arena: Arena, state: State) -> None:
        """When it is gone, for any reason but the bearer's death."""

    def bearer_died(self, arena: Arena, state: State) -> None:
        """Before the dead bearer's states are cleared."""

    # Hooks on a deck.

    def wants_overheal(self, numbers: Numbers) -> bool:
        return False

    def take_overheal(self, arena: Arena, fighter: Fighter, excess: i64) -> None:
        """Use healing beyond max HP."""
