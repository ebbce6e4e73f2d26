"""Losing and regaining HP."""

from mypy_extensions import i64

from chronodeck.battle.compile.keyword_numbers import Tick
from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import elements, keywords, quantities, triggers
from chronodeck.battle.rounding import half_up
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.fighter import NO_ELEMENT, Fighter
from chronodeck.battle.runtime.listener import BLAST, TICK, Factor
from chronodeck.battle.runtime.state import State
from chronodeck.battle.runtime.states import natives
from chronodeck.battle.runtime.triggers import rows


def taken_factor(arena: Arena, target: Fighter, element: i64) -> float:
    change = target.taken
    if target.takes_by_element:
        change += target.now[quantities.ELEMENT_TAKEN + element * quantities.SLOTS_AN_ELEMENT]
        if element > elements.PHYSICAL:
            change += target.now[quantities.ELEMENTAL_TAKEN]
    return 1.0 + max(change, -arena.settings.max_reduction)


def credit(target: Fighter, source: Fighter, numbers: Numbers) -> None:
    """Note who gets the kill, should the next damage be the last."""
    target.last_attacker = source
    target.last_attack = numbers


def hurt(
    arena: Arena, target: Fighter, amount: i64, cause: str, origin: str, critical: bool
) -> i64:
    """Deal final damage, and return how much was dealt."""
    if target.is_invulnerable:
        if arena.listener is not None:
            arena.listener.blocked(target, "damage", "invincible")
        return 0
    absorbed: i64 = 0
    if target.hooks & keywords.ABSORBS != 0:
        absorbed = natives.absorb(arena, target, amount)
    arena.damage_done += amount
    hp_before = target.hp
    _lose(arena, target, amount - absorbed)
    listener = arena.listener
    if listener is not None:
        listener.damage(target, amount, absorbed, cause, origin, critical)
        if amount - absorbed > hp_before - target.hp and not target.loadout.dummy:
            listener.overkill(target, amount - absorbed - (hp_before - target.hp))
    return amount


def pay(arena: Arena, actor: Fighter, amount: i64, lethal: bool) -> None:
    """Spend one's own HP, past shields."""
    amount = min(amount, actor.hp if lethal else actor.hp - 1)
    if amount > 0:
        actor.last_attacker = None
        _lose(arena, actor, amount)
        if arena.listener is not None:
            arena.listener.cost(actor, amount)


def _lose(arena: Arena, target: Fighter, amount: i64) -> None:
    if target.loadout.dummy:
        return
    target.hp = max(0, target.hp - amount)
    if target.hp == 0 and target.endures > 0:
        target.endures -= 1
        target.hp = 1
    if target.hp <= target.watched_hp:
        arena.unsettled = True


def tick(arena: Arena, state: State, row: Tick) -> None:
    """A state's damage to its bearer, or its healing."""
    bearer = state.bearer
    share = state.amount(row.size, row.takes_potency, state.stacks) * row.times
    basis = state.attack if row.of_attack else float(bearer.share_hp)
    if arena.listener is not None:
        arena.listener.state_acts(state)
    if row.heals:
        regenerate(arena, bearer, share * basis, state.keyword.name)
    else:
        credit(bearer, state.source, state.numbers)
        name = "attack" if row.of_attack else "target_hp"
        bypass(arena, bearer, name, basis, share, row.element, TICK, state.keyword.name)


def regenerate(arena: Arena, target: Fighter, raw: float, origin: str) -> None:
    """The healing of a state's `turn` row, whose excess a shield may catch."""
    excess = heal(arena, target, raw, origin)
    if excess > 0:
        natives.catch_regeneration(arena, target, excess)


def blast(
    arena: Arena, target: Fighter, attack: float, share: float, element: i64, origin: str
) -> i64:
    return bypass(arena, target, "attack", attack, share, element, BLAST, origin)


def slay(arena: Arena, target: Fighter, origin: str) -> None:
    """Take all the HP there is; a dummy or a raid boss loses an ordinary monster's worth."""
    if target.hp > 0:
        amount = min(target.hp, target.share_hp)
        if arena.listener is not None and arena.listener.wants_factors:
            arena.listener.factors([Factor("target_hp", float(amount))])
        hurt(arena, target, amount, BLAST, origin, False)


def bypass(
    arena: Arena,
    target: Fighter,
    basis_name: str,
    basis: float,
    share: float,
    element: i64,
    cause: str,
    origin: str,
) -> i64:
    """Damage that skips defence and the attacker's bonuses."""
    if target.hp <= 0 or share <= 0.0:
        return 0
    taken = taken_factor(arena, target, element)
    listener = arena.listener
    if listener is not None and listener.wants_factors:
        listener.factors(
            [Factor(basis_name, basis), Factor("share", share), Factor("taken", taken)]
        )
    return hurt(arena, target, max(1, half_up(basis * share * taken)), cause, origin, False)


def heal(arena: Arena, target: Fighter, raw: float, origin: str) -> i64:
    """Heal, and return the healing that found no use."""
    return _heal(arena, target, raw, target.now[quantities.HEALING], origin)


def renew(arena: Arena, target: Fighter) -> None:
    loadout = target.loadout
    change = target.now[quantities.HEALING] - loadout.healing_beside_renewal
    _heal(arena, target, loadout.renewal * float(target.share_hp), change, "regeneration")


def _heal(arena: Arena, target: Fighter, raw: float, change: float, origin: str) -> i64:
    if target.hp <= 0 or raw <= 0.0:
        return 0
    amount = half_up(raw * (1.0 + change))
    excess = max(0, target.hp + amount - target.max_hp)
    _regain(arena, target, amount, origin)
    if excess > 0 and target.loadout.numbers.has(arena.natives.shield_overheal):
        natives.keep_overheal(arena, target, excess)
        return 0
    return excess


def _regain(arena: Arena, target: Fighter, amount: i64, origin: str) -> None:
    regained = min(amount, target.max_hp - target.hp)
    target.hp += regained
    target.peak_hp = max(target.peak_hp, target.hp)
    listener = arena.listener
    if listener is not None:
        listener.heal(target, amount, origin)
        if regained < amount:
            listener.overheal(target, amount - regained)
    if target.hooks & triggers.HEALED != 0 and regained > 0:
        foe = arena.opponent_of(target)
        rows.notify_of(arena, triggers.HEALED, target, foe, regained, None, NO_ELEMENT)


def heal_share(arena: Arena, target: Fighter, share: float, origin: str) -> i64:
    if share <= 0.0:
        return 0
    return heal(arena, target, share * float(target.share_hp), origin)


def restore(arena: Arena, target: Fighter, amount: i64, origin: str) -> None:
    """Give back an exact amount, whatever the healing changes."""
    _regain(arena, target, max(0, amount), origin)


def revive(arena: Arena, target: Fighter, share: float) -> None:
    target.alive = True
    target.hp = min(target.max_hp, max(1, half_up(share * float(target.share_hp))))
    target.peak_hp = max(target.peak_hp, target.hp)
    target.stored_actions = 0.0
    if arena.listener is not None:
        arena.listener.revived(target)
