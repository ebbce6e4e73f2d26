"""What follows an action or a tick: deaths, revivals, phases and the rows that wait."""

from chronodeck.battle.model import keywords, quantities, triggers
from chronodeck.battle.rounding import round_up
from chronodeck.battle.runtime import health
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.casting import firing
from chronodeck.battle.runtime.fighter import NO_ELEMENT, Fighter
from chronodeck.battle.runtime.states import lifecycle, natives, shaping
from chronodeck.battle.runtime.triggers import rows, verbs


def settle(arena: Arena) -> None:
    """Ends, because rows, revivals and summons are all counted."""
    _settle_fighters(arena)
    while not arena.queue.is_empty():
        each = arena.queue.take()
        if each.holder.hp > 0 or each.trigger.event == triggers.DEATH:
            verbs.carry_out(arena, each, True)
            # Whoever falls now falls by this row.
            arena.cause = each
            _settle_fighters(arena)
            arena.cause = None


def _settle_fighters(arena: Arena) -> None:
    if not arena.unsettled:
        return
    while arena.unsettled:
        arena.unsettled = False
        _settle_fighter(arena, arena.hero)
        for monster in arena.monsters:
            _settle_fighter(arena, monster)
    _end_firing(arena.hero)
    for monster in arena.monsters:
        _end_firing(monster)


def _end_firing(fighter: Fighter) -> None:
    if fighter.firing is not None:
        fighter.firing = None
        fighter.gather_hooks()


def _settle_fighter(arena: Arena, fighter: Fighter) -> None:
    if not fighter.alive:
        return
    stages = fighter.loadout.stages
    if fighter.hp <= 0:
        _fall(arena, fighter)
    elif fighter.hooks & triggers.LOW_HP != 0 or len(stages) > 0:
        threshold = rows.watch_hp(arena, fighter) if fighter.hooks & triggers.LOW_HP != 0 else 0.0
        _enter_phases(arena, fighter)
        if fighter.phase < len(stages):
            threshold = max(threshold, stages[fighter.phase].threshold)
        fighter.watched_hp = round_up(threshold * float(fighter.max_hp))


def _fall(arena: Arena, fighter: Fighter) -> None:
    if arena.listener is not None:
        arena.listener.died(fighter)
    if fighter.revives > 0:
        fighter.revives -= 1
        lifecycle.clear(fighter)
        arena.unsettled = True  # it may rise below a threshold
        share = fighter.base[quantities.REVIVE_HP] or arena.settings.revive_hp
        health.revive(arena, fighter, share)
        return
    fighter.alive = False
    arena.count_living()
    for state in fighter.states:
        if state.keyword.native == keywords.INFECT:
            natives.pass_infection(arena, state)
    killer = fighter.last_attacker
    last_rows = rows.of_death(
        arena, fighter, arena.opponent_of(fighter) if killer is None else killer
    )
    lifecycle.clear(fighter)
    if killer is not None and killer.hp > 0:
        _reward(arena, killer, fighter)
    for each in last_rows:
        rows.dispatch(arena, each)


def _reward(arena: Arena, killer: Fighter, fallen: Fighter) -> None:
    values = fallen.last_attack.values
    shifts = killer.shifts
    killer.kill_attack += values[quantities.KILL_ATTACK] + shifts[quantities.KILL_ATTACK]
    share = values[quantities.KILL_HEAL] + shifts[quantities.KILL_HEAL]
    health.heal_share(arena, killer, share, "kill")
    rows.notify(arena, triggers.KILL, killer, fallen)


def _enter_phases(arena: Arena, fighter: Fighter) -> None:
    stages = fighter.loadout.stages
    while fighter.phase < len(stages) and fighter.hp_at_most(stages[fighter.phase].threshold):
        stage = stages[fighter.phase]
        fighter.phase += 1
        shaping.check_conditions(fighter, arena.hero, None, NO_ELEMENT)
        if stage.changes_bag:
            fighter.slots = stage.slots
            fighter.spent_slots = 0
            fighter.bag.refill()
            rows.notify(arena, triggers.REFILL, fighter, arena.hero)
        if arena.listener is not None:
            arena.listener.phase(fighter)
        card = stage.card
        if card is not None:
            if arena.listener is not None:
                arena.listener.passive(fighter, card.id)
            copies = fighter.loadout.copies_of(card) if card.is_passive else 1
            arena.out_of_turn = True
            firing.fire(arena.cast, fighter, card, float(copies))
            arena.out_of_turn = False
