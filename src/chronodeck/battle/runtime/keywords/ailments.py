"""States that are no keywords: they join no chain and count for no density."""

from typing import Final

from mypy_extensions import i64

from chronodeck.battle.model import quantities
from chronodeck.battle.model.elements import NONE
from chronodeck.battle.model.vocabulary import PERCENT, QUANTITIES
from chronodeck.battle.runtime import health, lifecycle
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.keyword import BUFF, DEBUFF, Keyword
from chronodeck.battle.runtime.keywords.kinds import Disabling, Shifting, Ticking, Wasting
from chronodeck.battle.runtime.state import State


class Flagging(Keyword):
    """Raises one of its bearer's flags."""

    def __init__(self, name: str, role: i64, slot: i64) -> None:
        super().__init__(name, NONE, role, False)
        self.slot = slot
        self.summary = QUANTITIES[slot].wording
        self.renewable = False

    def shape(self, state: State) -> None:
        state.bearer.shift(self.slot, 1.0)


class Doom(Keyword):
    def __init__(self) -> None:
        super().__init__("doom", NONE, DEBUFF, False)
        self.on_boss = self.own(
            "on_boss", PERCENT, "kills when it runs out; a boss loses {value} of max HP"
        )

    def expired(self, arena: Arena, state: State) -> None:
        bearer = state.bearer
        if bearer.loadout.boss:
            health.tick(
                arena, state, "target_hp", float(bearer.share_hp), state.value(self.on_boss)
            )
        else:
            health.credit_state(arena, bearer, state)
            health.slay(arena, bearer, self.name)


class Bomb(Keyword):
    def __init__(self) -> None:
        super().__init__("bomb", NONE, DEBUFF, False)
        self.takes_potency = False
        self.magnitude(
            "blast", PERCENT, "when it runs out, a blast of {value} of attack on the bearer's side"
        )

    def expired(self, arena: Arena, state: State) -> None:
        for target in [state.bearer] if state.bearer.is_hero else arena.standing_monsters():
            health.credit_state(arena, target, state)
            share = state.value(self.main) * state.scale
            health.blast(arena, target, state.attack, share, NONE, self.name)


class Dodge(Keyword):
    def __init__(self) -> None:
        super().__init__("dodge", NONE, BUFF, False)
        self.summary = "evades the next attack"

    def dodges(self, arena: Arena, state: State) -> bool:
        lifecycle.remove(arena, state)
        return True


FEAR: Final = Disabling("fear", NONE, False)
ROOT: Final = Disabling("root", NONE, False)
BLIND: Final = Shifting(
    "blind", NONE, quantities.ACCURACY, "accuracy", "accuracy {change} while blind", False
)
FESTER: Final = Shifting(
    "fester", NONE, quantities.HEALING, "healing", "healing {change} under {subject}", False
)
WOUND: Final = Ticking("wound", NONE, False)
DECAY: Final = Wasting("decay", NONE, False)
SEAL: Final = Flagging("seal", DEBUFF, quantities.SEALED)
INVINCIBLE: Final = Flagging("invincible", BUFF, quantities.INVULNERABLE)
DOOM: Final = Doom()
BOMB: Final = Bomb()
DODGE: Final = Dodge()
