"""What follows an action or a tick: deaths, revivals, phases and triggered passives."""

from mypy_extensions import i64

from chronodeck.battle.compile.card import Card
from chronodeck.battle.model import entities, quantities
from chronodeck.battle.rounding import round_up
from chronodeck.battle.runtime import firing, health
from chronodeck.battle.runtime.cast import Cast
from chronodeck.battle.runtime.fighter import Fighter


def settle(cast: Cast) -> None:
    """Ends, because each trigger fires once and revivals and summons are counted."""
    arena = cast.arena
    while arena.unsettled:
        arena.unsettled = False
        _settle_fighter(cast, arena.hero)
        for monster in arena.monsters:
            _settle_fighter(cast, monster)


def _settle_fighter(cast: Cast, fighter: Fighter) -> None:
    if not fighter.alive:
        return
    if fighter.hp <= 0:
        _fall(cast, fighter)
    elif fighter.loadout.watches_hp:
        fire_triggers(cast, fighter, entities.AT_LOW_HP)
        _enter_phases(cast, fighter)
        fighter.watched_hp = round_up(_next_threshold(fighter) * float(fighter.max_hp))


def _next_threshold(fighter: Fighter) -> float:
    stages = fighter.loadout.stages
    threshold = stages[fighter.phase].threshold if fighter.phase < len(stages) else 0.0
    bit: i64 = 1
    for card in fighter.loadout.triggers:
        if fighter.fired_triggers & bit == 0:
            threshold = max(threshold, card.skill.trigger_hp)
        bit <<= 1
    return threshold


def _fall(cast: Cast, fighter: Fighter) -> None:
    arena = cast.arena
    if arena.listener is not None:
        arena.listener.died(fighter)
    if fighter.revives > 0:
        fighter.revives -= 1
        fighter.clear_states()
        arena.unsettled = True  # it may rise below a threshold
        health.revive(
            arena, fighter, fighter.base[quantities.REVIVE_HP] or arena.settings.revive_hp
        )
        return
    fighter.alive = False
    arena.take_roll_call()
    for state in fighter.states:
        state.keyword.bearer_died(arena, state)
    fighter.clear_states()
    _reward_killer(cast, fighter)
    fire_triggers(cast, fighter, entities.AT_DEATH)


def _reward_killer(cast: Cast, fallen: Fighter) -> None:
    killer = fallen.last_attacker
    if killer is not None and killer.hp > 0:
        values = fallen.last_attack.values
        shifts = killer.shifts
        killer.kill_attack += values[quantities.KILL_ATTACK] + shifts[quantities.KILL_ATTACK]
        share = values[quantities.KILL_HEAL] + shifts[quantities.KILL_HEAL]
        health.heal_share(cast.arena, killer, share, "kill")


def fire_triggers(cast: Cast, fighter: Fighter, moment: i64) -> None:
    bit: i64 = 1
    for card in fighter.loadout.triggers:
        skill = card.skill
        is_due = moment != entities.AT_LOW_HP or fighter.hp_at_most(skill.trigger_hp)
        if skill.trigger == moment and is_due and fighter.fired_triggers & bit == 0:
            fighter.fired_triggers |= bit
            _fire_unbidden(cast, fighter, card)
        bit <<= 1


def _enter_phases(cast: Cast, fighter: Fighter) -> None:
    stages = fighter.loadout.stages
    while fighter.phase < len(stages) and fighter.hp_at_most(stages[fighter.phase].threshold):
        stage = stages[fighter.phase]
        fighter.phase += 1
        fighter.check_conditions(cast.arena.hero)
        if stage.changes_bag:
            fighter.slots = stage.slots
            fighter.spent_slots = 0
            fighter.bag.refill()
        if cast.arena.listener is not None:
            cast.arena.listener.phase(fighter)
        if stage.card is not None:
            _fire_unbidden(cast, fighter, stage.card)


def _fire_unbidden(cast: Cast, fighter: Fighter, card: Card) -> None:
    if cast.arena.listener is not None:
        cast.arena.listener.passive(fighter, card.id)
    # Each copy of a passive counts, so the copies fire as one, so much stronger.
    cast.arena.out_of_turn = True
    firing.fire(
        cast, fighter, card, float(fighter.loadout.copies_of(card)) if card.is_passive else 1.0
    )
    cast.arena.out_of_turn = False
