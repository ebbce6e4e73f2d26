"""When trigger rows fire.

Most wait in the arena's queue until the skill in hand has finished. A keyword's rows for its own
ticks, landing and ending fire at once, inside whatever brought them about.
"""

from typing import Final

from mypy_extensions import i64

from chronodeck.battle.compile.card import Card
from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import conditions as kinds
from chronodeck.battle.model import triggers
from chronodeck.battle.model.entities import DECK_SIZE
from chronodeck.battle.model.triggers import Trigger
from chronodeck.battle.runtime import health
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.fighter import NO_ELEMENT, Fighter, RowCount
from chronodeck.battle.runtime.state import State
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
    for firing in _due(arena, event, holder, target, card, element):
        firing.amount = amount
        dispatch(arena, firing)


def of_death(arena: Arena, fallen: Fighter, killer: Fighter) -> list[Firing]:
    """They are judged while its states still stand, and dispatched once those are gone."""
    if fallen.hooks & triggers.DEATH == 0:
        return []
    return _due(arena, triggers.DEATH, fallen, killer, None, NO_ELEMENT)


def _due(
    arena: Arena, event: i64, holder: Fighter, target: Fighter, card: Card | None, element: i64
) -> list[Firing]:
    return [
        each
        for each in _held(arena, event, holder, target)
        if conditions.hold(each.trigger.conditions, each.numbers, holder, target, card, element)
        and _passes(arena, each.trigger, holder, each.copy)
    ]


def _held(arena: Arena, event: i64, holder: Fighter, target: Fighter) -> list[Firing]:
    found: list[Firing] = []
    cause = arena.cause
    loadout = holder.loadout
    if loadout.hooks & event != 0:
        for row in loadout.rows[event]:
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
    arena.queue.append(firing)
    arena.unsettled = True


def take_queue(arena: Arena) -> list[Firing]:
    """The waiting rows in table order. What they raise in turn comes after all of them."""
    waiting = arena.queue
    arena.queue = []
    if len(waiting) > 1:
        waiting.sort(key=lambda firing: firing.trigger.order)
    return waiting


def _passes(arena: Arena, trigger: Trigger, holder: Fighter, copy: i64) -> bool:
    """Of an event whose conditions hold: `every`, then `chance`, then `limit`."""
    if arena.cause is not None and arena.cause.follows_from(trigger):
        return False
    if trigger.every == 1 and trigger.limit == 0:
        return arena.succeeds(trigger.chance)
    count = _count(holder, trigger, copy)
    count.seen += 1
    if count.seen % trigger.every != 0 or 0 < trigger.limit <= count.fired:
        return False
    if not arena.succeeds(trigger.chance):
        return False
    count.fired += 1
    return True


def _count(holder: Fighter, trigger: Trigger, copy: i64) -> RowCount:
    key = trigger.order * DECK_SIZE + copy
    count = holder.row_counts.get(key)
    if count is None:
        count = holder.row_counts[key] = RowCount()
    return count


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
    keyword = state.keyword
    if len(keyword.ticks) == 0:
        fire_own(arena, state, triggers.TURN)
        return
    bearer = state.bearer
    numbers = state.numbers
    for each in keyword.ticks:
        if len(each.conditions) > 0 and not conditions.hold(
            each.conditions, numbers, bearer, bearer, None, NO_ELEMENT
        ):
            continue
        share = state.measure(each.share, state.stacks)
        if each.times is not None:
            share *= verbs.multiplier(numbers, each.times)
        health.tick(arena, state, each.of_attack, share, each.element)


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
        count = _count(fighter, trigger, firing.copy)
        was_low = count.is_low and peak <= threshold
        count.is_low = fighter.hp_at_most(threshold)
        if (
            not was_low
            and conditions.hold(
                trigger.conditions, firing.numbers, fighter, target, None, NO_ELEMENT
            )
            and _passes(arena, trigger, fighter, firing.copy)
        ):
            dispatch(arena, firing)
    return highest


def begin_watching_hp(fighter: Fighter, rows: list[Trigger], numbers: Numbers) -> None:
    """For rows that come in mid-battle, a threshold that was passed before does not count."""
    for trigger in rows:
        if trigger.event == triggers.LOW_HP:
            _count(fighter, trigger, 0).is_low = fighter.hp_at_most(_threshold(trigger, numbers))
    fighter.watched_hp = fighter.max_hp


def _threshold(trigger: Trigger, numbers: Numbers) -> float:
    for condition in trigger.conditions:
        if condition.kind == kinds.HP_AT_MOST and not condition.negated:
            return numbers.read(condition.operand)
    return 0.0
