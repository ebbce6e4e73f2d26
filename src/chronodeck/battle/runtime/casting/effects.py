"""Carrying out a skill's effects."""

from mypy_extensions import i64

from chronodeck.battle.compile.keyword_numbers import KeywordNumbers
from chronodeck.battle.model import effects as kinds
from chronodeck.battle.model import elements, keywords, quantities
from chronodeck.battle.model.effects import Apply, Effect, Hit, Payoff, Raise, Shift, Summon
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.quantities import NOTHING
from chronodeck.battle.runtime import health
from chronodeck.battle.runtime.casting import damage
from chronodeck.battle.runtime.casting.cast import Cast
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.states import lifecycle, natives, shaping


def run(cast: Cast, effect: Effect) -> None:
    if isinstance(effect, Apply):
        _apply(cast, effect)
    elif isinstance(effect, kinds.Heal):
        share = effect.share * cast.card.proficiency * cast.mode
        health.heal_share(cast.arena, cast.actor, share, "skill")
    elif isinstance(effect, Shift):
        _shift(cast, effect)
    else:
        _run_rare(cast, effect)


def _run_rare(cast: Cast, effect: Effect) -> None:
    arena, actor = cast.arena, cast.actor
    if isinstance(effect, Payoff):
        _pay_off(cast, effect)
    elif isinstance(effect, kinds.ForAllies):
        for ally in [actor] if actor.is_hero else arena.standing_monsters():
            cast.actor = ally
            run(cast, effect.effect)
        cast.actor = actor
    elif isinstance(effect, kinds.Strip):
        bearer = actor if effect.on_self else cast.target
        lifecycle.strip(arena, bearer, effect.debuffs, effect.count)
    elif isinstance(effect, kinds.Rewind):
        then = actor.past_hp[max(1, arena.turn - effect.turns) % kinds.REMEMBERED_TURNS]
        health.restore(arena, actor, then - actor.hp, "rewind")
    elif isinstance(effect, kinds.Wither):
        lifecycle.prolong_buffs(arena, cast.target, -effect.turns)
    elif isinstance(effect, kinds.Age):
        lifecycle.age(arena, cast.target, effect.turns)
    elif isinstance(effect, kinds.Echo):
        cast.echoes = True
    elif isinstance(effect, kinds.Cost):
        health.pay(arena, actor, i64(effect.share * float(actor.share_hp)), False)
    elif isinstance(effect, kinds.SelfDestruct):
        health.pay(arena, actor, actor.share_hp, True)
    elif isinstance(effect, Summon):
        _summon(cast, effect)
    elif isinstance(effect, Raise):
        _raise(cast, effect)


def strike(cast: Cast, hit: Hit) -> None:
    """One of its hits, which did not miss."""
    if hit.basis == kinds.OF_ATTACK:
        ratio = hit.ratio if hit.ratio_max <= hit.ratio else _roll_ratio(cast, hit)
        element = hit.element if hit.element != kinds.SEVERAL else _pick_element(cast, hit)
        damage.strike(cast, ratio, element)
    elif hit.basis == kinds.KILLS:
        health.slay(cast.arena, cast.target, "doom")
    elif hit.basis == kinds.OF_MAX_HP:
        damage.strike_share(cast, cast.target.share_hp, hit.ratio)
    else:
        damage.strike_share(cast, min(cast.target.hp, cast.target.share_hp), hit.ratio)


def _roll_ratio(cast: Cast, hit: Hit) -> float:
    roll = 0.5 if cast.arena.steady else cast.arena.rng.fraction()
    return hit.ratio + (hit.ratio_max - hit.ratio) * roll


def _pick_element(cast: Cast, hit: Hit) -> i64:
    return hit.elements[cast.arena.rng.below(len(hit.elements))]


def _apply(cast: Cast, apply: Apply) -> None:
    keyword = apply.keyword
    completes = cast.chain.completes(keyword)
    if apply.inert and not completes:
        return
    bearer = cast.target if keyword.hostile else cast.actor
    if completes and keyword.native == keywords.INFECT:
        natives.burst_infection(cast, bearer)
    own = cast.numbers.of(keyword)
    stacks: i64 = 0
    if cast.arena.succeeds(_chance(cast, apply, own)):
        stacks = apply.stacks
        if stacks <= 0:
            stacks = max(1, cast.landed) if keyword.per_hit else i64(1)
        stacks += own.stacks
    elif completes:
        # A combo's stacks come even when the keyword's own chance fails.
        stacks = own.stacks - cast.card.numbers.of(keyword).stacks
    if completes and cast.numbers.has(keyword.inherits):
        stacks = cast.chain.opener_stacks[keyword.index]
    if stacks > 0:
        _land(cast, apply, bearer, stacks)
        if keyword.hostile and own.spread > 0:
            for other in cast.arena.neighbours(bearer, own.spread):
                _land(cast, apply, other, stacks)


def _chance(cast: Cast, apply: Apply, own: KeywordNumbers) -> float:
    keyword = apply.keyword
    chance = apply.own_chance()
    if chance < 1.0:
        chance += cast.card.chance_bonus
    chance += own.chance
    if keyword.is_debuff:
        chance += cast.stat(quantities.DEBUFF_CHANCE)
        if cast.is_exposed:
            for state in cast.stood:
                chance += shaping.total(state, keywords.EXPOSES, keyword.index)
    return chance * own.chance_factor


def _land(cast: Cast, apply: Apply, bearer: Fighter, stacks: i64) -> None:
    keyword = apply.keyword
    arena = cast.arena
    if keyword.is_debuff and lifecycle.resists(arena, bearer, keyword):
        return
    state = cast.new_state(keyword, bearer)
    state.scale *= cast.card.potency(keyword, cast.mode)
    state.stacks = stacks
    state.turns = lifecycle.duration(state, apply.turns, cast.card.turn_bonus)
    state.depth = cast.chain.depth_of(keyword)
    state.permanent = apply.permanent
    lifecycle.land(arena, state)


def _shift(cast: Cast, shift: Shift) -> None:
    keyword = shift.keyword
    on_foe = keyword.hostile and not shift.on_self
    bearer = cast.target if on_foe else cast.actor
    if on_foe and lifecycle.resists(cast.arena, bearer, keyword):
        return
    state = cast.new_state(keyword, bearer)
    state.scale *= cast.card.potency(keyword, cast.mode)
    state.modifiers = _rolled(cast, shift) if shift.pick > 0 or shift.swing else shift.modifiers
    state.key = shift.key
    state.turns = lifecycle.duration(state, shift.turns, cast.card.turn_bonus)
    lifecycle.lay(cast.arena, state)


def _rolled(cast: Cast, shift: Shift) -> tuple[Modifier, ...]:
    rng = cast.arena.rng
    chosen = list(shift.modifiers)
    while 0 < shift.pick < len(chosen):
        chosen.pop(rng.below(len(chosen)))
    if shift.swing:
        chosen = [Modifier(m.quantity, m.value * (2.0 * rng.fraction() - 1.0)) for m in chosen]
    return tuple(chosen)


def _pay_off(cast: Cast, payoff: Payoff) -> None:
    bearer = cast.actor if payoff.on_self else cast.target
    stacks = _cashed_in(cast, payoff, bearer)
    if stacks < payoff.min_stacks:
        return
    share = payoff.ratio + payoff.ratio_per_stack * float(stacks)
    share *= cast.card.proficiency * cast.mode
    origin = "payoff"
    finisher = payoff.stands_for
    if finisher is not None:
        # A combo's blast takes the place of the skill's own.
        if finisher.main != NOTHING and cast.chain.completes(finisher):
            share = 0.0
        share *= cast.numbers.of(finisher).scale
        origin = finisher.name
    if payoff.critical:
        share *= 1.0 + cast.stat(quantities.CRIT_DAMAGE)
    dealt = health.blast(cast.arena, cast.target, cast.attack, share, elements.NONE, origin)
    health.heal(cast.arena, cast.actor, float(dealt) * payoff.drain, "drain")
    if payoff.consumes:
        _consume(cast, payoff, bearer)
    for effect in payoff.then:
        cast.owed.append(effect)


def _cashed_in(cast: Cast, payoff: Payoff, bearer: Fighter) -> i64:
    if payoff.keyword is not None:
        return bearer.stacks_of(payoff.keyword)
    if payoff.counts == kinds.BUFFS:
        return bearer.count_states(False)
    turns: i64 = 0
    for state in bearer.states:
        if state.keyword.is_buff:
            turns += min(state.expires, cast.arena.turn_limit) - cast.arena.turn
    return turns


def _consume(cast: Cast, payoff: Payoff, bearer: Fighter) -> None:
    if payoff.keyword is None:
        lifecycle.strip(cast.arena, bearer, False, kinds.EVERY)
    elif payoff.on_self:
        lifecycle.consume(cast.arena, bearer, payoff.keyword)
    else:
        cast.ending.append(payoff.keyword)


def _summon(cast: Cast, summon: Summon) -> None:
    arena = cast.arena
    for _each in range(summon.count):
        if cast.actor.is_hero or not arena.has_room():
            return
        if len(summon.monsters) > 0:
            chosen = summon.monsters[arena.rng.below(len(summon.monsters))]
            loadout = arena.loadouts.summoned(chosen)
        else:
            loadout = arena.loadouts.shadow_of(arena.hero.loadout)
        fighter = arena.admit(loadout)
        if arena.listener is not None:
            arena.listener.summoned(cast.actor, fighter)


def _raise(cast: Cast, effect: Raise) -> None:
    arena = cast.arena
    raised: i64 = 0
    for ally in arena.monsters:
        if cast.actor.is_hero or raised == effect.count or not arena.has_room():
            return
        if not ally.alive and ally is not cast.actor:
            health.revive(arena, ally, effect.share)
            arena.reinforcements += 1
            arena.count_living()
            raised += 1
