"""Tables of single values: `settings`, and a pack's own `pack`."""

import re
from dataclasses import replace
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field, ValidationError

from chronodeck.content.notation.modifiers import LiveModifiers, PlainModifiers
from chronodeck.content.readers.base_rows import PackRow
from chronodeck.content.readers.cell_types import Colour, Turns
from chronodeck.content.spellings import SKILL_TYPES
from chronodeck.errors import Message, message_of
from chronodeck.tables import cells
from chronodeck.tables.cells import Amount, Chance, Count, Flag, Percent, Positive, Whole
from chronodeck.tables.findings import Place
from chronodeck.tables.rows import Row, Table, Unique, explain
from chronodeck.tables.words import Words, quote

Entries = dict[str, tuple[Place, str]]
GradeName = Annotated[str, Field(max_length=200)]
_Tick = Annotated[Whole, cells.between(50, 5000)]
_Label = Annotated[str, Field(max_length=50)]
_Unit = Annotated[str, Field(max_length=12)]
AtLeastOne = Annotated[Whole, cells.between(1, 1000)]


def _advice(value: object) -> dict[str, tuple[int, int]]:
    advice = {}
    for part in cells.split(value):
        match = re.fullmatch(r"(\D++)(\d{1,9})\s*[-~]\s*(\d{1,9})", part)
        if match is None:
            raise ValueError(
                Message("{part} is no advice; write it like 'attack 4-7'.", part=quote(part))
            )
        advice[SKILL_TYPES.read(match[1].strip())] = (int(match[2]), int(match[3]))
    return advice


class EntryRow(PackRow):
    key: cells.Text
    value: str = ""


class BattleSettings(PackRow):
    base_modifiers: PlainModifiers
    plain_strike: Percent
    monster_strike: Percent
    defence_share: Percent
    damage_floor: Chance
    variance: Chance
    max_reduction: Chance
    max_evasion: Chance
    min_pace: Annotated[Positive, cells.between(0.01, 1)]
    max_pace: Annotated[Positive, cells.between(1, 10)]
    max_lost_turns: Turns
    turn_limit: AtLeastOne
    max_links: AtLeastOne
    auto_ultimate: Percent
    gauge_full: AtLeastOne
    gauge_per_turn: Count
    gauge_per_hit: Count
    ultimate_cooldown: Turns
    ultimate_gap: Turns
    practice_turns: Turns
    passive_use: Amount
    revive_hp: Chance
    max_monsters: Annotated[Whole, cells.between(1, 10)]
    max_summons: Annotated[Whole, cells.between(0, 100)]
    max_firings: AtLeastOne


class EconomySettings(PackRow):
    run_battles: Annotated[Whole, cells.between(1, 50)]
    clear_opens: Annotated[Whole, cells.between(0, 200)]
    defeat_keeps: Chance
    rest_heal: Chance
    elite_reward: Amount
    boss_reward: Amount
    book_chance: Chance
    elite_book_chance: Chance
    boss_grade: GradeName
    rare_grade: GradeName
    kill_materials: Amount
    duplicate_materials: Chance
    chest_chance: Chance
    chest_gold: Amount
    chest_materials: Count
    trap_chance: Chance
    trap_damage: Chance
    secret_chance: Chance
    ambush_chance: Chance
    max_discount: Chance
    material_price: Count
    sale_lot: AtLeastOne
    craft_luck: Chance
    quest_slots: Annotated[Whole, cells.between(0, 20)]
    raid_hp: Annotated[Positive, cells.between(1, 1000)]
    raid_attempts: AtLeastOne
    raid_turns: AtLeastOne
    raid_share: Chance
    raid_grade: GradeName
    promotion: Flag
    rooms_after: Annotated[tuple[AtLeastOne, ...], BeforeValidator(cells.split)]
    edge_modifiers: PlainModifiers
    par_margin: Percent
    hint_seconds: Annotated[tuple[Count, Count, Count, Count], BeforeValidator(cells.split)]
    tick_milliseconds: Annotated[tuple[_Tick, _Tick, _Tick], BeforeValidator(cells.split)]


class OtherSettings(PackRow):
    evasion: Chance
    element_wheel: Flag
    dummy_hp: cells.Id
    phase_modifiers: LiveModifiers
    recommended: Annotated[dict[str, tuple[int, int]], BeforeValidator(_advice)]
    gacha_cap: cells.Ratio


class PackEntries(PackRow):
    id: Annotated[str, Field(max_length=100)] = ""
    starter_deck: str = ""
    draft_deck: str = ""
    title: _Label = ""
    title_en: _Label = ""
    tagline: cells.Text = ""
    tagline_en: cells.Text = ""
    currency: _Unit = ""
    currency_en: _Unit = ""
    hero: _Label = ""
    hero_en: _Label = ""
    accent: Colour = ""
    icon: cells.Text = ""
    hero_art: cells.Text = ""


SETTINGS_MODELS = (BattleSettings, EconomySettings, OtherSettings)
# The settings that no battle reads.
PEACEFUL_SETTINGS = {*EconomySettings.model_fields, "recommended", "gacha_cap"} - {
    "raid_hp",
    "raid_turns",
    "edge_modifiers",
}
ModelT = TypeVar("ModelT", bound=Row)


def read_entries(table: Table, *models: type[Row]) -> Entries:
    keys = Words("setting", {key: () for model in models for key in model.model_fields})
    unique = Unique("key", "duplicate-row")
    entries: Entries = {}
    for place, row in table.rows(EntryRow):
        try:
            key = keys.read(row.key)
        except ValueError as error:
            place.error("bad-cell", message_of(error), "key")
            continue
        if unique.admits(key, place) and row.value:  # a blank one keeps its default
            entries[key] = (replace(place, id=None), row.value)
    return entries


def settle(model: type[ModelT], defaults: Entries, own: Entries, context: cells.Context) -> ModelT:
    """A faulty value is reported and its default taken, so that loading can find other faults."""
    own = {key: entry for key, entry in own.items() if key in model.model_fields}
    values = {key: text for key, (_, text) in (defaults | own).items()}
    try:
        return model.model_validate(values, context=context)
    except ValidationError as error:
        for fault in error.errors():
            key = str(fault["loc"][0])
            place = (defaults | own)[key][0]
            place.error("bad-cell", explain(fault), "value")
            if own.pop(key, None) is None:  # a sweep has changed the default itself
                place.findings.raise_errors()
        return settle(model, defaults, own, context)
