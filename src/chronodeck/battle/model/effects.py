"""The few general things that a skill can do."""

from dataclasses import dataclass, field
from typing import Final

from mypy_extensions import i64

from chronodeck.battle.model import elements
from chronodeck.battle.model.entities import EffectSpec, Skill
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.modifiers import Modifier

REMEMBERED_TURNS: Final = 8  # of a fighter's HP, for a rewind

# Stages, in the order in which they run on each target. COST runs once, first; OWN once, last.
HITS: Final = 0
SPENDING: Final = 1  # uses up the states that stood
FOE: Final = 2
OWN: Final = 3
COST: Final = 4

# What a hit's ratio is a share of.
OF_ATTACK: Final = 0
OF_MAX_HP: Final = 1
OF_CURRENT_HP: Final = 2
KILLS: Final = 3

# What a payoff counts.
STACKS: Final = 0
BUFFS: Final = 1
BUFF_TURNS: Final = 2

EVERY: Final = 99  # as a count
SEVERAL: Final = -1  # as an element


class Effect(EffectSpec):
    def stage(self) -> i64:
        return OWN


@dataclass(unsafe_hash=True)
class Hit(Effect):
    ratio: float
    count: i64 = 1
    elements: tuple[int, ...] = ()  # one is picked for each hit
    ratio_max: float = 0.0
    basis: i64 = OF_ATTACK
    element: i64 = field(init=False)

    def __post_init__(self) -> None:
        self.element = SEVERAL if len(self.elements) > 1 else (*self.elements, elements.NONE)[0]

    def stage(self) -> i64:
        return HITS


@dataclass(frozen=True)
class Apply(Effect):
    """A keyword's effect. A negative chance, and zero turns or stacks, mean its default."""

    keyword: Keyword
    chance: float = -1.0
    turns: i64 = 0
    stacks: i64 = 0
    permanent: bool = False
    inert: bool = False  # a payoff stands in for it, unless it completes a combo

    def stage(self) -> i64:
        if not self.keyword.hostile:
            return OWN
        return SPENDING if self.keyword.consumes else FOE

    def own_chance(self) -> float:
        """Before any bonus: the skill's, or else the keyword's default."""
        return self.keyword.base_chance if self.chance < 0.0 else self.chance


@dataclass(frozen=True)
class Shift(Effect):
    """A stat boost or cut for some turns. Casting it again renews it."""

    modifiers: tuple[Modifier, ...]
    keyword: Keyword  # the state that carries them: `boost` or `cut`
    turns: i64 = 0
    key: i64 = 0  # tells it from the other shifts on a fighter
    pick: i64 = 0  # only so many of the modifiers, at random
    swing: bool = False  # each modifier falls anywhere between minus and plus its value
    on_self: bool = False  # a cut that the caster takes

    def stage(self) -> i64:
        return FOE if self.keyword.hostile and not self.on_self else OWN


@dataclass(frozen=True)
class Payoff(Effect):
    """Cash in states that stood before the skill: a blast, further effects, or both."""

    keyword: Keyword | None
    counts: i64 = STACKS
    on_self: bool = False
    min_stacks: i64 = 1
    consumes: bool = False
    ratio: float = 0.0
    ratio_per_stack: float = 0.0
    critical: bool = False
    drain: float = 0.0
    stands_for: Keyword | None = None  # takes that keyword's bonuses
    then: tuple[Effect, ...] = ()

    def stage(self) -> i64:
        return SPENDING


@dataclass(frozen=True)
class Heal(Effect):
    share: float


@dataclass(frozen=True)
class ForAllies(Effect):
    """A support effect that every monster on the caster's side takes, as if it had cast it."""

    effect: Effect


@dataclass(frozen=True)
class Rewind(Effect):
    """Restore the HP of some turns ago, if it was higher."""

    turns: i64


@dataclass(frozen=True)
class Strip(Effect):
    """Remove buffs or debuffs, from the target or from the caster."""

    debuffs: bool
    on_self: bool
    count: i64 = EVERY

    def stage(self) -> i64:
        return OWN if self.on_self else FOE


@dataclass(frozen=True)
class Wither(Effect):
    """Take turns off the target's buffs."""

    turns: i64

    def stage(self) -> i64:
        return FOE


@dataclass(frozen=True)
class Age(Effect):
    """Pass some turns for the target's states at once: they tick, and may run out."""

    turns: i64

    def stage(self) -> i64:
        return FOE


@dataclass(frozen=True)
class Echo(Effect):
    """Have the caster's last skill fire again, unless it was an echo or an ultimate."""


@dataclass(frozen=True)
class Cost(Effect):
    """The caster pays a share of its max HP before the skill acts. It never kills."""

    share: float

    def stage(self) -> i64:
        return COST


@dataclass(frozen=True)
class SelfDestruct(Effect):
    """The caster gives all of its max HP, once the skill has acted."""


@dataclass(frozen=True)
class Summon(Effect):
    """Call monsters, each a random pick; with no ids, shadows of the hero."""

    monsters: tuple[int, ...]
    count: i64 = 1


@dataclass(frozen=True)
class Raise(Effect):
    """Bring fallen allies back with a share of their HP."""

    share: float
    count: i64 = 1


def leaf_effects(skill: Skill) -> list[Effect]:
    """A skill's effects, with those that others wrap."""
    found: list[Effect] = []
    for effect in skill.effects:
        if isinstance(effect, ForAllies):
            found.append(effect.effect)
        elif isinstance(effect, Effect):
            found.append(effect)
        if isinstance(effect, Payoff):
            found.extend(effect.then)
    return found
