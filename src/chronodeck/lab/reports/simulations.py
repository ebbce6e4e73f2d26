"""The tables of `simulate`, `odds` and `optimise`."""

from collections.abc import Callable
from dataclasses import replace
from operator import sub

from chronodeck.battle.compile.loadout import SHADOW_ID
from chronodeck.battle.listeners.tally import NO_SKILL, PLAIN_STRIKE, THE_HERO
from chronodeck.battle.model.triggers import SKILL
from chronodeck.content.pack import DUMMY_ID, LoadedPack
from chronodeck.lab.analyses.simulation import TRAPS, quantile
from chronodeck.lab.reports.layout import PERCENT, Cell, Chart, Number, Section, Series, interval
from chronodeck.lab.reports.names import deck_name, monster_name, target_name
from chronodeck.lab.reports.report import Json
from chronodeck.text.describe import Describer
from chronodeck.text.narration import origin_name

_AMOUNT = ",.1f"


def simulation(data: Json, say: Describer, pack: LoadedPack) -> tuple[str, list[Section]]:
    _ = say.language

    def skill(key: str) -> str:
        named = {PLAIN_STRIKE: _("Plain strike"), NO_SKILL: _("Passives, tiers and synergies")}
        return named.get(key) or say.skill_name(int(key))

    def keyword(key: str) -> str:
        if key == SKILL and key not in say.rules.vocabulary.keyword_by_name:
            return _("Healing skills")
        return " → ".join(origin_name(part, say) for part in key.split(">"))

    def ranking(key: str, title: str, name: Callable[[str], str], form: str) -> Section:
        found = data.get(key, {})
        names = [name(each) for each in found]
        rows: list[tuple[Cell, Cell]] = [(name(k), Number(v, form)) for k, v in found.items()]
        chart = Chart("bars", [Series("", names, list(found.values()))], y_form=form)
        return Section(title, ("", ""), rows, chart if len(rows) > 1 else None)

    def with_waste(key: str, title: str, waste_key: str, waste_title: str) -> Section:
        names = [skill(each) for each in data[key]]
        wasted = [data[waste_key].get(each, 0.0) for each in data[key]]
        used = list(map(sub, data[key].values(), wasted))
        parts = {_("Useful"): used, waste_title: wasted}
        rows: list[list[Cell]] = [
            [name, *(Number(amount, _AMOUNT) for amount in amounts)]
            for name, *amounts in zip(names, used, wasted, strict=True)
        ]
        series = [Series(part, names, amounts) for part, amounts in parts.items()]
        chart = Chart("bars", series, y_form=_AMOUNT, is_stacked=True)
        return Section(title, ("", *parts), rows, chart if len(rows) > 1 else None)

    def attacker(key: str) -> str:
        others = {
            THE_HERO: _("The hero's own doing"),
            TRAPS: _("Traps"),
            str(SHADOW_ID): _("Shadow"),
        }
        if key in data["monsters"]:  # one that is not the pack's
            return key
        return others.get(key) or monster_name(int(key), say, pack)

    def attack(key: str) -> str:
        monster, _colon, id_ = key.rpartition(":")
        return f"{attacker(monster)} · {skill(id_)}"

    def phase(key: str) -> str:
        monster, _colon, number = key.rpartition(":")
        return _("{monster}, phase {number}", monster=attacker(monster), number=number)

    def distribution(key: str, title: str) -> Section:
        shares = [count / data["battles"] for count in data[key].values()]
        rows = [(Number(x), Number(y, ".2%")) for x, y in zip(data[key], shares, strict=True)]
        chart = Chart("columns", [Series("", list(data[key]), shares)], title, y_form=PERCENT)
        return Section(title, (title, _("Share")), rows, chart, is_detail=True)

    lost = ranking("taken_by_monster", _("Mean HP lost, by cause"), attacker, _AMOUNT)
    spared = _(
        "Not counted: {absorbed:,.1f} absorbed by shields, and {overkill_taken:,.1f} of overkill.",
        **data,
    )
    by_phase = ranking("taken_by_phase", _("Mean HP lost, by phase"), phase, _AMOUNT)
    has_phases = any(not key.endswith(":1") for key in data["taken_by_phase"])
    return f"{deck_name(data['deck'], say, pack)} · {target_name(data, say, pack)}", [
        *_summary(data, say),
        distribution("turns", _("Turns")),
        distribution("hp_percent_left", _("HP percent left after a win")),
        ranking(
            "lost_to",
            _("Runs lost, by monster"),
            lambda k: monster_name(int(k), say, pack),
            PERCENT,
        ),
        ranking("lost_at", _("Runs lost, by battle"), str, PERCENT),
        replace(lost, note=spared) if data["absorbed"] or data["overkill_taken"] else lost,
        ranking("taken_by_skill", _("Mean HP lost, by skill"), attack, _AMOUNT),
        *[by_phase] * has_phases,
        with_waste(
            "damage_by_skill", _("Mean damage, by skill"), "overkill_by_skill", _("Overkill")
        ),
        ranking("damage_by_keyword", _("Mean damage, by keyword"), keyword, _AMOUNT),
        with_waste(
            "healing_by_skill",
            _("Mean healing, by skill"),
            "overhealing_by_skill",
            _("Overhealing"),
        ),
        ranking("healing_by_keyword", _("Mean healing, by keyword"), keyword, _AMOUNT),
        ranking("combos", _("Mean combos"), keyword, ".2f"),
        ranking("uptime_on_monsters", _("Turns begun with a state on a monster"), keyword, PERCENT),
        ranking("uptime_on_hero", _("Turns begun with a state on the hero"), keyword, PERCENT),
    ]


def _summary(data: Json, say: Describer) -> list[Section]:
    _ = say.language

    are_runs, has_dummy = bool(data["dungeons"]), DUMMY_ID in data["monsters"]
    outcome: list[tuple[Cell, Cell]] = [
        (_("Clear rate") if are_runs else _("Win rate"), Number(data["win_rate"], ".2%")),
        (_("95% interval"), interval(data["win_rate_ci"], ".2%")),
        (_("Wins"), Number(data["wins"])),
    ]
    rows: list[tuple[Cell, Cell]] = [
        *([] if has_dummy else outcome),
        (_("Runs") if are_runs else _("Battles"), Number(data["battles"])),
        (_("Damage a turn"), Number(data["damage_a_turn"], _AMOUNT)),
        (_("Mean turns"), Number(data["mean_turns"], ".2f")),
        *([(_("Turns a battle"), Number(data["turns_a_battle"], ".2f"))] if are_runs else []),
        (_("Actions"), Number(data["actions"])),
        (_("Seed"), str(data["seed"])),
    ]
    tries = {"worst": _("Worst try"), "median": _("Median try"), "best": _("Best try")}
    replays = [[Number(data["replays"][key], "d") for key in tries]]
    how = _("To watch one: chronodeck battle … --seed {seed} --index N", seed=data["seed"])
    spreads = {"turns": _("Turns"), "hp_percent_left": _("HP percent left after a win")}
    ends: list[list[Cell]] = [
        [title, *(Number(quantile(data[name], share)) for share in (0.05, 0.5, 0.95))]
        for name, title in spreads.items()
        if data[name] and not has_dummy
    ]
    return [
        Section(_("Runs") if are_runs else _("Battles"), ("", ""), rows),
        Section(_("Spread"), ("", _("Low (5%)"), _("Median"), _("High (95%)")), ends),
        Section(_("Replays"), list(tries.values()), replays, note=how),
    ]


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
