"""A battle's events as lines of its log."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict, cast

from chronodeck.battle.fight import Fight
from chronodeck.events import DamageEvent, Event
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
    return log


def _entry(event: Event, narrator: Narrator) -> LogEntry:
    entry = cast(LogEntry, event.to_dict())
    entry["text"] = narrator.line(event)
    if isinstance(event, DamageEvent):
        entry["working"] = narrator.working(event)
    return entry
