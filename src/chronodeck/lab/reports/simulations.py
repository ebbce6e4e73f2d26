"""The tables of `simulate`, `odds` and `optimise`."""

from collections.abc import Callable

from chronodeck.battle.listeners.tally import NO_SKILL, PLAIN_STRIKE
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.analyses.simulation import quantile
from chronodeck.lab.reports.layout import PERCENT, Cell, Chart, Number, Section, Series, interval
from chronodeck.lab.reports.names import deck_name, monster_name, target_name
from chronodeck.lab.reports.report import Json
from chronodeck.text.describe import Describer
from chronodeck.text.narration import origin_name


def simulation(data: Json, say: Describer, pack: LoadedPack) -> tuple[str, list[Section]]:
    _ = say.language

    def skill(key: str) -> str:
        named = {PLAIN_STRIKE: _("Plain strike"), NO_SKILL: _("Passives, tiers and synergies")}
        return named.get(key) or say.skill_name(int(key))

    def keyword(key: str) -> str:
        return " → ".join(origin_name(part, say) for part in key.split(">"))

    def ranking(key: str, title: str, name: Callable[[str], str], form: str) -> Section:
        found = data.get(key, {})
        names = [name(each) for each in found]
        rows: list[tuple[Cell, Cell]] = [(name(k), Number(v, form)) for k, v in found.items()]
        chart = Chart("bars", [Series("", names, list(found.values()))], y_form=form)
        return Section(title, ("", ""), rows, chart if len(rows) > 1 else None)

    def distribution(key: str, title: str) -> Section:
        shares = [count / data["battles"] for count in data[key].values()]
        rows = [(Number(x), Number(y, ".2%")) for x, y in zip(data[key], shares, strict=True)]
        chart = Chart("columns", [Series("", list(data[key]), shares)], title, y_form=PERCENT)
        return Section(title, (title, _("Share")), rows, chart, is_detail=True)

    return f"{deck_name(data['deck'], say, pack)} · {target_name(data, say, pack)}", [
        _summary(data, say),
        distribution("turns", _("Turns")),
        distribution("hp_percent_left", _("HP percent left after a win")),
        ranking(
            "lost_to",
            _("Runs lost, by monster"),
            lambda k: monster_name(int(k), say, pack),
            PERCENT,
        ),
        ranking("lost_at", _("Runs lost, by battle"), str, PERCENT),
        ranking("damage_by_skill", _("Mean damage, by skill"), skill, ",.1f"),
        ranking("damage_by_keyword", _("Mean damage, by keyword"), keyword, ",.1f"),
        ranking("healing_by_skill", _("Mean healing, by skill"), skill, ",.1f"),
        ranking("healing_by_keyword", _("Mean healing, by keyword"), keyword, ",.1f"),
        ranking("combos", _("Mean combos"), keyword, ".2f"),
        ranking("uptime_on_monsters", _("Turns begun with a state on a monster"), keyword, PERCENT),
        ranking("uptime_on_hero", _("Turns begun with a state on the hero"), keyword, PERCENT),
    ]


def _summary(data: Json, say: Describer) -> Section:
    _ = say.language

    def spread(name: str) -> str:
        values = (quantile(data[name], share) for share in (0.05, 0.5, 0.95))
        return " / ".join(map(str, values)) if data[name] else "–"

    are_runs = bool(data["dungeons"])
    rows: list[tuple[Cell, Cell]] = [
        (_("Clear rate") if are_runs else _("Win rate"), Number(data["win_rate"], ".2%")),
        (_("95% interval"), interval(data["win_rate_ci"], ".2%")),
        (_("Wins"), f"{data['wins']:,} / {data['battles']:,}"),
        (_("Mean turns"), Number(data["mean_turns"], ".2f")),
        (_("Turns: low / median / high"), spread("turns")),
        (_("HP percent left after a win: low / median / high"), spread("hp_percent_left")),
        (_("Actions"), Number(data["actions"])),
        (_("Seed"), str(data["seed"])),
        (
            _("Worst / median / best try, by its --index for chronodeck battle"),
            " / ".join(map(str, data["replays"].values())),
        ),
    ]
    if are_runs:
        rows.insert(4, (_("Turns a battle"), Number(data["turns_a_battle"], ".2f")))
    return Section(_("Runs") if are_runs else _("Battles"), ("", ""), rows)


def odds(data: Json, say: Describer, pack: LoadedPack) -> tuple[str, list[Section]]:
    _ = say.language
    chains = data.get("chains", [data])
    names = [
        " → ".join(map(say.term, each["chain"])) if "chain" in each else str(each["copies"])
        for each in chains
    ]
    draws = {"bag": _("Bag"), "random": _("Pure random")}
    rows: list[list[Cell]] = [
        [name, *(Number(each[draw], ".2%") for draw in draws)]
        for name, each in zip(names, chains, strict=True)
    ]
    series = [
        Series(title, names, [each[draw] for each in chains]) for draw, title in draws.items()
    ]
    chart = Chart("bars", series, y_form=PERCENT) if rows else None
    note = _("In {turns} turns, each step within {window} of the last.", **data)
    note = note if rows else _("The deck has no chain.")
    return _("Chain odds"), [Section(_("Combos"), ("", *draws.values()), rows, chart, note)]


def best_decks(data: Json, say: Describer, pack: LoadedPack) -> tuple[str, list[Section]]:
    _ = say.language
    decks = data["decks"]
    rows: list[tuple[Cell, ...]] = [
        (
            deck["deck"],
            Number(deck["win_rate"], PERCENT),
            interval(deck["win_rate_ci"], PERCENT),
            Number(deck["mean_turns"], ".1f"),
            Number(deck["hp_left"], PERCENT),
        )
        for deck in decks
    ]
    codes, rates, ends = (
        [deck[key] for deck in decks] for key in ("deck", "win_rate", "win_rate_ci")
    )
    note = _(
        "From a pool of {pool} skills; measured again over {tries:,} tries. Seed {seed}.",
        pool=data["pool"],
        tries=data["battles"],
        seed=data["seed"],
    )
    if data["left_out"]:
        ids = ", ".join(map(str, data["left_out"]))
        note += " " + _("Left out, since this hero may not equip them: {ids}.", ids=ids)
    headers = (_("Deck"), _("Win rate"), _("95% interval"), _("Mean turns"), _("HP left"))
    chart = Chart("bars", [Series("", codes, rates, ends)], y_form=PERCENT)
    cards = [
        (
            f"{say.skill_name(id_)} ×{decks[0]['skills'].count(id_)}",
            say.skill(pack.skills.find(id_)),
        )
        for id_ in dict.fromkeys(decks[0]["skills"])
    ]
    return target_name(data, say, pack), [
        Section(_("Best decks"), headers, rows, chart, note),
        Section(_("The best deck's skills"), ("", ""), cards),
    ]
