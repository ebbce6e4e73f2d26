"""`simulate`, `compare` and `odds`."""

from dataclasses import replace
from typing import Annotated, Any

from typer import Argument, Option

from chronodeck.battle.tally import NO_SKILL, PLAIN_STRIKE
from chronodeck.cli import options as opt
from chronodeck.cli.options import UltimateMode
from chronodeck.cli.output import err, print_json, print_table, progress, warn_of
from chronodeck.content import cells
from chronodeck.content.describe import Describer
from chronodeck.content.language import Language
from chronodeck.content.loader import load_pack
from chronodeck.content.matchup import require_range, seed_or_random
from chronodeck.content.narration import origin_name
from chronodeck.errors import InputError
from chronodeck.lab import compare as comparing
from chronodeck.lab import odds as exact
from chronodeck.lab import simulate as simulating
from chronodeck.lab import workers as spreading
from chronodeck.lab.scenario import Scenario

Battles = Annotated[int | None, Option(help="How many battles to fight. Default: 10,000.")]
Workers = Annotated[int | None, Option(help="Processes. Default: all cores, if that pays.")]

_USUAL_BATTLES = 10_000


def _warn_if_interpreted(_: Language) -> None:
    if not spreading.COMPILED:
        err.print(
            _("The engine is not compiled, so it is far slower. Reinstall with a C compiler.")
        )


def _share(text: str) -> float:
    """`0.5%` or `0.005`."""
    try:
        share = cells.number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError as error:
        raise InputError("--precision: {error}", error=error) from error
    require_range("--precision, as a share,", share, 0.0001, 0.25)
    return share


def simulate(
    code: opt.DeckArgument,
    vs: opt.Versus,
    battles: Battles = None,
    precision: Annotated[
        str, Option(help="Stop once the win rate is within ± this, as 0.5%.")
    ] = "",
    workers: Workers = None,
    pack: opt.PackOption = None,
    level: opt.Level = 1,
    attack: opt.Attack = None,
    ultimate: opt.Ultimate = UltimateMode.AUTO,
    mastery: opt.MasteryOption = "",
    hero_grade: opt.HeroGrade = None,
    gacha: opt.Gacha = 0.0,
    seed: opt.Seed = None,
    steady: opt.Steady = False,
    as_json: opt.AsJson = False,
    lang: opt.Lang = None,
) -> None:
    """Fight many battles: the win rate with its 95% interval, and what the deck did."""
    loaded = load_pack(pack)
    warn_of(loaded, loaded.deck(code))
    _ = opt.language(lang)
    manual = ultimate is UltimateMode.MANUAL
    scenario = Scenario(pack, code, vs, level, attack, manual, steady, mastery, hero_grade, gacha)
    within = _share(precision) if precision else 0.0
    if battles is None:
        battles = simulating.battles_for(within) if within else _USUAL_BATTLES
    with progress(_("Battles"), battles) as advance:
        summary = simulating.simulate(
            loaded, scenario, battles, seed_or_random(seed), workers, within, advance
        )
    _warn_if_interpreted(_)
    if as_json:
        print_json(summary)
    else:
        _print_summary(f"{code} vs {vs}", summary, Describer(loaded.catalogue, _))


def _print_summary(title: str, summary: dict[str, Any], say: Describer) -> None:
    _ = say.language
    low, high = summary["win_rate_ci"]

    def spread(name: str) -> str:
        values = (simulating.quantile(summary[name], share) for share in (0.05, 0.5, 0.95))
        return " / ".join(map(str, values)) if summary[name] else "–"

    rows = [
        (_("Win rate"), f"{summary['win_rate']:.2%}"),
        (_("95% interval"), f"{low:.2%} – {high:.2%}"),
        (_("Wins"), f"{summary['wins']:,} / {summary['battles']:,}"),
        (_("Mean turns"), f"{summary['mean_turns']:.2f}"),
        (_("Turns: low / median / high"), spread("turns")),
        (_("HP percent left after a win: low / median / high"), spread("hp_left")),
        (_("Actions"), f"{summary['actions']:,}"),
        (_("Seed"), summary["seed"]),
        (
            _("Worst / median / best battle, for battle --index"),
            " / ".join(map(str, summary["replays"].values())),
        ),
    ]
    print_table(title, ("", ""), rows)

    def skill(key: str) -> str:
        named = {PLAIN_STRIKE: _("Plain strike"), NO_SKILL: _("Passives, tiers and synergies")}
        return named.get(key) or say.skill_name(int(key))

    def keyword(key: str) -> str:
        return " → ".join(origin_name(part, say) for part in key.split(">"))

    for key, heading, name, form in (
        ("damage_by_skill", _("Damage a battle, by skill"), skill, ",.1f"),
        ("damage_by_keyword", _("Damage a battle, by keyword"), keyword, ",.1f"),
        ("healing_by_skill", _("Healing a battle, by skill"), skill, ",.1f"),
        ("healing_by_keyword", _("Healing a battle, by keyword"), keyword, ",.1f"),
        ("combos", _("Combos a battle"), keyword, ".2f"),
        ("uptime_on_monsters", _("Turns begun with a state on a monster"), keyword, ".1%"),
        ("uptime_on_hero", _("Turns begun with a state on the hero"), keyword, ".1%"),
    ):
        print_table(
            heading, ("", ""), ((name(k), format(v, form)) for k, v in summary[key].items())
        )


def compare(
    codes: Annotated[
        list[str], Argument(metavar="DECK DECK…", help="Each is set against the first.")
    ],
    vs: opt.Versus,
    battles: Battles = None,
    workers: Workers = None,
    pack: opt.PackOption = None,
    level: opt.Level = 1,
    attack: opt.Attack = None,
    ultimate: opt.Ultimate = UltimateMode.AUTO,
    mastery: opt.MasteryOption = "",
    hero_grade: opt.HeroGrade = None,
    gacha: opt.Gacha = 0.0,
    seed: opt.Seed = None,
    as_json: opt.AsJson = False,
    lang: opt.Lang = None,
) -> None:
    """Compare decks on shared seeds, with the 95% interval of each difference."""
    loaded = load_pack(pack)
    _ = opt.language(lang)
    require_range("The number of decks", len(codes), 2, 100)
    warn_of(loaded, [slot for code in codes for slot in loaded.deck(code)])
    manual = ultimate is UltimateMode.MANUAL
    first = Scenario(pack, codes[0], vs, level, attack, manual, False, mastery, hero_grade, gacha)
    battles, seed = _USUAL_BATTLES if battles is None else battles, seed_or_random(seed)
    results = []
    with spreading.spread_over(workers, 2 * battles * (len(codes) - 1)) as spread:
        for code in codes[1:]:
            with progress(_("Battles"), battles) as advance:
                sides = (loaded, first), (loaded, replace(first, deck=code))
                results.append(comparing.compare(*sides, battles, seed, spread, advance))
    _warn_if_interpreted(_)
    pairs = list(zip(codes[1:], results, strict=True))
    if as_json:
        listed = [{"deck": code} | result for code, result in pairs]
        print_json({"deck": codes[0], "battles": battles, "seed": seed, "against": listed})
        return
    for key, title, form in (
        ("win_rate", _("Win rate"), ".2%"),
        ("mean_turns", _("Mean turns"), ".2f"),
    ):
        rows = [(codes[0], format(results[0][key]["a"], form), "", "", "")]
        for code, result in pairs:
            measure = result[key]
            interval = " – ".join(format(end, f"+{form}") for end in measure["ci"])
            verdict = "" if measure["clear"] else _("no clear difference")
            rows.append(
                (
                    code,
                    format(measure["b"], form),
                    format(measure["difference"], f"+{form}"),
                    interval,
                    verdict,
                )
            )
        print_table(title, (_("Deck"), "", _("Difference"), _("95% interval"), ""), rows)


def odds(
    code: Annotated[str | None, Argument(metavar="[DECK]", help="Show this deck's chains.")] = None,
    copies: Annotated[str, Option(help="In place of a deck: copies of each step, as 3,3,3.")] = "",
    window: Annotated[
        int, Option(help="Turns within which a step must follow the one before.")
    ] = 2,
    turns: Annotated[int, Option(help="Turns drawn.")] = 10,
    pack: opt.PackOption = None,
    as_json: opt.AsJson = False,
    lang: opt.Lang = None,
) -> None:
    """The exact chance of a whole chain, from the bag and at pure random, if all states land."""
    _ = opt.language(lang)
    if bool(code) == bool(copies):
        raise InputError("Give either a deck or --copies.")

    def chances(cards: exact.Cards, steps: int) -> dict[str, Any]:
        draws = {"bag": True, "random": False}
        return {
            name: exact.chain_odds(cards, steps, window, turns, bag) for name, bag in draws.items()
        }

    if code:
        loaded = load_pack(pack)
        say = Describer(loaded.catalogue, _)
        chains: list[dict[str, Any]] = [
            {"chain": chain} | chances(cards, len(chain))
            for chain, cards in exact.deck_chains(loaded.rules, loaded.deck(code))
        ]
        data: dict[str, Any] = {"chains": chains}
        named = [(" → ".join(map(say.term, each["chain"])), each) for each in chains]
    else:
        try:
            counts = cells.id_list(copies)
        except ValueError as error:
            raise InputError("--copies: {error}", error=error) from error
        data = chances(exact.cards_from_copies(counts), len(counts))
        named = [(copies, data)]
    if as_json:
        print_json(data)
    else:
        rows = [(name, f"{each['bag']:.2%}", f"{each['random']:.2%}") for name, each in named]
        print_table(_("Combos"), ("", _("Bag"), _("Pure random")), rows or [(_("None"), "", "")])
