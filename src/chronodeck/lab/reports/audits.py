"""The tables of `audit`."""

from collections.abc import Callable, Iterator

from chronodeck.content.pack import LoadedPack
from chronodeck.lab.audits import demand, prices, worth
from chronodeck.lab.reports import aims, campaigns, drafts, standings
from chronodeck.lab.reports.layout import PERCENT, Cell, Chart, Number, Section, Series
from chronodeck.lab.reports.names import monster_name, skill_label
from chronodeck.lab.reports.report import Json
from chronodeck.text.describe import Describer


def audit(data: Json, say: Describer, pack: LoadedPack) -> tuple[str, list[Section]]:
    _ = say.language
    sections: list[Section] = []
    if "skills" in data:
        sections += _worths(data["skills"], say, pack)
        sections.append(_prices(data["prices"], say))
    if "unwanted" in data:
        sections.append(_unwanted(data["unwanted"], say))
    if "grades" in data:
        sections.append(_grades(data["grades"], say))
    for level in data.get("levels", []):
        sections += standings.sections(level, say, pack)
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
    if "campaign" in data:
        sections += campaigns.sections(data["campaign"], _, pack)
    if "draft" in data:
        sections += drafts.sections(data["draft"], _)
    sections += aims.sections(data.get("aims", []), _)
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
    if unjudged := [entry for entry in entries if entry["verdict"] == "unjudged"]:
        yield Section(_("With too few others to be judged"), headers, rows(unjudged))
    series = []
    for kind in dict.fromkeys(entry["type"] for entry in entries):
        own = [entry for entry in entries if entry["type"] == kind]
        labels = [skill_label(entry["skill"], say) for entry in own]
        points = [entry["grade"] for entry in own], [entry["worth"] for entry in own]
        series.append(Series(say.term(kind), *points, labels=labels))
    chart = Chart("dots", series, _("Grade"), _("Worth"))
    yield Section(_("Every skill's worth"), headers, rows(entries), chart, is_detail=True)


def _prices(entries: list[Json], say: Describer) -> Section:
    _ = say.language
    rows: list[tuple[Cell, ...]] = [
        (
            skill_label(e["skill"], say),
            "" if e["worth"] is None else Number(e["worth"], ".2f"),
            Number(e["price"]),
            Number(e["usual"], ",.0f"),
        )
        for e in entries
        if e["verdict"]
    ]
    note = _(
        "Far is {far:g} times the usual price of skills that are worth as much.", far=prices.FAR
    )
    headers = (_("Skill"), _("Worth"), _("Price"), _("Usual"))
    return Section(
        _("Priced far from their worth"), headers, rows, note=note if rows else _("None")
    )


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


def _grades(entries: list[Json], say: Describer) -> Section:
    _ = say.language
    rows: list[tuple[Cell, ...]] = [
        (
            e["grade"],
            Number(e["skills"]),
            Number(e["damage"], ".0%"),
            Number(e["ratio"], ".2f"),
            Number(e["multiplier"], ".2f"),
            Number(e["drift"], "+.0%"),
        )
        for e in entries
    ]
    headers = (_("Grade"), _("Skills"), _("Median"), _("Ratio"), _("Multiplier"), _("Drift"))
    grades = [entry["grade"] for entry in entries]
    series = [
        Series(name, grades, [entry[key] for entry in entries])
        for key, name in (("ratio", _("Ratio")), ("multiplier", _("Multiplier")))
    ]
    note = _("One cast of each attack on one target, as a share of attack.")
    chart = Chart("lines", series, _("Grade")) if rows else None
    return Section(_("Damage by grade"), headers, rows, chart, note if rows else "")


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
