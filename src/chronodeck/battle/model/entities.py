"""Skills, monsters and heroes, as the tables describe them."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.triggers import Trigger

DECK_SIZE: Final = 10
BASIC_ATTACK: Final = 0  # the id of an empty slot

ATTACK: Final = "attack"
HEAL: Final = "heal"
BUFF: Final = "buff"
DEBUFF: Final = "debuff"
ULTIMATE: Final = "ultimate"
PASSIVE: Final = "passive"
SKILL_TYPES: Final = (ATTACK, HEAL, BUFF, DEBUFF, ULTIMATE, PASSIVE)

# Whom a skill's hostile part reaches.
ONE_FOE: Final = 0
ALL_FOES: Final = 1
RANDOM_FOES: Final = 2


@dataclass(frozen=True)
class Name:
    ko: str
    en: str

    def __str__(self) -> str:
        return self.en


class EffectSpec:
    """What a skill does; `effects` holds the kinds."""


@dataclass(frozen=True)
class Skill:
    id: int
    name: Name
    type: str
    grade: str
    keywords: tuple[str, ...] = ()  # elements and effect keywords alike
    effects: tuple[EffectSpec, ...] = ()
    modifiers: tuple[Modifier, ...] = ()  # a passive's hold always; others' for that skill alone
    overrides: tuple[Modifier, ...] = ()  # numbers that replace its keywords' defaults
    aim: i64 = ONE_FOE
    graded: bool = True  # false where the grade is already in the ratios
    cooldown: i64 = -1  # negative: the default for its type
    charge: i64 = 0
    interruptible: bool = False
    hp_gate: float = 1.0
    once: bool = False
    triggers: tuple[Trigger, ...] = ()  # a passive's hold always; others' while it fires
    element: str = ""  # the first of its keywords that is an element

    def element_or(self, default: str) -> str:
        return self.element or default


@dataclass(frozen=True)
class Body:
    """The numbers that a fighter has before any modifier."""

    attack: float
    hp: i64
    defence: float
    speed: float
    evasion: float


@dataclass(frozen=True)
class Phase:
    """At this share of HP a boss casts a skill, and may take up another bag."""

    threshold: float
    skill: int = BASIC_ATTACK
    bag: tuple[int, ...] = ()
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class Monster:
    id: int
    name: Name
    body: Body
    bag: tuple[int, ...] = ()
    elements: tuple[int, ...] = ()
    boss: bool = False
    undead: bool = False
    phases: tuple[Phase, ...] = ()
    share_hp: i64 = 0  # the HP that effects take shares of, where it is not its own
    dummy: bool = False

    def skill_ids(self) -> list[int]:
        return [*self.bag, *[id_ for phase in self.phases for id_ in (phase.skill, *phase.bag)]]


@dataclass(frozen=True)
class Slot:
    """A deck's slot. A skill of None has left the pack, and draws as a plain strike."""

    skill: Skill | None
    level: i64 = 1
