"""What a trigger row does."""

from typing import Final

from mypy_extensions import i64

from chronodeck.battle.model import triggers
from chronodeck.battle.model.conditions import Operand
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.quantities import BY_ALL, factor
from chronodeck.battle.model.triggers import Action
from chronodeck.battle.rounding import half_up
from chronodeck.battle.runtime import health
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.casting import firing as casting
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.listener import BLAST, TICK
from chronodeck.battle.runtime.state import State
from chronodeck.battle.runtime.states import lifecycle, shaping
from chronodeck.battle.runtime.triggers import rows
from chronodeck.battle.runtime.triggers.firing_row import Firing

_ALL: Final = 1 << 40  # as a count


def carry_out(arena: Arena, firing: Firing, out_of_turn: bool) -> None:
    trigger = firing.trigger
    is_tick = trigger.event == triggers.TURN and firing.state is not None
    if not is_tick and not arena.may_fire_row():
        return
    if arena.listener is not None:
        arena.listener.row_fires(firing.holder, trigger, firing.card.id)
    cause, was_out_of_turn = arena.cause, arena.out_of_turn
    arena.cause, arena.out_of_turn = firing, out_of_turn
    for action in trigger.actions:
        if action.size is not None and firing.numbers.read(action.size) <= 0.0:
            continue
        if action.who == triggers.SELF:
            _act_on(arena, firing, action, firing.holder)
        elif action.who == triggers.TARGET:
            _act_on(arena, firing, action, firing.target)
        elif action.who == triggers.APPLIER:
            _act_on(arena, firing, action, firing.applier)
        else:
            for receiver in _group(arena, firing, action.who):
                _act_on(arena, firing, action, receiver)
    arena.cause, arena.out_of_turn = cause, was_out_of_turn


def _group(arena: Arena, firing: Firing, who: i64) -> list[Fighter]:
    holder = firing.holder
    if who == triggers.NEIGHBOURS:
        return arena.adjacent(holder)
    if who == triggers.TARGET_NEIGHBOURS:
        return arena.adjacent(firing.target)
    side = [arena.hero] if holder.is_hero != (who == triggers.FOES) else arena.standing_monsters()
    return [each for each in side if who != triggers.ALLIES or each is not holder]


def _act_on(arena: Arena, firing: Firing, action: Action, receiver: Fighter) -> None:
    verb = action.verb
    if verb in (triggers.DAMAGE, triggers.TICK):
        _damage(arena, firing, action, receiver)
    elif verb == triggers.HEAL:
        _heal(arena, firing, action, receiver)
    elif verb == triggers.APPLY:
        _apply(arena, firing, action, receiver)
    elif verb == triggers.REMOVE:
        stacks = _count(firing, action, receiver, _ALL)
        firing.removed += lifecycle.take(arena, receiver, arena.keywords[action.subject], stacks)
    elif verb in (triggers.REMOVE_BUFFS, triggers.REMOVE_DEBUFFS):
        count = _count(firing, action, receiver, _ALL)
        firing.removed += lifecycle.strip(arena, receiver, verb == triggers.REMOVE_DEBUFFS, count)
    elif verb == triggers.DRAIN:
        _drain(arena, firing, action)
    elif verb == triggers.SLAY:
        if receiver.hp > 0:
            _credit(arena, firing, receiver)
            health.slay(arena, receiver, firing.trigger.origin)
    elif verb == triggers.ACT:
        keyword = arena.keywords[action.subject]
        rows.fire_own(arena, _new_state(arena, firing, keyword, receiver), triggers.LAND)
    elif verb == triggers.CAST_SKILL:
        card = receiver.loadout.card_to_cast(action.subject)
        if arena.listener is not None:
            arena.listener.skill(receiver, card.id, card.id, "triggered")
        casting.fire(arena.cast, receiver, card, 1.0)
    else:
        # Each copy of a passive counts, so the copies fire as one, so much stronger.
        copies = receiver.loadout.copies_of(firing.card)
        casting.fire(arena.cast, receiver, firing.card, float(copies))


def measure(firing: Firing, action: Action, size: Operand, receiver: Fighter) -> float:
    """The action's number, with its `per` and its `times`."""
    count: i64 = 1
    if action.per == triggers.PER_STACK:
        count = firing.stacks
    elif action.per == triggers.PER_REMOVED:
        count = firing.removed
    elif action.per != triggers.ONCE:
        count = receiver.stacks_at(action.per)
    if firing.state is not None:
        amount = firing.state.measure(size, count)
    else:
        scale = firing.card.proficiency if size.scaling == BY_ALL else 1.0
        amount = firing.numbers.read(size) * scale * float(count)
    return (
        amount if action.times is None else amount * action.times.multiplier(firing.numbers.values)
    )


def _count(firing: Firing, action: Action, receiver: Fighter, default: i64) -> i64:
    size = action.size
    return default if size is None else half_up(measure(firing, action, size, receiver))


def _basis(firing: Firing, basis: i64, receiver: Fighter) -> float:
    if basis == triggers.OF_ATTACK:
        return firing.attack()
    if basis == triggers.OF_MAX_HP:
        return float(receiver.share_hp)
    if basis == triggers.OF_HP:
        return float(min(receiver.hp, receiver.share_hp))
    if basis == triggers.OF_MISSING_HP:
        return float(min(receiver.max_hp - receiver.hp, receiver.share_hp))
    if basis == triggers.PLAIN:
        return 1.0
    return float(firing.amount if basis == triggers.OF_AMOUNT else firing.dealt)


def _credit(arena: Arena, firing: Firing, receiver: Fighter) -> None:
    health.credit(receiver, firing.applier, firing.numbers)
    if arena.listener is not None and firing.state is not None:
        arena.listener.state_acts(firing.state)


def _damage(arena: Arena, firing: Firing, action: Action, receiver: Fighter) -> None:
    if action.size is None or receiver.hp <= 0:
        return
    basis = _basis(firing, action.basis, receiver)
    share = measure(firing, action, action.size, receiver)
    if share <= 0.0 or (basis <= 0.0 and action.basis != triggers.OF_ATTACK):
        return
    name = "target_hp" if action.basis >= triggers.OF_MAX_HP else "amount"
    if action.basis == triggers.OF_ATTACK:
        name = "attack"
    elif action.basis == triggers.PLAIN:
        basis, share = share, 1.0
    trigger = firing.trigger
    if trigger.waits and receiver.hp <= receiver.gated_hp:
        shaping.check_conditions(receiver, firing.applier, None, action.subject)
    _credit(arena, firing, receiver)
    cause = TICK if action.verb == triggers.TICK or trigger.event == triggers.TURN else BLAST
    firing.dealt += health.bypass(
        arena, receiver, name, basis, share, action.subject, cause, trigger.origin
    )


def _heal(arena: Arena, firing: Firing, action: Action, receiver: Fighter) -> None:
    if action.size is None:
        return
    state = firing.state
    if arena.listener is not None and state is not None:
        arena.listener.state_acts(state)
    raw = measure(firing, action, action.size, receiver) * _basis(firing, action.basis, receiver)
    if state is not None and firing.trigger.event == triggers.TURN:
        health.regenerate(arena, receiver, raw, firing.trigger.origin)
    else:
        health.heal(arena, receiver, raw, firing.trigger.origin)


def _new_state(arena: Arena, firing: Firing, keyword: Keyword, bearer: Fighter) -> State:
    state = arena.new_state(keyword, bearer, firing.applier, firing.numbers, firing.attack())
    state.skill = firing.skill()
    return state


def _apply(arena: Arena, firing: Firing, action: Action, receiver: Fighter) -> None:
    stacks = _count(firing, action, receiver, 1)
    if stacks > 0:
        turns = i64(0) if action.turns is None else half_up(firing.numbers.read(action.turns))
        state = _new_state(arena, firing, arena.keywords[action.subject], receiver)
        lifecycle.land_plainly(arena, state, stacks, turns)


def _drain(arena: Arena, firing: Firing, action: Action) -> None:
    """Adds to the share of its damage that the skill in hand heals; `factor` doubles all of it."""
    cast, state = arena.cast, firing.state
    if state is not None and action.size is not None and cast.actor is firing.applier:
        own = state.numbers.read(action.size) * (1.0 + state.value(state.keyword.power))
        cast.drain = (cast.drain + own) * factor(state.value(state.keyword.factor))
