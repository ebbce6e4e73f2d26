"""The tables of `audit` for the best decks at one level."""

from collections.abc import Iterator

from chronodeck.content.pack import LoadedPack
from chronodeck.lab.reports.layout import PERCENT, Cell, Chart, Number, Section, Series, interval
from chronodeck.lab.reports.names import deck_name, skill_label, target_name
from chronodeck.lab.reports.report import Json
from chronodeck.text.describe import Describer


def sections(level: Json, say: Describer, pack: LoadedPack) -> Iterator[Section]:
    _ = say.language
    named = [(_("Best of all"), level["best"])]
    if "copies" in level:
        named.append((_("Ten copies"), level["copies"]))
    named += [(say.term(deck["element"]), deck) for deck in level["elements"]]
    named += [
        (_("Your deck {number}", number=number), deck)
        for number, deck in enumerate(level.get("given", []), 1)
    ]
    title = _("Best decks at level {level}", level=level["level"])
    yield _compared(title, named, _notes(level, say, pack), say)
    if modest := level.get("modest"):
        pair = [
            (_("Nothing above {grade}", grade=modest["max_grade"]), modest),
            (_("Ten copies of {grade}", grade=modest["rival"]["grade"]), modest["rival"]),
        ]
        note = f"{target_name(modest, say, pack)}."
        if modest["dungeons"] != level["dungeons"] or modest["monsters"] != level["monsters"]:
            note += " " + _("Where the best decks are compared, both are hopeless.")
        title = _("Modest grades against ten copies at level {level}", level=level["level"])
        yield _compared(title, pair, note, say)
        named += pair
    if local := level.get("by_dungeon"):
        names = [_.name(pack.world.dungeons[deck["dungeon"]].name) for deck in local]
        yield _by_dungeon(level["level"], names, local, say)
        named += zip(names, local, strict=True)
    rows = [(name, deck_name(deck["deck"], say, pack), deck["deck"]) for name, deck in named]
    title = _("The decks at level {level}", level=level["level"])
    yield Section(title, ("", _("Cards"), _("Deck")), rows)


def _compared(title: str, named: list[tuple[str, Json]], note: str, say: Describer) -> Section:
    """Each deck's gap is to the first."""
    _ = say.language
    names, decks = zip(*named, strict=True)
    rows: list[tuple[Cell, ...]] = [
        (
            name,
            Number(deck["win_rate"], PERCENT),
            interval(deck["win_rate_ci"], PERCENT),
            Number(decks[0]["win_rate"] - deck["win_rate"], PERCENT),
            Number(deck["turns_a_battle"], ".1f"),
            Number(deck["stalls"], ".0%"),
        )
        for name, deck in named
    ]
    headers = ("", _("Win rate"), _("95% interval"), _("Gap"), _("Turns a battle"), _("Stalls"))
    series = Series("", names, [d["win_rate"] for d in decks], [d["win_rate_ci"] for d in decks])
    return Section(title, headers, rows, Chart("bars", [series], y_form=PERCENT), note)


def _notes(level: Json, say: Describer, pack: LoadedPack) -> str:
    _ = say.language
    notes = [f"{target_name(level, say, pack)}."]
    notes.append(_("{tries:,} tries each, on seeds that no search saw.", tries=level["tries"]))
    if level["dominant"]:
        notes.append(_("The best deck dominates: most elements are far behind it."))
    if level["staples"]:
        staples = ", ".join(skill_label(id_, say) for id_ in level["staples"])
        notes.append(_("In nearly every deck: {skills}.", skills=staples))
    notes += [
        _("A hero of this level may not equip your deck {number}.", number=number)
        for number, deck in enumerate(level.get("given", []), 1)
        if not deck["is_legal"]
    ]
    return " ".join(notes)


def _by_dungeon(level: int, names: list[str], decks: list[Json], say: Describer) -> Section:
    _ = say.language
    rows: list[list[Cell]] = []
    series = []
    for name, deck in zip(names, decks, strict=True):
        rates = {each["dungeon"]: each["win_rate"] for each in (deck, *deck["elsewhere"])}
        ordered = [rates[other["dungeon"]] for other in decks]
        least = Number(min(away["gap"] for away in deck["elsewhere"]), PERCENT)
        turns = Number(deck["turns_a_battle"], ".1f")
        rows.append([name, *(Number(rate, PERCENT) for rate in ordered), least, turns])
        series.append(Series(name, names, ordered))
    return Section(
        _("Each dungeon's best deck at level {level}", level=level),
        (_("Built for"), *names, _("Least gap"), _("Turns a battle")),
        rows,
        Chart("columns", series, y_title=_("Win rate"), y_form=PERCENT),
        _("Its win rate in each dungeon. The gap is to the deck that was built for that dungeon."),
    )
