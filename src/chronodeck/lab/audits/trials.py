"""One deck's tries, counted battle by battle."""

from dataclasses import astuple, dataclass
from operator import add

from chronodeck.battle.series import Ending, ending_of
from chronodeck.lab.runner.contest import lone_entrant
from chronodeck.lab.search.deck_pool import Ids
from chronodeck.lab.search.optimiser import Search


@dataclass(frozen=True)
class Record:
    tries: int = 0
    wins: int = 0
    hp_left: float = 0.0
    battles: int = 0
    turns: int = 0
    long_battles: int = 0  # those that pass half the turn limit

    def __add__(self, other: "Record") -> "Record":
        return Record(*map(add, astuple(self), astuple(other)))

    @property
    def rank(self) -> tuple[int, float]:
        return self.wins, self.hp_left


def record_of(search: Search, deck: Ids, seed: int, tries: int) -> Record:
    entrant = lone_entrant(search.pack, search.scenario, search.pool.slots(search.pack, deck))
    fought: list[list[Ending]] = []
    if entrant.runners:
        for index in range(tries):
            runner = entrant.runner(index)
            steps = runner.steps(seed, index)
            fought.append([ending_of(runner.engine) for run, _ in steps if run.battle is not None])
    else:
        fought = [[ending] for ending in entrant.endings(seed, 0, tries)]
    turns = [ending[1] for endings in fought for ending in endings]
    kept = [hp for won, _, hp, _ in (endings[-1] for endings in fought) if won]
    long = sum(2 * count > search.pack.rules.settings.turn_limit for count in turns)
    return Record(tries, len(kept), sum(kept), len(turns), sum(turns), long)
