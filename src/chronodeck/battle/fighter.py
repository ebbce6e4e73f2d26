"""A fighter in a battle: HP, states, bag and live quantities."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle import modifiers, stats
from chronodeck.battle.bag import Bag
from chronodeck.battle.keyword import Keyword
from chronodeck.battle.model import DECK_SIZE, Body
from chronodeck.battle.modifiers import Modifier, zeros
from chronodeck.battle.numbers import Numbers
from chronodeck.battle.rng import Rng
from chronodeck.battle.rounding import EPSILON, half_up
from chronodeck.battle.state import State

if TYPE_CHECKING:
    from chronodeck.battle.card import Card
    from chronodeck.battle.kit import Kit

HERO: Final = -1  # the hero's position; monsters count from 0
REMEMBERED_TURNS: Final = 8


def max_hp_of(body: Body, change: float) -> i64:
    return max(1, half_up(float(body.hp) * (1.0 + change)))


class Fighter:
    def __init__(self, kit: Kit, position: i64, bag_rng: Rng) -> None:
        self.kit = kit
        self.position = position
        self.is_hero = position == HERO
        self.base = kit.numbers.values
        self.max_hp = max_hp_of(kit.body, self.base[stats.MAX_HP])
        self.share_hp = kit.share_hp if kit.share_hp > 0 else self.max_hp
        self.bag = Bag(DECK_SIZE, bag_rng)
        self.slots = kit.slots
        self.hp: i64 = 0
        self.alive = True  # stays true at 0 HP until the action in hand is settled
        self.states = vec[State]()  # oldest first
        self.state_bits: i64 = 0
        self.ready_on = vec[i64]([0] * len(kit.cards))  # by card: the turn it may next fire
        self.uses = vec[i64]([0] * len(kit.cards))
        self.past_hp = vec[i64]([0] * REMEMBERED_TURNS)
        self.spent_slots: i64 = 0
        self.fired_triggers: i64 = 0
        self.ultimate_ready_on: i64 = 0
        self.gauge: i64 = 0
        self.charging: Card | None = None
        self.charging_mode = 1.0
        self.last_card: Card | None = None  # what an echo would repeat
        self.release_on: i64 = 0
        self.stored_actions = 0.0
        self.began_turn: i64 = 0
        self.lost_turns: i64 = 0
        self.revives: i64 = 0
        self.endures: i64 = 0
        self.phase: i64 = 0
        self.watched_hp: i64 = 0  # at or below this, a fall, a phase or a trigger may be due
        self.has_attacked = False
        self.kill_attack = 0.0
        self.fury = 0.0
        self.sundered = 0.0
        self.last_attacker: Fighter | None = None
        self.last_attack: Numbers = kit.numbers
        self.alone = True
        self.faces_boss = False
        self.buff_scale = 1.0
        self.stale = True
        self._open_gates = vec[i64]([0] * len(kit.gates))
        self._shifts = zeros(stats.LIVE_SLOTS)
        self._shifted = vec[i64]([0] * stats.LIVE_SLOTS)
        self._is_shifted = vec[i64]([0] * stats.LIVE_SLOTS)
        self._shifted_count: i64 = 0
        self.reset()

    def reset(self) -> None:
        """Make ready for a new battle, without allocating."""
        self.hp = self.max_hp
        self.alive = True
        self.slots = self.kit.slots
        self.bag.refill()
        self.clear_states()
        for card in range(len(self.uses)):
            self.uses[card] = 0
            self.ready_on[card] = 0
        for gate in range(len(self._open_gates)):
            self._open_gates[gate] = 0
        self.spent_slots = 0
        self.fired_triggers = 0
        self.ultimate_ready_on = 0
        self.gauge = 0
        self.stored_actions = 0.0
        self.began_turn = 0
        self.lost_turns = 0
        self.revives = i64(self.base[stats.REVIVES])
        self.endures = i64(self.base[stats.ENDURES])
        self.phase = 0
        self.watched_hp = 0
        self.has_attacked = False
        self.kill_attack = 0.0
        self.fury = 0.0
        self.sundered = 0.0
        self.last_attacker = None
        self.last_card = None

    def clear_states(self) -> None:
        if self.state_bits != 0:
            self.states = vec[State]()
            self.state_bits = 0
        self.charging = None
        self.stale = True

    def has(self, keyword: Keyword) -> bool:
        return self.state_bits & keyword.bit != 0

    def find(self, keyword: Keyword, key: i64 = 0) -> State | None:
        if self.state_bits & keyword.bit != 0:
            for state in self.states:
                if state.keyword is keyword and state.key == key:
                    return state
        return None

    def stacks_of(self, keyword: Keyword) -> i64:
        state = self.find(keyword)
        return 0 if state is None else state.stacks

    def count_states(self, debuffs: bool) -> i64:
        count: i64 = 0
        for state in self.states:
            if state.keyword.is_debuff if debuffs else state.keyword.is_buff:
                count += 1
        return count

    def left_in_bag(self) -> list[int]:
        """The skill ids still to be drawn in this cycle; 0 is a plain strike."""
        return [self.kit.cards[self.slots[slot]].id for slot in self.bag.remaining()]

    def hp_share(self) -> float:
        return float(self.hp) / float(self.max_hp)

    def hp_at_most(self, share: float) -> bool:
        return float(self.hp) <= share * float(self.max_hp) + EPSILON

    def stat(self, slot: i64) -> float:
        """A live quantity as it stands now."""
        return self.base[slot] + self.shifts()[slot]

    def shifts(self) -> vec[float]:
        """What states and conditions add to the deck's numbers, by live quantity."""
        if self.stale:
            self._reshape()
        return self._shifts

    def current_buff_scale(self) -> float:
        if self.stale:
            self._reshape()
        return self.buff_scale

    def shift(self, slot: i64, change: float) -> None:
        if self._is_shifted[slot] == 0:
            self._is_shifted[slot] = 1
            self._shifted[self._shifted_count] = slot
            self._shifted_count += 1
        self._shifts[slot] += change

    def attack_with(self, numbers: Numbers) -> float:
        change = numbers.values[stats.ATTACK] + self.shifts()[stats.ATTACK]
        return self.kit.body.attack * max(0.0, 1.0 + change + self.kill_attack + self.fury)

    def defence(self) -> float:
        return self.kit.body.defence * max(0.0, 1.0 + self.stat(stats.DEFENCE) - self.sundered)

    def check_conditions(self, opponent: Fighter) -> None:
        """Switch conditional modifiers on or off."""
        gates = self.kit.gates
        for place in range(len(self._open_gates)):
            was_open = self._open_gates[place] != 0
            if self._meets(gates[place], opponent, was_open) != was_open:
                self._open_gates[place] = 0 if was_open else 1
                self.stale = True

    def _meets(self, gate: Modifier, opponent: Fighter, was_open: bool) -> bool:
        condition = gate.condition
        if condition == modifiers.HP_AT_MOST:
            return self.hp_at_most(gate.threshold)
        if condition == modifiers.HP_AT_LEAST:
            return self.hp_share() >= gate.threshold - EPSILON
        if condition == modifiers.ONCE_HP_AT_MOST:
            return was_open or self.hp_at_most(gate.threshold)
        if condition == modifiers.TARGET_HP_AT_MOST:
            return opponent.hp_at_most(gate.threshold)
        return self.faces_boss if condition == modifiers.FACING_BOSS else self.alone

    def _reshape(self) -> None:
        self.stale = False
        for place in range(self._shifted_count):
            slot = self._shifted[place]
            self._shifts[slot] = 0.0
            self._is_shifted[slot] = 0
        self._shifted_count = 0
        for place in range(len(self._open_gates)):
            if self._open_gates[place] != 0:
                gate = self.kit.gates[place]
                self.shift(gate.slot, gate.value)
        buff_scale = 1.0
        for state in self.states:
            buff_scale *= state.keyword.buff_scale(state)
        self.buff_scale = buff_scale
        for state in self.states:
            state.keyword.shape(state)
