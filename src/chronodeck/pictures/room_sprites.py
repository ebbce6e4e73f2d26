"""What a room looks like at one moment, as sprites on cells. Every picture of a room uses it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from chronodeck.puzzle import room as rooms
from chronodeck.puzzle.room import NORMAL_RATE, Fixture, Machine, Room
from chronodeck.puzzle.room_rules import NOWHERE, RoomRules, RoomState

# Floor and wall, by theme and then by era.
_PALETTES = {
    "decay": (("#5f7f48", "#2f5a2c"), ("#5c6347", "#38452c"), ("#655648", "#43352a")),
    "still": (("#62869c", "#35566e"), ("#51648a", "#2e3a5e"), ("#605a80", "#383050")),
    "unstable": (("#8a6f52", "#452a16"), ("#7a6072", "#2c1a2a"), ("#586c72", "#182428")),
}
_ON_FLOOR = {rooms.SPIKES: "spikes", rooms.EXIT: "exit", rooms.GEAR_SLOT: "gear-slot"}
_ERA_LITTER = {0: "era-past", 2: "era-future"}
_FLOOR_LOOKS = ("bridge", "platform", "foothold", "droplet", "gear")
_IDLE_LOOKS = {"door": "door-idle", "seal": "door-idle"} | {
    look: f"{look}-idle" for look in ("bridge", "tree", "bramble", "statue")
}
_ROAMERS = ("guard", "enemy", "arrow", "blade", "platform", "droplet", "gear")


class Sprite(NamedTuple):
    look: str
    cell: int
    key: str = ""  # the same thing in the next picture, for one that moves
    turn: int = 0  # quarter turns clockwise
    tint: str = ""


def terrain_sprites(room: Room, theme: str, era: int) -> Iterator[Sprite]:
    theme = theme if theme in _PALETTES else "still"
    floor, wall = _PALETTES[theme][era]
    for cell, terrain in enumerate(room.terrain):
        if terrain == rooms.WALL:
            yield Sprite(f"wall-{theme}", cell, tint=wall)
        elif terrain == rooms.PIT:
            yield Sprite("pit", cell)
        else:
            yield Sprite(f"floor-{theme}", cell, tint=floor)
            if terrain in _ON_FLOOR:
                yield Sprite(_ON_FLOOR[terrain], cell)
            elif era in _ERA_LITTER and (cell + cell // room.width * 2) % 3 == 0:
                yield Sprite(_ERA_LITTER[era], cell)


def object_sprites(rules: RoomRules, state: RoomState, anchor: int | None) -> list[Sprite]:
    """Back to front: floors, then what lies on them, then what stands."""
    room, scene = rules.room, rules.scene(state)
    floors: list[Sprite] = []
    standing: list[Sprite] = []
    for index, machine in enumerate(room.machines):
        if scene.machines >> index & 1:
            _add_machine(room, machine, state.clocks[index] // NORMAL_RATE, floors, standing)
    echo = state.echo[0] if state.echo else NOWHERE
    actors = {"echo": NOWHERE if echo == NOWHERE else rules.cell_of(echo), "player": state.cell}
    lying = [*_sensors(rules, state, set(actors.values())), *_fixtures(room, state)]
    if anchor is not None:
        lying.append(Sprite("anchor", anchor))
    taunts = {sprite.cell for sprite in lying if sprite.look == "taunt-on"}
    taunts |= {rules.cell_of(at) for at in (echo, *state.trail[-1:]) if rules.is_taunting(at)}
    for key, cell in actors.items():
        if cell != NOWHERE:
            standing.append(Sprite("player", cell, key))
            standing += [Sprite("taunting", cell, f"{key}-taunt")] if cell in taunts else []
    return [*floors, *lying, *standing]


def _add_machine(
    room: Room, machine: Machine, number: int, floors: list[Sprite], standing: list[Sprite]
) -> None:
    frame, look = machine.frames[number], machine.look
    upright = sorted(frame.solid | frame.hazard)
    idle = _IDLE_LOOKS.get(look, "track")
    if look != "rust" and machine.chase is None:
        floors += [Sprite(idle, cell) for cell in machine.cells - {*frame.floor, *upright}]
    floor_look = look if look in _FLOOR_LOOKS else "tree-floor" if look == "tree" else "platform"
    is_column = len({cell % room.width for cell in machine.cells}) == 1 < len(machine.cells)

    def key(kind: str, place: int) -> str:
        return f"{machine.name}-{kind}{place}" if look in _ROAMERS else ""

    floors += [
        Sprite(floor_look, cell, key("floor", place), int(is_column and look in ("bridge", "tree")))
        for place, cell in enumerate(frame.floor)
    ]
    turn = _heading(room, machine, is_column) if look == "arrow" else 0
    standing += [Sprite(look, cell, key("body", place), turn) for place, cell in enumerate(upright)]


def _heading(room: Room, machine: Machine, is_column: bool) -> int:
    """Which way arrows fly: the commonest step from one frame's hazards to the next one's."""
    steps = {1: 0, room.width: 1, -1: 2, -room.width: 3}
    frames = list(dict.fromkeys(frame.hazard for frame in machine.frames))
    taken = [
        steps[after - before]
        for earlier, later in pairwise(frames)
        for before in earlier
        for after in later
        if after - before in steps
    ]
    return max(taken, key=taken.count, default=int(is_column))


def _sensors(rules: RoomRules, state: RoomState, occupied: set[int]) -> Iterator[Sprite]:
    working = rules.scene(state).sensors
    machines = list(zip(rules.room.machines, state.clocks, strict=True))
    for index, sensor in enumerate(rules.room.sensors):
        if not sensor.presence.holds(state.era, state.flags):
            continue
        if sensor.is_taunt:
            yield from (Sprite(sensor.look, cell) for cell in sensor.cells)
            continue
        driven = [(m, clock) for m, clock in machines if m.inputs >> index & 1]
        is_pulled = any(clock != m.start for m, clock in driven)
        # The plate of a crumbling floor is the floor itself.
        for cell in sensor.cells.difference(
            *(m.cells for m, _ in driven if m.look in _FLOOR_LOOKS)
        ):
            is_on = cell in occupied if sensor.is_plate else is_pulled
            works = working >> index & 1
            yield Sprite(f"{sensor.look}-on" if is_on and works else sensor.look, cell)
            if not works:
                yield Sprite("rust", cell)


def _fixtures(room: Room, state: RoomState) -> Iterator[Sprite]:
    for fixture in room.fixtures:
        is_set = state.flags >> state.era & fixture.flag
        # A socket shows before the player has what it wants.
        is_there = state.era in fixture.presence.eras
        if fixture.is_item:
            is_there = fixture.presence.holds(state.era, state.flags) and not is_set
        if is_there:
            yield from (Sprite(fixture.look, cell) for cell in fixture.cells)


def carried(room: Room, state: RoomState) -> list[str]:
    """An item is shown in hand until every socket that wants it has been given it."""

    def is_spent(item: Fixture) -> bool:
        sockets = [f for f in room.fixtures if not f.is_item and f.presence.wants & item.flag]
        return bool(sockets) and all(state.flags & each.sets(0) for each in sockets)

    return [f.look for f in room.fixtures if f.is_item and state.flags & f.flag and not is_spent(f)]


@lru_cache(128)
def _anchor_reach(rules: RoomRules, present: int) -> list[int]:
    """The floor from which the anchor would slow something."""
    room = rules.room
    moving = sum(
        1 << i for i, m in enumerate(room.machines) if len(m.frames) > 1 and max(m.rates) > 1
    )
    floor = (cell for cell, kind in enumerate(room.terrain) if kind not in (rooms.WALL, rooms.PIT))
    return [cell for cell in floor if rules.anchorable(cell) & moving & present]


def markings(rules: RoomRules, state: RoomState) -> dict[str, list[int]]:
    """The standing hints: what can be rewound or anchored, and where a clone is needed."""
    room, present = rules.room, rules.scene(state).machines
    machines = [machine for index, machine in enumerate(room.machines) if present >> index & 1]
    clone_inputs = 0
    for machine in machines:
        if rooms.ECHO in room.skills and (
            machine.drive == "hold" or machine.inputs.bit_count() > 1
        ):
            clone_inputs |= machine.inputs
    plates = [s for index, s in enumerate(room.sensors) if s.is_plate and clone_inputs >> index & 1]
    slowed = [m for index, m in enumerate(room.machines) if (present & state.anchored) >> index & 1]
    rewindable = [m for m in machines if m.rewindable and rooms.REWIND in room.skills]
    return {
        "rewindable": sorted({cell for machine in rewindable for cell in machine.cells}),
        "immune": [
            cell
            for machine in machines
            for cell in sorted(machine.cells)
            if machine.immune and rooms.ANCHOR in room.skills
            if machine.cells.isdisjoint((cell - 1, cell - room.width))  # once on each part
        ],
        "reach": _anchor_reach(rules, present) if rooms.ANCHOR in room.skills else [],
        "slowed": sorted({cell for machine in slowed for cell in machine.cells}),
        "clones": sorted(
            c for s in plates if s.presence.holds(state.era, state.flags) for c in s.cells
        ),
    }
