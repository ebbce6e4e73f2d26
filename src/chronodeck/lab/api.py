"""The lab's functions: they check their input, do the work on an executor, and return a report."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from chronodeck.api.battles import Monster
from chronodeck.api.packs import Deck, Pack, PathLike, by_id, load_pack, tables_of
from chronodeck.api.stats import Stats
from chronodeck.battle.model.entities import DECK_SIZE
from chronodeck.content.addresses import with_columns
from chronodeck.content.limits import require_range, require_whole, seed_or_random
from chronodeck.content.lookup import deck_code, require_level
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_, InputError
from chronodeck.lab.analyses import chain_odds, comparison, patch, simulation, sweeping
from chronodeck.lab.analyses import weights as stat_weights
from chronodeck.lab.analyses.sample_decks import sample_decks
from chronodeck.lab.audits import ladder, whole
from chronodeck.lab.campaigns import pace
from chronodeck.lab.reports import audits, campaigns, comparisons, patches, simulations, tuning
from chronodeck.lab.reports import weights as weight_tables
from chronodeck.lab.reports.report import Report
from chronodeck.lab.runner.scenario import (
    Foes,
    Hero,
    Keys,
    Scenario,
    checked_hero,
    listed,
    modifiers_of,
    scenario_of,
)
from chronodeck.lab.runner.workers import (
    BATTLES_A_RUN,
    COMPILED,
    MOST_BATTLES,
    Workers,
    executor_for,
)
from chronodeck.lab.search import optimiser
from chronodeck.lab.search.deck_pool import DeckMaker, Pool, legal_skills
from chronodeck.lab.tuning import tuner
from chronodeck.lab.tuning.goals import Goal, Targets, read_targets
from chronodeck.lab.tuning.targets_table import read_goals
from chronodeck.tables.cells import split
from chronodeck.tables.words import Words

_USUAL_BATTLES = 10_000
_USUAL_RUNS_TO_TUNE = 4000
_MOST_BATTLES_TO_TUNE = 10**7
_MOST_DECKS = 100
_MOST_STATS = 100
_MOST_GOALS = 2000
_HERO = Hero()


def _several(given: Any) -> list[Any]:
    """One thing, or several; an empty text is none."""
    many = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return [each for each in many if each != ""]


def _loaded(pack: Pack | None) -> LoadedPack:
    return tables_of(pack or load_pack())


def _text(deck: Deck | str) -> str:
    return deck.code if isinstance(deck, Deck) else deck


def _code(pack: LoadedPack, deck: Deck | str) -> str:
    return deck_code(pack.deck(_text(deck)))


def _size(scenario: Scenario, tries: int) -> int:
    require_whole("--battles", tries, 1, MOST_BATTLES)
    return tries * (BATTLES_A_RUN if scenario.target.dungeons else 1)


def _facts(scenario: Scenario, seed: int, **more: Any) -> dict[str, Any]:
    facts = {"modifiers": scenario.hero.modifiers, "seed": seed, "compiled": COMPILED}
    return scenario.target.to_dict() | facts | more


def simulate(
    deck: Deck | str,
    *,
    vs: Foes = "",
    dungeon: Keys = "",
    depth: int | None = None,
    hero: Hero | Stats = _HERO,
    battles: int | None = None,
    precision: float | None = None,
    steady: bool = False,
    pack: Pack | None = None,
    seed: int | None = None,
    workers: Workers | None = None,
) -> Report:
    """Many battles or runs. `precision` stops once the win rate is within ± that share."""
    loaded, seed = _loaded(pack), seed_or_random(seed)
    code, scenario = (
        _code(loaded, deck),
        scenario_of(loaded, hero, vs, dungeon, depth, steady),
    )
    if precision is not None:
        require_range("--precision, as a share,", precision, 0.0001, 0.25)
    if battles is None:
        battles = simulation.battles_for(precision) if precision else _USUAL_BATTLES
    with executor_for(workers, _size(scenario, battles)) as executor:
        data = simulation.simulate(loaded, scenario, code, battles, seed, executor, precision or 0)
    return Report(data | _facts(scenario, seed, deck=code), simulations.simulation, loaded)


def compare(
    decks: Sequence[Deck | str],
    *,
    vs: Foes = "",
    dungeon: Keys = "",
    depth: int | None = None,
    hero: Hero | Stats = _HERO,
    battles: int = _USUAL_BATTLES,
    pack: Pack | None = None,
    seed: int | None = None,
    workers: Workers | None = None,
) -> Report:
    """Each deck against the first, on shared seeds."""
    loaded, seed = _loaded(pack), seed_or_random(seed)
    require_range("The number of decks", len(decks), 2, _MOST_DECKS)
    codes = [_code(loaded, deck) for deck in decks]
    scenario = scenario_of(loaded, hero, vs, dungeon, depth)
    sides = [comparison.Side(loaded, scenario, code) for code in codes]
    with executor_for(workers, _size(scenario, battles) * len(sides)) as executor:
        results = comparison.compare(sides, battles, seed, executor)
    against = [{"deck": code} | result for code, result in zip(codes[1:], results, strict=True)]
    data = _facts(scenario, seed, deck=codes[0], battles=battles, against=against)
    return Report(data, comparisons.comparison, loaded)


def sweep(
    cell: str,
    values: Iterable[float],
    deck: Deck | str,
    *,
    vs: Foes = "",
    dungeon: Keys = "",
    depth: int | None = None,
    hero: Hero | Stats = _HERO,
    battles: int = _USUAL_BATTLES,
    pack: Pack | None = None,
    seed: int | None = None,
    workers: Workers | None = None,
) -> Report:
    """What each value of one cell, named as `table:row:column`, does. No file is changed."""
    loaded, seed, values = with_columns(_loaded(pack), [cell]), seed_or_random(seed), list(values)
    code, packs = _code(loaded, deck), [loaded, *sweeping.variants(loaded, cell, values)]
    scenario = scenario_of(loaded, hero, vs, dungeon, depth)
    # The cell may be one that decides the depth.
    foes = scenario.target.monsters, [id_ for id_, _ in scenario.target.dungeons]
    sides = [comparison.Side(each, scenario_of(each, hero, *foes, depth), code) for each in packs]
    with executor_for(workers, _size(scenario, battles) * len(values)) as executor:
        data = sweeping.sweep(sides, cell, values, battles, seed, executor)
    facts = _facts(scenario, seed, deck=code, battles=battles)
    return Report(data | facts, comparisons.sweep, loaded)


def weights(
    deck: Deck | str,
    *,
    vs: Foes = "",
    dungeon: Keys = "",
    depth: int | None = None,
    hero: Hero | Stats = _HERO,
    stats: str | Iterable[str] = (),
    battles: int = _USUAL_BATTLES,
    pack: Pack | None = None,
    seed: int | None = None,
    workers: Workers | None = None,
) -> Report:
    """What each modifier of `stats` adds; by default the usual stats and the deck's own."""
    loaded, seed = _loaded(pack), seed_or_random(seed)
    scenario = scenario_of(loaded, hero, vs, dungeon, depth)
    side = comparison.Side(loaded, scenario, _code(loaded, deck))
    chosen = [stat for stat in dict.fromkeys(_several(stats)) if modifiers_of(loaded, stat)]
    chosen = chosen or stat_weights.usual_stats(side)
    require_range(N_("The number of stats"), len(chosen), 1, _MOST_STATS)
    with executor_for(workers, _size(scenario, battles) * len(chosen)) as executor:
        data = stat_weights.weights(side, chosen, battles, seed, executor)
    facts = _facts(scenario, seed, deck=side.deck, battles=battles)
    return Report(data | facts, weight_tables.weights, loaded)


def tune(
    cells: str | Iterable[str] = (),
    *,
    decks: Deck | str | Iterable[Deck | str] = (),
    vs: int | str | Monster | Iterable[Foes] = (),
    dungeon: int | str | Iterable[Keys] = (),
    depth: int | None = None,
    target: Targets = (),
    targets: PathLike | None = None,
    hero: Hero | Stats = _HERO,
    battles: int | None = None,
    pack: Pack | None = None,
    seed: int | None = None,
    workers: Workers | None = None,
) -> Report:
    """The values of `cells` with which each deck meets `target`. No file is changed.

    Each item of `vs` and of `dungeon` is a fight of its own. `targets` is a table of more fights.
    With no cells, the targets are only checked.
    """
    cells, seed = _several(cells), seed_or_random(seed)
    loaded = with_columns(_loaded(pack), (cell.partition("=")[0] for cell in cells))
    codes = list(dict.fromkeys(_code(loaded, deck) for deck in _several(decks)))
    hero, aims, places = checked_hero(loaded, hero), read_targets(target), _several(dungeon)
    scenarios = [scenario_of(loaded, hero, "", place, depth) for place in places]
    scenarios += [scenario_of(loaded, hero, foes, "", depth) for foes in _several(vs)]
    if (scenarios or targets is None) and not (scenarios and codes and aims):
        raise InputError(
            N_("Give a --deck, foes (--vs or --dungeon) and a --target; or a table as --targets.")
        )
    goals = [Goal(comparison.Side(loaded, s, code), aims) for s in scenarios for code in codes]
    if targets is not None:
        goals += read_goals(Path(targets), loaded, codes, hero, aims)
    require_range(N_("The number of fights"), len(goals), 1, _MOST_GOALS)
    if battles is None:
        has_runs = any(goal.side.scenario.target.dungeons for goal in goals)
        battles = _USUAL_RUNS_TO_TUNE if has_runs else _USUAL_BATTLES
    require_whole("--battles", battles, 1, _MOST_BATTLES_TO_TUNE)
    knobs = tuner.knobs_for(loaded, cells, goals)
    size = sum(_size(goal.side.scenario, battles) for goal in goals) * (3 if knobs else 1)
    with executor_for(workers, size) as executor:
        data = tuner.tune(knobs, goals, battles, seed, executor)
    facts = {"battles": battles, "seed": seed, "compiled": COMPILED}
    return Report(data | facts, tuning.tuning, loaded)


def diff(
    old: Pack,
    new: Pack,
    *,
    decks: Sequence[Deck | str] = (),
    vs: Keys = "",
    hero: Hero | Stats | None = None,
    battles: int = 200,
    seed: int | None = None,
    workers: Workers | None = None,
) -> Report:
    """Which decks, monsters and runs a patch moved. With `vs`, those monsters alone.

    With no `hero`, each is met at its own level.
    """
    packs, seed = (tables_of(old), tables_of(new)), seed_or_random(seed)
    require_whole("--battles", battles, 1, 100_000)
    require_range("The number of decks", len(decks), 0, _MOST_DECKS)
    codes = [patch.shared_deck(*packs, _text(deck)) for deck in decks] or sample_decks(*packs)
    checked = [checked_hero(each, hero) if hero else None for each in packs]
    scenarios = patch.shared_scenarios(packs, listed(vs), checked[0])
    with executor_for(workers, 2 * battles * len(codes) * len(scenarios)) as executor:
        data = patch.diff(packs, list(dict.fromkeys(codes)), scenarios, battles, seed, executor)
    return Report(data | {"battles": battles, "seed": seed}, patches.patch, packs[1])
    return Report(data | {"battles": battles, "seed": seed}, comparisons.patch, packs[1])


def optimise(
    *,
    vs: Foes = "",
    dungeon: Keys = "",
    depth: int | None = None,
    hero: Hero | Stats = _HERO,
    pool: Keys | None = None,
    proficiency: Mapping[int, int] | None = None,
    max_grade: str | None = None,
    pinned: Keys = (),
    element: str | None = None,
    element_slots: int = 7,
    effort: float = 1.0,
    battles: int = 4000,
    pack: Pack | None = None,
    seed: int | None = None,
    workers: Workers | None = None,
) -> Report:
    """The best decks of the skills that the hero may equip, or of those among `pool`.

    `max_grade` takes the place of the level's grade locks.
    """
    loaded, seed = _loaded(pack), seed_or_random(seed)
    scenario = scenario_of(loaded, hero, vs, dungeon, depth)
    if scenario.target.has_dummy:
        raise InputError(N_("The dummy never falls, so no deck is better against it than another."))
    require_range("--effort", effort, 0.01, 100)
    require_whole("--element-slots", element_slots, 1, DECK_SIZE)
    levels = by_id(proficiency or {})
    for level in levels.values():
        require_level(level, len(loaded.rules.proficiency))
    grades = Words("grade", {id_: (g.name.ko, g.name.en) for id_, g in loaded.rules.grades.items()})
    top_grade = None if max_grade is None else grades.require(max_grade)
    legal = legal_skills(loaded, scenario.hero.level, top_grade)
    pins = tuple(skill.id for skill in loaded.skills.find_all(listed(pinned), DECK_SIZE))
    if barred := set(pins) - set(legal):
        raise InputError("Skill {id} is pinned, but this hero may not equip it.", id=min(barred))
    chosen = set(legal)
    if pool is not None:
        chosen = {skill.id for skill, _, _ in loaded.skills.entries(listed(pool))}
    left_out = sorted(chosen - set(legal))
    legal = tuple(id_ for id_ in legal if id_ in chosen)
    keyword = loaded.words["element"].require(element) if element else ""
    search = optimiser.Search(
        loaded, scenario, Pool(legal, pins, levels, keyword, element_slots if keyword else 0)
    )
    decks = DeckMaker(loaded, search.pool, seed).size()
    with executor_for(workers, _size(scenario, battles) + 100 * decks) as executor:
        data = optimiser.optimise(search, effort, battles, seed, executor)
    facts = _facts(scenario, seed, battles=battles, left_out=left_out)
    return Report(data | facts, simulations.best_decks, loaded)


def audit(
    pack: Pack | None = None,
    *,
    parts: Iterable[str] = whole.PARTS,
    levels: Iterable[int] | None = None,
    depth: int | None = None,
    decks: Sequence[Deck | str] = (),
    effort: float = 1.0,
    seed: int | None = None,
    workers: Workers | None = None,
) -> Report:
    """A whole pack's balance. `levels` are those at which the best decks are sought.

    They are compared at `depth`, by default where the best wins about four times in five. The
    searches start from `decks`, which are measured too.
    """
    loaded, seed = _loaded(pack), seed_or_random(seed)
    top_level = loaded.world.hero.top_level
    chosen = ladder.own_levels(loaded) if levels is None else list(levels)
    for level in chosen:
        require_whole("A level", level, 1, top_level)
    require_range("--effort", effort, 0.01, 100)
    known = Words("part of the audit", dict.fromkeys(whole.PARTS + whole.QUESTIONS, ()))
    wanted = [known.require(part) for part in split(listed(parts))]
    require_range("The number of decks", len(decks), 0, _MOST_DECKS)
    slots = [loaded.deck(_text(deck)) for deck in decks]
    given = [tuple(sorted(slot.skill.id for slot in deck if slot.skill)) for deck in slots]
    rung = None if depth is None else ladder.at_depth(loaded, depth)
    request = whole.Request(wanted, sorted(set(chosen)), rung, given, effort, seed)
    with executor_for(workers, MOST_BATTLES) as executor:
        data = whole.audit(loaded, request, executor)
    return Report(data | {"seed": seed, "compiled": COMPILED}, audits.audit, loaded)


def campaign(
    pack: Pack | None = None,
    *,
    max_runs: int = pace.MOST_RUNS,
    seed: int | None = None,
    workers: Workers | None = None,
) -> Report:
    """Plays to the top level and full mastery, once building decks and once stacking a grade."""
    loaded, seed = _loaded(pack), seed_or_random(seed)
    data = pace.both_players(loaded, max_runs, seed, workers.on_progress if workers else None)
    return Report(data | {"seed": seed}, campaigns.campaign, loaded)


def odds(
    deck: Deck | str | None = None,
    *,
    copies: Sequence[int] = (),
    window: int = 2,
    turns: int = 10,
    pack: Pack | None = None,
) -> Report:
    """The exact chance of a whole chain: of each of a deck's, or of one with these copies."""
    if bool(deck) == bool(copies):
        raise InputError("Give either a deck or --copies.")
    require_whole("--window", window, 1, DECK_SIZE)
    require_whole("--turns", turns, 1, chain_odds.MOST_TURNS)
    loaded = _loaded(pack)

    def chances(cards: chain_odds.Cards, steps: int) -> dict[str, Any]:
        draws = {"bag": True, "random": False}
        return {k: chain_odds.chain_odds(cards, steps, window, turns, v) for k, v in draws.items()}

    data: dict[str, Any]
    if deck:
        found = chain_odds.deck_chains(loaded.rules, loaded.deck(_code(loaded, deck)))
        data = {"chains": [{"chain": chain} | chances(cards, len(chain)) for chain, cards in found]}
    else:
        data = chances(chain_odds.cards_from_copies(copies), len(copies)) | {"copies": list(copies)}
    return Report(data | {"window": window, "turns": turns}, simulations.odds, loaded)
