"""The monsters and dungeons tables. One model reads each in both formats."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from chronodeck.battle.model import elements
from chronodeck.battle.model.entities import DECK_SIZE, Body, Monster, Phase
from chronodeck.content.notation import modifiers as notation
from chronodeck.content.notation.lexicon import Lexicon
from chronodeck.content.pack_files import is_picture
from chronodeck.content.readers.base_rows import DescribedRow
from chronodeck.content.readers.cell_types import Level
from chronodeck.content.readers.mechanic_cells import MechanicCells, read_mechanic
from chronodeck.content.readers.settings_table import OtherSettings
from chronodeck.content.spellings import MONSTER_KINDS, RACES
from chronodeck.errors import Message, message_of
from chronodeck.progression.world import BOSS, COMMON, Dungeon, Species
from chronodeck.tables import cells
from chronodeck.tables.cells import Amount, Chance, Id, Ids, Positive, Text
from chronodeck.tables.findings import Place
from chronodeck.tables.rows import Table, Unique
from chronodeck.tables.words import fold, is_nothing, nearest, quote, spelled, suggestion

MOST_PHASES = 10
_RAID = ("raid", "레이드")
# CUHAbot's spawning rule, and the default where a row gives none.
_GROUP_CHANCE = 0.1
_GROUP_SIZE = 3
_A_SLIP = 0.8  # how alike a word must be to a known one to be taken for a typo


def _entry_level(value: object) -> str:
    """`1-5`, `30+` and `50` all give their lower bound."""
    match = re.fullmatch(r"(\d+)\s*(\+|[-~–]\s*\d+)?", str(value))
    return match[1] if match else str(value)


class DungeonRow(DescribedRow):
    PEACEFUL: ClassVar = ("level", "depths", "type", "element", "boss")
    HEADERS: ClassVar = spelled(
        level="권장 레벨",
        type="타입/kind",
        depths="깊이",
        theme="테마",
        element="주요 속성",
        boss="보스",
    )
    id: Id
    level: Annotated[Level, BeforeValidator(_entry_level)] = 1
    depths: Annotated[tuple[Level, ...], BeforeValidator(cells.split), Field(max_length=200)] = ()
    type: Text = ""
    theme: Text = ""
    art: Text = ""
    # Prose in CUHAbot's format; the monsters table has the facts.
    element: str = ""
    boss: str = ""


class MonsterRow(MechanicCells):
    PEACEFUL: ClassVar[tuple[str, ...]] = (
        "dungeon",
        "drops",
        "group",
        "group_chance",
        "group_size",
    )
    HEADERS: ClassVar = MechanicCells.HEADERS | spelled(
        type="타입/kind/종류",
        evasion="회피",
        race="종족",
        dungeon="던전/dungeons",
        skills="스킬",
        drops="드롭",
        phases="페이즈",
        group="그룹",
        group_chance="그룹 확률",
        group_size="그룹 크기",
        passive="패시브",
    )
    id: Id
    type: Annotated[str, BeforeValidator(MONSTER_KINDS.read)] = COMMON
    level: Level = 1
    hp: Id
    attack: Amount
    defence: Amount = 0
    speed: Positive = 10
    evasion: Chance | None = None
    element: str = ""
    race: Text = ""
    art: Text = ""
    dungeon: str = ""
    phases: str = ""
    group: Ids = ()
    group_chance: Chance = _GROUP_CHANCE
    group_size: Annotated[cells.Whole, cells.between(2, 5)] = _GROUP_SIZE


class NativeMonsterRow(MonsterRow):
    skills: Annotated[Ids, Field(max_length=DECK_SIZE)] = ()
    drops: Ids = ()


class CuhabotMonsterRow(MonsterRow):
    MARK: ClassVar = "skill_ids"
    PEACEFUL: ClassVar = (*MonsterRow.PEACEFUL, "drop_skill_ids", "skills", "passive")

    skill_ids: Annotated[Ids, Field(max_length=DECK_SIZE)] = ()
    drop_skill_ids: Ids = ()
    # Prose.
    skills: str = ""
    drops: str = ""
    passive: str = ""


@dataclass(frozen=True)
class MonsterEntry:
    place: Place
    species: Species
    bag_column: str
    drops_column: str


def read_dungeons(table: Table) -> Iterator[tuple[Place, Dungeon]]:
    unique = Unique("id")
    for place, row in table.rows(DungeonRow):
        if unique.admits(row.id, place):
            depths = tuple(sorted(set(row.depths))) or (row.level,)
            if "level" in row.model_fields_set and row.level != depths[0]:
                place.warn(
                    "unsupported",
                    Message("With depths, the first of them is the entry level."),
                    "level",
                )
            is_raid = fold(row.type).startswith(_RAID)
            yield (
                place,
                Dungeon(
                    row.id, row.names, depths, bool(row.depths), is_raid, row.theme, row.flavour
                ),
            )


class MonsterReader:
    def __init__(
        self,
        table: Table,
        dungeons: Mapping[int, Dungeon] | None,
        settings: OtherSettings,
        words: Lexicon,
    ) -> None:
        """With no `dungeons`, their table has faults, and names in it are not looked up."""
        self._table = table
        self._knows_dungeons = dungeons is not None
        self._settings = settings
        self._words = words
        self._context = table.context(words)
        self._dungeon_names = {
            name: d.id
            for d in (dungeons or {}).values()
            for name in (str(d.id), d.name.ko, d.name.en)
        }
        self._dungeon_ids = {fold(name): id_ for name, id_ in self._dungeon_names.items()}

    def read(self) -> Iterator[MonsterEntry]:
        table, unique = self._table, Unique("id")
        if table.is_in_format(CuhabotMonsterRow):
            for place, other in table.rows(CuhabotMonsterRow):
                if unique.admits(other.id, place):
                    species = self._species(place, other, other.skill_ids, other.drop_skill_ids)
                    yield MonsterEntry(place, species, "skill_ids", "drop_skill_ids")
        else:
            for place, row in table.rows(NativeMonsterRow):
                if unique.admits(row.id, place):
                    species = self._species(place, row, row.skills, row.drops)
                    yield MonsterEntry(place, species, "skills", "drops")

    def _species(
        self, place: Place, row: MonsterRow, bag: tuple[int, ...], drops: tuple[int, ...]
    ) -> Species:
        in_prose = isinstance(row, CuhabotMonsterRow)
        evasion = self._settings.evasion if row.evasion is None else row.evasion
        monster = Monster(
            id=row.id,
            name=row.names,
            body=Body(row.attack, row.hp, row.defence, row.speed, evasion),
            bag=bag,
            elements=_elements(place, row.element, self._words, in_prose),
            boss=row.type == BOSS,
            undead=RACES.get(row.race) == "undead",
            phases=self._prose_phases(place, row) if in_prose else self._phases(place, row),
        )
        return Species(
            monster=monster,
            kind=row.type,
            level=row.level,
            dungeons=self._dungeons(place, row.dungeon),
            drops=drops,
            group=row.group,
            group_chance=row.group_chance if row.group else 0.0,
            group_size=row.group_size,
            race=_race(place, row.race),
            art=_portrait(place, row.art),
            flavour=row.flavour,
            mechanic=read_mechanic(place, row, self._words),
        )

    def _dungeons(self, place: Place, text: str) -> tuple[int, ...]:
        found: list[int] = []
        for name in [text] if fold(text) in self._dungeon_ids else cells.split(text):
            key = fold(re.sub(r"^(\d+)\.0+$", r"\1", name))
            longer = {id_ for known, id_ in self._dungeon_ids.items() if known.startswith(key)}
            if key in self._dungeon_ids:
                found.append(self._dungeon_ids[key])
            elif len(longer) == 1 and not key.isdigit():
                found += longer
                message = Message(
                    "{name} is read as short for dungeon {id}.",
                    name=quote(name),
                    id=found[-1],
                )
                place.warn("short-name", message, "dungeon")
            elif not self._knows_dungeons:
                continue
            elif not self._dungeon_ids:
                place.warn("dangling-id", Message("The pack has no dungeons table."), "dungeon")
            else:
                hint = suggestion(name, self._dungeon_names)
                place.error(
                    "dangling-id",
                    Message("There is no dungeon {name}.{hint}", name=quote(name), hint=hint),
                    "dungeon",
                )
        return tuple(found)

    def _prose_phases(self, place: Place, row: MonsterRow) -> tuple[Phase, ...]:
        headings = re.findall(r"\(HP([\d%/\s]++)\)", row.phases, re.IGNORECASE)
        shares = {int(points) / 100 for text in headings for points in re.findall(r"\d{1,3}", text)}
        if not is_nothing(row.phases):
            message = Message(
                "Of a phase in prose only the HP is read; it gives the setting phase_modifiers."
            )
            place.warn("prose-phase", message, "phases")
        gains = self._settings.phase_modifiers
        return tuple(Phase(s, modifiers=gains) for s in sorted(shares, reverse=True)[:MOST_PHASES])

    def _phases(self, place: Place, row: MonsterRow) -> tuple[Phase, ...]:
        try:
            parts = [part for part in row.phases.split("|") if part.strip()]
            if len(parts) > MOST_PHASES:
                raise ValueError(
                    Message("A monster can have {limit} phases at most.", limit=MOST_PHASES)
                )
            return tuple(map(self._phase, parts))
        except ValueError as error:
            place.error("bad-cell", message_of(error), "phases")
            return ()

    def _phase(self, text: str) -> Phase:
        """`50%: cast 9101; bag 9001x4,9002x2; attack +20%`, each clause optional."""
        match = re.fullmatch(r"\s*(\d{1,2})\s*%\s*:?(.*)", text, re.DOTALL)
        if match is None:
            raise ValueError(
                Message("{text} is no phase; write one like '50%: cast 9101'.", text=quote(text))
            )
        skill, gains = 0, []
        bag: tuple[int, ...] = ()
        for clause in match[2].split(";"):
            verb, _, rest = clause.strip().partition(" ")
            if verb.lower() == "cast":
                skill = int(cells.number(rest, whole=True))
            elif verb.lower() == "bag":
                bag = cells.id_list(rest)
            else:
                gains.append(clause)
        if len(bag) > DECK_SIZE:
            raise ValueError(
                Message(
                    "A bag holds {limit} slots, not {count}.",
                    limit=DECK_SIZE,
                    count=len(bag),
                )
            )
        modifiers = notation.live(notation.parse_modifiers(gains, self._context))
        if not (skill or bag or modifiers):
            modifiers = self._settings.phase_modifiers
        return Phase(int(match[1]) / 100, skill, bag, modifiers)


def _elements(place: Place, text: str, words: Lexicon, in_prose: bool) -> tuple[int, ...]:
    """Prose mixes words and emoji; those that are no element, such as 복합, give none."""
    items = cells.split(text)
    if in_prose:
        items = [item for item in re.findall(r"\w+|[^\w\s]", text) if words["element"].get(item)]
    try:
        found = dict.fromkeys(map(words.element, items))
    except ValueError as error:
        place.error("bad-cell", message_of(error), "element")
        return ()
    return tuple(element for element in found if element != elements.NONE)


def _race(place: Place, name: str) -> str:
    if not RACES.get(name) and (meant := nearest(name, RACES.spellings, _A_SLIP)):
        message = Message(
            "{name} counts as a race of its own. Did you mean {meant!r}?",
            name=quote(name),
            meant=meant,
        )
        place.warn("unknown-race", message, "race")
    return name


@cache
def _portraits() -> frozenset[str]:
    sheet = (files("chronodeck") / "web/static/art/monster-art.svg").read_text("utf-8")
    return frozenset(re.findall(r'<symbol id="([^"]+)"', sheet))


def _portrait(place: Place, name: str) -> str:
    if is_picture(name):
        return ""  # the gallery has it
    if not name or name.lower() in _portraits():
        return name.lower()
    hint = suggestion(name, _portraits())
    place.warn(
        "unknown-art",
        Message("There is no portrait {name}.{hint}", name=quote(name), hint=hint),
        "art",
    )
    return ""
