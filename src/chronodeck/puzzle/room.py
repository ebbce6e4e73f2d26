"""A room, as its file describes it. A cell is `y * width + x`."""

from dataclasses import dataclass

ANCHOR, REWIND, SHIFT, ECHO, GEAR = TIME_SKILLS = ("anchor", "rewind", "shift", "echo", "gear")
ERAS = ("past", "present", "future")
PRESENT = 1

TERRAIN = ("#", ".", "_", "^", "@", "X", "*")
WALL, FLOOR, PIT, SPIKES, START, EXIT, GEAR_SLOT = TERRAIN

NORMAL_RATE = 10  # a clock counts tenths of a frame


@dataclass(frozen=True)
class Presence:
    """When an object is there. Flags are bits, three to a flag: one for each era."""

    eras: frozenset[int] = frozenset(range(len(ERAS)))
    wants: int = 0  # each flag's bit for the past
    shuns: int = 0

    def holds(self, era: int, flags: int) -> bool:
        now = flags >> era
        return era in self.eras and now & self.wants == self.wants and not now & self.shuns


@dataclass(frozen=True)
class Sensor:
    name: str
    is_plate: bool
    cells: frozenset[int]
    look: str
    presence: Presence
    is_taunt: bool = False  # a cell beside an enemy: a lever that the echo uses too


@dataclass(frozen=True)
class Fixture:
    """An item, whose flag stays in hand in every era, or a socket, whose flag holds from then."""

    name: str
    is_item: bool
    cells: frozenset[int]
    flag: int  # its bit for the past
    look: str
    presence: Presence

    def sets(self, era: int) -> int:
        return sum(self.flag << each for each in range(0 if self.is_item else era, len(ERAS)))


@dataclass(frozen=True)
class Frame:
    solid: frozenset[int] = frozenset()
    floor: tuple[int, ...] = ()  # a carrier's rider keeps its place in this order
    hazard: frozenset[int] = frozenset()
    enables: int = 0  # sensor bits


@dataclass(frozen=True)
class Chase:
    """An enemy's frames are where it stands and where it is bound. Frame 0 is its post."""

    following: tuple[int, ...]  # by frame
    lured: tuple[tuple[int, tuple[int, ...]], ...]  # a taunt's sensor bit, and the frames after it


@dataclass(frozen=True)
class Machine:
    name: str
    drive: str
    frames: tuple[Frame, ...]
    rates: tuple[int, ...]
    inputs: int  # sensor bits, all of which make its signal
    start: int
    cells: frozenset[int]
    look: str
    presence: Presence
    carries: bool = False
    immune: bool = False
    rewindable: bool = False
    chase: Chase | None = None

    @property
    def last_clock(self) -> int:
        return (len(self.frames) - 1) * NORMAL_RATE


@dataclass(frozen=True)
class Zone:
    cells: frozenset[int]
    rates: tuple[int, ...]

    @property
    def speed(self) -> float:
        return sum(self.rates) / len(self.rates) / NORMAL_RATE


@dataclass(frozen=True)
class Room:
    width: int
    terrain: str
    skills: frozenset[str]
    sensors: tuple[Sensor, ...] = ()
    fixtures: tuple[Fixture, ...] = ()
    machines: tuple[Machine, ...] = ()
    zones: tuple[Zone, ...] = ()

    @property
    def height(self) -> int:
        return len(self.terrain) // self.width

    def offset(self, cell: int, dx: int, dy: int) -> int | None:
        """The cell so far away, or None beyond the map."""
        x, y = cell % self.width + dx, cell // self.width + dy
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else None

    def around(self, cell: int) -> frozenset[int]:
        """The 3×3 that the anchor and rewind reach."""
        near = (self.offset(cell, dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        return frozenset(each for each in near if each is not None)
