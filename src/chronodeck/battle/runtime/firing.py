"""Firing a skill: its cost, its combos, then its damage, then its keywords."""

from mypy_extensions import i64

from chronodeck.battle.compile.card import Card
from chronodeck.battle.model import entities, quantities
from chronodeck.battle.rounding import half_up
from chronodeck.battle.runtime import combos, damage, health, lifecycle
from chronodeck.battle.runtime.cast import Cast, Chain
from chronodeck.battle.runtime.effects import Hit
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.keyword import KEYWORDS


def fire(cast: Cast, actor: Fighter, card: Card, mode: float) -> None:
    cast.actor = actor
    cast.card = card
    cast.mode = mode
    cast.echoes = False
    for cost in card.costs:
        cost.run(cast)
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
            _assail(cast, card, foe, cast.foe_chain, -1)
        else:
            _assail_many(cast)
        actor.has_attacked = actor.has_attacked or len(card.hits) > 0

    if len(card.own_effects) > 0:
        _turn_to(cast, foe, cast.own_chain)
        _end_states(cast, actor, cast.numbers.ends, False)
        for effect in card.own_effects:
            effect.run(cast)


def _assail_many(cast: Cast) -> None:
    foes = cast.arena.standing_monsters()
    hits = [-1] * len(foes)
    if cast.card.aim == entities.RANDOM_FOES:
        hits = [0] * len(foes)
        for _ in range(cast.card.hits[0].count if len(cast.card.hits) > 0 else 1):
            hits[cast.arena.rng.below(len(foes))] += 1
    # Every chain is decided first, so what spreads from one target opens nothing on the next.
    while len(cast.area_chains) < len(foes):
        cast.area_chains.append(Chain())
    for place, foe in enumerate(foes):
        combos.decide(cast, cast.area_chains[place], foe, True)
    for place, foe in enumerate(foes):
        if hits[place] != 0 and foe.hp > 0:
            _assail(cast, cast.card, foe, cast.area_chains[place], hits[place])


def _turn_to(cast: Cast, target: Fighter, chain: Chain) -> None:
    cast.target = target
    cast.chain = chain
    links = chain.links | cast.own_chain.links
    cast.numbers = cast.card.numbers if links == 0 else combos.numbers_with(cast.card, links)
    if cast.actor.hp <= cast.actor.gated_hp:
        cast.actor.check_conditions(target)
    if target.hp <= target.gated_hp:
        target.check_conditions(cast.actor)
    cast.offence = cast.actor.offence_with(cast.numbers)
    cast.attack = cast.actor.attack_with(cast.offence.attack)
    cast.drain = cast.offence.drain


def _assail(cast: Cast, card: Card, target: Fighter, chain: Chain, hit_count: i64) -> None:
    """The hostile part of a skill on one target; a negative count means each hit's own."""
    _turn_to(cast, target, chain)
    _prepare(cast, card, target)
    if len(card.hits) > 0:
        if target.state_bits & cast.arena.hooks.dodges != 0 and _is_dodged(cast):
            return
        for hit in card.hits:
            _hit(cast, target, hit, hit.count if hit_count < 0 else hit_count)
        if cast.landed == 0:
            return
    elif cast.numbers.has(quantities.MULTIPLIER):
        _hit(cast, target, card.stand_in, 1)
        if cast.landed == 0:
            return
    else:
        combos.announce(cast, chain, target)

    if not card.only_hits or (cast.ending | cast.numbers.ends) != 0:
        _run_effects(cast, card, target)
    if len(cast.numbers.on_hit) > 0 and (card.is_attack or chain.links != 0):
        _apply_flat_chances(cast)
    if cast.dealt > 0 and (cast.drain > 0.0 or cast.offence.recoil > 0.0):
        _drain(cast)


def _run_effects(cast: Cast, card: Card, target: Fighter) -> None:
    for effect in card.spending:
        effect.run(cast)
    if (cast.ending | cast.numbers.ends) != 0:
        _end_states(cast, target, cast.ending | cast.numbers.ends, True)
    if len(cast.owed) > 0:
        owed = cast.owed
        cast.owed = []
        for effect in owed:
            effect.run(cast)
    for effect in card.foe_effects:
        effect.run(cast)


def _prepare(cast: Cast, card: Card, target: Fighter) -> None:
    cast.multiplier = cast.numbers.multiplier
    cast.bonus = 0.0
    cast.crit_chance = 0.0
    cast.arcs = cast.numbers.arc_targets if card.is_attack else i64(0)
    cast.arc_share = cast.numbers.arc_share
    cast.landed = 0
    cast.dealt = 0
    cast.ending = 0
    health.credit(target, cast.actor, cast.numbers)
    if not card.only_hits:
        cast.is_exposed = target.state_bits & cast.arena.hooks.exposes_to != 0
        if cast.is_exposed:
            cast.stood = target.states
        for keyword in card.preparers:
            keyword.prepare(cast)
    if target.state_bits & cast.arena.hooks.struck != 0:
        for state in target.states:
            state.keyword.struck(state, cast)


def _is_dodged(cast: Cast) -> bool:
    for state in cast.target.states:
        if state.keyword.dodges(cast.arena, state):
            if cast.arena.listener is not None:
                cast.arena.listener.missed(cast.target)
            return True
    return False


def _hit(cast: Cast, target: Fighter, hit: Hit, count: i64) -> None:
    for _strike in range(count):
        if target.hp <= 0:
            return
        if damage.misses(cast):
            if cast.arena.listener is not None:
                cast.arena.listener.missed(target)
            continue
        if cast.landed == 0 and cast.chain.links != 0:
            combos.announce(cast, cast.chain, target)
        cast.landed += 1
        hit.run(cast)


def _end_states(cast: Cast, bearer: Fighter, keyword_bits: i64, hostile: bool) -> None:
    if keyword_bits & bearer.state_bits != 0:
        for keyword in KEYWORDS:
            if keyword.bit & keyword_bits != 0 and keyword.hostile == hostile:
                lifecycle.consume(cast.arena, bearer, keyword)


def _apply_flat_chances(cast: Cast) -> None:
    for keyword in cast.numbers.on_hit:
        chance = cast.value(keyword.on_hit)
        # A skill that is no attack takes only those that its combos bring.
        applies = cast.card.is_attack or chance > cast.card.numbers.values[keyword.on_hit]
        if applies and cast.arena.succeeds(chance):
            bearer = cast.target if keyword.hostile else cast.actor
            lifecycle.lay_plainly(cast.arena, cast.new_state(keyword, bearer), 1, 0)


def _drain(cast: Cast) -> None:
    if cast.drain > 0.0:
        health.heal(cast.arena, cast.actor, float(cast.dealt) * cast.drain, "drain")
    recoil = cast.offence.recoil
    if recoil > 0.0:
        health.pay(cast.arena, cast.actor, half_up(float(cast.dealt) * recoil), False)
