"""Small rooms, written where they are used."""

from chronodeck.content.rooms.reader import puzzle_from_text
from chronodeck.puzzle.room_rules import RoomRules
from chronodeck.puzzle.solver import trace

_KEYS = {
    "R": "right",
    "L": "left",
    "U": "up",
    "D": "down",
    ".": "wait",
    "i": "interact",
    "a": "anchor",
}
_KEYS |= {
    "r": "rewind",
    "e": "echo",
    ">": "shift_right",
    "<": "shift_left",
    "p": "era_back",
    "f": "era_forward",
}


def text(map, skills="", objects="", needs=None, top=""):
    lists = [skills.split(), (skills if needs is None else needs).split()]
    rows = map.replace(" ", "\n")
    return f'id = "test"\nskills = {lists[0]}\nneeds = {lists[1]}\n{top}\nmap = """\n{rows}"""\n{objects}'


def rules(*arguments, **options):
    return RoomRules(puzzle_from_text(text(*arguments, **options)).variants[0])


def after(room, keys):
    return trace(room, room.start(), [_KEYS[key] for key in keys])[-1]


def plates(*names):
    return "".join(f'[sensor.{name}]\nkind = "plate"\n' for name in names)


FAST_DOOR = '[sensor.L]\nkind = "lever"\n[machine.D]\ndrive = "once"\ninputs = ["L"]\nframes = [{ repeat = 2 }, { solid = "D" }]\n'
TWO_PLATES = (
    plates("A", "B")
    + '[machine.D]\ndrive = "latch"\ninputs = ["A", "B"]\nframes = [{ solid = "D" }, {}]\n'
)
BRIDGE = (
    '[machine.b]\ndrive = "once"\nrewindable = true\nframes = [{ floor = "b", repeat = 6 }, {}]\n'
)
CRUMBLING = (
    plates("F")
    + '[machine.F]\ndrive = "fuse"\ninputs = ["F"]\nframes = [{ floor = "F", repeat = 6 }, {}]\n'
)
