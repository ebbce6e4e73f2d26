"""A keyword: its defaults, its quantities' slots, and what its rows make it do."""

from dataclasses import dataclass
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle.model import conditions, triggers
from chronodeck.battle.model.conditions import Condition, Operand
from chronodeck.battle.model.elements import Look
from chronodeck.battle.model.entities import Name
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.quantities import NOTHING
from chronodeck.battle.model.triggers import Trigger

# Kinds. An instant keyword leaves a trace, which is neither a buff nor a debuff.
DEBUFF: Final = "debuff"
BUFF: Final = "buff"
HOSTILE: Final = "hostile"
SUPPORT: Final = "support"

# Hooks beside the events', so that one test of a fighter's hooks skips most loops over its states.
SHIFTS: Final = 1 << 24  # one of the bearer's live quantities
EXPOSES: Final = 1 << 25  # to a keyword: points on the chance that it lands
WEAKENS: Final = 1 << 26  # to an element: a factor on its hits
SCALES_BUFFS: Final = 1 << 27
RETIMES_BUFFS: Final = 1 << 28
CONDUCTS: Final = 1 << 29  # hits on the bearer arc to so many neighbours
FINISHES: Final = 1 << 30  # damage of the skill whose combo the state opens
HOLDS: Final = 1 << 31
BLOCKS_DEBUFFS: Final = 1 << 32
BLOCKS_ATTACKS: Final = 1 << 33
ABSORBS: Final = 1 << 34
WATCHES: Final = 1 << 35  # it has conditions that a change to any state may switch
PREPARES: Final = 1 << 36  # it changes the hits of the skill that carries it

# The keywords whose behaviour is code; `runtime/states/natives.py` says why.
NOT_NATIVE: Final = 0
SHIELD: Final = 1
REFLUX: Final = 2
INFECT: Final = 3
OVERLOAD: Final = 4
SHATTER: Final = 5
INCINERATE: Final = 6
CARRIER: Final = 7  # a stat boost or cut, whose state brings its own modifiers
_NATIVES: Final = {
    "shield": (SHIELD, ABSORBS),
    "reflux": (REFLUX, 0),
    "infect": (INFECT, 0),
    "overload": (OVERLOAD, 0),
    "shatter": (SHATTER, PREPARES),
    "incinerate": (INCINERATE, PREPARES),
    "boost": (CARRIER, SHIFTS),
    "cut": (CARRIER, SHIFTS),
}

_BITS: Final = 62


@dataclass(frozen=True)
class Influence:
    """One entry of `while` or `per_stack`. Its kind is the hook that it acts through."""

    kind: i64
    subject: i64  # a quantity's slot, or a keyword's or an element's index
    operand: Operand
    unit: str
    per_stack: bool
    conditions: tuple[Condition, ...]


def bit_of(index: i64) -> i64:
    """Keywords past the 62nd share bits, so a set of them can only say that one is absent."""
    one: i64 = 1
    return one << (index if index < _BITS else index % _BITS)


class Keyword:
    """A keyword, or a helper state, which joins no chain. Its pack's loader fills it in."""

    def __init__(self, name: str, index: i64, kind: str, element: i64) -> None:
        self.name: Final = name
        self.title = Name(name, name)
        self.look = Look()
        self.index = index
        self.bit = bit_of(index)
        self.kind = kind
        self.element = element
        self.hostile = kind in (DEBUFF, HOSTILE)
        self.is_debuff = kind == DEBUFF
        self.is_buff = kind == BUFF
        self.lasting = kind in (DEBUFF, BUFF)

        self.base_chance = 1.0
        self.base_turns: i64 = 0
        self.base_cap: i64 = 1
        self.defaults: tuple[Modifier, ...] = ()

        self.chains = True
        self.consumes = False  # acts on the states that stood, so before any other keyword
        self.renewable = True  # false keeps reflux from prolonging it
        self.takes_potency = True  # false where proficiency and ultimate mode do not count
        self.per_hit = False  # a stack for each hit that landed

        # The slots of its quantities.
        self.own_slots = vec[i64]()
        self.main: i64 = NOTHING
        self.power: i64 = NOTHING
        self.factor: i64 = NOTHING
        self.chance: i64 = NOTHING
        self.chance_factor: i64 = NOTHING
        self.turns: i64 = NOTHING
        self.duration: i64 = NOTHING
        self.lasts: i64 = NOTHING
        self.stacks: i64 = NOTHING
        self.cap: i64 = NOTHING
        self.inherits: i64 = NOTHING
        self.spread: i64 = NOTHING
        self.on_hit: i64 = NOTHING
        self.ends: i64 = NOTHING

        native = _NATIVES.get(name, (NOT_NATIVE, 0))
        self.native: i64 = native[0]
        self.hooks: i64 = native[1]
        self.disables = False
        self.hold = Operand()  # the chance that its bearer loses a turn
        self.influences = vec[Influence]()
        self.triggers = vec[Trigger]()

    def __repr__(self) -> str:
        return f"<Keyword {self.name}>"

    def __eq__(self, other: object) -> bool:
        """So that two loads of a table give equal skills. A battle compares by identity."""
        return isinstance(other, Keyword) and (self.name, self.index) == (other.name, other.index)

    def __hash__(self) -> int:
        return hash(self.name)

    def set_hold(self, chance: Operand) -> None:
        self.hold = chance
        self.disables = True
        self.hooks |= HOLDS

    def set_influences(self, influences: list[Influence]) -> None:
        self.influences = vec[Influence](influences)
        for each in influences:
            self.hooks |= each.kind
            if each.kind == CONDUCTS:
                self.hooks |= PREPARES
            if not self.is_settled(each.conditions):
                self.hooks |= WATCHES

    def set_triggers(self, rows: tuple[Trigger, ...]) -> None:
        self.triggers = vec[Trigger](rows)
        self.hooks |= triggers.hooks_of(rows)

    def is_settled(self, tests: tuple[Condition, ...]) -> bool:
        """Whether only a change to the keyword's own state can switch them."""
        return all(
            test.kind in (conditions.IS_SET, conditions.IS_BOSS)
            or (test.kind == conditions.HAS and test.subject == self.index)
            for test in tests
        )
