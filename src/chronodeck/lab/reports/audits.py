"""The tables of `audit`."""

from collections.abc import Callable, Iterator

from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_
from chronodeck.lab.audits import demand, dominance, worth
from chronodeck.lab.reports.layout import PERCENT, Cell, Chart, Number, Section, Series, interval
from chronodeck.lab.reports.names import monster_name, skill_label, target_name
from chronodeck.lab.reports.report import Json
from chronodeck.text.describe import Describer

_CLAIMS = {
    "chain_random": (N_("A chain of copies {subject}, at pure random"), PERCENT),
    "chain_bag": (N_("A chain of copies {subject}, from the bag"), PERCENT),
    "proficiency_gain": (N_("Full proficiency adds what one grade does"), "+.1%"),
    "proficiency_runs": (N_("Runs to proficiency {subject} with one slot"), ".0f"),
}


def audit(data: Json, say: Describer, pack: LoadedPack) -> tuple[str, list[Section]]:
    _ = say.language
    sections: list[Section] = []
    if "skills" in data:
        sections += _worths(data["skills"], say, pack)
    if "unwanted" in data:
        sections.append(_unwanted(data["unwanted"], say))
    sections += [_standings(level, say, pack) for level in data.get("levels", [])]
    if "monsters" in data:
        titles = _("Monsters far harder than their neighbours"), _("Every monster's toll")
        sections += _tolls(
            data["monsters"], titles, lambda e: monster_name(e["monster"], say, pack), say
        )
        titles = _("Dungeons far harder than their neighbours"), _("Every dungeon's toll")
        dungeons = pack.world.dungeons
        sections += _tolls(
            data["dungeons"], titles, lambda e: _.name(dungeons[e["dungeon"]].name), say
        )
    claims: list[tuple[Cell, ...]] = []
    for claim in data.get("claims", []):
        wording, form = _CLAIMS[claim["claim"]]
        figures = Number(claim["claimed"], form), Number(claim["measured"], form)
        claims.append((_(wording, subject=claim["subject"]), *figures))
    sections.append(Section(_("The design's claims"), ("", _("Claimed"), _("Measured")), claims))
    return _("Audit of {pack}, seed {seed}", pack=pack.id, seed=data["seed"]), sections


def _worths(entries: list[Json], say: Describer, pack: LoadedPack) -> Iterator[Section]:
    _ = say.language
    grades = list(pack.rules.grades)
    entries = sorted(entries, key=lambda entry: grades.index(entry["grade"]))
    headers = (_("Skill"), _("Grade"), _("Type"), _("Worth"), _("Usual"))

    def rows(chosen: list[Json]) -> list[tuple[Cell, ...]]:
        return [
            (
                skill_label(e["skill"], say),
                e["grade"],
                say.term(e["type"]),
                Number(e["worth"], ".2f"),
                Number(e["expected"], ".2f"),
            )
            for e in chosen
        ]

    note = _(
        "Worth is in plain hits of 100%. Far is {far:g} times the usual for its type and grade.",
        far=worth.FAR,
    )
    for verdict, title in (
        ("above", _("Far above their grade")),
        ("below", _("Far below their grade")),
    ):
        found = [entry for entry in entries if entry["verdict"] == verdict]
        yield Section(title, headers, rows(found), note=note if found else _("None"))
    unjudged = [entry for entry in entries if entry["verdict"] == "unjudged"]
    yield Section(_("With too few of their type to be judged"), headers, rows(unjudged))
    series = []
    for kind in dict.fromkeys(entry["type"] for entry in entries):
        own = [entry for entry in entries if entry["type"] == kind]
        labels = [skill_label(entry["skill"], say) for entry in own]
        points = [entry["grade"] for entry in own], [entry["worth"] for entry in own]
        series.append(Series(say.term(kind), *points, labels=labels))
    chart = Chart("dots", series, _("Grade"), _("Worth"))
    yield Section(_("Every skill's worth"), headers, rows(entries), chart, is_detail=True)


def _unwanted(entries: list[Json], say: Describer) -> Section:
    _ = say.language
    rows: list[tuple[Cell, ...]] = [
        (skill_label(e["skill"], say), e["grade"], Number(e["loss"], PERCENT)) for e in entries
    ]
    note = _(
        "In any slot, each costs the good decks of its grade over {loss:.0%} of wins.",
        loss=demand.LEAST_LOSS,
    )
    headers = (_("Skill"), _("Grade"), _("Wins lost"))
    return Section(
        _("Skills that no good deck wants"), headers, rows, note=note if rows else _("None")
    )


def _standings(level: Json, say: Describer, pack: LoadedPack) -> Section:
    _ = say.language
    decks = [level["best"] | {"gap": 0.0}, *level["elements"]]
    names = [_("Best of all"), *(say.term(deck["element"]) for deck in level["elements"])]
    rows: list[tuple[Cell, ...]] = [
        (
            name,
            deck["deck"],
            Number(deck["win_rate"], PERCENT),
            interval(deck["win_rate_ci"], PERCENT),
            Number(deck["gap"], PERCENT),
            _("far behind") if deck["gap"] > dominance.WIDEST_GAP else "",
        )
        for name, deck in zip(names, decks, strict=True)
    ]
    notes = [f"{target_name(level, say, pack)}."]
    if level["dominant"]:
        notes.append(_("The best deck dominates: most elements are far behind it."))
    if level["staples"]:
        staples = ", ".join(skill_label(id_, say) for id_ in level["staples"])
        notes.append(_("In nearly every deck: {skills}.", skills=staples))
    series = Series("", names, [d["win_rate"] for d in decks], [d["win_rate_ci"] for d in decks])
    return Section(
        _("Best decks at level {level}", level=level["level"]),
        ("", _("Deck"), _("Win rate"), _("95% interval"), _("Gap"), ""),
        rows,
        Chart("bars", [series], y_form=PERCENT),
        " ".join(notes),
    )


def _tolls(
    entries: list[Json], titles: tuple[str, str], name: Callable[[Json], str], say: Describer
) -> Iterator[Section]:
    _ = say.language
    headers = ("", _("Level"), _("Win rate"), _("HP lost"), _("Usual"))
    rows: list[tuple[Cell, ...]] = [
        (
            name(e),
            Number(e["level"]),
            *(Number(e[k], PERCENT) for k in ("win_rate", "toll", "usual")),
        )
        for e in entries
    ]
    spikes = [row for row, entry in zip(rows, entries, strict=True) if entry["spike"]]
    note = _("Met at their own level, with twelve ordinary decks.") if spikes else _("None")
    yield Section(titles[0], headers, spikes, note=note)
    points = [e["level"] for e in entries], [e["toll"] for e in entries]
    series = Series("", *points, labels=[name(entry) for entry in entries])
    chart = Chart("dots", [series], _("Level"), _("HP lost"), PERCENT)
    yield Section(titles[1], headers, rows, chart, is_detail=True)
