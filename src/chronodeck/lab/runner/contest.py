"""Trying decks against a target, be it one battle or whole runs."""

from dataclasses import replace

from chronodeck.battle.compile.loadout import LoadoutCache
from chronodeck.battle.listeners.tally import Tally
from chronodeck.battle.model.entities import Slot
from chronodeck.battle.runtime.engine import Engine
from chronodeck.battle.series import Ending, fight_endings
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.runner.expedition import Expedition, Runner
from chronodeck.lab.runner.scenario import Scenario


class Contest:
    """What all decks share. It belongs to one thread."""

    def __init__(self, pack: LoadedPack, scenario: Scenario, keeps_rolls: bool = True) -> None:
        self.pack = pack
        self.setup = scenario.setup(pack, ())
        self.catalogue = scenario.catalogue(pack)
        self.loadouts = LoadoutCache(self.catalogue, ())
        self.expeditions = [
            Expedition(pack.world, place, scenario.hero.level, self.setup, keeps_rolls)
            for place in scenario.target.dungeons
        ]


class Entrant:
    """One deck in a contest. Try `index` depends on the seed and the index alone."""

    def __init__(self, contest: Contest, deck: tuple[Slot, ...]) -> None:
        self.runners = [Runner(expedition, deck) for expedition in contest.expeditions]
        if not self.runners:
            setup = replace(contest.setup, deck=deck)
            self._engine = Engine(contest.catalogue, setup, None, contest.loadouts)

    def runner(self, index: int) -> Runner:
        return self.runners[index % len(self.runners)]

    def endings(self, seed: int, first: int, count: int) -> list[Ending]:
        if not self.runners:
            return fight_endings(self._engine, seed, first, count)
        return [self.runner(index).play(seed, index) for index in range(first, first + count)]

    def endings_with_damage(self, seed: int, first: int, count: int) -> list[tuple[Ending, int]]:
        """Of single battles, each with the damage that the monsters took."""
        tally = self._engine.arena.listener = Tally(self._engine.arena)
        fought = []
        for index in range(first, first + count):
            tally.dealt = 0
            fought.append((fight_endings(self._engine, seed, index, 1)[0], tally.dealt))
        self._engine.arena.listener = None
        return fought


def lone_entrant(pack: LoadedPack, scenario: Scenario, deck: tuple[Slot, ...]) -> Entrant:
    """With no other deck to use them, keeping the rolls would double the time of a run."""
    return Entrant(Contest(pack, scenario, keeps_rolls=False), deck)
