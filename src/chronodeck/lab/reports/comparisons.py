"""The tables of `compare` and `sweep`."""

from collections.abc import Container, Sequence

from chronodeck.content.pack import LoadedPack
from chronodeck.lab.analyses.comparison import MEASURES
from chronodeck.lab.reports.cell_names import cell_name
from chronodeck.lab.reports.layout import Cell, Chart, Number, Section, Series, interval
from chronodeck.lab.reports.names import (
    deck_labels,
    deck_legend,
    deck_name,
    measure_name,
    target_name,
)
from chronodeck.lab.reports.report import Json
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language


def _measures(_: Language, measured: Container[str] = ()) -> list[tuple[str, str, str]]:
    """Against the dummy, which never falls, only the damage can differ."""
    keys = ("damage_a_turn",) if "damage_a_turn" in measured else MEASURES
    return [(key, *measure_name(key, _)) for key in keys]


def change_cells(measure: Json, form: str, _: Language) -> list[Cell]:
    return [
        Number(measure["b"], form),
        Number(measure["difference"], f"+{form}"),
        interval(measure["ci"], f"+{form}"),
        "" if measure["clear"] else _("no clear difference"),
    ]


def _changes_section(
    title: str,
    form: str,
    subject: str,
    names: Sequence[Cell],
    measures: Sequence[Json],
    chart: Chart,
    _: Language,
) -> Section:
    """The first name is the baseline's, and each of the others has a measure against it."""
    rows: list[list[Cell]] = [[names[0], Number(measures[0]["a"], form), "", "", ""]]
    rows += [[name, *change_cells(m, form, _)] for name, m in zip(names[1:], measures, strict=True)]
    return Section(title, (subject, title, _("Difference"), _("95% interval"), ""), rows, chart)


def shared_seeds(data: Json, _: Language) -> str:
    return _(
        "{tries:,} tries each, on shared seeds. Seed {seed}.",
        tries=data["battles"],
        seed=data["seed"],
    )


def comparison(data: Json, say: Describer, pack: LoadedPack) -> tuple[str, list[Section]]:
    _ = say.language
    others = data["against"]
    codes = [data["deck"], *(other["deck"] for other in others)]
    names = deck_labels(codes, _)
    sections = []
    for key, title, form in _measures(_, others[0]):
        measures = [other[key] for other in others]
        differences, ends = ([m[part] for m in measures] for part in ("difference", "ci"))
        series = Series("", names[1:], differences, ends)
        chart = Chart("bars", [series], y_title=_("Difference"), y_form=f"+{form}")
        sections.append(_changes_section(title, form, _("Deck"), names, measures, chart, _))
    sections.append(deck_legend(codes, say, pack, shared_seeds(data, _)))
    return target_name(data, say, pack), sections


def sweep(data: Json, say: Describer, pack: LoadedPack) -> tuple[str, list[Section]]:
    _ = say.language
    points, cell = data["points"], cell_name(data["cell"], say, pack)
    values = [point["value"] for point in points]
    names: list[Cell] = [_("As it is"), *(Number(value, "g") for value in values)]
    sections = []
    for key, title, form in _measures(_, points[0]):
        measures = [point[key] for point in points]
        ends = [m["b_ci"] for m in measures if "b_ci" in m]
        series = Series("", values, [m["b"] for m in measures], ends)
        chart = Chart("lines", [series], cell, title, form)
        sections.append(_changes_section(title, form, _("Value"), names, measures, chart, _))
    facts = [
        (_("Cell"), data["cell"]),
        (_("As it is"), data["now"] or _("empty")),
        (_("Deck"), deck_name(data["deck"], say, pack)),
        (_("Against"), target_name(data, say, pack)),
    ]
    return cell, [
        *sections,
        Section(_("Cell"), ("", ""), facts, note=shared_seeds(data, _)),
    ]
