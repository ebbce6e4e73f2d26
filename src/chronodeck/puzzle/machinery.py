"""What a room's objects show, and how their clocks run, apart from the player."""

from functools import lru_cache
from math import lcm
from typing import NamedTuple

from chronodeck.puzzle.room import NORMAL_RATE, Chase, Frame, Machine, Room

ANCHORED_RATE = 1

# A search meets the same few settings of the machines at every cell.
_MOST_REMEMBERED = 50_000
_CELLS_REMEMBERED = 500_000  # so that a room of large machines takes no more memory

Clocks = tuple[int, ...]


class Scene(NamedTuple):
    solid: frozenset[int]
    floor: frozenset[int]
    hazard: frozenset[int]
    machines: int  # bits of those that are there
    sensors: int  # bits of those that are there and work


class Motion(NamedTuple):
    clocks: Clocks
    swept: frozenset[int]  # the hazards of every frame passed
    rides: dict[int, int | None]  # where a rider is carried; None: thrown


class Machinery:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.period = lcm(*(len(machine.rates) for machine in room.machines))
        self._needs_enabling = 0
        for machine in room.machines:
            for frame in machine.frames:
                self._needs_enabling |= frame.enables
        cells = sum(len(machine.cells) for machine in room.machines)
        remembered = min(_MOST_REMEMBERED, _CELLS_REMEMBERED // (1 + cells))
        self.scene = lru_cache(remembered)(self._scene)
        self.run = lru_cache(remembered)(self._run)

    def rate(self, index: int, phase: int, anchored: int) -> int:
        rates = self._room.machines[index].rates
        rate = rates[phase % len(rates)]
        return min(rate, ANCHORED_RATE) if anchored >> index & 1 else rate

    def _scene(self, clocks: Clocks, era: int, flags: int) -> Scene:
        present = enabled = 0
        frames: list[Frame] = []
        for index, machine in enumerate(self._room.machines):
            if machine.presence.holds(era, flags):
                present |= 1 << index
                frames.append(machine.frames[clocks[index] // NORMAL_RATE])
                enabled |= frames[-1].enables
        sensors = self._room.sensors
        there = sum(1 << i for i, sensor in enumerate(sensors) if sensor.presence.holds(era, flags))
        return Scene(
            solid=frozenset(cell for frame in frames for cell in frame.solid),
            floor=frozenset(cell for frame in frames for cell in frame.floor),
            hazard=frozenset(cell for frame in frames for cell in frame.hazard),
            machines=present,
            sensors=there & (enabled | ~self._needs_enabling),
        )

    def _run(
        self, clocks: Clocks, phase: int, anchored: int, rewound: int, signals: int, present: int
    ) -> Motion:
        """One tick. Machines of other eras run too, but only those `present` touch the player."""
        advanced: list[int] = []
        swept: set[int] = set()
        rides: dict[int, int | None] = {}
        for index, machine in enumerate(self._room.machines):
            rate = self.rate(index, phase, anchored)
            is_on = machine.inputs != 0 and signals & machine.inputs == machine.inputs
            if rewound >> index & 1:
                clock, passed = 0, [0]
            elif machine.chase is not None:
                clock, passed = _pursue(machine.chase, clocks[index], rate, signals)
            else:
                clock, passed = _turn(machine, clocks[index], rate, is_on)
            advanced.append(clock)
            if present >> index & 1:
                swept.update(cell for frame in passed for cell in machine.frames[frame].hazard)
                if machine.carries:
                    rides |= _rides(machine, clocks[index], clock, rate)
        return Motion(tuple(advanced), frozenset(swept), rides)


def _turn(machine: Machine, clock: int, rate: int, is_on: bool) -> tuple[int, list[int]]:
    """The clock after one tick, and the frames that it entered or stayed in."""
    last, count = machine.last_clock, len(machine.frames)
    if machine.drive == "once" and is_on:
        return 0, [0]
    if machine.drive == "latch":
        clock = last if is_on else clock
        return clock, [clock // NORMAL_RATE]
    if machine.drive == "loop":
        goal = clock + rate
    elif machine.drive == "hold":
        goal = min(clock + rate, last) if is_on else max(clock - rate, 0)
    elif machine.drive == "fuse" and clock == 0:
        goal = min(max(rate, 1), last) if is_on else 0
    else:
        goal = min(clock + rate, last)
    old, new = clock // NORMAL_RATE, goal // NORMAL_RATE
    passed = range(old + 1, new + 1) if new > old else range(new, max(old, new + 1))
    return goal % (count * NORMAL_RATE), [frame % count for frame in passed]


def _pursue(chase: Chase, clock: int, rate: int, signals: int) -> tuple[int, list[int]]:
    """As `_turn`. In the tick of a taunt it only turns round."""
    frame, tenths = divmod(clock, NORMAL_RATE)
    for bit, frames in chase.lured:
        if signals & bit:
            return frames[frame] * NORMAL_RATE, [frame]
    steps, tenths = divmod(tenths + rate, NORMAL_RATE)
    passed = [frame := chase.following[frame] for _ in range(steps)]
    return frame and frame * NORMAL_RATE + tenths, passed or [frame]


def _rides(machine: Machine, before: int, after: int, rate: int) -> dict[int, int | None]:
    old, new = (machine.frames[clock // NORMAL_RATE].floor for clock in (before, after))
    if rate > NORMAL_RATE:
        return dict.fromkeys(old)
    return dict(zip(old, new, strict=False))
