"""Named quantities, which every modifier speaks of, and those of them that every pack has."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

# Units. A factor or a flag keeps the largest value given; the others add up.
PERCENT: Final = "percent"
COUNT: Final = "count"
FACTOR: Final = "factor"
FLAG: Final = "flag"

# Scopes: where a quantity may be changed.
LIVE: Final = "live"  # anywhere, buffs and conditions included
FIXED: Final = "fixed"  # settled before a skill fires
WORLD: Final = "world"  # read outside battle

# What scales a keyword's number.
UNSCALED: Final = 0
BY_POWER: Final = 1  # the keyword's `power` and `factor`
BY_ALL: Final = 2  # those, and proficiency, the ultimate's mode and resonance


@dataclass(frozen=True)
class Quantity:
    slot: i64  # its place in the flat arrays
    name: str
    unit: str
    wording: str
    scope: str = FIXED
    largest: bool = False
    replaces: bool = False  # on a skill, it takes the default's place and does not add to it
    once: bool = False  # a passive gives it once, however many copies the deck holds
    scaling: i64 = UNSCALED
    korean: str = ""  # the wording that a table gives; the others are translated

    def is_of_the_fighter(self) -> bool:
        """Read from a fighter, and never from the skill that it fires."""
        return self.slot in _OF_THE_FIGHTER or (self.scope == LIVE and self.name.endswith(".taken"))


# A slot that is always zero, for the quantities that a keyword does not have.
NOTHING: Final = 0
GENERAL: Final[list[Quantity]] = [Quantity(NOTHING, "", COUNT, "")]


def built_in(
    slot: i64,
    name: str,
    unit: str,
    wording: str,
    scope: str = FIXED,
    largest: bool = False,
    once: bool = False,
) -> Quantity:
    """One that no table declares. If it is worded as a value and not as a change, it replaces."""
    largest = largest or unit in (FACTOR, FLAG)
    once = once or scope == WORLD
    return Quantity(slot, name, unit, wording, scope, largest, "{value}" in wording, once)


def _general(
    name: str,
    unit: str,
    wording: str,
    scope: str = FIXED,
    largest: bool = False,
    once: bool = False,
) -> i64:
    GENERAL.append(built_in(len(GENERAL), name, unit, wording, scope, largest, once))
    return len(GENERAL) - 1


def factor(value: float) -> float:
    """Read a factor's slot, where zero means that nothing has set it."""
    return value if value > 0.0 else 1.0


ATTACK: Final = _general("attack", PERCENT, "attack {change}", LIVE)
DEFENCE: Final = _general("defence", PERCENT, "defence {change}", LIVE)
SPEED: Final = _general("speed", PERCENT, "speed {change}", LIVE)
TEMPO: Final = _general("tempo", PERCENT, "action rate {change}", LIVE)
EVASION: Final = _general("evasion", PERCENT, "evasion {change}", LIVE)
ACCURACY: Final = _general("accuracy", PERCENT, "accuracy {change}", LIVE)
CRIT_CHANCE: Final = _general("crit.chance", PERCENT, "critical chance {change}", LIVE)
CRIT_DAMAGE: Final = _general("crit.damage", PERCENT, "critical damage {change}", LIVE)
PIERCE: Final = _general("pierce", PERCENT, "ignores {value} of defence", LIVE)

DAMAGE: Final = _general("damage", PERCENT, "damage {change}", LIVE)
ELEMENTAL_DAMAGE: Final = _general("elemental.damage", PERCENT, "elemental damage {change}", LIVE)
SKILL_DAMAGE: Final = _general("skill.damage", PERCENT, "skill damage {change}", LIVE)
ULTIMATE_DAMAGE: Final = _general("ultimate.damage", PERCENT, "ultimate damage {change}", LIVE)
UNDEAD_DAMAGE: Final = _general("undead.damage", PERCENT, "damage to undead {change}", LIVE)
WEAKNESS_DAMAGE: Final = _general("weakness.damage", PERCENT, "damage on a weakness {change}", LIVE)
FIRST_DAMAGE: Final = _general("first.damage", PERCENT, "first attack's damage {change}", LIVE)
PER_DEBUFF: Final = _general(
    "per_debuff.damage", PERCENT, "damage {change} for each debuff on the target", LIVE
)

TAKEN: Final = _general("taken", PERCENT, "damage taken {change}", LIVE)
ELEMENTAL_TAKEN: Final = _general(
    "elemental.taken", PERCENT, "elemental damage taken {change}", LIVE
)

CRIT_EXPOSURE: Final = _general(
    "crit.exposure", PERCENT, "critical chance of hits taken {change}", LIVE
)
HEALING: Final = _general("healing", PERCENT, "healing {change}", LIVE)
REGENERATION: Final = _general("regeneration", PERCENT, "heals {value} of max HP each turn", LIVE)
RECOVERY: Final = _general("recovery", PERCENT, "heals {value} of max HP after acting", LIVE)
DRAIN: Final = _general("drain", PERCENT, "attacks heal {value} of their damage", LIVE)
RECOIL: Final = _general("recoil", PERCENT, "takes {value} of the damage dealt", LIVE)
KILL_HEAL: Final = _general("kill.heal", PERCENT, "a kill heals {value} of max HP", LIVE)
KILL_ATTACK: Final = _general("kill.attack", PERCENT, "attack {change} for each kill", LIVE)
FURY: Final = _general("fury.attack", PERCENT, "attack {change} for each hit taken", LIVE)
FURY_CAP: Final = _general("fury.cap", PERCENT, "attack from hits taken stops at {value}", LIVE)
REPEAT: Final = _general("repeat", PERCENT, "{value} chance that a skill fires twice", LIVE)

BUFF_DURATION: Final = _general("buff.duration", PERCENT, "duration of buffs cast {change}", LIVE)
DEBUFF_CHANCE: Final = _general("debuff.chance", PERCENT, "debuff chance {change}", LIVE)
DEBUFF_TURNS: Final = _general("debuff.turns", COUNT, "debuff turns {change}", LIVE)
DEBUFF_RESIST: Final = _general("debuff.resist", PERCENT, "resists {value} of debuffs", LIVE)
DEBUFF_SUFFERED: Final = _general(
    "debuff.suffered", PERCENT, "duration of debuffs suffered {change}", LIVE
)
UNSTOPPABLE: Final = _general("unstoppable", FLAG, "cannot be disabled", LIVE)
INVULNERABLE: Final = _general("invulnerable", FLAG, "takes no damage", LIVE)
SEALED: Final = _general("sealed", FLAG, "cannot use skills", LIVE)

# Live quantities come first, so that each has a bit in a set of them.
LIVE_SLOTS: Final[i64] = len(GENERAL)

MAX_HP: Final = _general("max_hp", PERCENT, "max HP {change}")
REVIVES: Final = _general("revive.count", COUNT, "revives a battle: {value}", once=True)
REVIVE_HP: Final = _general("revive.hp", PERCENT, "revives with {value} HP", largest=True)
ENDURES: Final = _general("endure.count", COUNT, "deadly blows survived: {value}", once=True)
UNAVOIDABLE: Final = _general("unavoidable", FLAG, "never misses")
UNRESISTED: Final = _general("unresisted", FLAG, "ignores resistances")
ARC_TARGETS: Final = _general("arc.targets", COUNT, "every attack arcs to neighbours: {value}")
ARC_SHARE: Final = _general("arc.share", PERCENT, "arcs carry {value} of the hit", largest=True)
UNDEAD_SLAYER: Final = _general("undead.slayer", FACTOR, "damage {value} to undead")
RENEWAL: Final = _general("renewal", PERCENT, "heals a flat {value} of max HP each turn")
MULTIPLIER: Final = _general("multiplier", FACTOR, "damage {value}")
AMPLIFY: Final = _general("amplify", FACTOR, "damage {value} on top of other combos")

# Read from a fighter and never from the skill that it fires.
_OF_THE_FIGHTER: Final = frozenset(
    [
        *(DEFENCE, SPEED, TEMPO, EVASION, HEALING, REGENERATION, RECOVERY, FURY, FURY_CAP, REPEAT),
        *(DEBUFF_RESIST, DEBUFF_SUFFERED, UNSTOPPABLE, INVULNERABLE, SEALED),
        *(MAX_HP, REVIVES, REVIVE_HP, ENDURES, RENEWAL),
        *(TAKEN, ELEMENTAL_TAKEN, CRIT_EXPOSURE),
    ]
)


def bits_of(slots: Iterable[int]) -> i64:
    """A set of live quantities as one integer."""
    return sum([1 << slot for slot in slots])


OF_THE_SKILL: Final = bits_of(set(range(LIVE_SLOTS)) - _OF_THE_FIGHTER)
# Groups that most fighters have none of, so that one test skips their rules.
OF_AN_ELEMENT: Final = bits_of([LIVE_SLOTS])  # however many elements there are, they share this bit
TAKEN_BY_ELEMENT: Final = bits_of([ELEMENTAL_TAKEN]) | OF_AN_ELEMENT
RARE_BONUSES: Final = bits_of(
    [ULTIMATE_DAMAGE, UNDEAD_DAMAGE, WEAKNESS_DAMAGE, FIRST_DAMAGE, PER_DEBUFF]
)

GOLD: Final = _general("loot.gold", PERCENT, "gold {change}", WORLD)
EXPERIENCE: Final = _general("loot.experience", PERCENT, "experience {change}", WORLD)
BOOKS: Final = _general("loot.books", PERCENT, "book drop chance {change}", WORLD)
RARE_BOOKS: Final = _general("loot.rare", PERCENT, "weight of rare books {change}", WORLD)
MATERIALS: Final = _general("loot.materials", PERCENT, "materials {change}", WORLD)
GRADE_UP: Final = _general("loot.grade_up", PERCENT, "{value} of books drop a grade higher", WORLD)
GRADE_UP_TWO: Final = _general(
    "loot.grade_up_two", PERCENT, "{value} of books drop two grades higher", WORLD
)
CHESTS: Final = _general("explore.chests", PERCENT, "chance of a chest {change}", WORLD)
SECRETS: Final = _general("explore.secrets", PERCENT, "chance of a secret room {change}", WORLD)
TRAP_SENSE: Final = _general("explore.trap_sense", PERCENT, "spots {value} of traps", WORLD)
TRAP_DAMAGE: Final = _general("explore.trap_damage", PERCENT, "trap damage {change}", WORLD)
AMBUSHES: Final = _general("explore.ambushes", PERCENT, "ambushes {change}", WORLD)
FORESIGHT: Final = _general("explore.foresight", FLAG, "shows the foes on each way", WORLD)
DISCOUNT: Final = _general("shop.discount", PERCENT, "shop prices fall by {value}", WORLD)
SALE_PRICE: Final = _general("shop.sale", PERCENT, "price of materials sold {change}", WORLD)
RARE_STOCK: Final = _general("shop.rare_stock", FLAG, "the shop shows its rare books", WORLD)
CRAFT_LUCK: Final = _general("craft.luck", PERCENT, "chance of a lucky craft {change}", WORLD)
QUEST_REWARD: Final = _general("quest.reward", PERCENT, "quest rewards {change}", WORLD)

# Each element's quantities come next: element e has these slots plus e × SLOTS_AN_ELEMENT.
ELEMENT_DAMAGE: Final[i64] = len(GENERAL)
ELEMENT_TAKEN: Final[i64] = ELEMENT_DAMAGE + 1
SLAYER: Final[i64] = ELEMENT_DAMAGE + 2
SLOTS_AN_ELEMENT: Final = 3
