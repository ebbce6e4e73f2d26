"""A fighter in a battle: HP, states, bag and live quantities."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import append, vec
from mypy_extensions import i64

from chronodeck.battle.compile.numbers import Numbers, Offence
from chronodeck.battle.model import quantities
from chronodeck.battle.model.effects import REMEMBERED_TURNS
from chronodeck.battle.model.entities import DECK_SIZE, Body
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.modifiers import whole_zeros, zeros
from chronodeck.battle.model.triggers import Trigger
from chronodeck.battle.rng import Rng
from chronodeck.battle.rounding import EPSILON, half_up
from chronodeck.battle.runtime.bag import Bag
from chronodeck.battle.runtime.state import State

if TYPE_CHECKING:
    from chronodeck.battle.compile.card import Card
    from chronodeck.battle.compile.loadout import Loadout

HERO: Final = -1  # the hero's position; monsters count from 0
NO_ELEMENT: Final = -1  # no one hit is in hand
NEVER: Final = 1 << 40  # as a turn
_USUAL_STATES: Final = 12


def max_hp_of(body: Body, change: float) -> i64:
    return max(1, half_up(float(body.hp) * (1.0 + change)))


def _clear(counts: vec[i64]) -> None:
    for place in range(len(counts)):
        counts[place] = 0


class RowCount:
    """How one trigger row has fared with one fighter in this battle."""

    def __init__(self, key: i64) -> None:
        self.key = key
        self.seen: i64 = 0
        self.fired: i64 = 0
        self.is_low = False  # for `low_hp`: the HP has been at its threshold, and has not risen


class Fighter:
    def __init__(self, loadout: Loadout, position: i64, bag_rng: Rng, slots: i64) -> None:
        """`slots` is how many of the quantities can change during a battle."""
        self.loadout: Final = loadout
        self.position = position
        self.is_hero = position == HERO
        self.base: Final = loadout.numbers.values
        self.max_hp = max_hp_of(loadout.body, self.base[quantities.MAX_HP])
        self.share_hp = loadout.share_hp if loadout.share_hp > 0 else self.max_hp
        self.bag: Final = Bag(DECK_SIZE, bag_rng)
        self.slots = loadout.slots
        self.hp: i64 = 0
        self.alive = True  # stays true at 0 HP until the action in hand is settled
        # Two empty views of room for states. Appending to one overwrites what its room held.
        self._room = vec[State](capacity=_USUAL_STATES)
        self._spare_room = vec[State](capacity=_USUAL_STATES)
        self._moved_on: i64 = -1  # the turn in which the rooms last changed places
        self.states = self._room  # oldest first
        self.state_bits: i64 = 0
        self.hooks: i64 = 0  # its loadout's, its states', and those of the card that it is firing
        self.firing: Card | None = None  # only if that has rows
        self._row_counts = vec[RowCount]()
        self.ready_on: Final = whole_zeros(len(loadout.cards))  # by card: the turn it may next fire
        self.uses: Final = whole_zeros(len(loadout.cards))
        self.past_hp: Final = whole_zeros(REMEMBERED_TURNS)
        self.spent_slots: i64 = 0
        self.ultimate_ready_on: i64 = 0
        self.gauge: i64 = 0
        self.charging: Card | None = None
        self.charging_mode = 1.0
        self.last_card: Card | None = None  # what an echo would repeat
        self.last_fired: i64 = 0  # a skill's id
        self.is_repeating = False
        self.release_on: i64 = 0
        self.stored_actions = 0.0
        self.began_turn: i64 = 0
        self.lost_turns: i64 = 0
        self.revives: i64 = 0
        self.endures: i64 = 0
        self.phase: i64 = 0
        self.watched_hp: i64 = 0  # at or below this, a fall, a phase or a trigger may be due
        self.peak_hp: i64 = 0  # the most that it has healed to since `low_hp` was last looked at
        self.has_attacked = False
        self.kill_attack = 0.0
        self.fury = 0.0
        self.sundered = 0.0
        self.last_attacker: Fighter | None = None
        self.last_attack: Numbers = loadout.numbers
        self.alone = True
        self.faces_boss = False
        self.buff_scale = 1.0
        self.gated_hp: i64 = 0  # above this, no conditional modifier can switch
        self.open_gates: Final = whole_zeros(len(loadout.gates))
        # What its conditions were last checked against.
        self.opponent: Fighter | None = None
        self.card_in_hand: Card | None = None
        self.element_in_hand: i64 = NO_ELEMENT
        self.now: Final = self.base[:slots]  # the live quantities as they stand
        self.shifts: Final = zeros(slots)  # the part of them that states and conditions add
        # The entries of `now` that every action reads, as attributes, which are far cheaper.
        self.evasion = 0.0
        self.speed = 0.0
        self.tempo = 0.0
        self.defence_factor = 0.0
        self.taken = 0.0
        self.crit_exposure = 0.0
        self.recovery = 0.0
        self.regeneration = 0.0
        self.repeat = 0.0
        self.fury_a_hit = 0.0
        self.is_invulnerable = False
        self.is_sealed = False
        self.takes_by_element = False  # the damage that it takes may depend on the element
        self._base_bits = loadout.numbers.live_bits
        self._shifted_bits: i64 = 0
        self._attack_shape: i64 = 0  # tells one set of shifts to attacks from another; 0: none
        self._shifted: Final = whole_zeros(slots)
        self._is_shifted: Final = whole_zeros(slots)
        self._shifted_count: i64 = 0
        self.note_common_quantities()
        self.reset()

    def reset(self) -> None:
        """Make ready for a new battle, without allocating."""
        self.hp = self.max_hp
        self.alive = True
        self.slots = self.loadout.slots
        self.bag.refill()
        _clear(self.uses)
        _clear(self.ready_on)
        _clear(self.open_gates)
        _clear(self.past_hp)
        for count in self._row_counts:
            count.seen = count.fired = 0
            count.is_low = False
        self.gated_hp = self.max_hp if len(self.open_gates) > 0 else i64(-1)
        self.firing = None
        self.clear_states()
        if self.clear_shifts():
            self.note_common_quantities()
        self.states = self._room
        self._moved_on = -1
        self.spent_slots = 0
        self.ultimate_ready_on = 0
        self.gauge = 0
        self.stored_actions = 0.0
        self.began_turn = 0
        self.lost_turns = 0
        self.revives = self.loadout.numbers.count(quantities.REVIVES)
        self.endures = self.loadout.numbers.count(quantities.ENDURES)
        self.phase = 0
        self.watched_hp = 0
        self.has_attacked = False
        self.kill_attack = 0.0
        self.fury = 0.0
        self.sundered = 0.0
        self.last_attacker = None
        self.last_card = None
        self.last_fired = 0
        self.is_repeating = False
        self.peak_hp = 0
        self.opponent = None
        self.card_in_hand = None
        self.element_in_hand = NO_ELEMENT

    def let_go(self) -> None:
        """Of all that leads to a fighter. It cannot fight afterwards."""
        self.states = self._room = self._spare_room = vec[State]()
        self.opponent = self.last_attacker = None

    def clear_states(self) -> None:
        self.states = vec[State]()
        self.state_bits = 0
        self.hooks = self.loadout.hooks
        self.charging = None

    def drop(self, state: State, turn: i64) -> None:
        """The other states move to another vec, so that a loop over the old one can go on."""
        if self._moved_on == turn:
            kept = vec[State](capacity=_USUAL_STATES)
        else:
            # No loop outlives its turn, so nothing reads the spare room any more.
            kept = self._spare_room
            self._spare_room = self._room
            self._room = kept
            self._moved_on = turn
        for other in self.states:
            if other is not state:
                kept = append(kept, other)
        self.states = kept
        self.gather_hooks()

    def gather_hooks(self) -> None:
        bits: i64 = 0
        hooks = self.loadout.hooks
        for state in self.states:
            bits |= state.keyword.bit
            hooks |= state.keyword.hooks
        self.state_bits = bits
        self.hooks = hooks if self.firing is None else hooks | self.firing.hooks

    def row_count(self, trigger: Trigger, copy: i64) -> RowCount:
        """`copy` tells the copies of a passive apart."""
        key = trigger.order * DECK_SIZE + copy
        for count in self._row_counts:
            if count.key == key:
                return count
        first = RowCount(key)
        self._row_counts = append(self._row_counts, first)
        return first

    def has(self, keyword: Keyword) -> bool:
        return self.find(keyword) is not None

    def find(self, keyword: Keyword, key: i64 = 0) -> State | None:
        if self.state_bits & keyword.bit != 0:
            for state in self.states:
                if state.keyword is keyword and state.key == key:
                    return state
        return None

    def stacks_of(self, keyword: Keyword) -> i64:
        state = self.find(keyword)
        return i64(0) if state is None else state.stacks

    def stacks_at(self, index: i64) -> i64:
        """Of the keyword with that index."""
        for state in self.states:
            if state.keyword.index == index:
                return state.stacks
        return 0

    def count_states(self, debuffs: bool) -> i64:
        count: i64 = 0
        for state in self.states:
            if state.keyword.is_debuff if debuffs else state.keyword.is_buff:
                count += 1
        return count

    def left_in_bag(self) -> list[int]:
        """The skill ids still to be drawn in this cycle; 0 is a plain strike."""
        return [self.loadout.cards[self.slots[slot]].id for slot in self.bag.remaining()]

    def hp_share(self) -> float:
        return float(self.hp) / float(self.max_hp)

    def hp_at_most(self, share: float) -> bool:
        return float(self.hp) <= share * float(self.max_hp) + EPSILON

    def shift(self, slot: i64, change: float) -> None:
        if change == 0.0:
            return
        one: i64 = 1
        bit = one << min(slot, quantities.LIVE_SLOTS)
        if self._is_shifted[slot] == 0:
            self._is_shifted[slot] = 1
            self._shifted_bits |= bit
            self._shifted[self._shifted_count] = slot
            self._shifted_count += 1
        total = self.shifts[slot] + change
        self.shifts[slot] = total
        self.now[slot] = self.base[slot] + total
        if bit & quantities.OF_THE_SKILL != 0:
            self.loadout.shapes_taken += 1
            self._attack_shape = self.loadout.shapes_taken

    def offence_with(self, numbers: Numbers) -> Offence:
        """A skill's numbers under this fighter's shifts, worked out again only when they change."""
        if self._attack_shape == 0:
            return numbers.offence
        if numbers.shifted_as != self._attack_shape:
            numbers.shifted_as = self._attack_shape
            numbers.shifted_offence.read(
                numbers.values, self.shifts, numbers.live_bits | self._shifted_bits
            )
        return numbers.shifted_offence

    def attack_with(self, change: float) -> float:
        return self.loadout.attack * max(0.0, 1.0 + change + self.kill_attack + self.fury)

    def defence(self) -> float:
        return self.loadout.defence * max(0.0, self.defence_factor - self.sundered)

    def clear_shifts(self) -> bool:
        """Returns whether there were any."""
        was_shifted = self._shifted_count > 0
        for place in range(self._shifted_count):
            slot = self._shifted[place]
            self._is_shifted[slot] = 0
            self.shifts[slot] = 0.0
            self.now[slot] = self.base[slot]
        self._shifted_bits = 0
        self._shifted_count = 0
        self._attack_shape = 0
        self.buff_scale = 1.0
        return was_shifted

    def has_shifts(self) -> bool:
        return self._shifted_count > 0

    def note_common_quantities(self) -> None:
        self.evasion = max(self.loadout.evasion + self.now[quantities.EVASION], 0.0)
        self.speed = self.loadout.speed * max(0.0, 1.0 + self.now[quantities.SPEED])
        self.tempo = 1.0 + self.now[quantities.TEMPO]
        self.defence_factor = 1.0 + self.now[quantities.DEFENCE]
        self.taken = self.now[quantities.TAKEN]
        self.crit_exposure = self.now[quantities.CRIT_EXPOSURE]
        self.recovery = self.now[quantities.RECOVERY]
        self.regeneration = self.now[quantities.REGENERATION]
        self.repeat = self.now[quantities.REPEAT]
        self.fury_a_hit = self.now[quantities.FURY]
        self.is_invulnerable = self.now[quantities.INVULNERABLE] > 0.0
        self.is_sealed = self.now[quantities.SEALED] > 0.0
        live_bits = self._base_bits | self._shifted_bits
        self.takes_by_element = live_bits & quantities.TAKEN_BY_ELEMENT != 0
