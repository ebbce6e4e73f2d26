"""The quantities that belong to no keyword."""

from collections.abc import Iterable
from typing import Final

from mypy_extensions import i64

from chronodeck.battle.model import elements
from chronodeck.battle.model.vocabulary import (
    COUNT,
    FACTOR,
    FIXED,
    FLAG,
    LIVE,
    PERCENT,
    QUANTITIES,
    WORLD,
    quantity,
)


def _per_element(suffix: str, unit: str, wording: str, scope: str) -> i64:
    """Register one quantity an element; an element's slot is the result plus the element."""
    first: i64 = len(QUANTITIES)
    for name in elements.NAMES:
        quantity(f"{name}.{suffix}", unit, wording, scope)
    return first


ATTACK: Final = quantity("attack", PERCENT, "attack {change}", LIVE)
DEFENCE: Final = quantity("defence", PERCENT, "defence {change}", LIVE)
SPEED: Final = quantity("speed", PERCENT, "speed {change}", LIVE)
TEMPO: Final = quantity("tempo", PERCENT, "action rate {change}", LIVE)
EVASION: Final = quantity("evasion", PERCENT, "evasion {change}", LIVE)
ACCURACY: Final = quantity("accuracy", PERCENT, "accuracy {change}", LIVE)
CRIT_CHANCE: Final = quantity("crit.chance", PERCENT, "critical chance {change}", LIVE)
CRIT_DAMAGE: Final = quantity("crit.damage", PERCENT, "critical damage {change}", LIVE)
PIERCE: Final = quantity("pierce", PERCENT, "ignores {value} of defence", LIVE)

DAMAGE: Final = quantity("damage", PERCENT, "damage {change}", LIVE)
ELEMENT_DAMAGE: Final = _per_element("damage", PERCENT, "{subject} damage {change}", LIVE)
ELEMENTAL_DAMAGE: Final = quantity("elemental.damage", PERCENT, "elemental damage {change}", LIVE)
SKILL_DAMAGE: Final = quantity("skill.damage", PERCENT, "skill damage {change}", LIVE)
ULTIMATE_DAMAGE: Final = quantity("ultimate.damage", PERCENT, "ultimate damage {change}", LIVE)
UNDEAD_DAMAGE: Final = quantity("undead.damage", PERCENT, "damage to undead {change}", LIVE)
WEAKNESS_DAMAGE: Final = quantity("weakness.damage", PERCENT, "damage on a weakness {change}", LIVE)
FIRST_DAMAGE: Final = quantity("first.damage", PERCENT, "first attack's damage {change}", LIVE)
PER_DEBUFF: Final = quantity(
    "per_debuff.damage", PERCENT, "damage {change} for each debuff on the target", LIVE
)

TAKEN: Final = quantity("taken", PERCENT, "damage taken {change}", LIVE)
ELEMENT_TAKEN: Final = _per_element("taken", PERCENT, "{subject} damage taken {change}", LIVE)
ELEMENTAL_TAKEN: Final = quantity(
    "elemental.taken", PERCENT, "elemental damage taken {change}", LIVE
)

HEALING: Final = quantity("healing", PERCENT, "healing {change}", LIVE)
REGENERATION: Final = quantity("regeneration", PERCENT, "heals {value} of max HP each turn", LIVE)
RECOVERY: Final = quantity("recovery", PERCENT, "heals {value} of max HP after acting", LIVE)
DRAIN: Final = quantity("drain", PERCENT, "attacks heal {value} of their damage", LIVE)
RECOIL: Final = quantity("recoil", PERCENT, "takes {value} of the damage dealt", LIVE)
KILL_HEAL: Final = quantity("kill.heal", PERCENT, "a kill heals {value} of max HP", LIVE)
KILL_ATTACK: Final = quantity("kill.attack", PERCENT, "attack {change} for each kill", LIVE)
FURY: Final = quantity("fury.attack", PERCENT, "attack {change} for each hit taken", LIVE)
FURY_CAP: Final = quantity("fury.cap", PERCENT, "attack from hits taken stops at {value}", LIVE)
REPEAT: Final = quantity("repeat", PERCENT, "{value} chance that a skill fires twice", LIVE)

BUFF_DURATION: Final = quantity("buff.duration", PERCENT, "duration of buffs cast {change}", LIVE)
DEBUFF_CHANCE: Final = quantity("debuff.chance", PERCENT, "debuff chance {change}", LIVE)
DEBUFF_TURNS: Final = quantity("debuff.turns", COUNT, "debuff turns {change}", LIVE)
DEBUFF_RESIST: Final = quantity("debuff.resist", PERCENT, "resists {value} of debuffs", LIVE)
DEBUFF_SUFFERED: Final = quantity(
    "debuff.suffered", PERCENT, "duration of debuffs suffered {change}", LIVE
)
UNSTOPPABLE: Final = quantity("unstoppable", FLAG, "cannot be disabled", LIVE)
INVULNERABLE: Final = quantity("invulnerable", FLAG, "takes no damage", LIVE)
SEALED: Final = quantity("sealed", FLAG, "cannot use skills", LIVE)

# Live quantities come first, so a fighter's own array can stop here. There may be 62 at most.
LIVE_SLOTS: Final[i64] = len(QUANTITIES)

MAX_HP: Final = quantity("max_hp", PERCENT, "max HP {change}")
REVIVES: Final = quantity("revive.count", COUNT, "revives a battle: {value}", once=True)
REVIVE_HP: Final = quantity("revive.hp", PERCENT, "revives with {value} HP", largest=True)
ENDURES: Final = quantity("endure.count", COUNT, "deadly blows survived: {value}", once=True)
SLAYER: Final = _per_element("slayer", FACTOR, "damage {value} to {subject} foes", FIXED)
UNAVOIDABLE: Final = quantity("unavoidable", FLAG, "never misses")
UNRESISTED: Final = quantity("unresisted", FLAG, "ignores resistances")
ARC_TARGETS: Final = quantity("arc.targets", COUNT, "every attack arcs to neighbours: {value}")
ARC_SHARE: Final = quantity("arc.share", PERCENT, "arcs carry {value} of the hit", largest=True)
MULTIPLIER: Final = quantity("multiplier", FACTOR, "damage {value}")
AMPLIFY: Final = quantity("amplify", FACTOR, "damage {value} on top of other combos")

# Read from a fighter and never from the skill that it fires.
OF_THE_FIGHTER: Final = frozenset(
    [
        *(DEFENCE, SPEED, TEMPO, EVASION, HEALING, REGENERATION, RECOVERY, FURY, FURY_CAP, REPEAT),
        *(DEBUFF_RESIST, DEBUFF_SUFFERED, UNSTOPPABLE, INVULNERABLE, SEALED),
        *(MAX_HP, REVIVES, REVIVE_HP, ENDURES),
        *range(TAKEN, ELEMENTAL_TAKEN + 1),
    ]
)


def bits_of(slots: Iterable[int]) -> i64:
    """A set of live quantities as one integer."""
    return sum([1 << slot for slot in slots])


OF_THE_SKILL: Final = bits_of(set(range(LIVE_SLOTS)) - OF_THE_FIGHTER)
# Groups that most fighters have none of, so that one test skips their rules.
OF_ACTING: Final = bits_of([RECOVERY, REPEAT, SEALED])
RETIMING: Final = bits_of([DEBUFF_TURNS])
STRETCHING: Final = bits_of([DEBUFF_SUFFERED])
TAKEN_BY_ELEMENT: Final = bits_of(range(ELEMENT_TAKEN, ELEMENTAL_TAKEN + 1))
RARE_BONUSES: Final = bits_of(
    [ULTIMATE_DAMAGE, UNDEAD_DAMAGE, WEAKNESS_DAMAGE, FIRST_DAMAGE, PER_DEBUFF]
)

GOLD: Final = quantity("loot.gold", PERCENT, "gold {change}", WORLD)
EXPERIENCE: Final = quantity("loot.experience", PERCENT, "experience {change}", WORLD)
BOOKS: Final = quantity("loot.books", PERCENT, "book drop chance {change}", WORLD)
RARE_BOOKS: Final = quantity("loot.rare", PERCENT, "weight of rare books {change}", WORLD)
MATERIALS: Final = quantity("loot.materials", PERCENT, "materials {change}", WORLD)
GRADE_UP: Final = quantity("loot.grade_up", PERCENT, "{value} of books drop a grade higher", WORLD)
GRADE_UP_TWO: Final = quantity(
    "loot.grade_up_two", PERCENT, "{value} of books drop two grades higher", WORLD
)
CHESTS: Final = quantity("explore.chests", PERCENT, "chance of a chest {change}", WORLD)
SECRETS: Final = quantity("explore.secrets", PERCENT, "chance of a secret room {change}", WORLD)
TRAP_SENSE: Final = quantity("explore.trap_sense", PERCENT, "spots {value} of traps", WORLD)
TRAP_DAMAGE: Final = quantity("explore.trap_damage", PERCENT, "trap damage {change}", WORLD)
AMBUSHES: Final = quantity("explore.ambushes", PERCENT, "ambushes {change}", WORLD)
FORESIGHT: Final = quantity("explore.foresight", FLAG, "shows the foes on each way", WORLD)
DISCOUNT: Final = quantity("shop.discount", PERCENT, "shop prices fall by {value}", WORLD)
SALE_PRICE: Final = quantity("shop.sale", PERCENT, "price of materials sold {change}", WORLD)
RARE_STOCK: Final = quantity("shop.rare_stock", FLAG, "the shop shows its rare books", WORLD)
CRAFT_LUCK: Final = quantity("craft.luck", PERCENT, "chance of a lucky craft {change}", WORLD)
QUEST_REWARD: Final = quantity("quest.reward", PERCENT, "quest rewards {change}", WORLD)
