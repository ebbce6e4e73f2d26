"""When trigger rows fire.

Most wait in the arena's queue until the skill in hand has finished. A keyword's rows for its own
ticks, landing and ending fire at once, inside whatever brought them about.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from chronodeck.battle.compile.card import Card
from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import conditions as kinds
from chronodeck.battle.model import triggers
from chronodeck.battle.model.triggers import Trigger
from chronodeck.battle.runtime import health
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.fighter import NO_ELEMENT, Fighter
from chronodeck.battle.runtime.state import State
from chronodeck.battle.runtime.states import shaping
from chronodeck.battle.runtime.triggers import conditions, verbs
from chronodeck.battle.runtime.triggers.firing_row import Firing

_DEEPEST_AT_ONCE: Final = 16  # past this, a row waits in the queue, and the stack stays shallow


def notify(arena: Arena, event: i64, holder: Fighter, target: Fighter) -> None:
    if holder.hooks & event != 0:
        notify_of(arena, event, holder, target, 0, None, NO_ELEMENT)


def notify_of(
    arena: Arena,
    event: i64,
    holder: Fighter,
    target: Fighter,
    amount: i64,
    card: Card | None,
    element: i64,
) -> None:
    """Queue the holder's rows that this event passes. `card` and `element` are those in hand."""
    for firing in _held(arena, event, holder, target):
        if _is_due(arena, firing, card, element):
            firing.amount = amount
            dispatch(arena, firing)


def of_death(arena: Arena, fallen: Fighter, killer: Fighter) -> vec[Firing]:
    """They are judged while its states still stand, and dispatched once those are gone."""
    due = vec[Firing]()
    if fallen.hooks & triggers.DEATH != 0:
        for firing in _held(arena, triggers.DEATH, fallen, killer):
            if _is_due(arena, firing, None, NO_ELEMENT):
                due = append(due, firing)
    return due


def _is_due(arena: Arena, firing: Firing, card: Card | None, element: i64) -> bool:
    trigger, holder = firing.trigger, firing.holder
    return conditions.hold(
        trigger.conditions, firing.numbers, holder, firing.target, card, element
    ) and _passes(arena, trigger, holder, firing.copy)


def _held(arena: Arena, event: i64, holder: Fighter, target: Fighter) -> list[Firing]:
    found: list[Firing] = []
    cause = arena.cause
    loadout = holder.loadout
    if loadout.hooks & event != 0:
        for row in loadout.rows:
            if row.event == event:
                firing = Firing(row.trigger, holder, target, None, row.card, cause)
                firing.copy = row.copy
                found.append(firing)
    card = holder.firing
    if card is not None and card.hooks & event != 0:
        for trigger in card.skill.triggers:
            if trigger.event == event:
                found.append(Firing(trigger, holder, target, None, card, cause))
    for state in holder.states:
        # A state's `turn` rows are its tick.
        if state.keyword.hooks & event != 0 and event != triggers.TURN:
            for trigger in state.keyword.triggers:
                if trigger.event == event:
                    found.append(Firing(trigger, holder, target, state, loadout.plain, cause))
    return found


def dispatch(arena: Arena, firing: Firing) -> None:
    if firing.trigger.fires_passive():
        # Its events come between skills, so it need not wait.
        verbs.carry_out(arena, firing, True)
    else:
        _enqueue(arena, firing)


def _enqueue(arena: Arena, firing: Firing) -> None:
    arena.queue.add(firing)
    arena.unsettled = True


def _passes(arena: Arena, trigger: Trigger, holder: Fighter, copy: i64) -> bool:
    """Of an event whose conditions hold: `every`, then `chance`, then `limit`."""
    if arena.cause is not None and arena.cause.follows_from(trigger):
        return False
    if trigger.every == 1 and trigger.limit == 0:
        return arena.succeeds(trigger.chance)
    count = holder.row_count(trigger, copy)
    count.seen += 1
    if count.seen % trigger.every != 0 or 0 < trigger.limit <= count.fired:
        return False
    if not arena.succeeds(trigger.chance):
        return False
    count.fired += 1
    return True


def fire_own(arena: Arena, state: State, event: i64) -> None:
    """A state's rows for an event of its own. All are judged before the first fires."""
    bearer = state.bearer
    target = arena.opponent_of(bearer) if event == triggers.TURN else state.source
    rows = state.keyword.triggers
    due: i64 = 0
    bit: i64 = 1
    for trigger in rows:
        if (
            trigger.event == event
            and conditions.hold(trigger.conditions, state.numbers, bearer, target, None, NO_ELEMENT)
            and _passes(arena, trigger, bearer, 0)
        ):
            due |= bit
        bit <<= 1
    for trigger in rows:
        if due & 1 != 0:
            firing = Firing(trigger, bearer, target, state, bearer.loadout.plain, arena.cause)
            if trigger.waits or firing.depth > _DEEPEST_AT_ONCE:
                _enqueue(arena, firing)
            elif event != triggers.TURN or bearer.hp > 0:
                verbs.carry_out(arena, firing, event == triggers.TURN or arena.out_of_turn)
        due >>= 1


def tick(arena: Arena, state: State) -> None:
    """A state's `turn` rows."""
    if not state.own.only_ticks:
        fire_own(arena, state, triggers.TURN)
        return
    for each in state.own.ticks:
        if len(each.conditions) == 0 or shaping.holds(each.conditions, state, state.numbers):
            health.tick(arena, state, each)


def watch_hp(arena: Arena, fighter: Fighter) -> float:
    """Fire the `low_hp` rows whose threshold was just reached. Returns the highest threshold."""
    target = arena.opponent_of(fighter)
    peak = float(fighter.peak_hp) / float(fighter.max_hp)
    fighter.peak_hp = 0
    highest = 0.0
    for firing in _held(arena, triggers.LOW_HP, fighter, target):
        trigger = firing.trigger
        threshold = _threshold(trigger, firing.numbers)
        highest = max(highest, threshold)
        count = fighter.row_count(trigger, firing.copy)
        was_low = count.is_low and peak <= threshold
        count.is_low = fighter.hp_at_most(threshold)
        if not was_low and _is_due(arena, firing, None, NO_ELEMENT):
            dispatch(arena, firing)
    return highest


def begin_watching_hp(fighter: Fighter, rows: list[Trigger], numbers: Numbers) -> None:
    """For rows that come in mid-battle, a threshold that was passed before does not count."""
    for trigger in rows:
        if trigger.event == triggers.LOW_HP:
            is_low = fighter.hp_at_most(_threshold(trigger, numbers))
            fighter.row_count(trigger, 0).is_low = is_low
    fighter.watched_hp = fighter.max_hp


def _threshold(trigger: Trigger, numbers: Numbers) -> float:
    for condition in trigger.conditions:
        if condition.kind == kinds.HP_AT_MOST and not condition.negated:
            return numbers.read(condition.operand)
    return 0.0
