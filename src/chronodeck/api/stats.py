"""A fighter's numbers."""

from dataclasses import dataclass

from chronodeck.battle.model.entities import Body
from chronodeck.content.limits import LARGEST_STAT, require_range
from chronodeck.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Stats:
    """A fighter's numbers. Only the ratio of two speeds matters; evasion is a share."""

    attack: float
    hp: int
    defence: float = 0.0
    speed: float = 10.0
    evasion: float = 0.0

    def __post_init__(self) -> None:
        require_range("attack", self.attack, 0, LARGEST_STAT)
        require_range("hp", self.hp, 1, LARGEST_STAT)
        if self.hp != int(self.hp):
            raise InputError("hp must be a whole number, not {hp}.", hp=self.hp)
        require_range("defence", self.defence, 0, LARGEST_STAT)
        require_range("speed", self.speed, 0.001, LARGEST_STAT)
        require_range("evasion", self.evasion, 0, 1)

    def _body(self) -> Body:
        numbers = map(float, (self.defence, self.speed, self.evasion))
        return Body(float(self.attack), int(self.hp), *numbers)


def stats_of(body: Body) -> Stats:
    return Stats(
        attack=body.attack, hp=body.hp, defence=body.defence, speed=body.speed, evasion=body.evasion
    )
