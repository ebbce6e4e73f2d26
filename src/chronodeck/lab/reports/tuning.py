"""The tables of `tune`."""

import math
from collections.abc import Iterator, Sequence

from chronodeck.battle.model.entities import Name
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.reports.layout import Cell, Chart, Number, Section, Series, Span, interval
from chronodeck.lab.reports.names import deck_labels, deck_legend, measure_name, target_name
from chronodeck.lab.reports.report import Json
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language

_VALUE = ",.12g"
_VALUES_IN_A_LINE = 4


def tuning(data: Json, say: Describer, pack: LoadedPack) -> tuple[str, list[Section]]:
    _ = say.language
    decks, is_changed = data["decks"], any(cell["from"] != cell["to"] for cell in data["cells"])
    codes = list(dict.fromkeys(deck["deck"] for deck in decks))
    numbered = dict(zip(codes, deck_labels(codes, _), strict=True))

    def label(deck: Json) -> str:
        foes = deck["name"] or _(
            "{foes}, hero of level {level}", foes=target_name(deck, say, pack), level=deck["level"]
        )
        return foes if len(codes) == 1 else f"{foes} · {numbered[deck['deck']]}"

    labels = list(map(label, decks))
    measures = dict.fromkeys(target["measure"] for deck in decks for target in deck["targets"])
    if data["cells"]:
        seeds = _("The figures come from seeds that the search never saw. Seed {seed}.", **data)
    else:
        seeds = _("Seed {seed}.", **data)
    return _headline(data, is_changed, _), [
        *_values(data, _),
        *(_results(measure, decks, labels, is_changed, _) for measure in measures),
        *(_trade_off(measure, data["trade_off"], labels, _) for measure in measures),
        deck_legend(codes, say, pack, seeds),
    ]


def _headline(data: Json, is_changed: bool, _: Language) -> str:
    if data["met"]:
        return _("Every target is met") if is_changed else _("Every target is met as the pack is")
    if data["cells"]:
        return _("No values were found that meet every target")
    targets = [target["met"] for deck in data["decks"] for target in deck["targets"]]
    return _("Targets missed: {missed} of {all}", missed=targets.count(False), all=len(targets))


def _cell_name(cell: Json, _: Language) -> str:
    return _.name(Name(cell["name"], cell["name_en"]))


def _values(data: Json, _: Language) -> Iterator[Section]:
    hints = [_obstacle(each, _) for each in data["bounds"] if each["obstacle"]]
    note = " ".join(hints[:_VALUES_IN_A_LINE])
    factors: list[list[Cell]] = [[s["cell"], Number(s["factor"], ".3f")] for s in data["scales"]]
    yield Section(_("Scaled columns"), (_("Column"), _("Factor")), factors)
    rows: list[list[Cell]] = [
        [
            _cell_name(cell, _),
            cell["cell"],
            _("empty") if cell["from"] is None else Number(cell["from"], _VALUE),
            Number(cell["to"], _VALUE),
            Number(cell["to"] / cell["from"] - 1, "+.1%") if cell["from"] else "",
        ]
        for cell in data["cells"]
    ]
    title = _("Values") if data["met"] else _("The nearest values")
    yield Section(title, ("", _("Cell"), _("Before"), _("After"), _("Change")), rows, note=note)


def _obstacle(bounds: Json, _: Language) -> str:
    if bounds["obstacle"] == "idle":
        return _("{cell} makes no difference to these battles.", **bounds)
    if bounds["obstacle"] == "bound":
        return _("{cell} is at the end of its range, {low:,} to {high:,}.", **bounds)
    if bounds["obstacle"] == "jump":
        return _("One step of {cell} jumps over the target. Tune another cell with it.", **bounds)
    return _(
        "One step of {cell} jumps over the target. Allow a finer one, as {cell}=/{finer:g}, "
        "or tune another cell with it.",
        cell=bounds["cell"],
        finer=bounds["step"] / 10,
    )


def _wanted(target: Json, form: str) -> str:
    low, high, centre = (target[key] for key in ("low", "high", "centre"))
    scale, unit = (100, "%") if form.endswith("%") else (1, "")

    def shown(value: float) -> str:
        return f"{value * scale:.4g}{unit}"

    if centre is not None:
        return f"{shown(centre)} ± {shown(high - centre)}"
    if math.isinf(low) or math.isinf(high):
        return f"≥ {shown(low)}" if math.isinf(high) else f"≤ {shown(high)}"
    return f"{shown(low)} – {shown(high)}"


def _verdict(target: Json, _: Language) -> str:
    if target["sure"]:
        return _("met") if target["met"] else _("missed")
    return _("met, narrowly") if target["met"] else _("missed, narrowly")


def _results(
    measure: str, decks: Sequence[Json], labels: Sequence[str], is_changed: bool, _: Language
) -> Section:
    title, form = measure_name(measure, _)
    found = [
        (label, deck, target)
        for label, deck in zip(labels, decks, strict=True)
        for target in deck["targets"]
        if target["measure"] == measure
    ]
    rows: list[list[Cell]] = [
        [
            label,
            Span(target["low"], target["high"], form, _wanted(target, form)),
            *[Number(deck["before"][measure], form)] * is_changed,
            Number(deck[measure], form),
            interval(deck[f"{measure}_ci"], form),
            Number(deck["battles"]),
            _verdict(target, _),
        ]
        for label, deck, target in found
    ]

    def series(name: str, figures: Sequence[Json]) -> Series:
        values, ends = ([each[key] for each in figures] for key in (measure, f"{measure}_ci"))
        return Series(name, [label for label, *_rest in found], values, ends)

    now = _("After") if is_changed else _("Measured")
    plotted = [
        series(_("Before"), [deck["before"] for _label, deck, _target in found])
    ] * is_changed
    plotted.append(series(now, [deck for _label, deck, _target in found]))
    headers = ["", _("Target"), *[_("Before")] * is_changed, now, _("95% interval"), _("Tries"), ""]
    return Section(title, headers, rows, Chart("bars", plotted, y_title=title, y_form=form))


def _setting(choice: Json) -> str:
    values = [f"{each['cell']} ×{each['factor']:g}" for each in choice["scales"]]
    values = values or [f"{each['cell']} = {each['to']:{_VALUE}}" for each in choice["cells"]]
    return ", ".join(values[:_VALUES_IN_A_LINE]) + "…" * bool(values[_VALUES_IN_A_LINE:])


def _trade_off(
    measure: str, choices: Sequence[Json], labels: Sequence[str], _: Language
) -> Section:
    title, form = measure_name(measure, _)
    rows: list[list[Cell]] = []
    by_fight: dict[str, dict[str, float]] = {}
    for choice in choices:
        setting = shown = _setting(choice)
        for deck in choice["decks"]:
            for target in (each for each in deck["targets"] if each["measure"] == measure):
                label = labels[deck["index"]]
                rows.append([shown, label, Number(deck[measure], form), _verdict(target, _)])
                by_fight.setdefault(label, {})[setting], shown = deck[measure], ""
    series = [Series(label, list(got), list(got.values())) for label, got in by_fight.items()]
    chart = Chart("bars", series, y_title=title, y_form=form) if rows else None
    return Section(f"{_('The trade-off')}: {title}", (_("Values"), "", title, ""), rows, chart)
