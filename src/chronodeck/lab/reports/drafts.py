"""The draft's tables in `audit`."""

from chronodeck.errors import N_
from chronodeck.lab.reports.layout import PERCENT, Cell, Number, Section, Span
from chronodeck.lab.reports.report import Json
from chronodeck.text.language import Language

_DRAFTERS = {
    "random": N_("Random picks"),
    "grade": N_("Picks by grade"),
    "simulation": N_("Picks by simulation"),
}


def sections(rates: list[Json], _: Language) -> list[Section]:
    names = [_(_DRAFTERS[each["drafter"]]) for each in rates]
    results: list[tuple[Cell, ...]] = [
        (
            name,
            Number(each["win_rate"], PERCENT),
            Span(each["interval"][0], each["interval"][1], PERCENT),
            Number(each["battles_won"], ".1f"),
            Number(each["turns_a_battle"], ".1f"),
        )
        for name, each in zip(names, rates, strict=True)
    ]
    defeats: list[tuple[Cell, ...]] = [
        (Number(battle, "d"), *(Number(count, ",d") for count in counts))
        for battle, counts in enumerate(zip(*(each["defeats"] for each in rates), strict=True), 1)
    ]
    headers = ("", _("Win rate"), _("95% interval"), _("Battles won"), _("Turns a battle"))
    note = _(
        "{drafts:,} drafts each, on the same seeds. All rest at every fork, and walk past rooms.",
        drafts=rates[0]["drafts"],
    )
    return [
        Section(_("Draft"), headers, results, note=note),
        Section(_("Where drafts are lost"), (_("Battle"), *names), defeats),
    ]
