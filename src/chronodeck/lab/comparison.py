"""Two scenarios on shared seeds, which makes their difference far surer than either."""

from collections import Counter
from functools import partial
from typing import Any

from chronodeck.battle.engine import Engine
from chronodeck.battle.series import fight_pairs
from chronodeck.content.pack import LoadedPack
from chronodeck.lab import workers
from chronodeck.lab.intervals import Interval, mean_interval, paired_interval
from chronodeck.lab.scenario import Scenario

Side = tuple[LoadedPack, Scenario]


def compare(
    one: Side,
    other: Side,
    battles: int,
    seed: int,
    spread: workers.Spread,
    on_progress: workers.Progress = lambda _: None,
) -> dict[str, Any]:
    """Each difference is the other less the one, and is `clear` if its interval leaves out zero."""
    starts = workers.batch_starts(battles)
    for pack, scenario in (one, other):
        scenario.setup(pack)  # bad input is refused here, and not in a worker
    sides = [(pack if spread is map else None, scenario) for pack, scenario in (one, other)]
    sums: Counter[str] = Counter()
    for counts in spread(partial(_batch, sides, seed, starts), starts):
        sums.update(counts)
        on_progress(sums["battles"])

    def measure(name: str, interval: Interval) -> dict[str, Any]:
        first, second = sums[f"{name}_one"] / battles, sums[f"{name}_other"] / battles
        is_clear = battles > 1 and (interval[0] > 0 or interval[1] < 0)
        return {
            "a": first,
            "b": second,
            "difference": second - first,
            "ci": interval,
            "clear": is_clear,
        }

    wins, turns = (sums[f"{name}_other"] - sums[f"{name}_one"] for name in ("wins", "turns"))
    return {
        "win_rate": measure("wins", paired_interval(wins, sums["splits"], battles)),
        "mean_turns": measure("turns", mean_interval(turns, sums["turn_squares"], battles)),
    }


def _batch(
    sides: list[tuple[LoadedPack | None, Scenario]], seed: int, starts: range, start: int
) -> dict[str, int]:
    loaded = [(pack or workers.pack_at(scenario.pack), scenario) for pack, scenario in sides]
    one, other = (Engine(pack.catalogue, scenario.setup(pack), None) for pack, scenario in loaded)
    return fight_pairs(one, other, seed, start, workers.batch_size(starts, start))
