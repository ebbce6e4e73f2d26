"""The objects that the editor paints, as the tables that they start with."""

from typing import Any, Literal

from chronodeck.content.rooms.document import Cell, RoomDocument
from chronodeck.errors import N_, InputError

Brush = Literal[
    "lever", "plate", "gate", "timed-gate", "crumbling", "bridge", "blade", "platform",
    "item", "socket", "enemy", "zone",
]  # fmt: skip


def place(room: RoomDocument, brush: Brush, cells: list[Cell]) -> str:
    """Returns the new object's path. `cells` are in the order in which they were painted."""
    match brush:
        case "lever" | "plate":
            return room.add("sensor", room.label(cells[-1:]), {"kind": brush})
        case "item" | "socket":
            letter = room.label(cells[-1:])
            return room.add(brush, letter, {"sets": f"{brush}-{letter}"})
        case "enemy":
            return room.add("enemy", room.label(cells[-1:]), {"hears": 2, "rate": 7})
        case "zone":
            columns, rows = zip(*cells, strict=True)
            x, y = min(columns), min(rows)
            area = [x, y, max(columns) - x + 1, max(rows) - y + 1]
            return room.add("zone", "zone", {"area": area, "rate": 20})
        case "blade" | "platform":
            return room.add("machine", brush, _shuttle(room, brush, cells))
        case _:
            return room.add("machine", brush, _machine(room, brush, room.label(cells)))


def _machine(room: RoomDocument, brush: Brush, letter: str) -> dict[str, Any]:
    shut, whole = {"solid": letter}, {"floor": letter}
    match brush:
        case "gate":
            return {"look": "door", "drive": "hold", "frames": [shut, {}]}
        case "timed-gate":
            return {"look": "door", "drive": "once", "frames": [{"repeat": 8}, shut]}
        case "crumbling":
            room.add("sensor", letter, {"kind": "plate"})
            frames = [whole | {"repeat": 4}, {}]
            return {"look": "foothold", "drive": "fuse", "inputs": [letter], "frames": frames}
        case _:
            broken = {"drive": "once", "rate": 0, "rewindable": True, "frames": [whole, {}]}
            return {"look": "bridge", **broken}


def _shuttle(room: RoomDocument, brush: Brush, cells: list[Cell]) -> dict[str, Any]:
    """It goes along the cells and back. On one cell, it comes and goes."""
    if brush == "platform" and len(cells) == 1:
        raise InputError(N_("Drag along the way that the platform is to go."))
    letters = [room.label([cell]) for cell in cells]
    key = "hazard" if brush == "blade" else "floor"
    frames: list[dict[str, Any]] = [{key: letter} for letter in letters + letters[-2:0:-1]]
    if len(frames) == 1:
        frames = [frames[0] | {"repeat": 2}, {"repeat": 2}]
    return {"look": brush, "rate": 5, "carry": brush == "platform", "frames": frames}
