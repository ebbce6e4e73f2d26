"""One action: a draw, a reserved ultimate or a wind-up."""

from typing import Final

from mypy_extensions import i64

from chronodeck.battle.compile.card import Card
from chronodeck.battle.runtime import health
from chronodeck.battle.runtime.casting import firing
from chronodeck.battle.runtime.casting.cast import Cast
from chronodeck.battle.runtime.fighter import NEVER, Fighter

NO_SLOT: Final = -1


def obstacle(cast: Cast, actor: Fighter, slot: i64) -> str:
    """Why the skill in this slot cannot fire in the coming action, or an empty string."""
    place = actor.slots[slot]
    card = actor.loadout.cards[place]
    if card.is_passive:
        return "passive"
    if actor.is_sealed and not card.is_plain:
        return "sealed"
    if not card.is_restricted:
        return ""
    one: i64 = 1
    if actor.spent_slots & (one << slot) != 0 or actor.ready_on[place] == NEVER:
        return "spent"
    turn = cast.arena.action_turn()
    if actor.ready_on[place] > turn or (card.is_ultimate and actor.ultimate_ready_on > turn):
        return "cooldown"
    return "" if actor.hp_at_most(card.skill.hp_gate) else "hp_gate"


def usable_slot(cast: Cast, actor: Fighter, skill: i64) -> i64:
    """A slot of this skill: one that can fire, if any can."""
    found = NO_SLOT
    for slot in range(len(actor.slots)):
        if actor.loadout.cards[actor.slots[slot]].id == skill:
            reason = obstacle(cast, actor, slot)
            if reason == "":
                return slot
            if found == NO_SLOT or reason != "spent":
                found = slot
    return found


def play_drawn(cast: Cast, actor: Fighter, slot: i64, manual: bool) -> None:
    place = actor.slots[slot]
    card = actor.loadout.cards[place]
    if card.is_simple and not actor.is_sealed:
        _count_use(cast, actor, place)
        _release(cast, actor, card, 1.0, "")
    else:
        _play_if_able(cast, actor, slot, manual)
    _recover(cast, actor)


def _play_if_able(cast: Cast, actor: Fighter, slot: i64, manual: bool) -> None:
    card = actor.loadout.cards[actor.slots[slot]]
    reason = obstacle(cast, actor, slot)
    if manual and card.is_ultimate and reason == "":
        reason = "unreserved"
    if reason != "":
        _announce(cast, actor, 0, card.id, reason)
        actor.last_fired = 0
        firing.fire(cast, actor, actor.loadout.plain, 1.0)
    else:
        is_automatic = card.is_ultimate and actor.is_hero
        play(cast, actor, slot, cast.arena.settings.auto_ultimate if is_automatic else 1.0, "")


def play_reserved(cast: Cast, actor: Fighter, slot: i64) -> None:
    actor.gauge = 0
    play(cast, actor, slot, 1.0, "reserved")
    _recover(cast, actor)


def play(cast: Cast, actor: Fighter, slot: i64, mode: float, note: str) -> None:
    arena = cast.arena
    place = actor.slots[slot]
    card = actor.loadout.cards[place]
    _count_use(cast, actor, place)
    if card.is_restricted:
        actor.ready_on[place] = NEVER if card.skill.once else arena.turn + card.cooldown + 1
        if card.is_ultimate:
            one: i64 = 1
            actor.spent_slots |= one << slot
            actor.ultimate_ready_on = arena.turn + arena.settings.ultimate_gap + 1
    if card.skill.charge > 0:
        actor.charging = card
        actor.charging_mode = mode
        actor.release_on = arena.turn + card.skill.charge
        if arena.listener is not None:
            arena.listener.charge(actor, card.id, card.skill.charge)
    else:
        _release(cast, actor, card, mode, note)


def _count_use(cast: Cast, actor: Fighter, place: i64) -> None:
    if actor.is_hero and cast.arena.turn <= cast.arena.settings.practice_turns:
        actor.uses[place] += 1


def keep_charging(cast: Cast, actor: Fighter, card: Card) -> None:
    arena = cast.arena
    if arena.turn >= actor.release_on:
        actor.charging = None
        _release(cast, actor, card, actor.charging_mode, "charged")
    elif arena.listener is not None:
        arena.listener.charge(actor, card.id, actor.release_on - arena.turn)
    _recover(cast, actor)


def interrupt(cast: Cast, actor: Fighter) -> None:
    card = actor.charging
    if card is not None and card.skill.interruptible:
        actor.charging = None
        if cast.arena.listener is not None:
            cast.arena.listener.charge(actor, card.id, 0)


def _release(cast: Cast, actor: Fighter, card: Card, mode: float, note: str) -> None:
    _announce(cast, actor, card.id, card.id, note)
    actor.is_repeating = actor.last_fired == card.id and not card.is_plain
    actor.last_fired = card.id
    firing.fire(cast, actor, card, mode)
    if cast.echoes:
        last = actor.last_card
        _repeat(cast, actor, actor.loadout.plain if last is None else last, mode)
    elif not card.is_plain and not card.is_ultimate:
        actor.last_card = card
        chance = actor.repeat
        is_on = chance > 0.0 and actor.hp > 0 and cast.arena.opponent_of(actor).hp > 0
        if is_on and cast.arena.succeeds(chance):
            _repeat(cast, actor, card, mode)


def _repeat(cast: Cast, actor: Fighter, card: Card, mode: float) -> None:
    _announce(cast, actor, card.id, card.id, "repeat")
    firing.fire(cast, actor, card, mode)


def _recover(cast: Cast, actor: Fighter) -> None:
    if actor.recovery > 0.0:
        health.heal_share(cast.arena, actor, actor.recovery, "regeneration")


def _announce(cast: Cast, actor: Fighter, skill: i64, drawn: i64, note: str) -> None:
    if cast.arena.listener is not None:
        cast.arena.listener.skill(actor, skill, drawn, note)
