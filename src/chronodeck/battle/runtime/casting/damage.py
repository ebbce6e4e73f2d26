"""The damage formula of a hit."""

from mypy_extensions import i64

from chronodeck.battle.compile.numbers import Offence
from chronodeck.battle.model import elements, keywords, quantities, triggers
from chronodeck.battle.model.quantities import factor
from chronodeck.battle.rounding import half_up
from chronodeck.battle.runtime import health
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.casting.cast import Cast
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.listener import ARC, HIT, Factor
from chronodeck.battle.runtime.states import shaping
from chronodeck.battle.runtime.triggers import rows


def misses(cast: Cast) -> bool:
    chance = cast.target.evasion - cast.offence.accuracy
    if chance <= 0.0 or cast.arena.steady or cast.numbers.unavoidable:
        return False
    chance = min(chance, cast.arena.settings.max_evasion)
    return chance > 0.0 and cast.arena.rng.fraction() < chance


def strike(cast: Cast, ratio: float, element: i64) -> None:
    """One hit that did not miss."""
    arena = cast.arena
    target = cast.target

    power = cast.attack * ratio * cast.card.grade * cast.card.proficiency * cast.mode
    defence = target.defence() * max(0.0, 1.0 - cast.offence.pierce)
    floor = power * arena.settings.damage_floor
    landed = max(power - defence * arena.settings.defence_share, floor)
    affinity = target.loadout.affinity[element]
    if cast.numbers.slays or target.hooks & keywords.WEAKENS != 0:
        affinity = _changed_affinity(cast, element, affinity)
    bonus = max(0.0, 1.0 + _bonus(cast, cast.offence, element))
    taken = health.taken_factor(arena, target, element)
    if cast.numbers.unresisted:
        affinity = max(affinity, 1.0)
        taken = max(taken, 1.0)
    combo = cast.multiplier * cast.numbers.amplify
    critical = 1.0
    variance = 1.0
    if not arena.steady:
        if arena.rng.fraction() < cast.offence.crit_chance + cast.crit_chance:
            critical += max(0.0, cast.stat(quantities.CRIT_DAMAGE))
        variance += arena.settings.variance * (2.0 * arena.rng.fraction() - 1.0)
    amount = max(1, half_up(landed * bonus * taken * combo * affinity * critical * variance))

    if arena.listener is not None and arena.listener.wants_factors:
        arena.listener.factors(
            [
                Factor("attack", cast.attack),
                Factor("ratio", ratio),
                Factor("grade", cast.card.grade),
                Factor("proficiency", cast.card.proficiency),
                Factor("ultimate", cast.mode),
                Factor("defence", landed - power),
                Factor("bonus", bonus, _bonus_parts(cast, element, bonus - 1.0)),
                Factor("taken", taken),
                Factor("combo", combo),
                Factor("element", affinity),
                Factor("critical", critical),
                Factor("variance", variance),
            ]
        )
    _deliver(cast, arena, target, amount, element, critical > 1.0)


def strike_share(cast: Cast, hp: i64, share: float) -> None:
    """A hit for a share of the target's HP: only its damage-taken changes count."""
    share *= cast.card.proficiency * cast.mode
    taken = health.taken_factor(cast.arena, cast.target, elements.NONE)
    listener = cast.arena.listener
    if listener is not None and listener.wants_factors:
        listener.factors(
            [Factor("target_hp", float(hp)), Factor("share", share), Factor("taken", taken)]
        )
    amount = max(1, half_up(float(hp) * share * taken))
    _deliver(cast, cast.arena, cast.target, amount, elements.NONE, False)


def _changed_affinity(cast: Cast, element: i64, affinity: float) -> float:
    target = cast.target
    if target.loadout.undead:
        affinity *= factor(cast.value(quantities.UNDEAD_SLAYER))
    for own in target.loadout.elements:
        affinity *= factor(cast.value(quantities.SLAYER + own * quantities.SLOTS_AN_ELEMENT))
    for state in target.states:
        for influence in state.keyword.influences:
            is_due = influence.kind == keywords.WEAKENS and influence.subject == element
            if is_due and shaping.holds(influence.conditions, state, cast.numbers):
                affinity *= shaping.factor_of(influence, state)
    return affinity


def _bonus(cast: Cast, offence: Offence, element: i64) -> float:
    of_element = cast.stat(quantities.ELEMENT_DAMAGE + element * quantities.SLOTS_AN_ELEMENT)
    bonus = cast.bonus + offence.damage + of_element
    if element > elements.PHYSICAL:
        bonus += offence.elemental_damage
    if not cast.card.is_plain:
        bonus += offence.skill_damage
    return _with_rare_bonuses(cast, element, bonus) if offence.has_rare_bonus else bonus


def _with_rare_bonuses(cast: Cast, element: i64, bonus: float) -> float:
    target = cast.target
    if cast.card.is_ultimate:
        bonus += cast.stat(quantities.ULTIMATE_DAMAGE)
    if target.loadout.undead:
        bonus += cast.stat(quantities.UNDEAD_DAMAGE)
    if target.loadout.affinity[element] > 1.0:
        bonus += cast.stat(quantities.WEAKNESS_DAMAGE)
    if not cast.actor.has_attacked:
        bonus += cast.stat(quantities.FIRST_DAMAGE)
    per_debuff = cast.stat(quantities.PER_DEBUFF)
    if per_debuff != 0.0:
        bonus += per_debuff * float(target.count_states(True))
    return bonus


def _bonus_parts(cast: Cast, element: i64, total: float) -> tuple[tuple[str, float], ...]:
    """Split the bonus by working it out again with each of the deck's sources taken away."""
    values = cast.numbers.values
    whole = _bonus(cast, cast.offence, element)
    without = Offence()
    parts: dict[str, float] = {}
    for source in cast.actor.loadout.sources:
        for modifier in source.modifiers:
            if len(modifier.conditions) == 0:
                slot = modifier.quantity.slot
                kept = values[slot]
                values[slot] = kept - modifier.value
                without.read(values, cast.actor.shifts, quantities.RARE_BONUSES)
                part = whole - _bonus(cast, without, element)
                values[slot] = kept
                label = f"{source.kind}:{source.key}"
                parts[label] = parts.get(label, 0.0) + part
    parts["other"] = total - sum(parts.values())
    return tuple([(label, round(part, 6)) for label, part in parts.items() if abs(part) > 1e-6])


def _deliver(
    cast: Cast, arena: Arena, target: Fighter, amount: i64, element: i64, critical: bool
) -> None:
    dealt = health.hurt(arena, target, amount, HIT, arena.element_names[element], critical)
    cast.dealt += dealt
    target.gauge += arena.settings.gauge_per_hit
    if target.fury_a_hit > 0.0:
        fury, cap = target.fury + target.fury_a_hit, target.now[quantities.FURY_CAP]
        target.fury = min(fury, cap) if cap > 0.0 else fury
    if cast.arcs > 0 and dealt > 0 and arena.living > 1:
        _arc(cast, dealt)
    if (cast.actor.hooks | target.hooks) & (triggers.HIT | triggers.CRIT | triggers.STRUCK) != 0:
        _notify_hit(cast, dealt, element, critical)


def _notify_hit(cast: Cast, dealt: i64, element: i64, critical: bool) -> None:
    arena, actor, target, card = cast.arena, cast.actor, cast.target, cast.card
    if actor.hooks & triggers.HIT != 0:
        rows.notify_of(arena, triggers.HIT, actor, target, dealt, card, element)
    if actor.hooks & triggers.CRIT != 0 and critical:
        rows.notify_of(arena, triggers.CRIT, actor, target, dealt, card, element)
    if target.hooks & triggers.STRUCK != 0:
        rows.notify_of(arena, triggers.STRUCK, target, actor, dealt, card, element)


def _arc(cast: Cast, dealt: i64) -> None:
    arena = cast.arena
    for neighbour in arena.neighbours(cast.target, cast.arcs):
        if arena.listener is not None and arena.listener.wants_factors:
            arena.listener.factors([Factor("hit", float(dealt)), Factor("share", cast.arc_share)])
        health.credit(neighbour, cast.actor, cast.numbers)
        amount = max(1, half_up(float(dealt) * cast.arc_share))
        health.hurt(arena, neighbour, amount, ARC, ARC, False)
