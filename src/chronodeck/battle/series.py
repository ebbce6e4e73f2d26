"""Many battles of one set-up, tallied."""

from mypy_extensions import i64

from chronodeck.battle.engine import HERO_WINS, Engine, Setup
from chronodeck.battle.rng import Rng
from chronodeck.battle.rules import Catalogue


def fight_series(
    catalogue: Catalogue, setup: Setup, seed: i64, first: i64, count: i64
) -> tuple[int, int, int]:
    """The wins, turns and actions of battles `first` to `first + count - 1`."""
    engine = Engine(catalogue, setup, None)
    seeds = Rng(0)
    wins: i64 = 0
    turns: i64 = 0
    actions: i64 = 0
    for index in range(first, first + count):
        seeds.restart(seed, index)
        engine.start(seeds.derive_seed())
        engine.finish()
        if engine.winner == HERO_WINS:
            wins += 1
        turns += engine.arena.turn
        actions += engine.actions
    return wins, turns, actions
