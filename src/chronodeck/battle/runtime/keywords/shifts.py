"""Stat boosts and stat cuts: states that carry their own modifiers."""

from typing import Final

from chronodeck.battle.model.elements import NONE
from chronodeck.battle.runtime import keyword
from chronodeck.battle.runtime.keyword import Keyword
from chronodeck.battle.runtime.state import State


class Carrier(Keyword):
    def shape(self, state: State) -> None:
        scale = state.scale * (state.bearer.buff_scale if self.is_buff else 1.0)
        for modifier in state.modifiers:
            state.bearer.shift(modifier.slot, modifier.value * scale)


BOOST: Final = Carrier("boost", NONE, keyword.BUFF, False)
CUT: Final = Carrier("cut", NONE, keyword.DEBUFF, False)
