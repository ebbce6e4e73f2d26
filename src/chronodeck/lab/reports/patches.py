"""The tables of `diff`."""

from collections.abc import Iterator, Sequence

from chronodeck.content.pack import LoadedPack
from chronodeck.lab.analyses.comparison import MEASURES
from chronodeck.lab.reports.comparisons import change_cells, shared_seeds
from chronodeck.lab.reports.layout import Cell, Chart, Section, Series
from chronodeck.lab.reports.names import deck_name, measure_name, monster_name, target_name
from chronodeck.lab.reports.report import Json
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language

_BARS_SHOWN = 15


def patch(data: Json, say: Describer, pack: LoadedPack) -> tuple[str, list[Section]]:
    _ = say.language

    def subjects(entry: Json) -> Iterator[str]:
        if "deck" in entry:
            yield deck_name(entry["deck"], say, pack)
        if "monster" in entry:
            yield monster_name(entry["monster"], say, pack)
        if "dungeon" in entry:
            yield target_name({"monsters": [], "dungeons": [entry]}, say, pack)

    def moves(title: str, entries: Sequence[Json], is_detail: bool = False) -> Section:
        moved = [entry for entry in entries if entry["moved"]]
        names = [" · ".join(subjects(entry)) for entry in moved]
        rows: list[list[Cell]] = [[name] for name in names]
        headers = [""]
        for key in MEASURES:
            measure_title, form = measure_name(key, _)
            headers += [measure_title, _("Difference"), _("95% interval")]
            for row, entry in zip(rows, moved, strict=True):
                after, change, ends, doubt = change_cells(entry[key], form, _)
                row += [after, change, doubt or ends]
        changes = [entry["hp_left"] for entry in moved[:_BARS_SHOWN]]
        series = Series(
            "", names[:_BARS_SHOWN], [c["difference"] for c in changes], [c["ci"] for c in changes]
        )
        chart = Chart("bars", [series], y_title=_("HP left"), y_form="+.1%") if moved else None
        return Section(title, headers, rows, chart, _unmoved(entries, _), is_detail)

    runs = moves(_("Whole runs"), data["dungeons"])
    if not data["dungeons"]:
        runs = Section(_("Whole runs"), (), [], note=_("Not measured: no run was fought."))
    return _("What the patch moved"), [
        _changed_cells(data, _),
        runs,
        moves(_("Decks, in single battles"), data["decks"]),
        moves(_("Monsters"), data["monsters"]),
        moves(_("Each deck's runs"), data["runs"], is_detail=True),
        moves(_("Each deck against each monster"), data["pairs"], is_detail=True),
    ]


def _changed_cells(data: Json, _: Language) -> Section:
    unmeasured = _("not measured")
    rows = [
        [c["table"], c["row"], c["column"], c["a"], c["b"], "" if c["measured"] else unmeasured]
        for c in data["changes"]
    ]
    headers = (_("Table"), _("Row"), _("Column"), _("Before"), _("After"), "")
    notes = [shared_seeds(data, _) if rows else _("No cell has changed.")]
    if not all(change["measured"] for change in data["changes"]):
        notes.append(_("These fights do not read the cells that are marked “not measured”."))
    if data["untested"]:
        ids = ", ".join(map(str, data["untested"]))
        notes.append(_("Only one version has skills {ids}, so no deck here holds them.", ids=ids))
    return Section(_("Changed cells"), headers, rows, note=" ".join(notes))


def _unmoved(entries: Sequence[Json], _: Language) -> str:
    alike = sum(entry["alike"] for entry in entries)
    unclear = sum(not (entry["moved"] or entry["alike"]) for entry in entries)
    notes = (
        (unclear, _("With no clear difference: {count}.", count=unclear)),
        (alike, _("Untouched, since every try played out the same: {count}.", count=alike)),
    )
    return " ".join(note for count, note in notes if count)
