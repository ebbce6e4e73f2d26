"""Firing a skill: its combos, then its damage, then its keywords."""

from mypy_extensions import i64

from chronodeck.battle import combos, damage, health, model, stats, statuses
from chronodeck.battle.card import Card
from chronodeck.battle.cast import Cast, Chain
from chronodeck.battle.effects import Hit
from chronodeck.battle.fighter import Fighter
from chronodeck.battle.keyword import KEYWORDS
from chronodeck.battle.quantities import factor
from chronodeck.battle.rounding import half_up


def fire(cast: Cast, actor: Fighter, card: Card, mode: float) -> None:
    arena = cast.arena
    cast.actor = actor
    cast.card = card
    cast.mode = mode
    cast.echoes = False
    foe = arena.opponent_of(actor)
    own_chain = cast.own_chain
    combos.decide(cast, own_chain, foe, False)
    combos.announce(cast, own_chain, actor)

    if card.is_hostile:
        if card.aim == model.ONE_FOE or not actor.is_hero or arena.living == 1:
            chain = _chain(cast, 0)
            combos.decide(cast, chain, foe, True)
            _assail(cast, foe, chain, -1)
        else:
            _assail_many(cast)
        actor.has_attacked = actor.has_attacked or len(card.hits) > 0

    if len(card.own_effects) > 0:
        _turn_to(cast, foe, own_chain)
        _end_states(cast, actor, cast.numbers.ends, False)
        for effect in card.own_effects:
            effect.run(cast)


def _chain(cast: Cast, place: i64) -> Chain:
    while len(cast.foe_chains) <= place:
        cast.foe_chains.append(Chain())
    return cast.foe_chains[place]


def _assail_many(cast: Cast) -> None:
    foes = cast.arena.standing_monsters()
    hits = [-1] * len(foes)
    if cast.card.aim == model.RANDOM_FOES:
        hits = [0] * len(foes)
        for _ in range(cast.card.hits[0].count if len(cast.card.hits) > 0 else 1):
            hits[cast.arena.rng.below(len(foes))] += 1
    # Every chain is decided first, so what spreads from one target opens nothing on the next.
    for place, foe in enumerate(foes):
        combos.decide(cast, _chain(cast, place), foe, True)
    for place, foe in enumerate(foes):
        if hits[place] != 0 and foe.hp > 0:
            _assail(cast, foe, cast.foe_chains[place], hits[place])


def _turn_to(cast: Cast, target: Fighter, chain: Chain) -> None:
    cast.target = target
    cast.chain = chain
    cast.numbers = combos.numbers_with(cast.card, chain.links | cast.own_chain.links)
    if cast.actor.kit.has_gates or target.kit.has_gates:
        cast.actor.check_conditions(target)
        target.check_conditions(cast.actor)
    cast.attack = cast.actor.attack_with(cast.numbers)


def _assail(cast: Cast, target: Fighter, chain: Chain, hit_count: i64) -> None:
    """The hostile part of a skill on one target; a negative count means each hit's own."""
    card = cast.card
    _turn_to(cast, target, chain)
    _prepare(cast)
    if len(card.hits) > 0:
        if target.state_bits != 0 and _is_dodged(cast):
            return
        for hit in card.hits:
            _hit(cast, hit, hit.count if hit_count < 0 else hit_count)
        if cast.landed == 0:
            return
    elif cast.numbers.has(stats.MULTIPLIER):
        _hit(cast, card.stand_in, 1)
        if cast.landed == 0:
            return
    else:
        combos.announce(cast, chain, target)

    for effect in card.spending:
        effect.run(cast)
    _end_states(cast, target, cast.ending | cast.numbers.ends, True)
    if len(cast.owed) > 0:
        owed = cast.owed
        cast.owed = []
        for effect in owed:
            effect.run(cast)
    for effect in card.foe_effects:
        effect.run(cast)
    if card.is_attack or chain.links != 0:
        _apply_flat_chances(cast)
    _drain(cast)


def _prepare(cast: Cast) -> None:
    cast.multiplier = factor(cast.value(stats.MULTIPLIER))
    cast.stood = cast.target.states
    cast.bonus = 0.0
    cast.crit_chance = 0.0
    cast.arcs = cast.numbers.count(stats.ARC_TARGETS) if cast.card.is_attack else 0
    cast.arc_share = cast.value(stats.ARC_SHARE)
    cast.drain = cast.stat(stats.DRAIN)
    cast.landed = 0
    cast.dealt = 0
    cast.ending = 0
    health.credit(cast.target, cast.actor, cast.numbers)
    for keyword in cast.card.preparers:
        keyword.prepare(cast)
    for state in cast.target.states:
        state.keyword.struck(state, cast)


def _is_dodged(cast: Cast) -> bool:
    for state in cast.target.states:
        if state.keyword.dodges(cast.arena, state):
            if cast.arena.listener is not None:
                cast.arena.listener.missed(cast.target)
            return True
    return False


def _hit(cast: Cast, hit: Hit, count: i64) -> None:
    target = cast.target
    for _ in range(count):
        if target.hp <= 0:
            return
        if damage.misses(cast):
            if cast.arena.listener is not None:
                cast.arena.listener.missed(target)
            continue
        if cast.landed == 0:
            combos.announce(cast, cast.chain, target)
        cast.landed += 1
        hit.run(cast)


def _end_states(cast: Cast, bearer: Fighter, keyword_bits: i64, hostile: bool) -> None:
    if keyword_bits & bearer.state_bits != 0:
        for keyword in KEYWORDS:
            if keyword.bit & keyword_bits != 0 and keyword.hostile == hostile:
                statuses.consume(cast.arena, bearer, keyword)


def _apply_flat_chances(cast: Cast) -> None:
    for keyword in cast.numbers.on_hit:
        chance = cast.value(keyword.on_hit)
        # A skill that is no attack takes only those that its combos bring.
        applies = cast.card.is_attack or chance > cast.card.numbers.values[keyword.on_hit]
        if applies and cast.arena.succeeds(chance):
            bearer = cast.target if keyword.hostile else cast.actor
            statuses.lay_plainly(cast.arena, cast.new_state(keyword, bearer), 1, 0)


def _drain(cast: Cast) -> None:
    if cast.dealt > 0:
        dealt = float(cast.dealt)
        if cast.drain > 0.0:
            health.heal(cast.arena, cast.actor, dealt * cast.drain, "drain")
        recoil = cast.stat(stats.RECOIL)
        if recoil > 0.0:
            health.pay(cast.arena, cast.actor, half_up(dealt * recoil), False)
