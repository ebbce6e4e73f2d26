"""A trigger row's event: when it fires, and what its parties and its amount are called then."""

from typing import NamedTuple

from chronodeck.battle.model import entities, triggers
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.runtime.triggers.firing_row import Firing
from chronodeck.errors import N_
from chronodeck.text.language import Language

_USER = N_("the user")
_TARGET = N_("the target")
_ATTACKER = N_("the attacker")
_APPLIER = N_("the applier")
_FOE = N_("that foe")
_HIT_DAMAGE = N_("the hit's damage")
_SKILL_DAMAGE = N_("the skill's damage")


class Occasion(NamedTuple):
    """Each field is a message, still to be translated."""

    each: str
    every: str  # where it keeps each second, third and so on
    target: str = _TARGET
    amount: str = N_("the event's amount")
    own: str = _USER
    applier: str = _USER
    attack: str = N_("attack")
    is_subject: bool = True  # self is the subject of the sentence, and so goes unnamed


EVENTS = {
    triggers.START: Occasion(N_("at the start of battle"), N_("at every {nth} start of battle")),
    triggers.TURN: Occasion(N_("each turn"), N_("every {nth} turn")),
    triggers.CAST: Occasion(
        N_("after using a skill"), N_("after every {nth} skill used"), amount=_SKILL_DAMAGE
    ),
    triggers.FOE_CAST: Occasion(
        N_("after a foe uses a skill"),
        N_("after every {nth} skill that a foe uses"),
        _FOE,
        _SKILL_DAMAGE,
    ),
    triggers.HIT: Occasion(N_("on a hit"), N_("on every {nth} hit"), amount=_HIT_DAMAGE),
    triggers.CRIT: Occasion(
        N_("on a critical hit"), N_("on every {nth} critical hit"), amount=_HIT_DAMAGE
    ),
    triggers.STRUCK: Occasion(
        N_("on taking a hit"), N_("on every {nth} hit taken"), _ATTACKER, N_("the damage taken")
    ),
    triggers.EVADE: Occasion(N_("on evading"), N_("on every {nth} evasion"), _ATTACKER),
    triggers.HEALED: Occasion(
        N_("on being healed"), N_("on every {nth} heal received"), amount=N_("the HP regained")
    ),
    triggers.COMBO: Occasion(N_("on completing a combo"), N_("on every {nth} combo completed")),
    triggers.COMBOED: Occasion(
        N_("on taking a combo"), N_("on every {nth} combo taken"), _ATTACKER
    ),
    triggers.KILL: Occasion(N_("on a kill"), N_("on every {nth} kill"), N_("the fallen")),
    triggers.DEATH: Occasion(N_("on death"), N_("on every {nth} death"), N_("the killer")),
    triggers.LOW_HP: Occasion(
        N_("on falling to {share} HP"), N_("on every {nth} fall to {share} HP")
    ),
    triggers.REFILL: Occasion(
        N_("when the bag is refilled"), N_("on every {nth} refill of the bag")
    ),
    triggers.LAND: Occasion(N_("when it lands"), N_("every {nth} time it lands"), _APPLIER),
    triggers.EXPIRE: Occasion(N_("when it runs out"), N_("every {nth} time it runs out"), _APPLIER),
    triggers.END: Occasion(N_("when it ends"), N_("every {nth} time it ends"), _APPLIER),
    triggers.BREAK: Occasion(N_("when it breaks"), N_("every {nth} time it breaks"), _APPLIER),
}
_OWN_CAST = Occasion(N_("when used"), N_("on every {nth} use"), amount=_SKILL_DAMAGE)
_ORDINALS = {1: N_("{count}st"), 2: N_("{count}nd"), 3: N_("{count}rd")}


def stays(keyword: Keyword) -> bool:
    """A helper opens no combos, so if its trace stacks or acts, players know it as a state."""
    if keyword.lasting or keyword.chains or keyword.base_turns == 0:
        return keyword.lasting
    acts_later = any(row.event != triggers.LAND for row in keyword.triggers)
    return acts_later or bool(keyword.influences) or keyword.base_cap > 1


def occasion_of(firing: Firing) -> Occasion:
    event, state = firing.trigger.event, firing.state
    occasion = EVENTS[event]
    if firing.trigger.owner_kind == triggers.THEME:
        return occasion._replace(own=N_("the fighter"), applier=N_("the fighter"))
    if state is None:
        is_own_cast = event == triggers.CAST and firing.card.skill.type != entities.PASSIVE
        return _OWN_CAST if is_own_cast else occasion
    if event == triggers.LAND and not stays(state.keyword):
        # This is all that an instant keyword does, so it reads as part of its skill.
        own = _TARGET if state.keyword.hostile else _USER
        return occasion._replace(each="", own=own, target=_USER, is_subject=own == _USER)
    return occasion._replace(
        own=N_("the bearer"), applier=_APPLIER, attack=N_("the applier's attack")
    )


def when(occasion: Occasion, every: int, share: str, language: Language) -> str:
    """`share` is the threshold of `low_hp`."""
    if every == 1:
        return occasion.each and language(occasion.each, share=share)
    last_digit = 0 if every % 100 in (11, 12, 13) else every % 10
    nth = language(_ORDINALS.get(last_digit, N_("{count}th")), count=every)
    return language(occasion.every, nth=nth, share=share)
