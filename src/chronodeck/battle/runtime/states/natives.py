"""The six keywords that are code, because a row would be more obscure than this.

Shield keeps a pool of HP. Reflux and infect work on whole sets of other states. Overload's blast
is a formula over two states. Shatter and incinerate change their skill's hits by what they are
about to remove.
"""

from mypy_extensions import i64

from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import keywords, triggers
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.rounding import half_up, round_up
from chronodeck.battle.runtime import health
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.casting.cast import Cast
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.state import State
from chronodeck.battle.runtime.states import lifecycle


def prepare(cast: Cast, keyword: Keyword) -> None:
    """Before the hits of the skill that carries the keyword."""
    slots, target = cast.arena.natives, cast.target
    if keyword.native == keywords.SHATTER:
        cast.bonus += cast.value(slots.shatter_damage)
        if _is_brittle(cast.arena, target):
            cast.multiplier = max(cast.multiplier, cast.value(slots.shatter_multiplier))
    elif keyword.native == keywords.INCINERATE and cast.value(slots.incinerate_per_buff) != 0.0:
        reach = _incinerates(cast.arena, keyword, cast.numbers, target)
        burnt = min(reach, target.count_states(False))
        cast.bonus += cast.value(slots.incinerate_per_buff) * float(burnt)


def act(arena: Arena, state: State) -> None:
    """When the keyword lands, before its state or trace is laid."""
    native = state.keyword.native
    if native == keywords.INCINERATE:
        reach = _incinerates(arena, state.keyword, state.numbers, state.bearer)
        lifecycle.strip(arena, state.bearer, False, reach)
    elif native == keywords.SHATTER:
        _shatter(arena, state)
    elif native == keywords.OVERLOAD:
        _overload(arena, state)
    elif native == keywords.REFLUX:
        _reflux(arena, state)


def _incinerates(arena: Arena, keyword: Keyword, numbers: Numbers, bearer: Fighter) -> i64:
    slots = arena.natives
    extra = numbers.count(slots.incinerate_per_burn) * bearer.stacks_of(slots.burn)
    return half_up(numbers.values[keyword.main] * numbers.of(keyword).scale) + extra


def _is_brittle(arena: Arena, fighter: Fighter) -> bool:
    return fighter.has(arena.natives.freeze) or fighter.has(arena.natives.stun)


def _shatter(arena: Arena, state: State) -> None:
    slots, bearer = arena.natives, state.bearer
    if _is_brittle(arena, bearer):
        bearer.sundered = max(bearer.sundered, state.value(slots.shatter_sunder))
        lifecycle.consume(arena, bearer, slots.freeze)
        lifecycle.consume(arena, bearer, slots.stun)


def _overload(arena: Arena, state: State) -> None:
    slots, keyword, bearer = arena.natives, state.keyword, state.bearer
    shocks = lifecycle.consume(arena, bearer, slots.shock)
    paralyses = lifecycle.consume(arena, bearer, slots.paralyze)
    states: i64 = min(shocks, 1) + min(paralyses, 1)
    share = state.value(slots.overload_surge)
    share += state.value(keyword.main) * float(shocks + paralyses)
    scale = state.own.scale
    share *= scale + state.value(slots.overload_per_state) * float(states)
    for target in [bearer, *arena.neighbours(bearer, state.numbers.count(slots.overload_reach))]:
        health.credit(target, state.source, state.numbers)
        health.blast(arena, target, state.attack, share, keyword.element, keyword.name)


def _reflux(arena: Arena, state: State) -> None:
    slots, bearer = arena.natives, state.bearer
    buffs = [s for s in bearer.states if s.keyword.is_buff and s.keyword.renewable]
    buffs.sort(key=lambda buff: buff.expires)
    for buff in buffs[: state.numbers.count(slots.reflux_count)]:
        buff.expires = max(buff.expires, arena.turn + buff.turns)
        if not buff.strengthened:
            buff.strengthened = True
            buff.strengthen(state.value(state.keyword.main) * state.scale)
        lifecycle.changed(arena, buff)
    if state.numbers.has(slots.reflux_extend):
        lifecycle.prolong_buffs(arena, bearer, state.numbers.count(slots.reflux_extend))
    health.heal_share(arena, bearer, state.value(slots.reflux_heal), state.keyword.name)


def burst_infection(cast: Cast, bearer: Fighter) -> None:
    """When infect completes a combo, whether or not its own chance succeeds."""
    share = cast.value(cast.arena.natives.infect_burst)
    if share > 0.0:
        _spread_debuffs(cast.arena, bearer, cast.arena.adjacent(bearer), share)


def pass_infection(arena: Arena, state: State) -> None:
    """When its bearer has fallen."""
    slots = arena.natives
    others = arena.neighbours(state.bearer, state.numbers.count(slots.infect_reach))
    _spread_debuffs(arena, state.bearer, others, state.value(slots.infect_share))


def _spread_debuffs(arena: Arena, bearer: Fighter, others: list[Fighter], share: float) -> None:
    for other in others:
        for state in bearer.states:
            if state.keyword.is_debuff and not lifecycle.resists(arena, other, state.keyword):
                copy = state.copy_to(other)
                copy.stacks = round_up(float(state.stacks) * share)
                copy.turns = max(1, state.expires - arena.turn)
                lifecycle.lay(arena, copy)


def fill_shield(arena: Arena, standing: State, incoming: State) -> None:
    """After `incoming` became, or was merged into, `standing`."""
    if incoming.pool > 0:
        added = incoming.pool
        held = 0 if standing is incoming else standing.pool
    else:
        size = incoming.value(incoming.keyword.main) * incoming.scale * float(incoming.stacks)
        added = half_up(size * float(standing.bearer.share_hp))
        held = standing.pool
        standing.reserve = half_up(float(added) * incoming.value(arena.natives.shield_regrow))
    standing.pool = min(held + added, standing.bearer.share_hp)


def absorb(arena: Arena, bearer: Fighter, amount: i64) -> i64:
    """How much of this damage the shield takes in its bearer's place."""
    state = bearer.find(arena.natives.shield)
    if state is None:
        return 0
    absorbed = min(amount, state.pool)
    state.pool -= absorbed
    if state.pool == 0:
        state.pool = state.reserve
        state.reserve = 0
    if state.pool == 0:
        lifecycle.finish(arena, state, triggers.BREAK)
    else:
        lifecycle.changed(arena, state)
    return absorbed


def keep_overheal(arena: Arena, fighter: Fighter, excess: i64) -> None:
    state = State(arena.natives.shield, fighter, fighter, fighter.loadout.numbers, 0.0)
    state.pool = excess
    lifecycle.land_plainly(arena, state, 1, 0)


def catch_regeneration(arena: Arena, bearer: Fighter, excess: i64) -> None:
    state = bearer.find(arena.natives.shield)
    if state is not None and state.numbers.has(arena.natives.shield_catches):
        state.pool = min(state.pool + excess, bearer.share_hp)
        lifecycle.changed(arena, state)
