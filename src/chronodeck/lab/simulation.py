"""Many battles of one scenario, and their statistics."""

from collections import Counter, defaultdict
from functools import partial
from itertools import accumulate
from typing import Any

from chronodeck.battle.series import fight_series
from chronodeck.battle.tally import Counts
from chronodeck.content.pack import LoadedPack
from chronodeck.lab import workers
from chronodeck.lab.intervals import wilson_interval
from chronodeck.lab.scenario import Scenario

_A_BATTLE = (
    "damage_by_skill",
    "damage_by_keyword",
    "healing_by_skill",
    "healing_by_keyword",
    "combos",
)
_A_TURN = ("uptime_on_hero", "uptime_on_monsters")


def battles_for(precision: float) -> int:
    """Enough for that precision even at a win rate of one half."""
    return int(1 / precision**2) + 1


def simulate(
    pack: LoadedPack,
    scenario: Scenario,
    battles: int,
    seed: int,
    worker_count: int | None = None,
    precision: float = 0.0,
    on_progress: workers.Progress = lambda _: None,
) -> dict[str, Any]:
    """Stops early once the win rate's interval is within ± `precision`.

    Batches add up integers in a fixed order, so the result depends on the seed alone.
    """
    starts = workers.batch_starts(battles)
    scenario.setup(pack)  # bad input is refused before any worker starts
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    examples: dict[int, int] = {}
    with workers.spread_over(worker_count, battles) as spread:
        batch = partial(_batch, pack if spread is map else None, scenario, seed, starts)
        for counts, firsts in spread(batch, starts):
            for name, counted in counts.items():
                totals[name].update(counted)
            examples = firsts | examples
            on_progress(totals["totals"]["battles"])
            low, high = wilson_interval(totals["hp_left"].total(), totals["totals"]["battles"])
            if high - low <= 2 * precision:
                break
    return _summary(totals, examples) | {"seed": seed, "compiled": workers.COMPILED}


def _batch(
    pack: LoadedPack | None, scenario: Scenario, seed: int, starts: range, start: int
) -> tuple[Counts, dict[int, int]]:
    pack = pack or workers.pack_at(scenario.pack)
    count = workers.batch_size(starts, start)
    return fight_series(pack.catalogue, scenario.setup(pack), seed, start, count)


def _in_order(counted: Counter[str]) -> dict[int, int]:
    return dict(sorted((int(key), count) for key, count in counted.items()))


def quantile(distribution: dict[int, int], share: float) -> int:
    wanted = share * sum(distribution.values())
    reached = zip(distribution, accumulate(distribution.values()), strict=True)
    return next(value for value, so_far in reached if so_far >= wanted)


def _summary(totals: dict[str, Counter[str]], examples: dict[int, int]) -> dict[str, Any]:
    battles, wins = totals["totals"]["battles"], totals["hp_left"].total()
    turns, ranks = _in_order(totals["turns"]), _in_order(totals["ranks"])
    all_turns = sum(turn * count for turn, count in turns.items())

    def shares(name: str, whole: int) -> dict[str, float]:
        ranked = sorted(totals[name].items(), key=lambda entry: (-entry[1], entry[0]))
        return {key: count / whole for key, count in ranked if count}

    return {
        "battles": battles,
        "wins": wins,
        "actions": totals["totals"]["actions"],
        "win_rate": wins / battles,
        "win_rate_ci": wilson_interval(wins, battles),
        "mean_turns": all_turns / battles,
        "turns": turns,
        "hp_left": _in_order(totals["hp_left"]),
        **{name: shares(name, battles) for name in _A_BATTLE},
        **{name: shares(name, all_turns) for name in _A_TURN},
        "replays": {
            name: examples[quantile(ranks, share)]
            for name, share in (("worst", 0.0), ("median", 0.5), ("best", 1.0))
        },
    }
