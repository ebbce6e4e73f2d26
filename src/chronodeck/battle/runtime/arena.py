"""What the rules act on: the fighters, the turn, the dice and the listener."""

from __future__ import annotations

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from chronodeck.battle.compile.loadout import Loadout, LoadoutCache
from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.rules import Rules
from chronodeck.battle.rng import Rng
from chronodeck.battle.runtime.bag import HERO_STREAM
from chronodeck.battle.runtime.casting.cast import Cast
from chronodeck.battle.runtime.fighter import HERO, NEVER, Fighter
from chronodeck.battle.runtime.listener import Listener
from chronodeck.battle.runtime.state import State
from chronodeck.battle.runtime.triggers.firing_row import Firing
from chronodeck.battle.runtime.triggers.row_queue import RowQueue

_STATES_KEPT: Final = 256


class Arena:
    __deletable__ = ("cast",)

    def __init__(self, loadouts: LoadoutCache, hero: Loadout, steady: bool) -> None:
        self.loadouts: Final = loadouts
        self.rules: Final[Rules] = loadouts.catalogue.rules
        self.settings: Final = self.rules.settings
        vocabulary = self.rules.vocabulary
        self.keywords: Final = vec[Keyword](vocabulary.keywords)
        self.element_names: Final = vec[str](vocabulary.element_names)
        self.natives: Final = loadouts.natives
        self._fighter_slots = vocabulary.fighter_slots
        self.steady = steady
        self.rng: Final = Rng(0)
        self.bag_rng: Final = Rng(0)
        self.listener: Listener | None = None
        self.turn: i64 = 0
        self.in_turn = False
        self.out_of_turn = False  # a trigger is firing
        self.turn_limit = self.settings.turn_limit
        self.hero: Final = Fighter(hero, HERO, self.bag_rng, self._fighter_slots)
        self._starters = vec[Fighter]()
        self.monsters = self._starters
        self.aim: i64 = 0
        self.living: i64 = 0
        self.is_contested = True  # both sides stand
        self.reinforcements: i64 = 0
        self.unsettled = False  # someone fell, crossed an HP threshold, or has a row waiting
        self.damage_done: i64 = 0
        self.next_expiry: i64 = NEVER  # no state runs out before this turn
        self.queue: Final = RowQueue()
        self.cause: Firing | None = None  # the row whose consequences are in hand
        self.firings: i64 = 0  # in this turn
        self._states = vec[State]()  # those of earlier battles, to be used again
        self._states_used: i64 = 0
        self.cast = Cast(self, self.hero)

    def take_down(self) -> None:
        """Cut the references that run in circles, so that it is freed without a collection."""
        del self.cast
        self.hero.let_go()
        for monster in self.monsters:
            monster.let_go()

    def line_up(self, monsters: list[Loadout]) -> None:
        """Those that stand at the start of every battle from now on."""
        self._starters = self.monsters = vec[Fighter](
            [
                Fighter(loadout, place, self.rng, self._fighter_slots)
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
        self.damage_done = 0
        self.next_expiry = NEVER
        self._states_used = 0
        self.hero.reset()
        self.monsters = self._starters
        for monster in self.monsters:
            monster.reset()
        self.count_living()

    def new_state(
        self, keyword: Keyword, bearer: Fighter, source: Fighter, numbers: Numbers, attack: float
    ) -> State:
        if self._states_used < len(self._states):
            state = self._states[self._states_used]
            state.renew(keyword, bearer, source, numbers, attack)
        else:
            state = State(keyword, bearer, source, numbers, attack)
            if self._states_used < _STATES_KEPT:
                self._states = append(self._states, state)
        self._states_used += 1
        return state

    def may_fire_row(self) -> bool:
        """Counts it, and says so once when the turn has had its fill."""
        self.firings += 1
        if self.firings == self.settings.max_firings + 1 and self.listener is not None:
            self.listener.rows_stop()
        return self.firings <= self.settings.max_firings

    def action_turn(self) -> i64:
        """The turn of the next action: between turns, the one to come."""
        return self.turn if self.in_turn else self.turn + 1

    def succeeds(self, chance: float) -> bool:
        if chance <= 0.0:
            return False
        return self.steady or chance >= 1.0 or self.rng.fraction() < chance

    def count_living(self) -> None:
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
        fighter = Fighter(loadout, len(self.monsters), self.rng, self._fighter_slots)
        self.monsters = append(vec[Fighter](self.monsters), fighter)
        self.reinforcements += 1
        self.unsettled = True  # its thresholds are not watched yet
        self.count_living()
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
