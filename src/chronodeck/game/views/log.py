"""A battle's events as lines of its log."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, NotRequired, TypedDict, cast

from chronodeck.battle.fight import Fight
from chronodeck.battle.model import triggers
from chronodeck.events import ComboEvent, DamageEvent, Event, SkillEvent, StateEvent
from chronodeck.game.views.mechanics import signals
from chronodeck.progression.world import World
from chronodeck.text.narration import Narrator

_ComboEnds = TypedDict("_ComboEnds", {"from": str, "to": str}, total=False)


class LogEntry(_ComboEnds):
    """An event in words, with the fields that `chronodeck.events` gives its kind."""

    turn: int
    event: str
    text: str
    working: NotRequired[list[tuple[str, str]]]  # how damage came about, step by step
    mechanic: NotRequired[str]  # the name of the one that this event is a sign of
    idle: NotRequired[bool]  # a combo whose finisher found nothing to consume
    absorbed: NotRequired[int]
    actor: NotRequired[int | Literal["hero"]]
    amount: NotRequired[int]
    by: NotRequired[str]
    cause: NotRequired[str]
    critical: NotRequired[bool]
    depth: NotRequired[int]
    drawn: NotRequired[int | None]
    hp: NotRequired[int]
    keyword: NotRequired[str]
    monster: NotRequired[int]
    note: NotRequired[str | None]
    origin: NotRequired[str]
    overheal: NotRequired[int]
    overkill: NotRequired[int]
    owner: NotRequired[str]
    phase: NotRequired[int]
    pool: NotRequired[int]
    skill: NotRequired[int | None]
    stacks: NotRequired[int]
    target: NotRequired[int | Literal["hero"]]
    turns: NotRequired[int]
    what: NotRequired[str]
    winner: NotRequired[str | None]


def log_entries(
    world: World, fight: Fight, events: Sequence[Event], narrator: Narrator
) -> list[LogEntry]:
    log = [_entry(event, narrator) for event in events]
    for place, mechanic in signals(world, fight, events).items():
        log[place]["mechanic"] = narrator.say.language.name(mechanic.name)
    for place, event in enumerate(events):
        if isinstance(event, ComboEvent) and (fuel := _missing_fuel(world, events, place)):
            _, term = narrator.say.language, narrator.say.term
            link = f"{term(event.opener)} → {term(event.follower)}"
            log[place]["text"] = _(
                "{link}, but no {fuel} was there to consume", link=link, fuel=term(fuel)
            )
            log[place]["idle"] = True
    return log


def _missing_fuel(world: World, events: Sequence[Event], place: int) -> str | None:
    """The state that a combo's follower turns into a blast, if that blast did not come."""
    combo, vocabulary = events[place], world.catalogue.rules.vocabulary
    assert isinstance(combo, ComboEvent)
    follower = vocabulary.keyword_by_name.get(combo.follower)
    for row in follower.triggers if follower else ():
        verbs = {action.verb: action for action in row.actions}
        if row.event == triggers.LAND and verbs.keys() >= {triggers.REMOVE, triggers.DAMAGE}:
            fuel = vocabulary.keywords[verbs[triggers.REMOVE].subject].name
            return None if _consumes(events[place + 1 :], combo, fuel) else fuel
    return None


def _consumes(later: Sequence[Event], combo: ComboEvent, fuel: str) -> bool:
    """A hit that kills leaves nothing to consume it on, which is no failure."""
    for event in takewhile(lambda each: not isinstance(each, SkillEvent), later):
        is_gone = isinstance(event, StateEvent) and (event.keyword, event.stacks) == (fuel, 0)
        if is_gone or (isinstance(event, DamageEvent) and event.hp == 0):
            return True
    return False


def _entry(event: Event, narrator: Narrator) -> LogEntry:
    entry = cast(LogEntry, event.to_dict())
    entry["text"] = narrator.line(event)
    if isinstance(event, DamageEvent) and event.factors:
        entry["working"] = narrator.working(event)
    return entry
