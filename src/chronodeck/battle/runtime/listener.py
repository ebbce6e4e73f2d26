"""How logs and statistics hear a battle. The rules never read anything back."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.triggers import Trigger
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.state import State

# Causes of damage.
HIT: Final = "hit"
TICK: Final = "tick"
BLAST: Final = "blast"
ARC: Final = "arc"


@dataclass(frozen=True)
class Factor:
    """One term of a damage formula. `parts` splits a sum by source, such as `synergy:berserker`."""

    name: str
    value: float
    parts: tuple[tuple[str, float], ...] = ()


class Listener:
    def __init__(self) -> None:
        self.wants_factors = False

    def turn_began(self, turn: i64) -> None: ...

    def skill(self, actor: Fighter, skill: i64, drawn: i64, note: str) -> None:
        """`skill` is 0 for a plain strike, and `note` then says why."""

    def passive(self, actor: Fighter, skill: i64) -> None:
        """A phase's skill fires without an action."""

    def row_fires(self, holder: Fighter, trigger: Trigger, skill: i64) -> None:
        """`skill` is the row's owner, where that is a skill."""

    def rows_stop(self) -> None:
        """No more rows fire in this turn."""

    def skipped(self, actor: Fighter, reason: str) -> None: ...

    def charge(self, actor: Fighter, skill: i64, turns: i64) -> None:
        """`turns` is 0 when the wind-up was broken."""

    def state_acts(self, state: State) -> None:
        """The damage or healing that follows is this state's."""

    def factors(self, factors: list[Factor]) -> None:
        """The working of the damage that follows."""

    def damage(
        self, target: Fighter, amount: i64, absorbed: i64, cause: str, origin: str, critical: bool
    ) -> None: ...

    def overkill(self, target: Fighter, amount: i64) -> None:
        """This much of the damage just heard found no HP to take."""

    def cost(self, actor: Fighter, amount: i64) -> None: ...

    def missed(self, target: Fighter) -> None: ...

    def heal(self, target: Fighter, amount: i64, origin: str) -> None: ...

    def overheal(self, target: Fighter, amount: i64) -> None:
        """This much of the healing just heard went past max HP."""

    def state(self, state: State) -> None: ...

    def blocked(self, target: Fighter, what: str, by: str) -> None: ...

    def combo(
        self, actor: Fighter, target: Fighter, opener: Keyword, follower: Keyword, depth: i64
    ) -> None: ...

    def died(self, target: Fighter) -> None: ...

    def revived(self, target: Fighter) -> None: ...

    def summoned(self, summoner: Fighter, target: Fighter) -> None: ...

    def phase(self, target: Fighter) -> None: ...

    def ended(self, winner: str | None) -> None: ...
