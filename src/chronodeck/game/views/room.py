"""A puzzle room: what stays the same, and each moment of it."""

from chronodeck.content.rooms.reader import Puzzle
from chronodeck.game.rooms.visit import SKIP_STAGE, RoomVisit
from chronodeck.game.views.codex import Json
from chronodeck.game.views.notices import worded
from chronodeck.pictures import room_sprites
from chronodeck.progression.world import World
from chronodeck.puzzle import room as rooms
from chronodeck.puzzle.guide import UNDO, moves_in
from chronodeck.puzzle.room_rules import ECHO_COOLDOWN, PLAYING, SHIFT_CHAIN, SHIFT_COOLDOWN
from chronodeck.text import room_words
from chronodeck.text.describe import Describer


def room_entry(puzzle: Puzzle, say: Describer) -> Json:
    _ = say.language
    return {
        "id": puzzle.id,
        "name": _.name(puzzle.name),
        "intro": _.name(puzzle.intro),
        "theme": puzzle.theme,
        "skills": [
            {"id": skill, "name": _(room_words.SKILL_NAMES[skill])} for skill in puzzle.skills
        ],
    }


def layout_view(visit: RoomVisit, say: Describer) -> Json:
    room = visit.attempt.rules.room
    eras = range(len(rooms.ERAS))
    return room_entry(visit.puzzle, say) | {
        "width": room.width,
        "height": room.height,
        "terrain": [
            list(room_sprites.terrain_sprites(room, visit.puzzle.theme, era)) for era in eras
        ],
        "eras": [say.language(name) for name in room_words.ERA_NAMES],
        "zones": [{"cells": sorted(zone.cells), "speed": zone.speed} for zone in room.zones],
        "par": visit.par,
        "tick_ms": round(visit.tick_seconds * 1000),
    }


def moment_view(visit: RoomVisit, world: World, say: Describer) -> Json:
    attempt = visit.attempt
    state = attempt.state
    fixtures = attempt.rules.room.fixtures
    is_spent = state.status == PLAYING and not attempt.is_running
    return {
        "tick": len(attempt.actions),
        "moves": moves_in(attempt.actions),
        "status": "spent" if is_spent else state.status,
        "passed": visit.is_passed,
        "notices": worded(visit.notices, world, say),
        "era": state.era,
        "shifting": state.shifts > 0,
        "shifts_left": 0 if state.shift_cooldown else SHIFT_CHAIN - state.shifts,
        "refusal": room_words.refusal(attempt.refused, say.language),
        "cooldowns": {
            rooms.SHIFT: state.shift_cooldown / SHIFT_COOLDOWN,
            rooms.ECHO: state.echo_cooldown / ECHO_COOLDOWN,
        },
        "held": [f.look for f in fixtures if f.is_item and state.flags & f.flag],
        "sprites": room_sprites.object_sprites(attempt.rules, state, attempt.anchor),
        "markings": room_sprites.markings(attempt.rules, state, attempt.anchor),
        "hint": _hint(visit, say),
    }


def _hint(visit: RoomVisit, say: Describer) -> Json:
    """Each stage adds to the one before. A dead end is told at the first."""
    _ = say.language
    hint, stage = visit.hint(), visit.stage
    shown: Json = {"skip": stage >= SKIP_STAGE and not visit.is_passed}
    if hint is None:
        return shown
    shown |= {"blink": hint.skill, "stuck": hint.deed == UNDO}
    if stage >= 2 and hint.skill is not None:
        shown["bubble"] = _("Try {skill}!", skill=_(room_words.SKILL_NAMES[hint.skill]))
    if stage >= 3 or hint.deed == UNDO:
        shown |= {
            "text": room_words.direction(hint, visit.attempt.rules.room, _),
            "cell": hint.cell,
        }
    return shown
