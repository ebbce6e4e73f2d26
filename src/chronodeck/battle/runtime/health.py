"""Losing and regaining HP."""

from mypy_extensions import i64

from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import elements, quantities
from chronodeck.battle.rounding import half_up
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.listener import BLAST, TICK, Factor
from chronodeck.battle.runtime.state import State


def taken_factor(arena: Arena, target: Fighter, element: i64) -> float:
    change = target.taken
    if target.has_any(quantities.TAKEN_BY_ELEMENT):
        change += target.now[quantities.ELEMENT_TAKEN + element]
        if element > elements.PHYSICAL:
            change += target.now[quantities.ELEMENTAL_TAKEN]
    return 1.0 + max(change, -arena.settings.max_reduction)


def credit(target: Fighter, source: Fighter, numbers: Numbers) -> None:
    """Note who gets the kill, should the next damage be the last."""
    target.last_attacker = source
    target.last_attack = numbers


def credit_state(arena: Arena, target: Fighter, state: State) -> None:
    credit(target, state.source, state.numbers)
    if arena.listener is not None:
        arena.listener.state_acts(state)


def hurt(
    arena: Arena, target: Fighter, amount: i64, cause: str, origin: str, critical: bool
) -> i64:
    """Deal final damage, and return how much was dealt."""
    if target.now[quantities.INVULNERABLE] > 0.0:
        if arena.listener is not None:
            arena.listener.blocked(target, "damage", "invincible")
        return 0
    absorbed: i64 = 0
    if target.state_bits & arena.hooks.absorb != 0:
        absorbed = _absorb(arena, target, amount)
    _lose(arena, target, amount - absorbed)
    if arena.listener is not None:
        arena.listener.damage(target, amount, absorbed, cause, origin, critical)
    return amount


def _absorb(arena: Arena, target: Fighter, amount: i64) -> i64:
    absorbed: i64 = 0
    for state in target.states:
        absorbed += state.keyword.absorb(arena, state, amount - absorbed)
    return absorbed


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


def tick(arena: Arena, state: State, basis_name: str, basis: float, share: float) -> None:
    """A state's damage to its bearer: `share` of `basis`."""
    keyword = state.keyword
    credit_state(arena, state.bearer, state)
    _bypass(arena, state.bearer, basis_name, basis, share, keyword.element, TICK, keyword.name)


def blast(
    arena: Arena, target: Fighter, attack: float, share: float, element: i64, origin: str
) -> i64:
    return _bypass(arena, target, "attack", attack, share, element, BLAST, origin)


def slay(arena: Arena, target: Fighter, origin: str) -> None:
    """Take all the HP there is; a dummy or a raid boss loses an ordinary monster's worth."""
    if target.hp > 0:
        amount = min(target.hp, target.share_hp)
        if arena.listener is not None and arena.listener.wants_factors:
            arena.listener.factors([Factor("target_hp", float(amount))])
        hurt(arena, target, amount, BLAST, origin, False)


def _bypass(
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
    if target.hp <= 0 or raw <= 0.0:
        return 0
    amount = half_up(raw * (1.0 + target.now[quantities.HEALING]))
    excess = max(0, target.hp + amount - target.max_hp)
    target.hp += amount - excess
    if arena.listener is not None:
        arena.listener.heal(target, amount, origin)
    keeper = target.loadout.overheal_keeper
    if excess > 0 and keeper is not None:
        keeper.take_overheal(arena, target, excess)
        return 0
    return excess


def heal_share(arena: Arena, target: Fighter, share: float, origin: str) -> i64:
    if share <= 0.0:
        return 0
    return heal(arena, target, share * float(target.share_hp), origin)


def restore(arena: Arena, target: Fighter, amount: i64, origin: str) -> None:
    """Give back an exact amount, whatever the healing changes."""
    amount = max(0, amount)
    target.hp = min(target.max_hp, target.hp + amount)
    if arena.listener is not None:
        arena.listener.heal(target, amount, origin)


def revive(arena: Arena, target: Fighter, share: float) -> None:
    target.alive = True
    target.hp = min(target.max_hp, max(1, half_up(share * float(target.share_hp))))
    target.stored_actions = 0.0
    if arena.listener is not None:
        arena.listener.revived(target)
