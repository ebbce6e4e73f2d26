"""What the rules act on: the fighters, the turn, the dice and the listener."""

from __future__ import annotations

from typing import TYPE_CHECKING

from librt.vecs import append, vec
from mypy_extensions import i64

from chronodeck.battle.model.rules import Rules
from chronodeck.battle.rng import Rng
from chronodeck.battle.runtime.bag import HERO_STREAM
from chronodeck.battle.runtime.fighter import HERO, Fighter
from chronodeck.battle.runtime.listener import Listener

if TYPE_CHECKING:
    from chronodeck.battle.compile.loadout import Loadout, LoadoutCache


class Arena:
    def __init__(self, loadouts: LoadoutCache, hero: Loadout, steady: bool) -> None:
        self.loadouts = loadouts
        self.rules: Rules = loadouts.catalogue.rules
        self.settings = self.rules.settings
        self.default_turns = vec[i64]([rule.turns for rule in self.rules.keywords])
        self.default_caps = vec[i64]([rule.cap for rule in self.rules.keywords])
        self.steady = steady
        self.hooks = loadouts.hooks
        self.rng = Rng(0)
        self.bag_rng = Rng(0)
        self.listener: Listener | None = None
        self.turn: i64 = 0
        self.in_turn = False
        self.out_of_turn = False  # a trigger is firing
        self.turn_limit = self.settings.turn_limit
        self.hero = Fighter(hero, HERO, self.bag_rng, self.hooks)
        self._starters = vec[Fighter]()
        self.monsters = self._starters
        self.aim: i64 = 0
        self.living: i64 = 0
        self.is_contested = True  # both sides stand
        self.reinforcements: i64 = 0
        self.unsettled = False  # someone fell, or may have crossed an HP threshold

    def line_up(self, monsters: list[Loadout]) -> None:
        """Those that stand at the start of every battle from now on."""
        self._starters = self.monsters = vec[Fighter](
            [
                Fighter(loadout, place, self.rng, self.hooks)
                for place, loadout in enumerate(monsters)
            ]
        )

    def reset(self, seed: i64) -> None:
        self.rng.restart(seed, 0)
        self.bag_rng.restart(seed, HERO_STREAM)
        self.turn = 0
        self.aim = 0
        self.reinforcements = 0
        self.unsettled = False
        self.hero.reset()
        self.monsters = self._starters
        for monster in self.monsters:
            monster.reset()
        self.take_roll_call()

    def action_turn(self) -> i64:
        """The turn of the next action: between turns, the one to come."""
        return self.turn if self.in_turn else self.turn + 1

    def succeeds(self, chance: float) -> bool:
        if chance <= 0.0:
            return False
        return self.steady or chance >= 1.0 or self.rng.fraction() < chance

    def take_roll_call(self) -> None:
        living: i64 = 0
        boss = False
        for monster in self.monsters:
            if monster.alive:
                living += 1
                boss = boss or monster.loadout.boss
        self.living = living
        self.is_contested = living > 0 and self.hero.alive
        self.hero.faces_boss = boss
        for monster in self.monsters:
            monster.alone = living == 1

    def has_room(self) -> bool:
        """Whether one more monster may be summoned or raised."""
        settings = self.settings
        return self.living < settings.max_monsters and self.reinforcements < settings.max_summons

    def admit(self, loadout: Loadout) -> Fighter:
        fighter = Fighter(loadout, len(self.monsters), self.rng, self.hooks)
        self.monsters = append(vec[Fighter](self.monsters), fighter)
        self.reinforcements += 1
        self.unsettled = True  # its thresholds are not watched yet
        self.take_roll_call()
        return fighter

    def opponent_of(self, fighter: Fighter) -> Fighter:
        if not fighter.is_hero:
            return self.hero
        aimed = self.monsters[self.aim]
        if aimed.hp > 0:
            return aimed
        for monster in self.monsters:
            if monster.hp > 0:
                return monster
        return aimed

    def standing_monsters(self) -> list[Fighter]:
        return [monster for monster in self.monsters if monster.hp > 0]

    def neighbours(self, fighter: Fighter, count: i64) -> list[Fighter]:
        """The nearest living monsters; of two as near, the earlier."""
        found: list[Fighter] = []
        if fighter.is_hero:
            return found
        size: i64 = len(self.monsters)
        for distance in range(i64(1), size):
            for place in (fighter.position - distance, fighter.position + distance):
                if len(found) < count and 0 <= place < size and self.monsters[place].hp > 0:
                    found.append(self.monsters[place])
        return found

    def adjacent(self, fighter: Fighter) -> list[Fighter]:
        """The nearest living monster on each side."""
        others = self.neighbours(fighter, len(self.monsters))
        before = [other for other in others if other.position < fighter.position]
        after = [other for other in others if other.position > fighter.position]
        return before[:1] + after[:1]
