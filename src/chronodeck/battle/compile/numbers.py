"""Every quantity's value for one deck, one card, or one card with its combos."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from chronodeck.battle.compile.keyword_numbers import KeywordNumbers
from chronodeck.battle.model import quantities
from chronodeck.battle.model.conditions import Operand
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.modifiers import zeros
from chronodeck.battle.model.quantities import factor
from chronodeck.battle.model.vocabulary import Vocabulary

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
    def __init__(self, values: vec[float], vocabulary: Vocabulary) -> None:
        self.values: Final = values
        # By index, as they come to be needed.
        self._of_keywords: Final = vec[KeywordNumbers | None]([None] * len(vocabulary.keywords))
        on_hit = vec[Keyword]()
        ends = vec[Keyword]()
        for keyword in vocabulary.keywords:
            if values[keyword.on_hit] > 0.0:
                on_hit = append(on_hit, keyword)
            if values[keyword.ends] > 0.0:
                ends = append(ends, keyword)
        self.on_hit: Final = on_hit
        self.ends: Final = ends

        live_bits: i64 = 0
        bit: i64 = 1
        for slot in range(quantities.LIVE_SLOTS):
            if values[slot] != 0.0:
                live_bits |= bit
            bit <<= 1
        slays = values[quantities.UNDEAD_SLAYER] > 0.0
        for element in range(i64(len(vocabulary.elements))):
            step = element * quantities.SLOTS_AN_ELEMENT
            slays = slays or values[quantities.SLAYER + step] > 0.0
            if values[quantities.ELEMENT_TAKEN + step] != 0.0:
                live_bits |= quantities.OF_AN_ELEMENT
        self.live_bits = live_bits
        self.slays = slays

        # What every hit reads; an attribute costs a tenth of an array's entry.
        self.multiplier = factor(values[quantities.MULTIPLIER])
        self.amplify = factor(values[quantities.AMPLIFY])
        self.arc_targets = i64(values[quantities.ARC_TARGETS])
        self.arc_share = values[quantities.ARC_SHARE]
        self.debuff_turns = i64(values[quantities.DEBUFF_TURNS])
        self.unavoidable = values[quantities.UNAVOIDABLE] > 0.0
        self.unresisted = values[quantities.UNRESISTED] > 0.0
        self.offence: Final = Offence()
        self.offence.read(values, _NO_SHIFTS, live_bits)
        # The same under the shifts that one fighter last had.
        self.shifted_offence: Final = Offence()
        self.shifted_as: i64 = 0

    def of(self, keyword: Keyword) -> KeywordNumbers:
        index = keyword.index
        found = self._of_keywords[index]
        if found is None:
            found = self._of_keywords[index] = KeywordNumbers(keyword, self.values)
        return found

    def count(self, slot: i64) -> i64:
        return i64(self.values[slot])

    def has(self, slot: i64) -> bool:
        return self.values[slot] > 0.0

    def read(self, operand: Operand) -> float:
        return operand.read(self.values)
