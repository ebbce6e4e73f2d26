"""Whether the picks decide a draft: three drafters, on the same seeds."""

from collections import Counter
from functools import partial
from typing import Any

from chronodeck.battle.rng import nth_seed
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.analyses.intervals import wilson_interval
from chronodeck.lab.audits.claims import judged
from chronodeck.lab.runner.drafters import DRAFTERS, DraftEnding, play_draft
from chronodeck.lab.runner.workers import Executor

FIGURES = {f"draft_{name}": name for name in DRAFTERS}
_DRAFTS = 1000
_DRAFTS_A_BATCH = 5

Json = dict[str, Any]


def drafter_rates(pack: LoadedPack, effort: float, seed: int, executor: Executor) -> list[Json]:
    seeds = [nth_seed(seed, index) for index in range(max(1, round(_DRAFTS * effort)))]
    batches = [seeds[at : at + _DRAFTS_A_BATCH] for at in range(0, len(seeds), _DRAFTS_A_BATCH)]
    played = [each for batch in executor.map(partial(_play, pack), batches) for each in batch]
    battles = len(pack.world.draft.battles)
    return [_summary(name, [each[name] for each in played], battles) for name in DRAFTERS]


def _play(pack: LoadedPack, seeds: list[int]) -> list[dict[str, DraftEnding]]:
    return [
        {name: play_draft(pack.world, drafter, seed) for name, drafter in DRAFTERS.items()}
        for seed in seeds
    ]


def _summary(name: str, endings: list[DraftEnding], battles: int) -> Json:
    cleared, won = sum(each.is_cleared for each in endings), sum(each.won for each in endings)
    fell_at = Counter(each.won for each in endings if not each.is_cleared)
    return {
        "drafter": name,
        "drafts": len(endings),
        "win_rate": cleared / len(endings),
        "interval": list(wilson_interval(cleared, len(endings))),
        "battles_won": won / len(endings),
        "turns_a_battle": sum(each.turns for each in endings) / max(1, won),
        "defeats": [fell_at[battle] for battle in range(battles)],
    }


def draft_verdicts(pack: LoadedPack, rates: list[Json]) -> list[Json]:
    by_name = {each["drafter"]: each["win_rate"] for each in rates}
    return [
        judged(aim, [by_name[FIGURES[aim.figure]]]) for aim in pack.aims if aim.figure in FIGURES
    ]
