"""Many battles of one set-up, or of two on shared seeds, as integer counts that add up."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle.engine import Engine, Setup
from chronodeck.battle.rng import Rng
from chronodeck.battle.rules import Catalogue
from chronodeck.battle.tally import Counts, Tally

_PERCENT: Final = 100


def _fight(engine: Engine, seeds: Rng, seed: i64, index: i64) -> bool:
    seeds.restart(seed, index)
    engine.start(seeds.derive_seed())
    engine.finish()
    return engine.arena.hero.alive and engine.arena.living == 0


def fight_series(
    catalogue: Catalogue, setup: Setup, seed: i64, first: i64, count: i64
) -> tuple[Counts, dict[int, int]]:
    """Counts over battles `first` onwards, and the first battle of each rank.

    A loss ranks by the turns survived, and a win, above any loss, by the percent of HP left.
    """
    engine = Engine(catalogue, setup, None)
    arena = engine.arena
    tally = Tally(arena)
    arena.listener = tally
    seeds = Rng(0)
    least_win = arena.turn_limit + 1
    turns = vec[i64]([0] * least_win)
    ranks = vec[i64]([0] * (least_win + _PERCENT + 1))
    examples: dict[int, int] = {}
    actions: i64 = 0
    for index in range(first, first + count):
        has_won = _fight(engine, seeds, seed, index)
        rank = least_win + arena.hero.hp * _PERCENT // arena.hero.max_hp if has_won else arena.turn
        if ranks[rank] == 0:
            examples[rank] = index
        ranks[rank] += 1
        turns[arena.turn] += 1
        actions += engine.actions
    counts = tally.counts()
    counts["totals"] = {"battles": count, "actions": actions}
    counts["turns"] = {str(turn): n for turn, n in enumerate(turns) if n > 0}
    counts["ranks"] = {str(place): n for place, n in enumerate(ranks) if n > 0}
    counts["hp_left"] = {
        str(p): ranks[least_win + p] for p in range(_PERCENT + 1) if ranks[least_win + p] > 0
    }
    return counts, examples


def fight_pairs(one: Engine, other: Engine, seed: i64, first: i64, count: i64) -> dict[str, int]:
    """Both engines on the same seeds: sums, and the squares of the differences."""
    seeds = Rng(0)
    wins_one: i64 = 0
    wins_other: i64 = 0
    splits: i64 = 0
    turns_one: i64 = 0
    turns_other: i64 = 0
    squares: i64 = 0
    for index in range(first, first + count):
        one_won = _fight(one, seeds, seed, index)
        other_won = _fight(other, seeds, seed, index)
        wins_one += 1 if one_won else 0
        wins_other += 1 if other_won else 0
        splits += 1 if one_won != other_won else 0
        turns_one += one.arena.turn
        turns_other += other.arena.turn
        gap = other.arena.turn - one.arena.turn
        squares += gap * gap
    return {
        "battles": count,
        "wins_one": wins_one,
        "wins_other": wins_other,
        "splits": splits,
        "turns_one": turns_one,
        "turns_other": turns_other,
        "turn_squares": squares,
    }
