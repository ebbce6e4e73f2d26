"""The damage formula of a hit."""

from mypy_extensions import i64

from chronodeck.battle import elements, health, stats
from chronodeck.battle.cast import Cast
from chronodeck.battle.listener import ARC, HIT, Factor
from chronodeck.battle.modifiers import ALWAYS
from chronodeck.battle.quantities import factor
from chronodeck.battle.rounding import half_up


def misses(cast: Cast) -> bool:
    arena = cast.arena
    if arena.steady or cast.numbers.has(stats.UNAVOIDABLE):
        return False
    target = cast.target
    evasion = target.kit.body.evasion + target.stat(stats.EVASION)
    chance = min(max(evasion, 0.0) - cast.stat(stats.ACCURACY), arena.settings.max_evasion)
    return chance > 0.0 and arena.rng.fraction() < chance


def strike(cast: Cast, ratio: float, element: i64) -> None:
    """One hit that did not miss."""
    arena = cast.arena
    settings = arena.settings
    card = cast.card
    target = cast.target

    power = cast.attack * ratio * card.grade * card.proficiency * cast.mode
    defence = target.defence() * max(0.0, 1.0 - cast.stat(stats.PIERCE))
    landed = max(power - defence * settings.defence_share, power * settings.damage_floor)
    affinity = _affinity(cast, element)
    bonus = max(0.0, 1.0 + _bonus(cast, element))
    taken = health.taken_factor(arena, target, element)
    if cast.numbers.has(stats.UNRESISTED):
        affinity = max(affinity, 1.0)
        taken = max(taken, 1.0)
    combo = cast.multiplier * factor(cast.value(stats.AMPLIFY))
    critical = 1.0
    variance = 1.0
    if not arena.steady:
        if arena.rng.fraction() < cast.stat(stats.CRIT_CHANCE) + cast.crit_chance:
            critical += max(0.0, cast.stat(stats.CRIT_DAMAGE))
        variance += settings.variance * (2.0 * arena.rng.fraction() - 1.0)
    amount = max(1, half_up(landed * bonus * taken * combo * affinity * critical * variance))

    listener = arena.listener
    if listener is not None and listener.wants_factors:
        listener.factors(
            [
                Factor("attack", cast.attack),
                Factor("ratio", ratio),
                Factor("grade", card.grade),
                Factor("proficiency", card.proficiency),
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
    _deliver(cast, amount, element, critical > 1.0)


def strike_share(cast: Cast, hp: i64, share: float) -> None:
    """A hit for a share of the target's HP: only its damage-taken changes count."""
    share *= cast.card.proficiency * cast.mode
    taken = health.taken_factor(cast.arena, cast.target, elements.NONE)
    listener = cast.arena.listener
    if listener is not None and listener.wants_factors:
        listener.factors(
            [Factor("target_hp", float(hp)), Factor("share", share), Factor("taken", taken)]
        )
    _deliver(cast, max(1, half_up(float(hp) * share * taken)), elements.NONE, False)


def _affinity(cast: Cast, element: i64) -> float:
    target = cast.target
    affinity = target.kit.affinity[element]
    for own in target.kit.elements:
        affinity *= factor(cast.value(stats.SLAYER + own))
    if target.state_bits != 0:
        for state in target.states:
            affinity *= state.keyword.element_factor(state, cast, element)
    return affinity


def _bonus(cast: Cast, element: i64) -> float:
    target = cast.target
    bonus = cast.bonus + cast.stat(stats.DAMAGE) + cast.stat(stats.ELEMENT_DAMAGE + element)
    if element > elements.PHYSICAL:
        bonus += cast.stat(stats.ELEMENTAL_DAMAGE)
    if not cast.card.is_plain:
        bonus += cast.stat(stats.SKILL_DAMAGE)
    if cast.card.is_ultimate:
        bonus += cast.stat(stats.ULTIMATE_DAMAGE)
    if target.kit.undead:
        bonus += cast.stat(stats.UNDEAD_DAMAGE)
    if target.kit.affinity[element] > 1.0:
        bonus += cast.stat(stats.WEAKNESS_DAMAGE)
    if not cast.actor.has_attacked:
        bonus += cast.stat(stats.FIRST_DAMAGE)
    per_debuff = cast.stat(stats.PER_DEBUFF)
    if per_debuff != 0.0:
        bonus += per_debuff * float(target.count_states(True))
    return bonus


def _bonus_parts(cast: Cast, element: i64, total: float) -> tuple[tuple[str, float], ...]:
    """Split the bonus by working it out again with each of the deck's sources taken away."""
    values = cast.numbers.values
    whole = _bonus(cast, element)
    parts: dict[str, float] = {}
    for source in cast.actor.kit.sources:
        for modifier in source.modifiers:
            if modifier.condition == ALWAYS:
                kept = values[modifier.slot]
                values[modifier.slot] = kept - modifier.value
                part = whole - _bonus(cast, element)
                values[modifier.slot] = kept
                label = f"{source.kind}:{source.key}"
                parts[label] = parts.get(label, 0.0) + part
    parts["other"] = total - sum(parts.values())
    return tuple([(label, round(part, 6)) for label, part in parts.items() if abs(part) > 1e-6])


def _deliver(cast: Cast, amount: i64, element: i64, critical: bool) -> None:
    arena = cast.arena
    target = cast.target
    dealt = health.hurt(arena, target, amount, HIT, elements.NAMES[element], critical)
    cast.dealt += dealt
    target.gauge += arena.settings.gauge_per_hit
    fury = target.stat(stats.FURY)
    if fury > 0.0:
        cap = target.stat(stats.FURY_CAP)
        target.fury = min(target.fury + fury, cap) if cap > 0.0 else target.fury + fury
    if cast.arcs > 0 and dealt > 0 and arena.living > 1:
        _arc(cast, dealt)


def _arc(cast: Cast, dealt: i64) -> None:
    arena = cast.arena
    for neighbour in arena.neighbours(cast.target, cast.arcs):
        if arena.listener is not None and arena.listener.wants_factors:
            arena.listener.factors([Factor("hit", float(dealt)), Factor("share", cast.arc_share)])
        health.credit(neighbour, cast.actor, cast.numbers)
        health.hurt(arena, neighbour, max(1, half_up(float(dealt) * cast.arc_share)), ARC, ARC)
