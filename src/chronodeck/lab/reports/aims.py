"""A pack's aims and claims, beside what `audit` or `campaign` measured."""

import math

from chronodeck.errors import N_
from chronodeck.lab.reports.layout import PERCENT, Cell, Number, Section, Span
from chronodeck.lab.reports.report import Json
from chronodeck.text.language import Language

PLAYER_NAMES = {"builder": N_("Deck builder"), "stacker": N_("Grade stacker")}
_FIGURES = {
    "clear_rate": (N_("The best deck's win rate"), PERCENT),
    "lead": (N_("Its lead over ten copies of one card"), PERCENT),
    "modest_lead": (N_("The modest deck's lead over ten copies of a high grade"), PERCENT),
    "modest_stalls": (N_("The modest deck's battles that stall"), PERCENT),
    "dungeon_gap": (N_("A dungeon's best deck, behind the best of another"), PERCENT),
    "element_gap": (N_("An element's best deck, behind the best"), PERCENT),
    "turns": (N_("Turns a battle"), ".1f"),
    "grade_drift": (N_("Damage by grade, off the multipliers"), PERCENT),
    "chain_random": (N_("A chain of copies {subject}, at pure random"), PERCENT),
    "chain_bag": (N_("A chain of copies {subject}, from the bag"), PERCENT),
    "proficiency_gain": (N_("What full proficiency adds to an attack"), "+.1%"),
    "proficiency_runs": (N_("Runs to proficiency {subject} with one slot"), ".0f"),
    "builder_runs": (N_("The builder's runs to the top level, against the stacker's"), PERCENT),
    "mastery_runs": (N_("Runs to full mastery"), ".0f"),
    "draft_random": (N_("Drafts won with random picks"), PERCENT),
    "draft_grade": (N_("Drafts won with picks by grade"), PERCENT),
    "draft_simulation": (N_("Drafts won with picks by simulation"), PERCENT),
    "first_wall": (N_("The run of the first wall"), ".0f"),
    "first_clear": (N_("The odds of the first run"), ".0%"),
    "dead_ends": (N_("Dead ends"), ".0f"),
}


def sections(verdicts: list[Json], _: Language) -> list[Section]:
    aims: list[tuple[Cell, ...]] = []
    claims: list[tuple[Cell, ...]] = []
    for entry in verdicts:
        wording, form = _FIGURES[entry["figure"]]
        name, measured = _(wording, subject=entry["subject"]), _measured(entry, form, _)
        if entry["subject"] in PLAYER_NAMES:
            name = f"{_(PLAYER_NAMES[entry['subject']])}: {name}"
        if entry["level"] is not None:
            name = _("Level {level}: {figure}", level=entry["level"], figure=name)
        if entry["claimed"] is not None:
            claims.append((name, Number(entry["claimed"], form), measured))
        if entry["at_least"] is not None or entry["at_most"] is not None:
            verdict = {True: _("met"), False: _("missed"), None: ""}[entry["met"]]
            aims.append((name, _wanted(entry, form), measured, verdict))
    return [
        Section(_("The design's aims"), ("", _("Aim"), _("Measured"), ""), aims),
        Section(_("The design's claims"), ("", _("Claimed"), _("Measured")), claims),
    ]


def _wanted(entry: Json, form: str) -> str:
    low, high = entry["at_least"], entry["at_most"]
    if low is None or high is None:
        return f"≤ {high:{form}}" if low is None else f"≥ {low:{form}}"
    return str(Span(low, high, form))


def _measured(entry: Json, form: str, _: Language) -> Cell:
    low, high = entry["low"], entry["high"]
    if low is None:
        return _("not measured")
    if math.isinf(high):
        return _("not reached") if low == high else f"{low:{form}} – {_('not reached')}"
    return Number(low, form) if low == high else Span(low, high, form)
