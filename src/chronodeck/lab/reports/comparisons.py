"""The tables of `compare`, `sweep` and `diff`."""

from collections.abc import Container, Iterator, Sequence

from chronodeck.content.pack import LoadedPack
from chronodeck.lab.analyses.comparison import MEASURES
from chronodeck.lab.reports.cell_names import cell_name
from chronodeck.lab.reports.layout import Cell, Chart, Number, Section, Series, interval
from chronodeck.lab.reports.names import (
    deck_labels,
    deck_legend,
    deck_name,
    measure_name,
    monster_name,
    target_name,
)
from chronodeck.lab.reports.report import Json
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language

_PAIRS_SHOWN = 15


def _measures(_: Language, measured: Container[str] = ()) -> list[tuple[str, str, str]]:
    """Against the dummy, which never falls, only the damage can differ."""
    keys = ("damage_a_turn",) if "damage_a_turn" in measured else MEASURES
    return [(key, *measure_name(key, _)) for key in keys]


def _change(measure: Json, form: str, _: Language) -> list[Cell]:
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
    rows += [[name, *_change(m, form, _)] for name, m in zip(names[1:], measures, strict=True)]
    return Section(title, (subject, title, _("Difference"), _("95% interval"), ""), rows, chart)


def _shared_seeds(data: Json, _: Language) -> str:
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
    sections.append(deck_legend(codes, say, pack, _shared_seeds(data, _)))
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
        Section(_("Cell"), ("", ""), facts, note=_shared_seeds(data, _)),
    ]


def patch(data: Json, say: Describer, pack: LoadedPack) -> tuple[str, list[Section]]:
    _ = say.language

    def subjects(entry: Json) -> Iterator[str]:
        if "deck" in entry:
            yield entry["deck"]
        if "monster" in entry:
            yield monster_name(entry["monster"], say, pack)

    def moves(title: str, entries: Sequence[Json], is_detail: bool = False) -> Section:
        moved = [entry for entry in entries if entry["moved"]]
        names = [" · ".join(subjects(entry)) for entry in moved]
        rows: list[list[Cell]] = [[name] for name in names]
        headers = [""]
        for key, measure_title, form in _measures(_):
            headers += [measure_title, _("Difference"), _("95% interval")]
            for row, entry in zip(rows, moved, strict=True):
                after, change, ends, doubt = _change(entry[key], form, _)
                row += [after, change, doubt or ends]
        changes = [entry["hp_left"] for entry in moved[:_PAIRS_SHOWN]]
        series = Series(
            "", names[:_PAIRS_SHOWN], [c["difference"] for c in changes], [c["ci"] for c in changes]
        )
        chart = Chart("bars", [series], y_title=_("HP left"), y_form="+.1%") if moved else None
        still = len(entries) - len(moved)
        note = _("With no clear difference: {count}.", count=still) if still else ""
        return Section(title, headers, rows, chart, note, is_detail)

    cells = [[c["table"], c["row"], c["column"], c["a"], c["b"]] for c in data["changes"]]
    headers = (_("Table"), _("Row"), _("Column"), _("Before"), _("After"))
    note = _shared_seeds(data, _) if cells else _("No cell has changed.")
    if data["untested"]:
        ids = ", ".join(map(str, data["untested"]))
        note += " " + _("Only one version has skills {ids}, so no deck here holds them.", ids=ids)
    return _("What the patch moved"), [
        Section(_("Changed cells"), headers, cells, note=note),
        moves(_("Decks"), data["decks"]),
        moves(_("Monsters"), data["monsters"]),
        moves(_("Each deck against each monster"), data["pairs"], is_detail=True),
    ]
