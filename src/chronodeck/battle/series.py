"""Many battles of one set-up: as integer counts that add up, or as how each one ended."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle.listeners.tally import Counts, Tally
from chronodeck.battle.model.rules import Catalogue
from chronodeck.battle.rng import Rng
from chronodeck.battle.runtime.engine import Engine, Setup

_PERCENT: Final = 100

# Whether it was won, its turns, the share of HP that the hero has left, and how far the hero got.
Ending = tuple[bool, int, float, float]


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
        rank = arena.turn
        if has_won:
            rank = least_win + arena.hero.hp * _PERCENT // arena.hero.max_hp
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


def ending_of(engine: Engine) -> Ending:
    arena = engine.arena
    left: i64 = 0
    whole: i64 = 0
    for monster in arena.monsters:
        left += monster.hp
        whole += monster.max_hp
    has_won = arena.hero.alive and arena.living == 0
    return has_won, arena.turn, arena.hero.hp_share(), 1.0 - float(left) / float(whole)


def fight_endings(engine: Engine, seed: i64, first: i64, count: i64) -> list[Ending]:
    seeds = Rng(0)
    endings: list[Ending] = []
    for index in range(first, first + count):
        _fight(engine, seeds, seed, index)
        endings.append(ending_of(engine))
    return endings
