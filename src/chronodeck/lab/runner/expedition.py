"""Whole runs through a dungeon, by a player who rests when hurt and keeps away from elites."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from chronodeck.battle.compile.loadout import LoadoutCache
from chronodeck.battle.fight import Fight
from chronodeck.battle.model.entities import DECK_SIZE, Body, Slot
from chronodeck.battle.rng import nth_seed
from chronodeck.battle.runtime.engine import HERO_WINS, Engine, Setup
from chronodeck.battle.series import Ending, ending_of
from chronodeck.progression import encounters
from chronodeck.progression.dice import Dice
from chronodeck.progression.hero import Perks
from chronodeck.progression.profile import Run, Way
from chronodeck.progression.world import World

REST_BELOW = 0.7
_ROUTES_KEPT = 2048


@dataclass(frozen=True)
class _Fork:
    """One battle of a run: its seed, and the way there for a fit hero and for a hurt one."""

    seed: int
    when_fit: Way
    when_hurt: Way


class Expedition:
    """One dungeon at one depth. Its routes and monsters are kept from one deck to the next."""

    def __init__(self, world: World, dungeon: int, depth: int) -> None:
        self.world = world
        self.run = Run(dungeon=dungeon, depth=depth, deck=[0] * DECK_SIZE)
        self.battles = encounters.battle_count(world, world.dungeons[dungeon])
        self.catalogue = encounters.catalogue_for(world, self.run)
        self.time = encounters.time_modifiers(world, self.run)
        self.loadouts = LoadoutCache(self.catalogue, self.time)
        self.route = lru_cache(_ROUTES_KEPT)(self._roll_route)

    def _roll_route(
        self, seed: int, index: int, perks: tuple[tuple[int, float], ...]
    ) -> list[_Fork]:
        dice = Dice(nth_seed(seed, index), 0)
        forks = []
        for won in range(self.battles):
            run = self.run.model_copy(update={"won": won})
            battle_seed = dice.seed()
            if won == 0:
                ways = [
                    Way(kind="path", encounter=encounters.roll_encounter(self.world, run, dice))
                ]
            else:
                ways = encounters.roll_ways(self.world, run, dict(perks), dice)
                is_spotted = encounters.spots_trap(dict(perks), Dice(battle_seed, 2))
                ways = [
                    way.model_copy(update={"trap": way.trap and not is_spotted}) for way in ways
                ]
            when_fit = min(ways, key=lambda way: (way.kind == "elite", way.kind == "rest"))
            when_hurt = min(ways, key=lambda way: (way.kind == "elite", way.kind != "rest"))
            forks.append(_Fork(battle_seed, when_fit, when_hurt))
        return forks


class Runner:
    """One deck on an expedition."""

    def __init__(
        self, expedition: Expedition, body: Body, deck: tuple[Slot, ...], manual: bool, steady: bool
    ) -> None:
        self._expedition = expedition
        time = expedition.time
        setup = Setup(body, deck, (), manual, steady, hero_modifiers=time, monster_modifiers=time)
        self.engine = Engine(expedition.catalogue, setup, None, expedition.loadouts)
        self._perks: Perks = self.engine.arena.hero.loadout.numbers.values
        self._route_perks = tuple((slot, self._perks[slot]) for slot in encounters.WAY_PERKS)
        self._max_hp: int = self.engine.arena.hero.max_hp

    def battles(self, seed: int, index: int) -> Iterator[int]:
        """Starts each battle on `engine` and gives its seed; the caller fights it, then goes on."""
        world, engine = self._expedition.world, self.engine
        bestiary = self._expedition.catalogue.monsters
        hp: int = self._max_hp
        for fork in self._expedition.route(seed, index, self._route_perks):
            way = fork.when_hurt if hp < REST_BELOW * self._max_hp else fork.when_fit
            if way.trap:
                hp -= encounters.trap_damage(world, self._perks, hp, self._max_hp)
            if way.kind == "rest":
                hp += encounters.rest_healing(world, hp, self._max_hp)
            engine.meet(
                tuple([bestiary[id_] for id_ in way.encounter.monsters]), way.encounter.ambush
            )
            engine.hero_hp = hp
            engine.start(fork.seed)
            yield fork.seed
            if engine.winner != HERO_WINS:
                return
            hp = engine.arena.hero.hp

    def play(self, seed: int, index: int) -> Ending:
        turns, reached = 0, 0.0
        for _ in self.battles(seed, index):
            self.engine.finish()
            has_won, taken, hp_left, progress = ending_of(self.engine)
            turns += taken
            reached += progress
        return has_won, turns, hp_left, reached / self._expedition.battles

    def fights(self, seed: int, index: int) -> list[Fight]:
        """The same battles, ready to be fought again with every event heard."""
        found, engine = [], self.engine
        for battle_seed in self.battles(seed, index):
            setup = replace(
                engine.setup, monsters=engine.monsters, ambush=engine.ambush, hero_hp=engine.hero_hp
            )
            found.append(Fight(self._expedition.catalogue, setup, battle_seed))
            engine.finish()
        return found
