"""A room in the editor, which may be unfinished: its picture, its objects and its faults."""

from collections.abc import Sequence
from typing import Any

from chronodeck.content.rooms.edits import Edit, edited
from chronodeck.content.rooms.reader import puzzle_from_text, sketch_room
from chronodeck.content.rooms.room_files import RoomFile
from chronodeck.game.rooms.trial import TRIAL_CAP
from chronodeck.game.views.room import SceneView, ground_view, scene_view
from chronodeck.puzzle.attempt import Attempt
from chronodeck.puzzle.proof import prove
from chronodeck.puzzle.room import Room
from chronodeck.puzzle.room_rules import PLAYING, WAIT, RoomRules
from chronodeck.tables.findings import Findings, Place
from chronodeck.text.language import Language
from chronodeck.text.room_words import SKILL_NAMES, action_name, critique_lines

TICKS_SENT = 24
_LONGEST_PLAYBACK = 400  # ticks


def _sketch(text: str, findings: Findings) -> tuple[RoomFile, Room] | None:
    return sketch_room(text, Place(findings, "room", {}))


def sketch_view(text: str, edit: Edit | None, era: int, tick: int, code: str) -> dict[str, Any]:
    """An edit that would leave no picture is refused. Typed text may leave none."""
    _, selected = Language(code), None
    if edit is not None:
        _require_picture(text)
        text, selected = edited(text, edit)
        _require_picture(text)
    sketch = _sketch(text, findings := Findings())
    faults = [_.message(finding.message) for finding in findings]
    view = {"text": text, "selected": selected, "faults": faults, "room": None}
    if sketch is None:
        return view
    file, room = sketch
    settings = {"id", "name", "name_en", "intro", "intro_en", "theme", "skills", "needs"}
    return view | {
        "room": file.model_dump(include={*settings, "optional"}),
        "skill_names": {skill: _(name) for skill, name in SKILL_NAMES.items()},
        "ground": ground_view(room, file.theme, _),
        "objects": _objects(file, room),
        "first_tick": tick,
        "scenes": _left_alone(room, era, tick),
    }


def _require_picture(text: str) -> None:
    if _sketch(text, findings := Findings()) is None:
        findings.raise_errors()


def _objects(file: RoomFile, room: Room) -> list[dict[str, Any]]:
    """Those on top come first. `sources` are the objects that are wired to one."""
    cells = {f"sensor.{each.name}": each.cells for each in room.sensors if not each.is_taunt}
    cells |= {f"{'item' if f.is_item else 'socket'}.{f.name}": f.cells for f in room.fixtures}
    for each in room.machines:
        kind, held = ("enemy", each.frames[0].solid) if each.chase else ("machine", each.cells)
        cells[f"{kind}.{each.name}"] = held
    cells |= {f"zone.{name}": zone.cells for name, zone in zip(file.zone, room.zones, strict=True)}
    tables = {
        f"{kind}.{name}": table.model_dump()
        for kind in ("item", "socket", "enemy", "machine", "sensor", "zone")
        for name, table in getattr(file, kind).items()
    }

    def sources(table: dict[str, Any]) -> list[str]:
        flags = {condition.lstrip("!") for condition in table.get("conditions", ())}
        setters = [path for path, other in tables.items() if other.get("sets") in flags]
        return [*(f"sensor.{name}" for name in table.get("inputs", ())), *setters]

    return [
        {"path": path, "cells": sorted(cells.get(path, ())), "sources": sources(table), **table}
        for path, table in tables.items()
    ]


def _left_alone(room: Room, era: int, first_tick: int) -> list[SceneView]:
    """Nobody acts, and nothing ends the attempt."""
    rules, scenes = RoomRules(room), []
    start = state = rules.start()._replace(era=era)
    for tick in range(first_tick + TICKS_SENT):
        if tick >= first_tick:
            scenes.append(scene_view(rules, state))
        state = rules.advance(state, WAIT)._replace(status=PLAYING, cell=start.cell)
    return scenes


def proof_view(text: str, code: str) -> dict[str, Any]:
    _, puzzle = Language(code), puzzle_from_text(text)
    proof = prove(puzzle.variants, puzzle.needs, TRIAL_CAP, exact=False)
    return proof.to_dict() | {
        "id": puzzle.id,
        "names": {skill: _(SKILL_NAMES[skill]) for skill in proof.needs},
        "plan": [action_name(action, _) for action in proof.plan],
        "remarks": list(critique_lines(proof.critique, _)),
        "scenes": _played(puzzle.variants[0], proof.plan[:_LONGEST_PLAYBACK]),
    }


def _played(room: Room, plan: Sequence[str]) -> list[SceneView]:
    attempt = Attempt(RoomRules(room))
    scenes = [scene_view(attempt.rules, attempt.state)]
    for action in plan:
        attempt.act(action)
        scenes.append(scene_view(attempt.rules, attempt.state, attempt.anchor))
    return scenes
