"""Every quantity's value for one deck, one card, or one card with its combos."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle.model import elements, quantities
from chronodeck.battle.model.modifiers import whole_zeros, zeros
from chronodeck.battle.model.vocabulary import factor
from chronodeck.battle.runtime.keyword import KEYWORDS, Keyword

_NO_SHIFTS: Final = zeros(quantities.LIVE_SLOTS)


class Offence:
    """The attacker's live quantities that every hit reads."""

    def __init__(self) -> None:
        self.attack = 0.0
        self.accuracy = 0.0
        self.pierce = 0.0
        self.crit_chance = 0.0
        self.drain = 0.0
        self.recoil = 0.0
        self.damage = 0.0
        self.skill_damage = 0.0
        self.elemental_damage = 0.0
        self.has_rare_bonus = False

    def read(self, values: vec[float], shifts: vec[float], live_bits: i64) -> None:
        self.attack = values[quantities.ATTACK] + shifts[quantities.ATTACK]
        self.accuracy = values[quantities.ACCURACY] + shifts[quantities.ACCURACY]
        self.pierce = values[quantities.PIERCE] + shifts[quantities.PIERCE]
        self.crit_chance = values[quantities.CRIT_CHANCE] + shifts[quantities.CRIT_CHANCE]
        self.drain = values[quantities.DRAIN] + shifts[quantities.DRAIN]
        self.recoil = values[quantities.RECOIL] + shifts[quantities.RECOIL]
        self.damage = values[quantities.DAMAGE] + shifts[quantities.DAMAGE]
        self.skill_damage = values[quantities.SKILL_DAMAGE] + shifts[quantities.SKILL_DAMAGE]
        self.elemental_damage = (
            values[quantities.ELEMENTAL_DAMAGE] + shifts[quantities.ELEMENTAL_DAMAGE]
        )
        self.has_rare_bonus = live_bits & quantities.RARE_BONUSES != 0


class Numbers:
    def __init__(self, values: vec[float]) -> None:
        self.values = values
        counts = whole_zeros(len(values))
        for place in range(len(values)):
            if values[place] != 0.0:
                counts[place] = i64(values[place])
        self.counts = counts
        self.on_hit = vec[Keyword]([each for each in KEYWORDS if values[each.on_hit] > 0.0])
        self.live_bits = quantities.bits_of(
            [s for s in range(quantities.LIVE_SLOTS) if values[s] != 0.0]
        )
        self.ends: i64 = 0
        self.added_turns = whole_zeros(len(KEYWORDS))
        self.retimed: i64 = 0  # the keywords whose duration changes by more than added turns
        # How much is set of each keyword's own quantities: the heavier state is the stronger.
        self.weights = zeros(len(KEYWORDS))
        self.scales = zeros(len(KEYWORDS))
        for keyword in KEYWORDS:
            self.scales[keyword.index] = keyword.scale(values)
            if values[keyword.ends] > 0.0:
                self.ends |= keyword.bit
            self.added_turns[keyword.index] = self.counts[keyword.turns]
            if keyword.is_debuff:
                self.added_turns[keyword.index] += self.counts[quantities.DEBUFF_TURNS]
            if values[keyword.lasts] != 0.0 or values[keyword.duration] != 0.0:
                self.retimed |= keyword.bit
            for slot in keyword.own_slots:
                self.weights[keyword.index] += abs(values[slot])

        # What every hit reads; an attribute costs a tenth of an array's entry.
        self.multiplier = factor(values[quantities.MULTIPLIER])
        self.amplify = factor(values[quantities.AMPLIFY])
        self.arc_targets = self.counts[quantities.ARC_TARGETS]
        self.arc_share = values[quantities.ARC_SHARE]
        self.unavoidable = values[quantities.UNAVOIDABLE] > 0.0
        self.unresisted = values[quantities.UNRESISTED] > 0.0
        self.slays = (
            max(list(values[quantities.SLAYER : quantities.SLAYER + len(elements.NAMES)])) > 0.0
        )
        self.offence = Offence()
        self.offence.read(values, _NO_SHIFTS, self.live_bits)
        # The same under the shifts that one fighter last had.
        self.shifted_offence = Offence()
        self.shifted_as: i64 = 0

    def count(self, slot: i64) -> i64:
        return self.counts[slot]

    def has(self, slot: i64) -> bool:
        return self.values[slot] > 0.0
