"""A puzzle room: what stays the same, and each moment of it."""

from typing import NotRequired, TypedDict, cast

from chronodeck.content.rooms.reader import Puzzle
from chronodeck.errors import N_
from chronodeck.game.rooms.stepped_room import SteppedRoom
from chronodeck.game.rooms.timed_room import TimedRoom
from chronodeck.game.views.notices import NoticeView, notice_views
from chronodeck.pictures import room_sprites, room_svg
from chronodeck.pictures.room_sprites import Sprite
from chronodeck.progression.world import World
from chronodeck.puzzle import room as rooms
from chronodeck.puzzle.attempt import Attempt
from chronodeck.puzzle.guide import UNDO, moves_in
from chronodeck.puzzle.room_rules import (
    ECHO_COOLDOWN,
    FELL,
    PLAYING,
    SHIFT_CHAIN,
    SHIFT_COOLDOWN,
    STRUCK,
    RoomRules,
    RoomState,
)
from chronodeck.text import room_words
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language

_SPENT = "spent"
_FAILURES = {
    FELL: N_("You fell. Undo, or restart the room."),
    STRUCK: N_("You were hit. Undo, or restart the room."),
    _SPENT: N_("This attempt has run too long. Restart the room."),
}


class TimeSkillView(TypedDict):
    id: str
    name: str


class RoomSummary(TypedDict):
    id: str
    name: str
    intro: str
    theme: str
    optional: bool
    skills: list[TimeSkillView]


class ZoneView(TypedDict):
    cells: list[int]
    speed: float


class GroundView(TypedDict):
    width: int
    height: int
    terrain: list[list[Sprite]]  # by era
    eras: list[str]
    zones: list[ZoneView]


class LayoutView(RoomSummary, GroundView):
    par: int
    tick_ms: int
    variant: int
    stamp: str  # changes with the room's file


class MarkingsView(TypedDict):
    """The cells that have each standing hint."""

    rewindable: list[int]
    immune: list[int]
    reach: list[int]  # where the anchor would slow something
    slowed: list[int]
    clones: list[int]


class HintView(TypedDict):
    skip: bool
    blink: NotRequired[str | None]  # a time skill
    stuck: NotRequired[bool]
    bubble: NotRequired[str]
    text: NotRequired[str]
    cell: NotRequired[int | None]


class SceneView(TypedDict):
    """What a picture of one moment needs."""

    status: str
    era: int
    shifting: bool
    sprites: list[Sprite]
    markings: MarkingsView


class MomentView(SceneView):
    tick: int
    moves: int
    failure: str | None  # why the attempt cannot go on
    passed: bool
    paused: bool
    notices: list[NoticeView]
    shifts_left: int
    refusal: str | None
    cooldowns: dict[str, float]  # by time skill, the share that is left
    held: list[str]
    hint: HintView
    # The attempt's actions are the first `kept` of those sent before, and then `played`.
    kept: int
    played: list[str]


class RoomView(RoomSummary):
    """A room that is played one press at a time."""

    serial: int  # a press names it
    moves: int
    par: int
    era: str | None  # in a room that has them
    passed: bool
    notices: list[NoticeView]
    remarks: list[str]  # why the attempt or the press has failed, and a hint if one was asked for
    actions: list[str]  # those that would do something now
    picture: str  # SVG


def room_summary(puzzle: Puzzle, say: Describer) -> RoomSummary:
    _ = say.language
    return {
        "id": puzzle.id,
        "name": _.name(puzzle.name),
        "intro": _.name(puzzle.intro),
        "theme": puzzle.theme,
        "optional": puzzle.optional,
        "skills": [
            {"id": skill, "name": _(room_words.SKILL_NAMES[skill])} for skill in puzzle.skills
        ],
    }


def ground_view(room: rooms.Room, theme: str, _: Language) -> GroundView:
    eras = range(len(rooms.ERAS))
    return {
        "width": room.width,
        "height": room.height,
        "terrain": [list(room_sprites.terrain_sprites(room, theme, era)) for era in eras],
        "eras": [_(name) for name in room_words.ERA_NAMES],
        "zones": [{"cells": sorted(z.cells), "speed": z.speed} for z in room.zones if z.cells],
    }


def scene_view(rules: RoomRules, state: RoomState, anchor: int | None = None) -> SceneView:
    return {
        "status": state.status,
        "era": state.era,
        "shifting": state.shifts > 0,
        "sprites": room_sprites.object_sprites(rules, state, anchor),
        "markings": cast(MarkingsView, room_sprites.markings(rules, state)),
    }


def layout_view(session: TimedRoom, say: Describer) -> LayoutView:
    return {
        **room_summary(session.puzzle, say),
        **ground_view(session.attempt.rules.room, session.puzzle.theme, say.language),
        "par": session.par,
        "tick_ms": round(session.tick_seconds * 1000),
        "variant": session.variant,
        "stamp": session.puzzle.stamp,
    }


def moment_view(session: TimedRoom, world: World, say: Describer, paused: bool) -> MomentView:
    attempt = session.attempt
    state = attempt.state
    return {
        **scene_view(attempt.rules, state, attempt.anchor),
        "status": _status(attempt),
        "tick": len(attempt.actions),
        "moves": moves_in(attempt.actions),
        "failure": failure(attempt, say),
        "passed": session.is_passed,
        "paused": paused,
        "notices": notice_views(session.notices, world, say),
        "shifts_left": 0 if state.shift_cooldown else SHIFT_CHAIN - state.shifts,
        "refusal": room_words.refusal(attempt.refused, say.language),
        "cooldowns": {
            rooms.SHIFT: state.shift_cooldown / SHIFT_COOLDOWN,
            rooms.ECHO: state.echo_cooldown / ECHO_COOLDOWN,
        },
        "held": room_sprites.carried(attempt.rules.room, state),
        "hint": _hint(session, say),
        "kept": len(attempt.actions),
        "played": [],
    }


def room_view(room: SteppedRoom, world: World, say: Describer, with_hint: bool) -> RoomView:
    _, attempt = say.language, room.attempt
    remarks = [failure(attempt, say), room_words.refusal(attempt.refused, _)]
    hint = room.guide.hint(attempt.state) if with_hint and attempt.is_running else None
    if hint is not None:
        remarks.append(f"💡 {room_words.direction(hint, attempt.rules.room, _)}")
    elif with_hint and attempt.is_running:
        remarks.append(_("No hint from here. Undo a few moves."))
    has_eras = rooms.GEAR in room.puzzle.skills
    return {
        **room_summary(room.puzzle, say),
        "serial": room.serial,
        "moves": moves_in(attempt.actions),
        "par": room.par,
        "era": _(room_words.ERA_NAMES[attempt.state.era]) if has_eras else None,
        "passed": room.is_passed,
        "notices": notice_views(room.notices, world, say),
        "remarks": [remark for remark in remarks if remark],
        "actions": room.open_actions(),
        "picture": room_svg.picture(attempt, room.puzzle.theme, hint.cell if hint else None),
    }


def failure(attempt: Attempt, say: Describer) -> str | None:
    message = _FAILURES.get(_status(attempt))
    return message and say.language(message)


def _status(attempt: Attempt) -> str:
    is_spent = attempt.state.status == PLAYING and not attempt.is_running
    return _SPENT if is_spent else attempt.state.status


def _hint(session: TimedRoom, say: Describer) -> HintView:
    """Each stage adds to the one before. A dead end is told at the first."""
    _ = say.language
    hint, stage = session.hint(), session.stage
    shown: HintView = {"skip": session.may_skip}
    if hint is None:
        return shown
    shown |= {"blink": hint.skill, "stuck": hint.deed == UNDO}
    if stage >= 2 and hint.skill is not None:
        shown["bubble"] = _("Try {skill}!", skill=_(room_words.SKILL_NAMES[hint.skill]))
    if stage >= 3 or hint.deed == UNDO:
        shown |= {
            "text": room_words.direction(hint, session.attempt.rules.room, _),
            "cell": hint.cell,
        }
    return shown
