"""The rules of a room. `RoomRules.step` is pure, and play, solver and hints all use it."""

from collections.abc import Callable
from typing import NamedTuple

from chronodeck.puzzle import room as rooms
from chronodeck.puzzle.machinery import Clocks, Machinery, Scene
from chronodeck.puzzle.room import ANCHOR, ECHO, GEAR, REWIND, SHIFT, Fixture, Room

SHIFT_CHAIN = 3
SHIFT_WAITS = 3
SHIFT_COOLDOWN = 4
ECHO_TICKS = 12
ECHO_COOLDOWN = 24

WAIT, INTERACT, ERA_BACK, ERA_FORWARD = "wait", "interact", "era_back", "era_forward"
MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
SHIFTS = {f"shift_{name}": name for name in MOVES}
ERA_STEPS = {ERA_BACK: -1, ERA_FORWARD: 1}
ACTIONS = (WAIT, *MOVES, INTERACT, *SHIFTS, ANCHOR, REWIND, ECHO, *ERA_STEPS)

PLAYING, SOLVED, FELL, STRUCK = "playing", "solved", "fell", "struck"
NOWHERE = -1  # in the echo's memory: a cell that does not matter


class RoomState(NamedTuple):
    """It holds no absolute time, so a search over states ends."""

    cell: int
    clocks: Clocks
    era: int = rooms.PRESENT
    flags: int = 0
    phase: int = 0  # of the machines' lists of rates
    anchored: int = 0  # machine bits
    shifts: int = 0  # in the chain so far
    waits: int = 0  # since the chain's last shift
    shift_cooldown: int = 0
    trail: tuple[int, ...] = ()  # the last positions, oldest first; see `RoomRules.cell_of`
    echo: tuple[int, ...] = ()  # where it stands, and then where it will
    echo_cooldown: int = 0
    status: str = PLAYING


def skill_of(action: str) -> str | None:
    if action in SHIFTS:
        return SHIFT
    if action in ERA_STEPS:
        return GEAR
    return action if action in (ANCHOR, REWIND, ECHO) else None


class RoomRules:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.machinery = Machinery(room)
        cells = range(len(room.terrain))
        self._paths = [self._paths_from(cell) for cell in cells]
        self._levers = [self._sensors_at(cell, plates=False) for cell in cells]
        self._taunts = sum(1 << i for i, sensor in enumerate(room.sensors) if sensor.is_taunt)
        # By what the trail may hold: a cell, a cell plus the room's size for a taunt, or NOWHERE.
        plates = [self._sensors_at(cell, plates=True) for cell in cells]
        taunting = (plates[cell] | self._levers[cell] & self._taunts for cell in cells)
        self._plates = [*plates, *taunting, 0]
        self._anchorable = [self._in_reach(cell, lambda m: not m.immune) for cell in cells]
        self._rewindable = [
            self._in_reach(cell, lambda m: m.rewindable and cell not in m.cells)  # noqa: B023
            for cell in cells
        ]
        self._fixtures = [[f for f in room.fixtures if cell in f.cells] for cell in cells]

    def _paths_from(self, cell: int) -> dict[str, tuple[int, ...]]:
        """The cells that each move and shift would enter, where no wall is in the way."""
        lengths = {name: (name, 1) for name in MOVES}
        if SHIFT in self.room.skills:
            lengths |= {shift: (name, 2) for shift, name in SHIFTS.items()}
        paths = {}
        for action, (name, length) in lengths.items():
            dx, dy = MOVES[name]
            ahead = (self.room.offset(cell, dx * n, dy * n) for n in range(1, length + 1))
            path = tuple(c for c in ahead if c is not None and self.room.terrain[c] != rooms.WALL)
            if len(path) == length:
                paths[action] = path
        return paths

    def _sensors_at(self, cell: int, plates: bool) -> int:
        sensors = enumerate(self.room.sensors)
        return sum(1 << i for i, s in sensors if s.is_plate == plates and cell in s.cells)

    def _in_reach(self, cell: int, counts: Callable[[rooms.Machine], bool]) -> int:
        reach = self.room.around(cell)
        return sum(
            1 << i for i, m in enumerate(self.room.machines) if m.cells & reach and counts(m)
        )

    def start(self) -> RoomState:
        cell = self.room.terrain.index(rooms.START)
        trail = (cell,) * ECHO_TICKS if ECHO in self.room.skills else ()
        return RoomState(cell, tuple(machine.start for machine in self.room.machines), trail=trail)

    def scene(self, state: RoomState) -> Scene:
        return self.machinery.scene(state.clocks, state.era, state.flags)

    @property
    def positions(self) -> range:
        """All that a trail may hold, but for NOWHERE."""
        return range(2 * len(self.room.terrain))

    def cell_of(self, position: int) -> int:
        return position % len(self.room.terrain)

    def is_taunting(self, position: int) -> bool:
        return position >= len(self.room.terrain)

    def plates_under(self, position: int) -> int:
        """With the taunt that is made there."""
        return self._plates[position]

    def usable_fixtures(self, state: RoomState) -> list[Fixture]:
        return [
            fixture
            for fixture in self._fixtures[state.cell]
            if fixture.presence.holds(state.era, state.flags)
            and not state.flags >> state.era & fixture.flag
        ]

    def anchorable(self, cell: int) -> int:
        return self._anchorable[cell]

    def reached(self, state: RoomState, skill: str) -> int:
        """The bits of the machines that an anchor or a rewind would act on from here."""
        if skill == ANCHOR:
            # It stays where it is dropped, so it also holds what other eras have there.
            return self._anchorable[state.cell]
        return self._rewindable[state.cell] & self.scene(state).machines

    def legal_actions(self, state: RoomState) -> list[str]:
        """Judged against the world as last shown."""
        scene, cell, skills = self.scene(state), state.cell, self.room.skills
        can_shift = state.shift_cooldown == 0 and state.shifts < SHIFT_CHAIN
        legal = [WAIT]
        for action, path in self._paths[cell].items():
            if (can_shift or len(path) == 1) and scene.solid.isdisjoint(path):
                legal.append(action)
        if self._levers[cell] & scene.sensors or (
            self._fixtures[cell] and self.usable_fixtures(state)
        ):
            legal.append(INTERACT)
        if ANCHOR in skills:
            legal.append(ANCHOR)
        if REWIND in skills and self._rewindable[cell] & scene.machines:
            legal.append(REWIND)
        if ECHO in skills and state.echo_cooldown == 0:
            legal.append(ECHO)
        if GEAR in skills and self.room.terrain[cell] == rooms.GEAR_SLOT:
            for action, change in ERA_STEPS.items():
                era = state.era + change
                is_era = 0 <= era < len(rooms.ERAS)
                if (
                    is_era
                    and cell not in self.machinery.scene(state.clocks, era, state.flags).solid
                ):
                    legal.append(action)
        return legal

    def step(self, state: RoomState, action: str) -> RoomState:
        """One tick. An illegal action is a wait, and a room that has ended stays as it is."""
        if state.status != PLAYING:
            return state
        return self.advance(state, action if action in self.legal_actions(state) else WAIT)

    def advance(self, state: RoomState, action: str) -> RoomState:
        """One tick, for an action that is known to be legal."""
        origin, clocks, era, flags, phase, anchored, shifts, waits, cooldown = state[:9]
        trail, echo, echo_cooldown = state.trail, state.echo, state.echo_cooldown
        machinery = self.machinery
        cell, rewound, signals = origin, 0, 0

        if path := self._paths[origin].get(action):
            cell = path[-1]
        elif action == INTERACT:
            signals = self._levers[cell]
            for fixture in self.usable_fixtures(state):
                flags |= fixture.sets(era)
        elif action == ANCHOR:
            anchored = self.reached(state, ANCHOR)
        elif action == REWIND:
            rewound = self.reached(state, REWIND)
        elif action in ERA_STEPS:
            era += ERA_STEPS[action]

        if action in SHIFTS:
            shifts, waits = shifts + 1, 0
        elif shifts and action == WAIT and waits < SHIFT_WAITS:
            waits += 1
        elif shifts:
            shifts, waits, cooldown = 0, 0, SHIFT_COOLDOWN
        elif cooldown:
            cooldown -= 1
        if trail:
            echo = trail if action == ECHO else echo[1:]
            echo_cooldown = ECHO_COOLDOWN - 1 if action == ECHO else max(0, echo_cooldown - 1)
            trail = (*trail[1:], cell + len(self.room.terrain) if signals & self._taunts else cell)

        shown = machinery.scene(clocks, era, flags)
        signals |= self._plates[cell] | (self._plates[echo[0]] if echo else 0)
        clocks, swept, rides = machinery.run(
            clocks, phase, anchored, rewound, signals & shown.sensors, shown.machines
        )
        seat = rides.get(cell, cell)
        # A hazard that swaps places with the player has met them on the way.
        is_crossed = cell in shown.hazard and origin in swept
        cell = cell if seat is None else seat

        terrain = self.room.terrain[cell]
        if seat is None or (
            terrain == rooms.PIT and cell not in machinery.scene(clocks, era, flags).floor
        ):
            status = FELL
        elif not shifts and (terrain == rooms.SPIKES or cell in swept or is_crossed):
            status = STRUCK
        else:
            status = SOLVED if terrain == rooms.EXIT else PLAYING
        phase = (phase + 1) % machinery.period
        return RoomState(
            cell, clocks, era, flags, phase, anchored, shifts, waits, cooldown,
            trail, echo, echo_cooldown, status,
        )  # fmt: skip
