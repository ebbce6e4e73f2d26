"""Firing a skill: its cost, its combos, then its damage, then its keywords."""

from mypy_extensions import i64

from chronodeck.battle.compile.card import Card
from chronodeck.battle.model import entities, keywords, quantities, triggers
from chronodeck.battle.model.effects import Hit
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.rounding import half_up
from chronodeck.battle.runtime import health
from chronodeck.battle.runtime.casting import combos, damage, effects
from chronodeck.battle.runtime.casting.cast import Cast, Chain
from chronodeck.battle.runtime.fighter import NO_ELEMENT, Fighter
from chronodeck.battle.runtime.state import State
from chronodeck.battle.runtime.states import lifecycle, natives, shaping
from chronodeck.battle.runtime.triggers import conditions, rows


def fire(cast: Cast, actor: Fighter, card: Card, mode: float) -> None:
    cast.actor = actor
    cast.card = card
    cast.mode = mode
    cast.echoes = False
    damage_before = cast.arena.damage_done
    if card.has_preamble or actor.firing is not None:
        _begin(cast, actor, card)
    foe = cast.arena.opponent_of(actor)
    cast.own_chain.clear()
    cast.foe_chain.clear()
    may_chain = card.opener_bits & (foe.state_bits | actor.state_bits) != 0
    if may_chain:
        combos.decide(cast, cast.own_chain, foe, False)
        combos.announce(cast, cast.own_chain, actor)

    if card.is_hostile:
        if card.aim == entities.ONE_FOE or not actor.is_hero or cast.arena.living == 1:
            if may_chain:
                combos.decide(cast, cast.foe_chain, foe, True)
            _attack(cast, card, foe, cast.foe_chain, -1)
        else:
            _attack_many(cast)
        actor.has_attacked = actor.has_attacked or len(card.hits) > 0

    if len(card.own_effects) > 0:
        _turn_to(cast, foe, cast.own_chain)
        if len(cast.numbers.ends) > 0:
            _end_states(cast, actor, list(cast.numbers.ends), False)
        for effect in card.own_effects:
            effects.run(cast, effect)
    if (actor.hooks & triggers.CAST) | (foe.hooks & triggers.FOE_CAST) != 0 and not card.is_plain:
        _notify_cast(cast, foe, cast.arena.damage_done - damage_before)


def _begin(cast: Cast, actor: Fighter, card: Card) -> None:
    """The card's rows hold until what it did has been settled."""
    actor.firing = card if card.hooks != 0 else None
    actor.gather_hooks()
    cast.arena.unsettled = True
    if card.hooks & triggers.LOW_HP != 0:
        rows.begin_watching_hp(actor, list(card.skill.triggers), card.numbers)
    for cost in card.plan.costs:
        effects.run(cast, cost)


def _notify_cast(cast: Cast, foe: Fighter, dealt: i64) -> None:
    arena, actor, card = cast.arena, cast.actor, cast.card
    if actor.hooks & triggers.CAST != 0:
        rows.notify_of(arena, triggers.CAST, actor, foe, dealt, card, NO_ELEMENT)
    if foe.hooks & triggers.FOE_CAST != 0:
        rows.notify_of(arena, triggers.FOE_CAST, foe, actor, dealt, card, NO_ELEMENT)


def _attack_many(cast: Cast) -> None:
    foes = cast.arena.standing_monsters()
    hits = [-1] * len(foes)
    if cast.card.aim == entities.RANDOM_FOES and len(foes) > 0:
        hits = [0] * len(foes)
        for _ in range(cast.card.hits[0].count if len(cast.card.hits) > 0 else 1):
            hits[cast.arena.rng.below(len(foes))] += 1
    # Every chain is decided first, so what spreads from one target opens nothing on the next.
    while len(cast.area_chains) < len(foes):
        cast.area_chains.append(Chain(len(cast.arena.keywords)))
    for place, foe in enumerate(foes):
        combos.decide(cast, cast.area_chains[place], foe, True)
    for place, foe in enumerate(foes):
        if hits[place] != 0 and foe.hp > 0:
            _attack(cast, cast.card, foe, cast.area_chains[place], hits[place])


def _turn_to(cast: Cast, target: Fighter, chain: Chain) -> None:
    cast.target = target
    cast.chain = chain
    card, actor = cast.card, cast.actor
    switches = chain.links | cast.own_chain.links
    if card.has_gates:
        switches |= _open_gates(card, actor, target) << len(card.plan.links)
    cast.numbers = card.numbers if switches == 0 else card.numbers_with(switches)
    if actor.hp <= actor.gated_hp:
        shaping.check_conditions(actor, target, card, NO_ELEMENT)
    if target.hp <= target.gated_hp:
        shaping.check_conditions(target, actor, card, NO_ELEMENT)
    cast.offence = cast.actor.offence_with(cast.numbers)
    cast.attack = cast.actor.attack_with(cast.offence.attack)
    cast.drain = cast.offence.drain


def _open_gates(card: Card, actor: Fighter, target: Fighter) -> i64:
    bits: i64 = 0
    bit: i64 = 1
    for gate in card.plan.gates:
        if conditions.hold(gate.conditions, card.numbers, actor, target, card, NO_ELEMENT):
            bits |= bit
        bit <<= 1
    return bits


def _attack(cast: Cast, card: Card, target: Fighter, chain: Chain, hit_count: i64) -> None:
    """The hostile part of a skill on one target; a negative count means each hit's own."""
    _turn_to(cast, target, chain)
    _prepare(cast, card, target)
    if len(card.hits) > 0:
        if target.hooks & keywords.BLOCKS_ATTACKS != 0:
            lifecycle.block(cast.arena, target, keywords.BLOCKS_ATTACKS)
            _miss(cast, target)
            return
        for hit in card.hits:
            _hit(cast, target, hit, hit.count if hit_count < 0 else hit_count)
        if cast.landed == 0:
            return
    elif cast.numbers.has(quantities.MULTIPLIER):
        _hit(cast, target, card.plan.stand_in, 1)
        if cast.landed == 0:
            return
    else:
        combos.announce(cast, chain, target)

    if not card.only_hits or len(cast.numbers.ends) > 0:
        _run_effects(cast, card, target)
    if len(cast.numbers.on_hit) > 0 and (card.is_attack or chain.links != 0):
        _apply_flat_chances(cast)
    if cast.dealt > 0 and (cast.drain > 0.0 or cast.offence.recoil > 0.0):
        _drain(cast)


def _run_effects(cast: Cast, card: Card, target: Fighter) -> None:
    for effect in card.plan.spending:
        effects.run(cast, effect)
    if len(cast.ending) > 0:
        ending = sorted([*cast.ending, *cast.numbers.ends], key=lambda keyword: keyword.index)
        cast.ending = []
        _end_states(cast, target, ending, True)
    elif len(cast.numbers.ends) > 0:
        _end_states(cast, target, list(cast.numbers.ends), True)
    if len(cast.owed) > 0:
        owed = cast.owed
        cast.owed = []
        for effect in owed:
            effects.run(cast, effect)
    for effect in card.plan.foe_effects:
        effects.run(cast, effect)


def _prepare(cast: Cast, card: Card, target: Fighter) -> None:
    cast.multiplier = cast.numbers.multiplier
    cast.bonus = 0.0
    cast.crit_chance = target.crit_exposure
    cast.arcs = cast.numbers.arc_targets if card.is_attack else i64(0)
    cast.arc_share = cast.numbers.arc_share
    cast.landed = 0
    cast.dealt = 0
    health.credit(target, cast.actor, cast.numbers)
    if not card.only_hits:
        cast.is_exposed = target.hooks & keywords.EXPOSES != 0
        if cast.is_exposed:
            cast.stood = target.states
        for keyword in card.plan.preparers:
            natives.prepare(cast, keyword)
            # The hit that completes a combo into a conductor arcs already.
            if keyword.hooks & keywords.CONDUCTS != 0 and cast.chain.completes(keyword):
                _conduct(cast, cast.new_state(keyword, target))
    if target.hooks & (keywords.CONDUCTS | keywords.FINISHES) != 0:
        for state in target.states:
            if state.keyword.hooks & keywords.CONDUCTS != 0:
                _conduct(cast, state)
            if state.keyword.hooks & keywords.FINISHES != 0 and cast.chain.links != 0:
                _finish(cast, state)


def _conduct(cast: Cast, state: State) -> None:
    cast.arcs = max(cast.arcs, i64(shaping.total(state, keywords.CONDUCTS, 0)))
    cast.arc_share = max(cast.arc_share, state.value(quantities.ARC_SHARE))


def _finish(cast: Cast, opener: State) -> None:
    """The bonus is the finishing skill's, so it is read from that skill's numbers."""
    if combos.is_opened_by(cast, opener.keyword):
        mine = cast.new_state(opener.keyword, opener.bearer)
        mine.stacks = opener.stacks
        cast.bonus += shaping.total(mine, keywords.FINISHES, 0)


def _miss(cast: Cast, target: Fighter) -> None:
    arena = cast.arena
    if arena.listener is not None:
        arena.listener.missed(target)
    if target.hooks & triggers.EVADE != 0:
        rows.notify_of(arena, triggers.EVADE, target, cast.actor, 0, cast.card, NO_ELEMENT)


def _hit(cast: Cast, target: Fighter, hit: Hit, count: i64) -> None:
    for _strike in range(count):
        if target.hp <= 0:
            return
        if damage.misses(cast):
            _miss(cast, target)
            continue
        if cast.landed == 0 and cast.chain.links != 0:
            combos.announce(cast, cast.chain, target)
        cast.landed += 1
        effects.strike(cast, hit)


def _end_states(cast: Cast, bearer: Fighter, ending: list[Keyword], hostile: bool) -> None:
    for keyword in ending:
        if keyword.hostile == hostile:
            lifecycle.consume(cast.arena, bearer, keyword)


def _apply_flat_chances(cast: Cast) -> None:
    for keyword in cast.numbers.on_hit:
        chance = cast.value(keyword.on_hit)
        # A skill that is no attack takes only those that its combos bring.
        applies = cast.card.is_attack or chance > cast.card.numbers.values[keyword.on_hit]
        if applies and cast.arena.succeeds(chance):
            bearer = cast.target if keyword.hostile else cast.actor
            lifecycle.land_plainly(cast.arena, cast.new_state(keyword, bearer), 1, 0)


def _drain(cast: Cast) -> None:
    if cast.drain > 0.0:
        health.heal(cast.arena, cast.actor, float(cast.dealt) * cast.drain, "drain")
    recoil = cast.offence.recoil
    if recoil > 0.0:
        health.pay(cast.arena, cast.actor, half_up(float(cast.dealt) * recoil), False)
