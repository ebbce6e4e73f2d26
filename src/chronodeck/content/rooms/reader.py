"""Room files to rooms, with every wire and letter checked."""

import hashlib
import textwrap
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import lcm
from statistics import mode

from chronodeck.battle.model.entities import Name
from chronodeck.battle.rng import Rng
from chronodeck.content.rooms import room_files
from chronodeck.content.rooms.room_files import MachineTable, ObjectTable, RoomFile, parse_room_file
from chronodeck.errors import Message
from chronodeck.puzzle import room as model
from chronodeck.puzzle.enemies import chase_of, lasting_floor, walking_distances
from chronodeck.puzzle.room import Fixture, Frame, Machine, Presence, Room, Sensor, Zone
from chronodeck.tables.findings import Findings, Place
from chronodeck.tables.words import quote

WIDEST, TALLEST = 48, 32


@dataclass(frozen=True, eq=False)
class Puzzle:
    """A room with what its file says of it. It has a variant for each seed."""

    id: str
    name: Name
    intro: Name
    theme: str
    order: int
    optional: bool  # never in the way of a run or a draft
    shows: tuple[str, ...]
    needs: tuple[str, ...]
    par: int | None
    variants: tuple[Room, ...]
    text: str

    @cached_property
    def stamp(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:32]

    @property
    def skills(self) -> list[str]:
        return [skill for skill in model.TIME_SKILLS if skill in self.variants[0].skills]


def puzzle_from_text(text: str) -> Puzzle:
    findings = Findings()
    puzzle = read_puzzle(text, Place(findings, "room", {}))
    findings.raise_errors()
    assert puzzle is not None
    return puzzle


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\xa0", " ")


def sketch_room(text: str, place: Place) -> tuple[RoomFile, Room] | None:
    """As much of an unfinished room as can be drawn."""
    if (file := parse_room_file(_plain(text), place)) is None:
        return None
    rows = _map_rows(file.map, place)
    if len(set(map(len, rows))) != 1 or model.START not in file.map:
        return None
    return file, _Builder(file, rows, place, file.seeds[0]).build()


def read_puzzle(text: str, place: Place) -> Puzzle | None:
    text = _plain(text)
    if (file := parse_room_file(text, place)) is None:
        return None
    faults = len(place.findings)
    rows = _map_rows(file.map, place)
    for skill in set(file.needs) - set(file.skills):
        place.error(
            "bad-room",
            Message("needs: {skill} is not among the skills that the room grants.", skill=skill),
        )
    variants = []
    for seed in file.seeds:
        if len(place.findings) == faults:
            variants.append(_Builder(file, rows, place, seed).build())
    if len(place.findings) > faults:
        return None
    return Puzzle(
        id=file.id,
        name=Name(file.name or file.name_en or file.id, file.name_en or file.name or file.id),
        intro=Name(file.intro or file.intro_en, file.intro_en or file.intro),
        theme=file.theme,
        order=file.order,
        optional=file.optional,
        shows=tuple(file.shows),
        needs=tuple(dict.fromkeys(file.needs)),
        par=file.par,
        variants=tuple(variants),
        text=text,
    )


def _map_rows(text: str, place: Place) -> list[str]:
    rows = [row.strip() for row in textwrap.dedent(text).splitlines() if row.strip()]
    width = mode(map(len, rows)) if rows else 0
    if len(rows) > TALLEST or width > WIDEST:
        size, limit = f"{width}×{len(rows)}", f"{WIDEST}×{TALLEST}"
        place.error(
            "too-large",
            Message(
                "map: The room is too large: {size}; the limit is {limit}.", size=size, limit=limit
            ),
        )
        return []
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            place.error(
                "bad-room",
                Message(
                    "map, line {number}: It is ragged: {count} cells, not {width}.",
                    number=number,
                    count=len(row),
                    width=width,
                ),
            )
        for column, symbol in enumerate(row, 1):
            if symbol not in model.TERRAIN and not symbol.isalnum():
                where = Message("map, line {number}, column {column}", number=number, column=column)
                place.error(
                    "bad-room",
                    Message(
                        "{where}: {symbol} is no terrain and no letter.",
                        where=where,
                        symbol=quote(symbol),
                    ),
                )
    if (starts := text.count(model.START)) != 1:
        place.error(
            "bad-room", Message("map: It needs one start (@), and has {starts}.", starts=starts)
        )
    if model.EXIT not in text:
        place.error("bad-room", Message("map: It has no exit (X)."))
    return rows


class _Builder:
    def __init__(self, file: RoomFile, rows: list[str], place: Place, seed: int) -> None:
        self._file = file
        self._symbols = "".join(rows)
        self._width = len(rows[0])
        self._place = place
        self._rng = Rng(seed)
        self._sensor_bits = {name: 1 << index for index, name in enumerate(file.sensor)}
        flags = dict.fromkeys(table.sets for table in (*file.item.values(), *file.socket.values()))
        self._flag_bits = {name: 1 << len(model.ERAS) * index for index, name in enumerate(flags)}

    def _fault(self, path: str, message: str) -> None:
        self._place.error("bad-room", Message("{path}: {message}", path=path, message=message))

    def build(self) -> Room:
        file = self._file
        zones = tuple(self._zone(name, table) for name, table in file.zone.items())
        machines = tuple(self._machine(name, table, zones) for name, table in file.machine.items())
        if lcm(*(len(machine.rates) for machine in machines)) > room_files.MOST_RATES:
            self._fault(
                "machine", Message("The room is too large: its rate lists take too long to repeat.")
            )
        # A cell that a machine can floor is a pit without it.
        pits = {cell for machine in machines for frame in machine.frames for cell in frame.floor}
        pits.update(self._cells("pits", file.pits))
        terrain = (
            symbol if symbol in model.TERRAIN else model.PIT if cell in pits else model.FLOOR
            for cell, symbol in enumerate(self._symbols)
        )
        room = Room(
            width=self._width,
            terrain="".join(terrain),
            skills=frozenset(file.skills),
            sensors=tuple(self._sensor(name, table) for name, table in file.sensor.items()),
            fixtures=(
                *(self._fixture("item", name, table) for name, table in file.item.items()),
                *(self._fixture("socket", name, table) for name, table in file.socket.items()),
            ),
            machines=machines,
            zones=zones,
        )
        for name, table in file.enemy.items():
            room = self._with_enemy(room, name, table)
        return room

    def _with_enemy(self, room: Room, name: str, table: room_files.EnemyTable) -> Room:
        path = f"enemy.{name}"
        posts, presence = self._cells(path, name), self._presence(path, table)
        if len(posts) != 1:
            self._fault(path, Message("An enemy stands on one cell, which has its letter."))
            return room
        cells = list(walking_distances(room, lasting_floor(room), posts[0], table.hears))
        spots = [(cell, 1 << len(room.sensors) + n) for n, cell in enumerate(cells[1:])]
        taunts = (Sensor(name, False, frozenset([c]), "taunt", presence, True) for c in cells[1:])
        frames, chase = chase_of(room, posts[0], spots, table.lingers)
        enemy = Machine(
            name=name,
            drive="chase",
            frames=frames,
            rates=(table.rate,),
            inputs=sum(bit for _, bit in spots),
            start=0,
            cells=frozenset(cells),
            look=self._look(path, table, room_files.MACHINE_LOOKS, "guard"),
            presence=presence,
            immune=table.immune,
            chase=chase,
        )
        return replace(room, sensors=(*room.sensors, *taunts), machines=(*room.machines, enemy))

    def _cells(self, path: str, letters: str) -> tuple[int, ...]:
        cells: list[int] = []
        for letter in dict.fromkeys(letters.replace(" ", "").replace(",", "")):
            if letter not in self._symbols or not (letter.isalnum() or letter in "*_^@"):
                self._fault(path, Message("The map has no cell {letter}.", letter=quote(letter)))
            cells += [cell for cell, symbol in enumerate(self._symbols) if symbol == letter]
        return tuple(cells)

    def _wires(self, path: str, names: Iterable[str]) -> int:
        for name in names:
            if name not in self._sensor_bits:
                self._fault(
                    path,
                    Message(
                        "The wire leads to nothing: there is no sensor {name}.", name=quote(name)
                    ),
                )
        return sum(self._sensor_bits.get(name, 0) for name in set(names))

    def _presence(self, path: str, table: ObjectTable) -> Presence:
        wants = shuns = 0
        for condition in table.conditions:
            bit = self._flag_bits.get(condition.removeprefix("!"), 0)
            if not bit:
                self._fault(
                    f"{path}.if",
                    Message("No item or socket sets {name}.", name=quote(condition.lstrip("!"))),
                )
            if condition.startswith("!"):
                shuns |= bit
            else:
                wants |= bit
        return Presence(frozenset(map(model.ERAS.index, table.era or model.ERAS)), wants, shuns)

    def _look(self, path: str, table: ObjectTable, looks: tuple[str, ...], default: str) -> str:
        if table.look not in (None, *looks):
            self._fault(
                f"{path}.look",
                Message(
                    "{look} is none of {names}.", look=quote(table.look), names=", ".join(looks)
                ),
            )
        return table.look or default

    def _sensor(self, name: str, table: room_files.SensorTable) -> Sensor:
        path = f"sensor.{name}"
        look = self._look(path, table, room_files.SENSOR_LOOKS, table.kind)
        cells = frozenset(self._cells(path, name))
        return Sensor(name, table.kind == "plate", cells, look, self._presence(path, table))

    def _fixture(self, kind: str, name: str, table: room_files.FixtureTable) -> Fixture:
        path, is_item = f"{kind}.{name}", kind == "item"
        look = self._look(path, table, room_files.FIXTURE_LOOKS, "key" if is_item else "lock")
        cells, flag = frozenset(self._cells(path, name)), self._flag_bits[table.sets]
        return Fixture(name, is_item, cells, flag, look, self._presence(path, table))

    def _zone(self, name: str, table: room_files.ZoneTable) -> Zone:
        x, y, width, height = table.area
        if (
            min(x, y, width - 1, height - 1) < 0
            or x + width > self._width
            or (y + height) * self._width > len(self._symbols)
        ):
            self._fault(
                f"zone.{name}.area", Message("It must be [x, y, width, height] within the map.")
            )
            return Zone(frozenset(), tuple(table.rate))
        cells = (
            row * self._width + col for row in range(y, y + height) for col in range(x, x + width)
        )
        return Zone(frozenset(cells), tuple(table.rate))

    def _frames(self, path: str, table: MachineTable) -> tuple[Frame, ...]:
        frames: list[Frame] = []
        for number, each in enumerate(table.frames):
            at = f"{path}.frames.{number}"
            frame = Frame(
                solid=frozenset(self._cells(f"{at}.solid", each.solid)),
                floor=self._cells(f"{at}.floor", each.floor),
                hazard=frozenset(self._cells(f"{at}.hazard", each.hazard)),
                enables=self._wires(f"{at}.enables", each.enables),
            )
            frames += [frame] * each.repeat
        if len(frames) > room_files.MOST_FRAMES:
            self._fault(
                path,
                Message(
                    "The room is too large: over {limit} frames.",
                    limit=room_files.MOST_FRAMES,
                ),
            )
        return tuple(frames)

    def _machine(self, name: str, table: MachineTable, zones: tuple[Zone, ...]) -> Machine:
        path = f"machine.{name}"
        frames = self._frames(path, table)
        cells = {cell for frame in frames for cell in (*frame.solid, *frame.floor, *frame.hazard)}
        enabled = {letter for each in table.frames for letter in each.enables}
        cells.update(cell for cell, symbol in enumerate(self._symbols) if symbol in enabled)
        if table.drive in ("fuse", "hold", "latch") and not table.inputs:
            self._fault(
                f"{path}.inputs",
                Message("A {drive} machine needs a sensor to drive it.", drive=table.drive),
            )
        if table.drive == "loop" and table.inputs:
            self._fault(f"{path}.inputs", Message("A loop takes no signal; choose another drive."))
        start = table.start
        if start is None:
            start = len(frames) - 1 if table.drive == "once" else 0
        elif start >= len(frames):
            self._fault(
                f"{path}.start",
                Message("It has only {count} frames, counted from 0.", count=len(frames)),
            )
        if any(frame.floor for frame in frames):
            usual = "platform" if table.carry else "bridge"
        else:
            usual = "arrow" if any(f.hazard for f in frames) else "rust" if enabled else "door"
        return Machine(
            name=name,
            drive=table.drive,
            frames=frames,
            rates=self._rates(path, table, cells, zones),
            inputs=self._wires(f"{path}.inputs", table.inputs),
            start=start * model.NORMAL_RATE,
            cells=frozenset(cells),
            look=self._look(path, table, room_files.MACHINE_LOOKS, usual),
            presence=self._presence(path, table),
            carries=table.carry,
            immune=table.immune,
            rewindable=table.rewindable,
        )

    def _rates(
        self, path: str, table: MachineTable, cells: set[int], zones: tuple[Zone, ...]
    ) -> tuple[int, ...]:
        touched = [zone for zone in zones if zone.cells & cells]
        if len(touched) > 1 or (touched and not cells <= touched[0].cells):
            self._fault(path, Message("It straddles the edge of a zone."))
        if table.random is not None:
            choices = table.random.choices
            return tuple(choices[self._rng.below(len(choices))] for _ in range(table.random.length))
        return tuple(table.rate or (touched[0].rates if touched else [model.NORMAL_RATE]))
