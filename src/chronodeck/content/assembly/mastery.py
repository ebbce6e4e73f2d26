"""A pack's mastery steps, checked, under its promotions."""

from dataclasses import replace

from chronodeck.content.assembly.opener import TableOpener
from chronodeck.content.checks.mastery_checks import Prices, check_mastery, price_per_point
from chronodeck.content.readers import progress_tables
from chronodeck.content.readers.progress_tables import MasteryRow
from chronodeck.content.readers.settings_table import OtherSettings
from chronodeck.progression.mastery import DEFAULT_HERO_GRADE, Mastery, MasteryStep, Series
from chronodeck.tables.rows import Table


def read_checked_steps(tables: TableOpener, table: Table) -> tuple[MasteryStep, ...]:
    errors = len(tables.findings.errors())
    steps = progress_tables.read_mastery(table)
    if len(tables.findings.errors()) == errors:
        header = zip(table.grid.rows[table.grid.header], table.grid.titles, strict=True)
        headers = {MasteryRow.columns().get(plain) or plain: typed for plain, typed in header}
        check_mastery(steps, replace(table.whole(), headers=headers), _base_curve(tables))
    return steps


def _base_curve(tables: TableOpener) -> Prices:
    steps = progress_tables.read_mastery(tables.base("mastery", MasteryRow))
    series = Series(steps, DEFAULT_HERO_GRADE)
    return price_per_point(series, series.nodes[0])


def with_promotions(
    tables: TableOpener, steps: tuple[MasteryStep, ...], other: OtherSettings
) -> Mastery:
    promotions = tables.rule(
        "promotions", progress_tables.PromotionRow, progress_tables.read_promotions, vital=True
    )
    return Mastery(steps, promotions, other.gacha_cap)
