"""The draft table, and the draft of a pack that has none."""

from collections.abc import Iterator
from itertools import cycle, islice
from typing import Annotated, ClassVar

from pydantic import BeforeValidator

from chronodeck.battle.model.entities import ATTACK, DECK_SIZE, HEAL
from chronodeck.battle.rounding import half_up
from chronodeck.content.notation.lexicon import Lexicon
from chronodeck.content.readers.base_rows import PackRow
from chronodeck.content.readers.cell_types import Level
from chronodeck.errors import Message
from chronodeck.progression.draft import draft_cards
from chronodeck.progression.encounters import battle_count, is_enterable
from chronodeck.progression.profile import CARDS_OFFERED
from chronodeck.progression.world import BOSS, DraftBattle, Dungeon, World
from chronodeck.tables import cells
from chronodeck.tables.cells import Flag, Text
from chronodeck.tables.findings import Place
from chronodeck.tables.rows import Table
from chronodeck.tables.words import fold, quote, spelled, suggestion

MOST_BATTLES = 50
# The shape of a derived draft.
_BATTLES = 12
_DUNGEONS = 3
_HEALS = 2
_LEVEL = 20
_FIRST_DEPTH = 0.6  # against the hero's level, which the last depth equals


class DraftRow(PackRow):
    MARK: ClassVar = "dungeon"
    HEADERS: ClassVar = spelled(
        dungeon="던전", depth="깊이", boss="보스", room="방/퍼즐", offers="제시 등급/offer/grades"
    )
    dungeon: Text
    depth: Level | None = None
    level: Level | None = None
    boss: Flag = False
    room: Flag = False
    offers: Annotated[
        tuple[Annotated[str, cells.word_of("grade")], ...], BeforeValidator(cells.split)
    ] = ()


def read_battles(table: Table, world: World, words: Lexicon) -> Iterator[DraftBattle]:
    """A blank level is that of the row above, and a blank depth is the level."""
    rows = list(table.rows(DraftRow, words))
    if len(rows) > MOST_BATTLES:
        message = Message("A draft has {most} battles at most.", most=MOST_BATTLES)
        rows[MOST_BATTLES][0].error("too-large", message)
        return
    level = None
    for place, row in rows:
        if (dungeon := _dungeon(place, row.dungeon.removesuffix(".0"), world)) is None:
            continue
        level = row.level or level or _level_for(world, dungeon)
        _check(place, row, world, dungeon, is_last=row is rows[-1][1])
        offers = tuple(grade for grade in row.offers if grade in draft_cards(world))
        yield DraftBattle(dungeon.id, row.depth or level, level, row.boss, row.room, offers)


def _dungeon(place: Place, text: str, world: World) -> Dungeon | None:
    names = {n: d for d in world.dungeons.values() for n in (str(d.id), d.name.ko, d.name.en)}
    found = next((d for name, d in names.items() if fold(name) == fold(text)), None)
    if found is None:
        hint = suggestion(text, names)
        message = Message("There is no dungeon {name}.{hint}", name=quote(text), hint=hint)
        place.error("dangling-id", message, "dungeon")
    elif not is_enterable(world, found.id, raid=False):
        message = Message("A draft needs a dungeon that has monsters and is no raid.")
        place.error("bad-cell", message, "dungeon")
        return None
    return found


def _check(place: Place, row: DraftRow, world: World, dungeon: Dungeon, is_last: bool) -> None:
    if row.level and world.hero.rows and row.level > world.hero.top_level:
        message = Message("The hero table ends at level {level}.", level=world.hero.top_level)
        place.warn("odd-number", message, "level")
    if row.depth and not dungeon.scales:
        message = Message("This dungeon has no depths, so its monsters keep their own levels.")
        place.warn("unsupported", message, "depth")
    if row.boss and all(species.kind != BOSS for species in world.dwellers(dungeon)):
        place.warn("unsupported", Message("No boss lives in this dungeon."), "boss")
    count = sum(len(draft_cards(world).get(grade, ())) for grade in set(row.offers))
    if is_last and (row.room or row.offers):
        message = Message("Nothing comes after the last battle.")
        place.warn("unsupported", message, "room" if row.room else "offers")
    elif row.offers and count < CARDS_OFFERED:
        message = Message(
            "These grades have {count} cards to offer, and an offer is of {size}.",
            count=count,
            size=CARDS_OFFERED,
        )
        place.warn("odd-number", message, "offers")


def derive_battles(world: World) -> Iterator[DraftBattle]:
    """Through the first dungeons, each up to its boss, with offers of rising grades."""
    open_ = [d for d in world.dungeons.values() if is_enterable(world, d.id, raid=False)]
    long_ones = [dungeon for dungeon in open_ if battle_count(world, dungeon) > 1]
    dungeons = sorted(long_ones or open_, key=lambda d: d.depths[0])[:_DUNGEONS]
    grades = list(draft_cards(world))
    grades = [grade for grade in grades if world.is_unlocked(grade, _LEVEL)] or grades
    for at in range(_BATTLES if dungeons else 0):
        part, step = divmod(at, _BATTLES // len(dungeons))
        dungeon, progress = dungeons[part], at / (_BATTLES - 1)
        level = _level_for(world, dungeon)
        depth = half_up(level * (_FIRST_DEPTH + (1 - _FIRST_DEPTH) * progress))
        lowest = int(progress * max(0, len(grades) - 1))
        yield DraftBattle(
            dungeon.id,
            depth if dungeon.scales else level,
            level,
            is_boss=step + 1 == _BATTLES // len(dungeons),
            room_after=at + 1 in (_BATTLES // 3, 2 * _BATTLES // 3),
            offers=tuple(grades[lowest : lowest + 2]),
        )


def _level_for(world: World, dungeon: Dungeon) -> int:
    """Where the monsters cannot be brought to the hero's level, the hero is brought to theirs."""
    if dungeon.scales:
        return min(_LEVEL, dungeon.depths[-1])
    return max(species.level for species in world.dwellers(dungeon))


def derive_deck(world: World) -> tuple[int, ...]:
    """The plainest attack and heal of the starter deck."""
    skills = [world.catalogue.skills[id_] for id_ in world.starter_deck]
    skills.sort(key=lambda skill: len(skill.keywords))
    attacks = [skill.id for skill in skills if skill.type == ATTACK][:1]
    heals = [skill.id for skill in skills if skill.type == HEAL][:1] * _HEALS
    return (*islice(cycle(attacks or world.starter_deck), DECK_SIZE - len(heals)), *heals)
