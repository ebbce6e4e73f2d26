"""The settings and the rule tables of a pack."""

from chronodeck.battle.model.rules import Rules, Settings
from chronodeck.content.assembly.opener import TableOpener
from chronodeck.content.notation.lexicon import Lexicon
from chronodeck.content.readers import rule_tables, settings_table
from chronodeck.content.readers.settings_table import (
    SETTINGS_MODELS,
    BattleSettings,
    EconomySettings,
    Entries,
    EntryRow,
    OtherSettings,
    settle,
)
from chronodeck.errors import message_of
from chronodeck.progression.world import Economy
from chronodeck.tables.cells import Context
from chronodeck.tables.rows import Table
from chronodeck.tables.words import Words


class PackSettings:
    """The base's settings, with the pack's own laid over them."""

    def __init__(self, tables: TableOpener, words: Lexicon) -> None:
        self._words = words
        self._defaults = _entries(tables.base("settings", EntryRow))
        self._tables = tables.above_base("settings", EntryRow)
        self.own: Entries = {}
        for table in self._tables:
            self.own |= _entries(table)

    def read(self, model: type[settings_table.ModelT]) -> settings_table.ModelT:
        context = self._tables[-1].context(self._words) if self._tables else Context(self._words)
        return settle(model, self._defaults, self.own, context)


def _entries(table: Table) -> Entries:
    return settings_table.read_entries(table, *SETTINGS_MODELS)


def read_rules(
    tables: TableOpener,
    settings: PackSettings,
    words: Lexicon,
    grades: dict[str, rule_tables.GradeRow],
) -> tuple[Rules, OtherSettings, list[rule_tables.ComboEntry]]:
    words["grade"] = Words(
        "grade",
        {
            g.id: filter(None, (g.name, g.name_en, str(place)))
            for place, g in enumerate(grades.values(), 1)
        },
        table="grades",
    )
    other = settings.read(OtherSettings)
    combos = tables.rule(
        "combos", rule_tables.ComboRow, lambda t: rule_tables.read_combos(t, words)
    )
    wheel = tables.rule(
        "elements", rule_tables.WheelRow, lambda t: rule_tables.read_wheel(t, words)
    )
    rules = Rules(
        settings=Settings(**dict(settings.read(BattleSettings))),
        grades={id_: rule_tables.grade_of(row) for id_, row in grades.items()},
        vocabulary=words.vocabulary,
        wheel=wheel if other.element_wheel else {},
        combos=tuple(combo for entry in combos for combo in entry.combos),
        tiers=tables.rule(
            "density", rule_tables.TierRow, lambda t: rule_tables.read_tiers(t, words)
        ),
        synergies=tables.rule(
            "synergies", rule_tables.SynergyRow, lambda t: rule_tables.read_synergies(t, words)
        ),
        proficiency=tables.rule(
            "proficiency", rule_tables.ProficiencyRow, rule_tables.read_proficiency, vital=True
        ),
        transcendences=tables.rule(
            "transcendence",
            rule_tables.TranscendenceRow,
            lambda t: rule_tables.read_transcendences(t, words),
        ),
    )
    return rules, other, combos


def read_economy(settings: PackSettings, words: Lexicon) -> Economy:
    values = dict(settings.read(EconomySettings))
    grades = words["grade"]
    for key in ("boss_grade", "rare_grade", "raid_grade"):
        try:
            values[key] = grades.read(values[key])
        except ValueError as error:
            if key in settings.own:
                settings.own[key][0].error("bad-cell", message_of(error), "value")
            # A pack with grades of its own, and no setting for them, gets its highest.
            values[key] = list(grades.spellings)[-1]
    return Economy(**values)
