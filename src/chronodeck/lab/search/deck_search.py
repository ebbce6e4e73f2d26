"""How the campaign's player improves a deck: a few swaps, each tried out in battle."""

from collections.abc import Sequence

from chronodeck.battle.runtime.engine import HERO_WINS, Engine
from chronodeck.progression import encounters
from chronodeck.progression.dice import Dice
from chronodeck.progression.profile import Encounter, Profile, Run
from chronodeck.progression.world import World

_SWAPS_TRIED = 6
_MOST_COPIES = 3  # a player keeps a deck varied
_BATTLES_A_FOE = 4
_TURN_COST = 0.01  # in shares of HP


class DeckSearch:
    def __init__(self, world: World, seed: int) -> None:
        self._world = world
        self._dice = Dice(seed, 0)

    def improve(self, profile: Profile, destinations: Sequence[tuple[int, int]]) -> list[int]:
        world, dice = self._world, self._dice
        grades = world.catalogue.rules.grades
        skills = (world.books[id_].skill for id_ in sorted(profile.books))
        # Higher grades are tried more often.
        liking = {
            skill.id: grades[skill.grade].multiplier ** 3
            for skill in skills
            if world.is_unlocked(skill.grade, profile.level)
        }
        trials = []
        for first_or_last in (0, -1):
            dungeon, depth = dice.pick(destinations)
            stage = encounters.stages_of(world, world.dungeons[dungeon], depth)[first_or_last]
            run = Run(dungeon=dungeon, depth=depth, deck=profile.deck)
            trials.append((run, encounters.roll_encounter(world, stage, dice), dice.seed()))
        deck = list(profile.deck)
        score = self._score(profile, deck, trials)
        for _ in range(_SWAPS_TRIED):
            candidate, newcomer = list(deck), dice.weighted(liking)
            candidate[dice.pick(range(len(deck)))] = newcomer
            is_fresh = candidate != deck and candidate.count(newcomer) <= _MOST_COPIES
            if is_fresh and (tried := self._score(profile, candidate, trials)) > score:
                deck, score = candidate, tried
        return deck

    def _score(
        self, profile: Profile, deck: list[int], trials: Sequence[tuple[Run, Encounter, int]]
    ) -> float:
        """HP kept, less a little for each turn; for a loss, less the HP that the foe had left."""
        score = 0.0
        for run, encounter, seed in trials:
            with_deck = run.model_copy(update={"deck": deck})
            record = encounters.battle_record(self._world, profile, with_deck, "", encounter, seed)
            engine = Engine(*encounters.battle_setup(self._world, with_deck, record), None)
            arena = engine.arena
            for battle in range(_BATTLES_A_FOE):
                engine.start(seed + battle)
                engine.finish()
                has_won = engine.winner == HERO_WINS
                score += arena.hero.hp_share() if has_won else -1 - arena.monsters[0].hp_share()
                score -= _TURN_COST * float(arena.turn)
        return score
