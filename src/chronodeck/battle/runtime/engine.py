"""The turn loop. A battle is its set-up, its seed and the player's inputs."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from chronodeck.battle.compile.loadout import LoadoutCache
from chronodeck.battle.model import keywords, triggers
from chronodeck.battle.model.effects import REMEMBERED_TURNS
from chronodeck.battle.model.entities import Body, Monster, Slot
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.rules import Catalogue
from chronodeck.battle.rounding import EPSILON, half_up
from chronodeck.battle.runtime import aftermath, health
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.casting import actions
from chronodeck.battle.runtime.casting.cast import Cast
from chronodeck.battle.runtime.fighter import NEVER, NO_ELEMENT, Fighter
from chronodeck.battle.runtime.listener import Listener
from chronodeck.battle.runtime.states import lifecycle, shaping
from chronodeck.battle.runtime.triggers import rows

HERO_WINS: Final = "hero"
MONSTERS_WIN: Final = "monsters"


@dataclass(frozen=True)
class Setup:
    hero: Body
    deck: tuple[Slot, ...]
    monsters: tuple[Monster, ...]
    manual: bool = False
    steady: bool = False
    hero_hp: i64 = 0  # 0: full
    monster_hp: i64 = 0  # the first monster's; 0: full
    ambush: bool = False  # each monster starts with an action stored
    order: tuple[int, ...] = ()  # skills to draw in place of the bag; the battle then stops
    turns: i64 = 0  # stop, undecided, after this turn; 0: the rules' limit, which is a loss
    hero_modifiers: tuple[Modifier, ...] = ()
    monster_modifiers: tuple[Modifier, ...] = ()


class Engine:
    """Fights one set-up, as often as `start` is called."""

    def __init__(
        self,
        catalogue: Catalogue,
        setup: Setup,
        listener: Listener | None,
        loadouts: LoadoutCache | None = None,
    ) -> None:
        """`loadouts`, if given, must be of this catalogue and these monster modifiers."""
        if loadouts is None:
            loadouts = LoadoutCache(catalogue, setup.monster_modifiers)
        hero = loadouts.hero(setup.hero, setup.deck, setup.hero_modifiers)
        self.setup: Final = setup
        self.arena: Final = Arena(loadouts, hero, setup.steady)
        self.arena.listener = listener
        self._stops_undecided = setup.turns > 0
        if self._stops_undecided:
            self.arena.turn_limit = setup.turns
        self._cast: Final = self.arena.cast
        self.hero_hp = setup.hero_hp  # may be changed between battles
        self._manual = setup.manual
        self._order: Final = list(setup.order)
        self._draws: i64 = 0
        self._last_draw: i64 = len(setup.order) or NEVER
        self.reserved: i64 = 0
        self.actions: i64 = 0
        self.over = False
        self.winner: str | None = None
        self.meet(setup.monsters, setup.ambush)

    def meet(self, monsters: tuple[Monster, ...], ambush: bool) -> None:
        """Fight these from the next `start` on, in place of the set-up's."""
        self.monsters = monsters
        self.ambush = ambush
        self.arena.line_up([self.arena.loadouts.monster(monster) for monster in monsters])

    def start(self, seed: i64) -> None:
        arena = self.arena
        arena.reset(seed)
        self._draws = 0
        self.reserved = 0
        self.actions = 0
        self.over = False
        self.winner = None
        if self.hero_hp > 0:
            arena.hero.hp = min(self.hero_hp, arena.hero.max_hp)
        if self.setup.monster_hp > 0:
            arena.monsters[0].hp = min(self.setup.monster_hp, arena.monsters[0].max_hp)
        if self.ambush:
            for monster in arena.monsters:
                monster.stored_actions = 1.0

    def finish(self) -> None:
        """Fight to the end; in manual mode, reserving an ultimate as soon as one can be."""
        while not self.over:
            if self._manual:
                self.reserved = self.eager_reservation()
            self.step()

    def eager_reservation(self) -> i64:
        """What a player who reserves as soon as possible has reserved by now; 0 for nothing."""
        if self.reserved != 0 or self.arena.hero.gauge < self.arena.settings.gauge_full:
            return self.reserved
        ready = self.reservable()
        return ready[0] if len(ready) > 0 else i64(0)

    def reservable(self) -> list[int]:
        """The ultimates that the player may reserve now."""
        hero = self.arena.hero
        if self.over or not self._manual or hero.gauge < self.arena.settings.gauge_full:
            return []
        return [
            card.id
            for card in hero.loadout.cards
            if card.is_ultimate and self._ready_slot(card.id) != actions.NO_SLOT
        ]

    def uses(self) -> dict[int, int]:
        """The proficiency uses that the hero has earned so far, by skill."""
        arena = self.arena
        turns = min(arena.turn, arena.settings.practice_turns)
        passive_uses = half_up(float(turns) * arena.settings.passive_use)
        earned: dict[int, int] = {}
        for place, card in enumerate(arena.hero.loadout.cards):
            uses = passive_uses if card.is_passive else arena.hero.uses[place]
            if uses > 0 and not card.is_plain:
                earned[card.id] = uses
        return earned

    def step(self) -> None:
        arena = self.arena
        hero = arena.hero
        arena.turn += 1
        arena.in_turn = True
        arena.firings = 0
        if arena.listener is not None:
            arena.listener.turn_began(arena.turn)
        self._play_turn(arena, hero)
        arena.in_turn = False
        hero.gauge = min(hero.gauge + arena.settings.gauge_per_turn, arena.settings.gauge_full)
        if not hero.alive:
            self._end(MONSTERS_WIN)
        elif arena.living == 0:
            self._end(HERO_WINS)
        elif self._draws >= self._last_draw and hero.charging is None:
            self._end(None)
        elif arena.turn >= arena.turn_limit:
            self._end(None if self._stops_undecided else MONSTERS_WIN)

    def _play_turn(self, arena: Arena, hero: Fighter) -> None:
        if arena.turn == 1 and not self._open():
            return
        self._tick(arena, hero)
        if not self._goes_on():
            return
        if not self._is_held(hero):
            self._hero_acts(self._cast, hero)
            if not self._goes_on():
                return
        self._count_down(arena, True)
        # Summoning makes a new vec, so a newcomer waits for the next turn.
        for monster in arena.monsters:
            if not self._goes_on():
                return
            if monster.alive:
                self._monster_turn(arena, monster)
        if self._goes_on():
            self._count_down(arena, False)
            self._goes_on()

    def _open(self) -> bool:
        arena = self.arena
        rows.notify(arena, triggers.START, arena.hero, arena.opponent_of(arena.hero))
        for monster in arena.monsters:
            rows.notify(arena, triggers.START, monster, arena.hero)
        # A fighter may start below one of its thresholds.
        arena.unsettled = True
        return self._goes_on()

    def _goes_on(self) -> bool:
        if self.arena.unsettled:
            aftermath.settle(self.arena)
        return self.arena.is_contested

    def _tick(self, arena: Arena, fighter: Fighter) -> None:
        fighter.began_turn = arena.turn
        fighter.past_hp[arena.turn % REMEMBERED_TURNS] = fighter.hp
        if fighter.hp <= fighter.gated_hp:
            shaping.check_conditions(fighter, arena.opponent_of(fighter), None, NO_ELEMENT)
        if fighter.hooks & triggers.TURN != 0:
            for state in fighter.states:
                ticks = state.keyword.hooks & triggers.TURN != 0
                if ticks and state.stacks > 0 and fighter.hp > 0:
                    rows.tick(arena, state)
            if fighter.loadout.hooks & triggers.TURN != 0:
                rows.notify(arena, triggers.TURN, fighter, arena.opponent_of(fighter))
        if fighter.regeneration > 0.0:
            health.heal_share(arena, fighter, fighter.regeneration, "regeneration")
        if fighter.loadout.renewal > 0.0:
            health.renew(arena, fighter)

    def _is_held(self, fighter: Fighter) -> bool:
        is_held = fighter.hooks & keywords.HOLDS != 0 and self._loses_turn(fighter)
        fighter.lost_turns = fighter.lost_turns + 1 if is_held else i64(0)
        return is_held

    def _loses_turn(self, fighter: Fighter) -> bool:
        arena = self.arena
        is_hardy = fighter.is_hero or fighter.loadout.boss
        for state in fighter.states:
            keyword = state.keyword
            if keyword.disables and arena.succeeds(state.numbers.read(keyword.hold)):
                actions.interrupt(self._cast, fighter)
                if is_hardy and fighter.lost_turns >= arena.settings.max_lost_turns:
                    break
                if arena.listener is not None:
                    arena.listener.skipped(fighter, keyword.name)
                return True
        return False

    def _hero_acts(self, cast: Cast, hero: Fighter) -> None:
        self.actions += 1
        charging = hero.charging
        if charging is not None:
            actions.keep_charging(cast, hero, charging)
            return
        if self.reserved != 0:
            slot = self._ready_slot(self.reserved)
            if slot != actions.NO_SLOT:
                self.reserved = 0
                actions.play_reserved(cast, hero, slot)
                return
        if len(self._order) > 0:
            slot = actions.usable_slot(cast, hero, self._order[self._draws])
        else:
            slot = self._draw(hero)
        self._draws += 1
        actions.play_drawn(cast, hero, slot, self._manual)

    def _draw(self, fighter: Fighter) -> i64:
        slot = fighter.bag.draw()
        if fighter.hooks & triggers.REFILL != 0 and fighter.bag.is_full():
            rows.notify(self.arena, triggers.REFILL, fighter, self.arena.opponent_of(fighter))
        return slot

    def _ready_slot(self, skill: i64) -> i64:
        hero = self.arena.hero
        slot = actions.usable_slot(self._cast, hero, skill)
        is_ready = slot != actions.NO_SLOT and actions.obstacle(self._cast, hero, slot) == ""
        return slot if is_ready else actions.NO_SLOT

    def _monster_turn(self, arena: Arena, monster: Fighter) -> None:
        self._tick(arena, monster)
        if (
            not self._goes_on()
            or not monster.alive
            or monster.loadout.dummy
            or self._is_held(monster)
        ):
            return
        monster.stored_actions += self._pace(arena, monster)
        while monster.stored_actions >= 1.0 - EPSILON:
            monster.stored_actions -= 1.0
            self.actions += 1
            charging = monster.charging
            if charging is not None:
                actions.keep_charging(self._cast, monster, charging)
            else:
                actions.play_drawn(self._cast, monster, self._draw(monster), False)
            if not self._goes_on() or not monster.alive:
                return

    def _pace(self, arena: Arena, monster: Fighter) -> float:
        """The share of an action that a monster gains this turn."""
        slowest, fastest = arena.settings.min_pace, arena.settings.max_pace
        pace = min(max(monster.speed / max(EPSILON, arena.hero.speed), slowest), fastest)
        pace *= min(max(0.0, monster.tempo), fastest)
        # The hero always acts once a turn, so slowing the hero hastens the monsters.
        return pace / max(slowest, arena.hero.tempo)

    def _count_down(self, arena: Arena, applied_by_hero: bool) -> None:
        if arena.next_expiry <= arena.turn:
            lifecycle.count_down(arena, applied_by_hero)

    def _end(self, winner: str | None) -> None:
        self.over = True
        self.winner = winner
        if self.arena.listener is not None:
            self.arena.listener.ended(winner)
