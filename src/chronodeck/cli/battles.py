"""`deck` and `battle`."""

from typing import Annotated

from typer import Option

from chronodeck import events
from chronodeck.battle.fight import Fight
from chronodeck.battle.rng import nth_seed
from chronodeck.cli import options as opt
from chronodeck.cli.option_groups import Foes, HeroOptions, grouped
from chronodeck.cli.output import out, print_json, print_table, warn_of
from chronodeck.content.limits import require_range, seed_or_random
from chronodeck.content.loader import load_pack
from chronodeck.errors import InputError
from chronodeck.lab.runner.contest import lone_entrant
from chronodeck.lab.runner.scenario import scenario_of
from chronodeck.lab.runner.workers import MOST_BATTLES
from chronodeck.text.deck_report import deck_report
from chronodeck.text.describe import Describer
from chronodeck.text.narration import Narrator

_STYLES = {
    "skill": "bold",
    "trigger": "bold",
    "rule": "bold",
    "damage": "red",
    "cost": "red",
    "heal": "green",
    "state": "cyan",
    "combo": "bold magenta",
    "miss": "dim",
    "end": "bold yellow",
}
_ACTS = ("skill", "trigger", "rule", "limit", "skip", "charge", "end")


def deck(
    code: opt.DeckArgument,
    pack: opt.PackOption = None,
    as_json: opt.AsJson = False,
    lang: opt.Lang = None,
) -> None:
    """Show a deck's draw odds, tiers, synergies and combos, and what one more card unlocks."""
    loaded = load_pack(pack)
    _ = opt.language(lang)
    warn_of(loaded, loaded.deck(code), _)
    say = Describer(loaded.catalogue, _)
    report = deck_report(loaded, loaded.deck(code), say)
    if as_json:
        return print_json(report)
    draws = (
        (f"{d['chance']:.0%}", f"{d['name']} ({d['id']})", say.term(d["type"]), d["description"])
        for d in report["draws"]
    )
    print_table(f"{_('Draw odds')}: {report['code']}", ("",) * 4, draws, 4)
    for title, bonuses in (
        (_("Tiers"), report["tiers"]),
        (_("Synergies"), report["synergies"]),
        (_("Combos"), report["combos"]),
    ):
        print_table(title, ("", ""), ((each["name"], each["effect"]) for each in bonuses), 2)
    unlocks = ((f"+ {n['needs_name']}", n["name"], n["effect"]) for n in report["next"])
    print_table(_("One more card"), ("",) * 3, unlocks, 3)
    advice = ((a["name"], a["count"], f"{a['low']}–{a['high']}") for a in report["advice"])
    return print_table(_("Advice"), ("", _("In deck"), _("Recommended")), advice)


@grouped
def battle(
    code: opt.DeckArgument,
    foes: Foes,
    hero: HeroOptions,
    pack: opt.PackOption = None,
    seed: opt.Seed = None,
    index: Annotated[int, Option(help="Which battle of `simulate --seed` to replay, from 0.")] = 0,
    turns: Annotated[int | None, Option(help="Stop after this many turns.")] = None,
    steady: opt.Steady = False,
    order: Annotated[str, Option(help="Draw these skills in place of the bag, then stop.")] = "",
    explain: Annotated[bool, Option("--explain", help="Show each hit's factors.")] = False,
    as_json: opt.AsJson = False,
    lang: opt.Lang = None,
) -> None:
    """Fight one battle, or one run of a dungeon, and print its log."""
    loaded = load_pack(pack)
    slots = loaded.deck(code)
    warn_of(loaded, slots, opt.language(lang))
    scenario = scenario_of(loaded, hero.hero(), foes.vs, foes.dungeon, foes.depth, steady)
    require_range("--index", index, 0, MOST_BATTLES)
    seed = seed_or_random(seed)
    if not foes.dungeon:
        setup = scenario.setup(loaded, slots, order, turns)
        fights = [Fight(scenario.catalogue(loaded), setup, nth_seed(seed, index))]
    elif order or turns is not None:
        raise InputError("--order and --turns go with --vs.")
    else:
        fights = lone_entrant(loaded, scenario, slots).runner(index).fights(seed, index)
    say = Describer(loaded.catalogue, opt.language(lang), loaded.world.themes)
    for fight in fights:
        fight.finish()
        if as_json:
            for event in fight.events:
                print_json(event.to_dict(explain=explain))
        else:
            _print_log(fight, say, explain)
    if not as_json:
        out.print(f"--seed {seed}", style="dim")


def _print_log(fight: Fight, say: Describer, explain: bool) -> None:
    arena = fight.engine.arena
    narrator = Narrator(arena.monsters, say)
    turn = 0
    for event in fight.events:
        if event.turn != turn:
            turn = event.turn
            out.print(say.language("Turn {turn}", turn=turn), style="bold blue")
        line = ("  " if event.kind in _ACTS else "    ") + narrator.line(event)
        if isinstance(event, events.DamageEvent | events.HealEvent):
            fighter = arena.hero if event.target == "hero" else arena.monsters[event.target]
            line += "" if fighter.loadout.dummy else f"  [{event.hp:,}/{fighter.max_hp:,}]"
        out.print(line, style=_STYLES.get(event.kind, "yellow"))
        if explain and isinstance(event, events.DamageEvent):
            for label, term in narrator.working(event):
                out.print(f"      {term:>10}  {label}", style="dim")
