"""A pack from its tables: each is read in turn, and checked against the others."""

from dataclasses import replace
from functools import partial

from chronodeck.battle.model.entities import Body, Monster, Name, Skill
from chronodeck.battle.model.rules import Catalogue, Rules
from chronodeck.battle.model.triggers import KEYWORD, SKILL, THEME
from chronodeck.content.assembly.draft import read_draft
from chronodeck.content.assembly.mastery import read_checked_steps, with_promotions
from chronodeck.content.assembly.opener import TableOpener
from chronodeck.content.assembly.rules import PackSettings, read_economy, read_rules
from chronodeck.content.checks import cross_checks, mechanics_checks
from chronodeck.content.checks.usage import Usage
from chronodeck.content.cuhabot.skills import CuhabotSkillRow, read_cuhabot_skills
from chronodeck.content.face import face_of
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
from chronodeck.content.notation.lexicon import Lexicon
from chronodeck.content.pack import DUMMY_ID, LoadedPack
from chronodeck.content.pack_files import CONTENT_TABLES, room_folders
from chronodeck.content.readers import progress_tables, rule_tables, settings_table
from chronodeck.content.readers.aim_table import AimRow, read_aims
from chronodeck.content.readers.books import derive_starter_deck, make_books
from chronodeck.content.readers.progress_tables import HeroRow, MasteryRow, ScalingRow, ThemeRow
from chronodeck.content.readers.settings_table import Entries, EntryRow, PackEntries, settle
from chronodeck.content.readers.skill_table import SkillEntry, SkillRow, read_skills
from chronodeck.content.readers.world_tables import (
    CuhabotMonsterRow,
    DungeonRow,
    MonsterReader,
    NativeMonsterRow,
    read_dungeons,
)
from chronodeck.content.snapshot import Snapshot
from chronodeck.errors import N_, InputError, Message, message_of
from chronodeck.progression.world import Book, Theme, World
from chronodeck.tables.cells import Context
from chronodeck.tables.findings import Findings, Place
from chronodeck.tables.rows import Unique

_ACROSS_TABLES = ("dangling-id", "unused-skill", "unreachable-combo")


def assemble(snapshot: Snapshot) -> LoadedPack:
    """Every table is read, so that all faults are reported in one go."""
    tables = TableOpener(snapshot)
    keywords = read_keyword_rows(tables.merged("keywords", KeywordRow))
    quantity_tables = tables.merged("quantities", QuantityRow)
    words = read_vocabulary(keywords, quantity_tables)
    settings = PackSettings(tables, words)
    grades = tables.rule("grades", rule_tables.GradeRow, rule_tables.read_grades, vital=True)
    rules, other, combos = read_rules(tables, settings, words, grades)
    skills, skill_ids = _skills(tables, words, rules)
    themes = tables.rule("themes", ThemeRow, lambda t: progress_tables.read_themes(t, words))
    rows = _triggers(tables, words, skills, skill_ids, themes)
    dungeon_table = tables.top("dungeons", DungeonRow)
    dungeon_rows = list(read_dungeons(dungeon_table)) if dungeon_table else []
    dungeons = {dungeon.id: dungeon for _, dungeon in dungeon_rows}
    monster_table = tables.top("monsters", NativeMonsterRow, CuhabotMonsterRow)
    known = None if tables.faults_in("dungeons") else dungeons
    reader = monster_table and MonsterReader(monster_table, known, other, words)
    monsters = list(reader.read()) if reader else []
    species = {entry.species.monster.id: entry.species for entry in monsters}
    monster_ids = species.keys() | tables.faulty_ids(monster_table)

    cross_checks.check_names((e.place, e.skill.id, e.skill.name) for e in skills)
    cross_checks.check_names(
        (e.place, e.species.monster.id, e.species.monster.name) for e in monsters
    )
    for entry in skills:
        cross_checks.check_skill(entry, rules, monster_ids)
    cast = [id_ for row in rows for id_ in row.trigger.casts()]
    cross_checks.check_monsters(monsters, skills, skill_ids, monster_ids, rules, cast)
    hero = tables.rule("hero", HeroRow, lambda t: progress_tables.read_curve(t, HeroRow))
    if not tables.faults_in("monsters", "dungeons"):
        cross_checks.check_inhabited(dungeon_rows, monsters)
    cross_checks.check_combos(combos, rules)
    cross_checks.check_reach(combos, skills, themes, rules, _owner_of(tables, "combos", "skills"))
    cross_checks.check_strays(snapshot.strays, tables.findings)
    if {"unreadable", "missing-column"} & tables.faults_in(*CONTENT_TABLES):
        # All that names a row of that table would be reported too, and bury the cause.
        tables.findings[:] = [f for f in tables.findings if f.kind not in _ACROSS_TABLES]
    if tables.faults_in("triggers"):
        # The faulty row may be all that a skill does.
        tables.findings[:] = [f for f in tables.findings if f.kind != "no-effect"]

    books = make_books(skills, grades)
    catalogue = Catalogue(
        rules,
        {id_: book.skill for id_, book in books.items()},
        {id_: each.monster for id_, each in species.items()},
    )
    skill_index = Index("skill", catalogue.skills)
    pack_table = tables.top("pack", EntryRow)
    stated = settings_table.read_entries(pack_table, PackEntries) if pack_table else {}
    starter = _stated_deck(tables, stated, "starter_deck", skill_index, books, grades)
    world = World(
        catalogue=catalogue,
        books=books,
        species=species,
        dungeons=dungeons,
        themes=themes,
        quests=tables.rule("quests", progress_tables.QuestRow, progress_tables.read_quests),
        hero=hero,
        hero_evasion=other.evasion,
        scaling=tables.rule(
            "scaling", ScalingRow, lambda t: progress_tables.read_curve(t, ScalingRow)
        ),
        grade_materials={id_: grade.materials for id_, grade in grades.items()},
        mastery=with_promotions(
            tables, tables.rule("mastery", MasteryRow, partial(read_checked_steps, tables)), other
        ),
        economy=read_economy(settings, words),
        starter_deck=starter or derive_starter_deck(books, grades),
    )
    cross_checks.check_dungeons(dungeon_rows, world)
    draft_deck = _stated_deck(tables, stated, "draft_deck", skill_index, books, grades)
    world = replace(world, draft=read_draft(tables, world, words, draft_deck))
    if monsters and dungeons and not tables.faults_in("monsters", "dungeons", "promotions"):
        cross_checks.check_promotions(world, _owner_of(tables, "promotions", "dungeons"))
    if not tables.faults_in("skills", "triggers"):
        cross_checks.check_monster_mechanics(monsters, world)
    usage = Usage(world, rows)
    mechanics_checks.check_mechanics(usage, keywords, quantity_tables, words, tables.findings)
    aim_table = tables.top("aims", AimRow)
    if aim_table is not None and aim_table.sheet.lender:
        # A borrowed aim that does not suit the pack's own rules is no fault of the pack's.
        aim_table = replace(aim_table, findings=Findings())
    top_level = hero.top_level if hero.rows else 0
    top_proficiency = len(rules.proficiency)
    deck_of = partial(parse_deck, skills=skill_index, top_level=top_proficiency)
    aims = read_aims(aim_table, grades, top_level, top_proficiency, deck_of) if aim_table else ()
    dummy = Monster(
        DUMMY_ID,
        Name("허수아비", "dummy"),
        Body(0.0, other.dummy_hp, 0.0, 1.0, 0.0),
        dummy=True,
    )
    entries, resolved = settle(PackEntries, {}, stated, Context()), snapshot.path.resolve()
    id_ = entries.id or (resolved.name if resolved.is_dir() else resolved.stem)[:100]
    findings = Findings(f for f in tables.findings if f.message not in words.echoes).merged()
    return LoadedPack(
        id=id_,
        fingerprint=tables.fingerprint,
        world=world,
        skills=skill_index,
        monsters=Index("monster", {DUMMY_ID: dummy, **catalogue.monsters}),
        words=words,
        room_folders=room_folders(snapshot.path),
        recommended=other.recommended,
        findings=Findings(sorted(findings, key=lambda f: (f.file, f.row or 0))),
        snapshot=snapshot,
        trigger_rows=tuple(rows),
        aims=aims,
        face=face_of(entries, id_),
    )


def _skills(tables: TableOpener, words: Lexicon, rules: Rules) -> tuple[list[SkillEntry], set[int]]:
    table = tables.top("skills", SkillRow, CuhabotSkillRow)
    if table is None:
        return [], set()
    is_cuhabot = table.is_in_format(CuhabotSkillRow)
    unique = Unique("id")
    entries = (read_cuhabot_skills if is_cuhabot else read_skills)(table, rules, words)
    skills = [entry for entry in entries if unique.admits(entry.skill.id, entry.place)]
    if not skills and not tables.findings.errors():
        table.whole().error("empty-table", Message("The table has no skills."))
    return skills, {entry.skill.id for entry in skills} | tables.faulty_ids(table)


def _triggers(
    tables: TableOpener,
    words: Lexicon,
    skills: list[SkillEntry],
    skill_ids: set[int],
    themes: dict[str, Theme],
) -> list[TriggerEntry]:
    """Reads the rows, and hands each to its keyword, skill or theme."""
    by_id = {entry.skill.id: entry.skill for entry in skills}
    reader = TriggerReader(words, Index("skill", by_id), skill_ids - by_id.keys(), themes)
    rows = reader.read(tables.merged("triggers", TriggerRow))
    for name, own in by_owner(rows, KEYWORD).items():
        words.vocabulary.keyword_by_name[name].set_triggers(own)
    of_skills = by_owner(rows, SKILL)
    for place, entry in enumerate(skills):
        if own := of_skills.get(str(entry.skill.id), ()):
            skill = replace(entry.skill, triggers=entry.skill.triggers + own)
            skills[place] = replace(entry, skill=skill)
    for id_, own in by_owner(rows, THEME).items():
        themes[id_] = replace(themes[id_], triggers=own)
    return rows


def _owner_of(tables: TableOpener, table: str, content: str) -> cross_checks.Owner:
    """What is amiss with a borrowed table is told of the pack's own content."""
    is_borrowed = bool(tables.snapshot.sheets(table)[-1].lender)
    label = tables.snapshot.sheets(content if is_borrowed else table)[-1].label
    return cross_checks.Owner(Place(tables.findings, label, {}), is_borrowed)


def _stated_deck(
    tables: TableOpener,
    stated: Entries,
    key: str,
    skills: Index[Skill],
    books: dict[int, Book],
    grades: dict[str, rule_tables.GradeRow],
) -> tuple[int, ...]:
    place, code = stated.get(key, (None, ""))
    if place is None or not code or tables.findings.errors():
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
