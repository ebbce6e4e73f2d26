"""What the editor can do to a room's text."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from chronodeck.content.rooms.brushes import Brush, place
from chronodeck.content.rooms.document import RoomDocument, listed, put
from chronodeck.content.rooms.reader import TALLEST, WIDEST
from chronodeck.errors import N_, InputError
from chronodeck.puzzle import room as model

_Cell = tuple[Annotated[int, Field(ge=0)], Annotated[int, Field(ge=0)]]
_Cells = Annotated[list[_Cell], Field(min_length=1, max_length=WIDEST * TALLEST)]


class _Edit(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Paint(_Edit):
    do: Literal["paint"]
    symbol: Literal["#", ".", "_", "^", "*", "@", "X"]
    cells: _Cells

    def apply(self, room: RoomDocument) -> None:
        is_start = self.symbol == model.START
        if is_start:
            room.replace(model.START, model.FLOOR)
        room.paint(self.cells[-1:] if is_start else self.cells, self.symbol)


class Place(_Edit):
    do: Literal["place"]
    brush: Brush
    cells: _Cells

    def apply(self, room: RoomDocument) -> str:
        return place(room, self.brush, list(dict.fromkeys(self.cells)))


class Wire(_Edit):
    """From a sensor to a machine, or from an item or a socket to anything. Again, it is cut."""

    do: Literal["wire"]
    source: str
    target: str

    def apply(self, room: RoomDocument) -> str:
        source, target = room.find(self.source), room.find(self.target)
        kind, name = self.source.split(".", 1)
        if kind == "sensor" and self.target.startswith("machine."):
            _wire_sensor(name, source["kind"], target)
        elif "sets" in source and source is not target and "area" not in target:
            _wire_flag(source["sets"], target)
        else:
            raise InputError(N_("Wire a lever or a plate to a machine, or an item to anything."))
        return self.target


def _toggled(values: list[str], value: str) -> list[str]:
    return [each for each in values if each != value] if value in values else [*values, value]


def _wire_sensor(name: str, kind: str, machine: Any) -> None:
    inputs = _toggled(listed(machine, "inputs"), name)
    put(machine, "inputs", inputs)
    drive = machine.get("drive", "loop")
    if inputs == [name] and drive in ("loop", "hold", "latch"):
        # A lever's signal lasts one tick, which would open nothing that has to be held.
        machine["drive"] = "latch" if kind == "lever" else "hold"


def _wire_flag(flag: str, target: Any) -> None:
    """What blocks the way goes when the flag is set; anything else comes."""
    frames = target.get("frames", [])
    is_barrier = any("solid" in frame for frame in frames)
    put(target, "if", _toggled(listed(target, "if"), f"!{flag}" if is_barrier else flag))
    if is_barrier and not listed(target, "inputs"):
        target["drive"] = "once"  # which needs no sensor, and rests on its last frame
        put(target, "frames", sorted(map(dict, frames), key=lambda frame: "solid" in frame))


class Change(_Edit):
    """A key of an object, or of the room. With `frame`, of that frame of a machine."""

    do: Literal["change"]
    path: str = ""
    frame: Annotated[int, Field(ge=0)] | None = None
    key: Literal[
        "id", "name", "name_en", "intro", "intro_en", "theme", "skills", "needs", "optional",
        "era", "look", "drive", "rate", "immune", "rewindable", "repeat", "hears", "lingers",
    ]  # fmt: skip
    value: bool | int | str | list[str] | None

    def apply(self, room: RoomDocument) -> str:
        table = room.find(self.path) if self.path else room.top
        if self.frame is not None:
            if self.frame >= len(table.get("frames", [])):
                raise InputError(N_("The room has no such object."))
            table = table["frames"][self.frame]
        put(table, self.key, self.value)
        if self.key == "skills":
            granted = listed(table, "skills")
            put(table, "needs", [each for each in listed(table, "needs") if each in granted])
        return self.path


class Remove(_Edit):
    do: Literal["remove"]
    path: str

    def apply(self, room: RoomDocument) -> None:
        room.remove(self.path)


class Resize(_Edit):
    do: Literal["resize"]
    width: Annotated[int, Field(ge=1, le=WIDEST)]
    height: Annotated[int, Field(ge=1, le=TALLEST)]

    def apply(self, room: RoomDocument) -> None:
        rows = [*room.rows, *[[]] * self.height][: self.height]
        room.rows = [(row + [model.FLOOR] * self.width)[: self.width] for row in rows]
        if not any(model.START in row for row in room.rows):
            raise InputError(N_("That would cut off the start. Move the start first."))


Edit = Annotated[Paint | Place | Wire | Change | Remove | Resize, Field(discriminator="do")]


def edited(text: str, edit: Edit) -> tuple[str, str | None]:
    """The new text, and the path of the object that the edit was about."""
    room = RoomDocument(text)
    path = edit.apply(room)
    return room.text(), path
