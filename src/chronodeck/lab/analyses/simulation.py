"""Many battles or runs of one deck, and their statistics."""

from collections import Counter, defaultdict
from functools import partial
from itertools import accumulate
from typing import Any

from chronodeck.battle.listeners.tally import Counts, Tally
from chronodeck.battle.series import fight_series
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.analyses.intervals import wilson_interval
from chronodeck.lab.runner import workers
from chronodeck.lab.runner.contest import lone_entrant
from chronodeck.lab.runner.scenario import Scenario
from chronodeck.progression.run_events import TrapSprung

TRAPS = "traps"  # as a cause of wounds

_TAKEN = ("taken_by_monster", "taken_by_skill", "taken_by_phase")
_A_BATTLE = (
    "damage_by_skill",
    "damage_by_keyword",
    "healing_by_skill",
    "healing_by_keyword",
    "combos",
    "overkill_by_skill",
    "overhealing_by_skill",
    *_TAKEN,
)
_A_TURN = ("uptime_on_hero", "uptime_on_monsters")
_Batch = tuple[Counts, dict[int, int]]  # with the first try of each rank


def battles_for(precision: float) -> int:
    """Enough for that precision even at a win rate of one half."""
    return int(1 / precision**2) + 1


def simulate(
    pack: LoadedPack,
    scenario: Scenario,
    deck: str,
    battles: int,
    seed: int,
    executor: workers.Executor,
    precision: float = 0.0,
) -> dict[str, Any]:
    """Stops early once the win rate's interval is within ± `precision`.

    Batches add up integers in a fixed order, so the result depends on the seed alone.
    """
    starts = workers.batch_starts(battles)
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    examples: dict[int, int] = {}
    batch = _runs if scenario.target.dungeons else _battles
    for counts, firsts in executor.map(partial(batch, pack, scenario, deck, seed, starts), starts):
        for name, counted in counts.items():
            totals[name].update(counted)
        examples = firsts | examples
        low, high = wilson_interval(totals["hp_left"].total(), totals["totals"]["battles"])
        if high - low <= 2 * precision:
            break
    for name in _TAKEN:
        totals[name] = _with_names(totals[name], scenario.target.own_names())
    return _summary(totals, examples, bool(scenario.target.dungeons))


def _with_names(taken: Counter[str], names: dict[int, str]) -> Counter[str]:
    """A monster that is not the pack's is known by its name."""
    by_id = {str(id_): name for id_, name in names.items()}
    named: Counter[str] = Counter()
    for key, amount in taken.items():
        monster, colon, rest = key.partition(":")
        named[by_id.get(monster, monster) + colon + rest] += amount
    return named


def _battles(
    pack: LoadedPack, scenario: Scenario, deck: str, seed: int, starts: range, start: int
) -> _Batch:
    setup = scenario.setup(pack, pack.deck(deck))
    size = workers.batch_size(starts, start)
    return fight_series(scenario.catalogue(pack), setup, seed, start, size)


def _runs(
    pack: LoadedPack, scenario: Scenario, deck: str, seed: int, starts: range, start: int
) -> _Batch:
    """A lost run ranks by the battles won, and a cleared one, above it, by the HP left."""
    entrant = lone_entrant(pack, scenario, pack.deck(deck))
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    tallies = [Tally(runner.engine.arena) for runner in entrant.runners]
    for runner, tally in zip(entrant.runners, tallies, strict=True):
        runner.engine.arena.listener = tally
    examples: dict[int, int] = {}
    least_win = pack.world.economy.run_battles + 1
    for index in range(start, start + workers.batch_size(starts, start)):
        turns = fought = 0
        engine = entrant.runner(index).engine
        for run, events in entrant.runner(index).steps(seed, index):
            for event in events:
                if isinstance(event, TrapSprung):
                    counts["taken_by_monster"][TRAPS] += event.damage
            if run.battle is not None:
                turns, fought = turns + engine.arena.turn, fought + 1
                counts["totals"]["actions"] += engine.actions
        hero = engine.arena.hero
        if run.outcome == "cleared":
            percent_left = hero.hp * 100 // hero.max_hp
            rank = least_win + percent_left
            counts["hp_left"][str(percent_left)] += 1
        else:
            rank = fought
            counts["lost_at"][str(fought)] += 1
            counts["lost_to"][str(engine.monsters[0].id)] += 1
        examples.setdefault(rank, index)
        counts["ranks"][str(rank)] += 1
        counts["turns"][str(turns)] += 1
        counts["totals"].update(battles=1, fought=fought)
    for tally in tallies:
        for name, counted in tally.counts().items():
            counts[name].update(counted)
    return {name: dict(counted) for name, counted in counts.items()}, examples


def _in_order(counted: Counter[str]) -> dict[int, int]:
    return dict(sorted((int(key), count) for key, count in counted.items()))


def quantile(distribution: dict[int, int], share: float) -> int:
    wanted = share * sum(distribution.values())
    reached = zip(distribution, accumulate(distribution.values()), strict=True)
    return next(value for value, so_far in reached if so_far >= wanted)


def _summary(
    totals: dict[str, Counter[str]], examples: dict[int, int], are_runs: bool
) -> dict[str, Any]:
    battles, wins = totals["totals"]["battles"], totals["hp_left"].total()
    turns, ranks = _in_order(totals["turns"]), _in_order(totals["ranks"])
    all_turns = sum(turn * count for turn, count in turns.items())

    def shares(name: str, whole: int) -> dict[str, float]:
        ranked = sorted(totals[name].items(), key=lambda entry: (-entry[1], entry[0]))
        return {key: count / whole for key, count in ranked if count}

    summary = {
        "battles": battles,
        "wins": wins,
        "actions": totals["totals"]["actions"],
        "win_rate": wins / battles,
        "win_rate_ci": wilson_interval(wins, battles),
        "mean_turns": all_turns / battles,
        "damage_a_turn": totals["damage_by_skill"].total() / all_turns,
        "taken": totals["taken_by_monster"].total() / battles,
        "absorbed": totals["spared"]["absorbed"] / battles,
        "overkill_taken": totals["spared"]["overkill"] / battles,
        "turns": turns,
        "hp_percent_left": _in_order(totals["hp_left"]),
        **{name: shares(name, battles) for name in _A_BATTLE},
        **{name: shares(name, all_turns) for name in _A_TURN},
        "replays": {
            name: examples[quantile(ranks, share)]
            for name, share in (("worst", 0.0), ("median", 0.5), ("best", 1.0))
        },
    }
    if are_runs:
        summary["turns_a_battle"] = all_turns / totals["totals"]["fought"]
        summary["lost_at"] = {at: n / battles for at, n in _in_order(totals["lost_at"]).items()}
        summary["lost_to"] = shares("lost_to", battles)
    return summary
