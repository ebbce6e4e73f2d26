"""Whole runs for the lab: the run loop, with a policy to choose and one engine to fight."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from chronodeck.battle.compile.loadout import LoadoutCache
from chronodeck.battle.fight import Fight
from chronodeck.battle.model import quantities
from chronodeck.battle.model.entities import Slot
from chronodeck.battle.rng import nth_seed
from chronodeck.battle.runtime.engine import HERO_WINS, Engine, Setup
from chronodeck.battle.runtime.fighter import max_hp_of
from chronodeck.battle.series import Ending, ending_of
from chronodeck.lab.runner.policy import CAUTIOUS, Policy
from chronodeck.progression import encounters
from chronodeck.progression.course import COURSE_PERKS, Course
from chronodeck.progression.hero import perks_under
from chronodeck.progression.run_loop import Begin, Fought, RunState, Step, TakeWay, advance
from chronodeck.progression.world import World

_COURSES_KEPT = 64
_ROLLS_KEPT = 8192


class Expedition:
    """One hero in one dungeon at one depth: what all decks share there."""

    def __init__(
        self, world: World, place: tuple[int, int], level: int, setup: Setup, keeps_rolls: bool
    ) -> None:
        dungeon_id, depth = place
        dungeon = world.dungeons[dungeon_id]
        self.world = world
        self.level = level
        self.stages = encounters.stages_of(world, dungeon, depth)
        self.catalogue = encounters.catalogue_for(world, dungeon, depth)
        self.setup = encounters.under_theme(world, dungeon, setup)
        self.loadouts = LoadoutCache(self.catalogue, self.setup.monster_modifiers)
        self.course_for = lru_cache(_COURSES_KEPT)(self._course)
        self._keeps_rolls = keeps_rolls

    def _course(self, perks: tuple[float, ...]) -> Course:
        course = Course(
            self.world, self.stages, self.level, dict(zip(COURSE_PERKS, perks, strict=True))
        )
        if self._keeps_rolls:
            for roll in (course.roll_battle, course.roll_walk, course.roll_fork):
                setattr(course, roll.__name__, lru_cache(_ROLLS_KEPT)(roll))
        return course


class Runner:
    """One deck on an expedition. Its hero keeps no loot, so never grows, and meets no room."""

    def __init__(
        self, expedition: Expedition, deck: tuple[Slot, ...], policy: Policy = CAUTIOUS
    ) -> None:
        world, setup = expedition.world, replace(expedition.setup, deck=deck)
        perks = perks_under(world, deck, setup.hero_modifiers)
        self.engine = Engine(expedition.catalogue, setup, None, expedition.loadouts)
        self._catalogue = expedition.catalogue
        self._course = expedition.course_for(tuple([perks[slot] for slot in COURSE_PERKS]))
        self._max_hp = max_hp_of(setup.hero, perks[quantities.MAX_HP])
        self._policy = policy

    def steps(self, seed: int, index: int) -> Iterator[Step]:
        """Each step of run `index`. After one that leads to a battle, `engine` has fought it."""
        course, engine, bestiary = self._course, self.engine, self._catalogue.monsters
        step = advance(course, RunState(nth_seed(seed, index), 0, self._max_hp), Begin())
        while (run := step[0]).outcome is None:
            if run.battle is None:
                yield step
                step = advance(
                    course, run, TakeWay(self._policy.pick(run.ways, run.hp, run.max_hp))
                )
                continue
            encounter, battle_seed = run.battle
            engine.meet(tuple([bestiary[id_] for id_ in encounter.monsters]), encounter.ambush)
            engine.hero_hp = run.hp
            engine.start(battle_seed)
            engine.finish()
            yield step
            step = advance(course, run, Fought(engine.winner == HERO_WINS, engine.arena.hero.hp))
        yield step

    def play(self, seed: int, index: int) -> Ending:
        turns, reached = 0, 0.0
        for run, _ in self.steps(seed, index):
            if run.battle is not None:
                has_won, taken, hp_left, progress = ending_of(self.engine)
                turns += taken
                reached += progress
        return has_won, turns, hp_left, reached / len(self._course.stages)

    def fights(self, seed: int, index: int) -> list[Fight]:
        """The same battles, ready to be fought again with every event heard."""
        engine = self.engine
        return [
            Fight(
                self._catalogue,
                replace(
                    engine.setup, monsters=engine.monsters, ambush=engine.ambush, hero_hp=run.hp
                ),
                run.battle.seed,
            )
            for run, _ in self.steps(seed, index)
            if run.battle is not None
        ]
