"""Loading a pack: every table is read, so that all faults are reported in one go."""

import copyreg
import hashlib
import pickle
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from chronodeck.battle.model.entities import Body, Monster, Name, Skill
from chronodeck.battle.model.rules import Catalogue, Rules, Settings
from chronodeck.battle.model.triggers import KEYWORD, SKILL, THEME
from chronodeck.content.checks import cross_checks
from chronodeck.content.checks.mastery_checks import Prices, check_mastery, price_per_point
from chronodeck.content.cuhabot.skills import CuhabotSkillRow, read_cuhabot_skills
from chronodeck.content.lookup import Index, parse_deck
from chronodeck.content.mechanics.keyword_rows import KeywordRow, read_keyword_rows
from chronodeck.content.mechanics.quantity_table import QuantityRow
from chronodeck.content.mechanics.trigger_table import (
    TriggerEntry,
    TriggerReader,
    TriggerRow,
    by_owner,
)
from chronodeck.content.mechanics.vocabulary_reader import read_vocabulary
from chronodeck.content.pack import DUMMY_ID, LoadedPack
from chronodeck.content.pack_files import (
    BASE,
    BUNDLED,
    CONTENT_TABLES,
    PACKS,
    find_layers,
    find_tables,
    is_pack,
    rooms_folder,
    stray_tables,
)
from chronodeck.content.readers import progress_tables, rule_tables, settings_table
from chronodeck.content.readers.base_rows import PackRow
from chronodeck.content.readers.books import derive_starter_deck, make_books
from chronodeck.content.readers.progress_tables import HeroRow, MasteryRow, ScalingRow, ThemeRow
from chronodeck.content.readers.settings_table import (
    SETTINGS_MODELS,
    BattleSettings,
    EconomySettings,
    Entries,
    EntryRow,
    OtherSettings,
    PackEntries,
    settle,
)
from chronodeck.content.readers.skill_table import SkillEntry, SkillRow, read_skills
from chronodeck.content.readers.world_tables import (
    CuhabotMonsterRow,
    DungeonRow,
    MonsterReader,
    NativeMonsterRow,
    read_dungeons,
)
from chronodeck.content.rooms.reader import read_rooms
from chronodeck.content.snapshot import Snapshot
from chronodeck.errors import N_, InputError, Message, message_of
from chronodeck.progression.mastery import DEFAULT_HERO_GRADE, Mastery, MasteryStep, Series
from chronodeck.progression.world import Book, Economy, Theme, World
from chronodeck.tables.cells import Context
from chronodeck.tables.findings import Findings, Place
from chronodeck.tables.rows import Table, Unique, open_table
from chronodeck.tables.sheets import Sheet
from chronodeck.tables.words import Words

T = TypeVar("T")

_ACROSS_TABLES = ("dangling-id", "unused-skill", "unreachable-combo")
_PACKS_A_WORKER_KEEPS = 64  # a sweep has one for each value


def load_pack(path: Path | None = None) -> LoadedPack:
    return reload_pack(_unread(path))


def reload_pack(snapshot: Snapshot) -> LoadedPack:
    """Only the tables that the snapshot lacks are read from their files."""
    pack = _Loader(snapshot).load()
    pack.findings.raise_errors()
    return pack


@lru_cache(_PACKS_A_WORKER_KEEPS)
def _unpickle_pack(pickled_snapshot: bytes) -> LoadedPack:
    return reload_pack(pickle.loads(pickled_snapshot))


# Compiled objects do not pickle, so a worker is sent the tables and loads them once.
copyreg.pickle(LoadedPack, lambda pack: (_unpickle_pack, (pack.pickled_tables,)))


def _unread(path: Path | None) -> Snapshot:
    path = path or BUNDLED
    layers = find_layers(path)
    return Snapshot(path, layers, stray_tables(path, layers[-1]))


def inspect_pack(path: Path | None = None) -> LoadedPack:
    """As much of a pack as can be read. With errors among its findings, it is not for play."""
    pack = _Loader(_unread(path)).load()
    read_rooms(pack.rooms_folder, pack.findings, () if pack.borrows_rooms else pack.world.themes)
    return pack


def rooms_of(path: Path | None) -> Path:
    """The folder of a pack's rooms, without reading its tables."""
    return rooms_folder(path or BUNDLED, find_tables(path or BUNDLED))


@dataclass(frozen=True)
class MasteryFile:
    mastery: Mastery
    findings: Findings
    table: Table

    @property
    def is_bundled(self) -> bool:
        return self.table.sheet.path.resolve().is_relative_to(PACKS.resolve())


def load_mastery(file: Path | None, pack: Path | None = None) -> MasteryFile:
    """A mastery table alone, under the promotions of a pack. Faults of design are not raised."""
    if file is not None and is_pack(file):
        file, pack = None, file
    snapshot = _unread(pack)
    if file is not None:
        snapshot.layers[-1]["mastery"] = Sheet(file)
    return _Loader(snapshot).load_mastery_alone()


class _Loader:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._path = snapshot.path
        self._findings = Findings()
        self._digest = hashlib.sha256()
        self._keywords = read_keyword_rows(self._open_all("keywords", KeywordRow))
        self._words = read_vocabulary(self._keywords, self._open_all("quantities", QuantityRow))
        self._default_settings = self._entries(self._open_base("settings", EntryRow))
        self._settings_tables = self._open_above_base("settings", EntryRow)
        self._own_settings: Entries = {}
        for table in self._settings_tables:
            self._own_settings |= self._entries(table)

    def _open(self, sheet: Sheet, *models: type[PackRow]) -> Table | None:
        grid = self._snapshot.grids.get(sheet)
        if grid is None:
            table = open_table(sheet, self._findings, *models)
        else:
            table = Table(sheet, grid, self._findings)
        if table is not None:
            self._snapshot.grids[sheet] = table.grid
            self._snapshot.models[sheet] = models
            self._digest.update(repr(table.grid.rows).encode())
        return table

    def _open_top(self, name: str, *models: type[PackRow]) -> Table | None:
        """The pack's own table, or else the one that it borrows."""
        sheets = self._snapshot.sheets(name)
        return self._open(sheets[-1], *models) if sheets else None

    def _open_above_base(self, name: str, model: type[PackRow]) -> list[Table]:
        sheets = (each for each in self._snapshot.sheets(name) if each.lender != BASE.name)
        return [table for sheet in sheets if (table := self._open(sheet, model))]

    def _open_all(self, name: str, model: type[PackRow]) -> list[Table]:
        """Those that make up a merged table, the base's first."""
        return [self._open_base(name, model), *self._open_above_base(name, model)]

    def _open_base(self, name: str, model: type[PackRow]) -> Table:
        table = self._open(self._snapshot.layers[0][name], model)
        if table is None:
            self._findings.raise_errors()
        assert table is not None
        return table

    def _rule(
        self, name: str, model: type[PackRow], read: Callable[[Table], T], vital: bool = False
    ) -> T:
        """The pack's own table, or else the base's; also in place of a faulty `vital` one."""
        errors = len(self._findings.errors())
        for table in self._open_above_base(name, model):
            found = read(table)
            if not vital or len(self._findings.errors()) == errors:
                return found
        return self._read_base(name, model, read)

    def _read_base(self, name: str, model: type[PackRow], read: Callable[[Table], T]) -> T:
        """All else leans on it, so a fault in it, which only a sweep can make, ends the load."""
        errors = len(self._findings.errors())
        found = read(self._open_base(name, model))
        if len(self._findings.errors()) > errors:
            self._findings.raise_errors()
        return found

    def _entries(self, table: Table) -> Entries:
        return settings_table.read_entries(table, *SETTINGS_MODELS)

    def _settings(self, model: type[settings_table.ModelT]) -> settings_table.ModelT:
        tables = self._settings_tables
        context = tables[-1].context(self._words) if tables else Context(self._words)
        return settle(model, self._default_settings, self._own_settings, context)

    def load(self) -> LoadedPack:
        grades = self._rule("grades", rule_tables.GradeRow, rule_tables.read_grades, vital=True)
        rules, other, combos = self._rules(grades)
        skills, skill_ids = self._skills(rules)
        themes = self._rule(
            "themes", ThemeRow, lambda t: progress_tables.read_themes(t, self._words)
        )
        rows = self._triggers(skills, skill_ids, themes)
        dungeon_table = self._open_top("dungeons", DungeonRow)
        dungeon_rows = list(read_dungeons(dungeon_table)) if dungeon_table else []
        dungeons = {dungeon.id: dungeon for _, dungeon in dungeon_rows}
        monster_table = self._open_top("monsters", NativeMonsterRow, CuhabotMonsterRow)
        known = None if self._faults_in("dungeons") else dungeons
        reader = monster_table and MonsterReader(monster_table, known, other, self._words)
        monsters = list(reader.read()) if reader else []
        species = {entry.species.monster.id: entry.species for entry in monsters}
        monster_ids = species.keys() | self._faulty_ids(monster_table)

        cross_checks.check_names((e.place, e.skill.id, e.skill.name) for e in skills)
        cross_checks.check_names(
            (e.place, e.species.monster.id, e.species.monster.name) for e in monsters
        )
        for entry in skills:
            cross_checks.check_skill(entry, rules, monster_ids)
        cast = [id_ for row in rows for id_ in row.trigger.casts()]
        cross_checks.check_monsters(monsters, skills, skill_ids, monster_ids, rules, cast)
        hero = self._rule("hero", HeroRow, lambda t: progress_tables.read_curve(t, HeroRow))
        cross_checks.check_dungeons(dungeon_rows, themes, hero)
        if not self._faults_in("monsters", "dungeons"):
            cross_checks.check_inhabited(dungeon_rows, monsters)
        cross_checks.check_combos(combos, rules)
        cross_checks.check_reach(combos, skills, rules, self._owner_of("combos", "skills"))
        cross_checks.check_strays(self._snapshot.strays, self._findings)
        if {"unreadable", "missing-column"} & self._faults_in(*CONTENT_TABLES):
            # All that names a row of that table would be reported too, and bury the cause.
            self._findings[:] = [f for f in self._findings if f.kind not in _ACROSS_TABLES]

        books = make_books(skills, grades)
        catalogue = Catalogue(
            rules,
            {id_: book.skill for id_, book in books.items()},
            {id_: each.monster for id_, each in species.items()},
        )
        skill_index = Index("skill", catalogue.skills)
        pack_table = self._open_top("pack", EntryRow)
        stated = settings_table.read_entries(pack_table, PackEntries) if pack_table else {}
        starter = self._starter_deck(stated, skill_index, books, grades)
        world = World(
            catalogue=catalogue,
            books=books,
            species=species,
            dungeons=dungeons,
            themes=themes,
            quests=self._rule("quests", progress_tables.QuestRow, progress_tables.read_quests),
            hero=hero,
            hero_evasion=other.evasion,
            scaling=self._rule(
                "scaling", ScalingRow, lambda t: progress_tables.read_curve(t, ScalingRow)
            ),
            grade_materials={id_: grade.materials for id_, grade in grades.items()},
            mastery=self._mastery(self._rule("mastery", MasteryRow, self._checked_steps), other),
            economy=self._economy(),
            starter_deck=starter or derive_starter_deck(books, grades),
        )
        if monsters and dungeons and not self._faults_in("monsters", "dungeons"):
            cross_checks.check_promotions(world, self._owner_of("promotions", "dungeons"))
        dummy = Monster(
            DUMMY_ID,
            Name("허수아비", "dummy"),
            Body(0.0, other.dummy_hp, 0.0, 1.0, 0.0),
            dummy=True,
        )
        resolved = self._path.resolve()
        return LoadedPack(
            id=settle(PackEntries, {}, stated, Context()).id
            or (resolved.name if resolved.is_dir() else resolved.stem)[:100],
            fingerprint=self._digest.hexdigest()[:16],
            world=world,
            skills=skill_index,
            monsters=Index("monster", {DUMMY_ID: dummy, **catalogue.monsters}),
            words=self._words,
            rooms_folder=rooms_folder(self._path, self._snapshot.layers[-1]),
            recommended=other.recommended,
            findings=Findings(sorted(self._findings, key=lambda f: (f.file, f.row or 0))),
            snapshot=self._snapshot,
        )

    def _rules(
        self, grades: dict[str, rule_tables.GradeRow]
    ) -> tuple[Rules, OtherSettings, list[rule_tables.ComboEntry]]:
        words = self._words
        words["grade"] = Words(
            "grade",
            {
                g.id: filter(None, (g.name, g.name_en, str(place)))
                for place, g in enumerate(grades.values(), 1)
            },
        )
        other = self._settings(OtherSettings)
        combos = self._rule(
            "combos", rule_tables.ComboRow, lambda t: rule_tables.read_combos(t, words)
        )
        wheel = self._rule(
            "elements", rule_tables.WheelRow, lambda t: rule_tables.read_wheel(t, words)
        )
        rules = Rules(
            settings=Settings(**dict(self._settings(BattleSettings))),
            grades={id_: rule_tables.grade_of(row) for id_, row in grades.items()},
            vocabulary=words.vocabulary,
            wheel=wheel if other.element_wheel else {},
            combos=tuple(combo for entry in combos for combo in entry.combos),
            tiers=self._rule(
                "density", rule_tables.TierRow, lambda t: rule_tables.read_tiers(t, words)
            ),
            synergies=self._rule(
                "synergies", rule_tables.SynergyRow, lambda t: rule_tables.read_synergies(t, words)
            ),
            proficiency=self._rule(
                "proficiency", rule_tables.ProficiencyRow, rule_tables.read_proficiency, vital=True
            ),
            transcendences=self._rule(
                "transcendence",
                rule_tables.TranscendenceRow,
                lambda t: rule_tables.read_transcendences(t, words),
            ),
        )
        return rules, other, combos

    def _skills(self, rules: Rules) -> tuple[list[SkillEntry], set[int]]:
        table = self._open_top("skills", SkillRow, CuhabotSkillRow)
        if table is None:
            return [], set()
        is_cuhabot = table.is_in_format(CuhabotSkillRow)
        unique = Unique("id")
        entries = (read_cuhabot_skills if is_cuhabot else read_skills)(table, rules, self._words)
        skills = [entry for entry in entries if unique.admits(entry.skill.id, entry.place)]
        if not skills and not self._findings.errors():
            table.whole().error("empty-table", Message("The table has no skills."))
        return skills, {entry.skill.id for entry in skills} | self._faulty_ids(table)

    def _triggers(
        self, skills: list[SkillEntry], skill_ids: set[int], themes: dict[str, Theme]
    ) -> list[TriggerEntry]:
        """Reads the rows, and hands each to its keyword, skill or theme."""
        by_id = {entry.skill.id: entry.skill for entry in skills}
        reader = TriggerReader(self._words, Index("skill", by_id), skill_ids - by_id.keys(), themes)
        rows = reader.read(self._open_all("triggers", TriggerRow))
        for name, own in by_owner(rows, KEYWORD).items():
            self._words.vocabulary.keyword_by_name[name].set_triggers(own)
        of_skills = by_owner(rows, SKILL)
        for place, entry in enumerate(skills):
            if own := of_skills.get(str(entry.skill.id), ()):
                skill = replace(entry.skill, triggers=entry.skill.triggers + own)
                skills[place] = replace(entry, skill=skill)
        for id_, own in by_owner(rows, THEME).items():
            themes[id_] = replace(themes[id_], triggers=own)
        return rows

    def _owner_of(self, table: str, content: str) -> cross_checks.Owner:
        """What is amiss with a borrowed table is told of the pack's own content."""
        is_borrowed = bool(self._snapshot.sheets(table)[-1].lender)
        label = self._snapshot.sheets(content if is_borrowed else table)[-1].label
        return cross_checks.Owner(Place(self._findings, label, {}), is_borrowed)

    def _faults_in(self, *tables: str) -> set[str]:
        labels = {sheet.label for table in tables for sheet in self._snapshot.sheets(table)}
        return {finding.kind for finding in self._findings.errors() if finding.file in labels}

    def _faulty_ids(self, table: Table | None) -> set[int]:
        """Ids of rows with errors, so that one fault is not also reported wherever it is named."""
        label = table.sheet.label if table else None
        return {f.id for f in self._findings.errors() if f.file == label and f.id is not None}

    def _starter_deck(
        self,
        stated: Entries,
        skills: Index[Skill],
        books: dict[int, Book],
        grades: dict[str, rule_tables.GradeRow],
    ) -> tuple[int, ...]:
        place, code = stated.get("starter_deck", (None, ""))
        if place is None or not code or self._findings.errors():
            return ()
        try:
            deck = [slot.skill for slot in parse_deck(code, skills, 1) if slot.skill]
            for skill in deck:
                if not books[skill.id].for_players or grades[skill.grade].unlock_level > 1:
                    raise InputError(N_("A new hero cannot equip skill {id}."), id=skill.id)
        except InputError as error:
            place.error("bad-cell", message_of(error), "value")
            return ()
        return tuple(skill.id for skill in deck)

    def _economy(self) -> Economy:
        values = dict(self._settings(EconomySettings))
        grades = self._words["grade"]
        for key in ("boss_grade", "rare_grade", "raid_grade"):
            try:
                values[key] = grades.read(values[key])
            except ValueError as error:
                if key in self._own_settings:
                    self._own_settings[key][0].error("bad-cell", message_of(error), "value")
                # A pack with grades of its own, and no setting for them, gets its highest.
                values[key] = list(grades.spellings)[-1]
        return Economy(**values)

    def _checked_steps(self, table: Table) -> tuple[MasteryStep, ...]:
        errors = len(self._findings.errors())
        steps = progress_tables.read_mastery(table)
        if len(self._findings.errors()) == errors:
            header = table.grid.rows[table.grid.header]
            columns = MasteryRow.columns()
            headers = {columns.get(title) or title: title for title in header}
            check_mastery(steps, replace(table.whole(), headers=headers), self._base_curve())
        return steps

    def _base_curve(self) -> Prices:
        steps = progress_tables.read_mastery(self._open_base("mastery", MasteryRow))
        series = Series(steps, DEFAULT_HERO_GRADE)
        return price_per_point(series, series.nodes[0])

    def _mastery(self, steps: tuple[MasteryStep, ...], other: OtherSettings) -> Mastery:
        promotions = self._rule(
            "promotions", progress_tables.PromotionRow, progress_tables.read_promotions, vital=True
        )
        return Mastery(steps, promotions, other.gacha_cap)

    def load_mastery_alone(self) -> MasteryFile:
        table = self._open_top("mastery", MasteryRow)
        steps = progress_tables.read_mastery(table) if table else ()
        if table is not None and not steps and not self._findings.errors():
            table.whole().error("empty-table", Message("The table has no rows."))
        mastery = self._mastery(steps, self._settings(OtherSettings))
        self._findings.raise_errors()
        assert table is not None
        self._findings.clear()
        self._checked_steps(table)
        return MasteryFile(mastery, self._findings, table)
