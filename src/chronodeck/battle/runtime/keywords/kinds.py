"""Behaviour that several keywords share."""

from mypy_extensions import i64

from chronodeck.battle.model.vocabulary import PERCENT
from chronodeck.battle.runtime import health
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.keyword import DEBUFF, Keyword
from chronodeck.battle.runtime.state import State


class Ticking(Keyword):
    """Ticks a share of its applier's attack a stack."""

    def __init__(self, name: str, element: i64, chains: bool = True) -> None:
        super().__init__(name, element, DEBUFF, chains)
        self.takes_potency = False
        self.magnitude("tick", PERCENT, "{subject} ticks {value} of attack a stack")

    def share(self, state: State) -> float:
        return state.amount()

    def tick(self, arena: Arena, state: State) -> None:
        health.tick(arena, state, "attack", state.attack, self.share(state))


class Wasting(Keyword):
    """Ticks a share of its bearer's max HP a stack."""

    def __init__(self, name: str, element: i64, chains: bool = True) -> None:
        super().__init__(name, element, DEBUFF, chains)
        self.takes_potency = False
        self.magnitude("tick", PERCENT, "{subject} ticks {value} of max HP a stack")
        self.on_boss = self.own("on_boss", PERCENT, "a boss takes {value} of {subject}'s ticks")

    def tick(self, arena: Arena, state: State) -> None:
        share = state.amount() * (state.value(self.on_boss) if state.bearer.loadout.boss else 1.0)
        health.tick(arena, state, "target_hp", float(state.bearer.share_hp), share)


class Disabling(Keyword):
    """Costs its bearer its turns."""

    def __init__(self, name: str, element: i64, chains: bool = True) -> None:
        super().__init__(name, element, DEBUFF, chains)
        self.disables = True
        self.summary = "cannot act"

    def holds(self, arena: Arena, state: State) -> bool:
        return True


class Shifting(Keyword):
    """Shifts one of its bearer's live quantities by its main quantity a stack."""

    def __init__(
        self, name: str, element: i64, slot: i64, suffix: str, wording: str, chains: bool = True
    ) -> None:
        super().__init__(name, element, DEBUFF, chains)
        self.slot = slot
        self.magnitude(suffix, PERCENT, wording)

    def shape(self, state: State) -> None:
        state.bearer.shift(self.slot, state.amount())
