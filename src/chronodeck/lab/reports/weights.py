"""The tables of `weights`."""

from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_
from chronodeck.lab.reports.layout import Cell, Chart, Number, Section, Series, interval
from chronodeck.lab.reports.names import deck_name, measure_name, target_name
from chronodeck.lab.reports.report import Json
from chronodeck.lab.runner.scenario import modifiers_of
from chronodeck.text.describe import Describer

_WHY = {
    "win_rate": N_("The deck wins {win_rate:.1%}. Each row is what one stat adds to that."),
    "hp_left": N_(
        "The deck wins {win_rate:.1%}, which can hardly rise, so the stats are weighed by the HP "
        "left, now {hp_left:.1%}."
    ),
    "mean_turns": N_(
        "The deck wins {win_rate:.1%} and is hardly hurt, so the stats are weighed by the turns "
        "that they save, of {mean_turns:.2f}."
    ),
    "progress": N_(
        "The deck wins only {win_rate:.1%}, so the stats are weighed by progress: the share of "
        "the foes' HP that it takes, or of the run that it gets through, now {progress:.1%}."
    ),
    "damage_a_turn": N_(
        "The dummy never falls, so the stats are weighed by damage a turn, "
        "now {damage_a_turn:,.1f}."
    ),
}


def weights(data: Json, say: Describer, pack: LoadedPack) -> tuple[str, list[Section]]:
    _ = say.language
    entries, telling = data["weights"], data["measure"]

    def name(modifier: str) -> str:
        return say.modifiers(modifiers_of(pack, modifier))

    def section(measure: str) -> Section:
        title, form = measure_name(measure, _)
        form = "+.2%" if form.endswith("%") else f"+{form}"
        names = [name(entry["modifier"]) for entry in entries]
        headers = [_("Stat"), _("Difference"), _("95% interval")]
        changes = [entry[measure] for entry in entries]
        rows: list[list[Cell]] = [
            [stat, Number(change["difference"], form), interval(change["ci"], form)]
            for stat, change in zip(names, changes, strict=True)
        ]
        if measure == telling and entries[0]["relative"] is not None:
            headers += [_("{stat} = 1", stat=name(data["reference"])), _("95% interval")]
            for row, entry in zip(rows, entries, strict=True):
                row += [Number(entry["relative"], ".2f"), interval(entry["relative_ci"], ".2f")]
        for row, change in zip(rows, changes, strict=True):
            row.append("" if change["clear"] else _("no clear difference"))
        series = Series("", names, [c["difference"] for c in changes], [c["ci"] for c in changes])
        chart = Chart("bars", [series], y_title=title, y_form=form)
        if measure != telling:
            return Section(title, [*headers, ""], rows, chart, is_detail=True)
        tries = _(
            "{tries:,} tries each, on shared seeds. Seed {seed}.",
            tries=data["battles"],
            seed=data["seed"],
        )
        note = f"{_(_WHY[measure], **data['base'])} {tries}"
        return Section(title, [*headers, ""], rows, chart, note)

    others = [] if telling == "damage_a_turn" else ["win_rate", "hp_left", "mean_turns"]
    title = f"{deck_name(data['deck'], say, pack)} · {target_name(data, say, pack)}"
    return title, [section(measure) for measure in dict.fromkeys([telling, *others])]
