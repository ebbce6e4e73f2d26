"""Room files: TOML to the shape that the format allows."""

import tomllib
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from chronodeck.errors import Message
from chronodeck.tables.findings import Place
from chronodeck.tables.rows import explain
from chronodeck.tables.words import suggestion

LONGEST_FILE = 50_000
MOST_OBJECTS = 32  # of each kind
MOST_ENEMIES = 4
MOST_FRAMES = 400
MOST_RATES = 64
MOST_SEEDS = 8

MACHINE_LOOKS = (
    "door", "wall", "seal", "statue", "tree", "bramble", "guard", "enemy", "arrow", "blade",
    "flame", "bridge", "platform", "foothold", "droplet", "gear", "rust",
)  # fmt: skip
SENSOR_LOOKS = ("plate", "lever", "taunt")
FIXTURE_LOOKS = ("key", "shard", "seed", "lock", "pedestal", "soil")


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [value]


Skill = Literal["anchor", "rewind", "shift", "echo", "gear"]
Word = Annotated[str, Field(min_length=1, max_length=50)]
Sentence = Annotated[str, Field(max_length=300)]
Letters = Annotated[
    str, BeforeValidator(lambda v: "".join(map(str, v)) if isinstance(v, list) else v)
]
Words = Annotated[list[Word], BeforeValidator(_listed)]
Rate = Annotated[int, Field(ge=0, le=100)]
Rates = Annotated[list[Rate], BeforeValidator(_listed), Field(min_length=1, max_length=MOST_RATES)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class ObjectTable(_Table):
    era: Annotated[list[Literal["past", "present", "future"]], BeforeValidator(_listed)] = []
    conditions: Annotated[Words, Field(alias="if")] = []
    look: Word | None = None


class SensorTable(ObjectTable):
    kind: Literal["plate", "lever"]


class FixtureTable(ObjectTable):
    sets: Word


class FrameTable(_Table):
    solid: Letters = ""
    floor: Letters = ""
    hazard: Letters = ""
    enables: Letters = ""
    repeat: Annotated[int, Field(ge=1, le=MOST_FRAMES)] = 1


class RandomRates(_Table):
    choices: Rates
    length: Annotated[int, Field(ge=1, le=MOST_RATES)]


class MachineTable(ObjectTable):
    frames: Annotated[list[FrameTable], Field(min_length=1, max_length=MOST_FRAMES)]
    drive: Literal["loop", "once", "fuse", "hold", "latch"] = "loop"
    inputs: Words = []
    rate: Rates | None = None
    random: RandomRates | None = None
    start: Annotated[int, Field(ge=0)] | None = None
    carry: bool = False
    immune: bool = False
    rewindable: bool = False


class EnemyTable(ObjectTable):
    """It guards the cell of its letter, and goes to where it is taunted."""

    hears: Annotated[int, Field(ge=1, le=4)] = 2  # in steps from its post
    lingers: Annotated[int, Field(ge=0, le=12)] = 2  # in steps' worth of time
    rate: Rate = 10
    immune: bool = False


class ZoneTable(_Table):
    area: tuple[int, int, int, int]  # x, y, width, height
    rate: Rates


class RoomFile(_Table):
    id: Annotated[str, Field(pattern=r"^[\w-]{1,50}$")]
    name: Sentence = ""
    name_en: Sentence = ""
    intro: Sentence = ""
    intro_en: Sentence = ""
    theme: Annotated[str, Field(max_length=50)] = ""
    order: int = 0
    optional: bool = False
    shows: Words = []
    skills: list[Skill] = []
    needs: list[Skill] = []
    par: Annotated[int, Field(ge=1, le=9999)] | None = None
    seeds: Annotated[
        list[Annotated[int, Field(ge=0, le=2**31)]], Field(min_length=1, max_length=MOST_SEEDS)
    ] = [0]
    map: str
    pits: Letters = ""
    sensor: Annotated[dict[Word, SensorTable], Field(max_length=MOST_OBJECTS)] = {}
    item: Annotated[dict[Word, FixtureTable], Field(max_length=MOST_OBJECTS)] = {}
    socket: Annotated[dict[Word, FixtureTable], Field(max_length=MOST_OBJECTS)] = {}
    machine: Annotated[dict[Word, MachineTable], Field(max_length=MOST_OBJECTS)] = {}
    enemy: Annotated[dict[Word, EnemyTable], Field(max_length=MOST_ENEMIES)] = {}
    zone: Annotated[dict[Word, ZoneTable], Field(max_length=MOST_OBJECTS)] = {}


_MODELS: tuple[type[_Table], ...] = (
    RoomFile,
    SensorTable,
    FixtureTable,
    FrameTable,
    MachineTable,
    EnemyTable,
)
_MODELS += (ZoneTable, RandomRates)


def parse_room_file(text: str, place: Place) -> RoomFile | None:
    if len(text) > LONGEST_FILE:
        place.error(
            "too-large",
            Message(
                "The room is too large: over {limit:,} characters.",
                limit=LONGEST_FILE,
            ),
        )
        return None
    try:
        return RoomFile.model_validate(tomllib.loads(text))
    except RecursionError:
        place.error(
            "too-large", Message("The room is too large: its brackets are nested too deeply.")
        )
    except ValidationError as error:
        keys = {f.alias or key for model in _MODELS for key, f in model.model_fields.items()}
        for fault in error.errors():
            path = ".".join(map(str, fault["loc"]))
            message: str
            if fault["type"] == "extra_forbidden" and fault["loc"][-1] in keys:
                message = Message(
                    "The key belongs elsewhere; the room's own go above the first [table]."
                )
            elif fault["type"] == "extra_forbidden":
                message = Message(
                    "Unknown key.{hint}", hint=suggestion(str(fault["loc"][-1]), keys)
                )
            elif fault["type"] == "too_long":
                message = Message("The room is too large: {why}", why=explain(fault))
            else:
                message = explain(fault)
            place.error("bad-room", Message("{path}: {message}", path=path, message=message))
    except ValueError as error:  # also a number with more digits than Python reads
        place.error("bad-room", Message("Broken TOML: {error}.", error=error))
    return None
