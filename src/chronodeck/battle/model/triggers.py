"""Trigger rows: on this event, if these conditions hold, do these actions."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from chronodeck.battle.model.conditions import Condition, Operand

# Events. Each is a bit of the hooks of a keyword, a card or a fighter.
START: Final = 1 << 0
TURN: Final = 1 << 1
CAST: Final = 1 << 2
FOE_CAST: Final = 1 << 3
HIT: Final = 1 << 4
CRIT: Final = 1 << 5
STRUCK: Final = 1 << 6
EVADE: Final = 1 << 7
HEALED: Final = 1 << 8
COMBO: Final = 1 << 9
COMBOED: Final = 1 << 10
KILL: Final = 1 << 11
DEATH: Final = 1 << 12
LOW_HP: Final = 1 << 13
REFILL: Final = 1 << 14
LAND: Final = 1 << 15
EXPIRE: Final = 1 << 16
END: Final = 1 << 17
BREAK: Final = 1 << 18

# Verbs.
DAMAGE: Final = 0
TICK: Final = 1  # damage that counts as a tick, whatever the event
HEAL: Final = 2
SLAY: Final = 3
APPLY: Final = 4
REMOVE: Final = 5
REMOVE_BUFFS: Final = 6
REMOVE_DEBUFFS: Final = 7
ACT: Final = 8  # a keyword's `land` rows, without its state
DRAIN: Final = 9
CAST_SKILL: Final = 10
FIRE_PASSIVE: Final = 11  # the owning passive's own effects, its copies as one

# Whom an action reaches.
SELF: Final = 0
TARGET: Final = 1
APPLIER: Final = 2
FOES: Final = 3
ALLIES: Final = 4
SIDE: Final = 5
NEIGHBOURS: Final = 6
TARGET_NEIGHBOURS: Final = 7

# What an amount is a share of.
PLAIN: Final = 0  # nothing: it is a number
OF_ATTACK: Final = 1
OF_AMOUNT: Final = 2
OF_DEALT: Final = 3  # the row's own damage so far
OF_MAX_HP: Final = 4
OF_HP: Final = 5
OF_MISSING_HP: Final = 6

# What an amount is counted by, where that is no keyword's index.
ONCE: Final = -1
PER_STACK: Final = -2
PER_REMOVED: Final = -3  # the stacks or states that the row has removed so far

# Kinds of owner.
KEYWORD: Final = "keyword"
SKILL: Final = "skill"
THEME: Final = "theme"


@dataclass(frozen=True)
class Action:
    verb: i64
    who: i64 = SELF
    size: Operand | None = None  # an amount's share or number; the stacks to apply or remove
    basis: i64 = PLAIN
    per: i64 = ONCE
    times: Operand | None = None
    subject: i64 = 0  # the element of damage, a keyword's index, or a skill's id
    turns: Operand | None = None


@dataclass(frozen=True)
class Trigger:
    owner_kind: str
    origin: str  # its owner as events name it: `wet`, `skill:12` or `theme:decay`
    event: i64
    conditions: tuple[Condition, ...]
    actions: tuple[Action, ...]
    order: i64  # its place in the table, which also tells it from its owner's other rows
    chance: float = 1.0
    every: i64 = 1
    limit: i64 = 0  # 0: none
    announced: bool = False  # the log gets a line for the row itself
    waits: bool = False  # until the skill in hand has finished

    def fires_passive(self) -> bool:
        return self.actions[0].verb == FIRE_PASSIVE

    def casts(self) -> list[int]:
        return [action.subject for action in self.actions if action.verb == CAST_SKILL]


def hooks_of(triggers: tuple[Trigger, ...]) -> i64:
    hooks: i64 = 0
    for trigger in triggers:
        hooks |= trigger.event
    return hooks


def passive_trigger(skill: int, event: int, conditions: tuple[Condition, ...]) -> Trigger:
    """The row that a passive's `trigger` column stands for."""
    actions = (Action(FIRE_PASSIVE),)
    return Trigger(SKILL, f"{SKILL}:{skill}", event, conditions, actions, -skill, 1.0, 1, 1, True)
