"""How far an outcome is from an aim, on a scale along which it moves about evenly."""

import math
from statistics import NormalDist

from chronodeck.lab.tuning.goals import SHARE_TOLERANCE, TURNS_TOLERANCE, Aim
from chronodeck.lab.tuning.trials import Outcome

_PROBIT = NormalDist().inv_cdf
_PROBITS_A_LEAD = 8  # about how steeply a win rate follows the log of a monster's strength
_USUAL_TOLERANCE = {
    "win_rate": _PROBIT(0.5 + SHARE_TOLERANCE),
    "mean_turns": TURNS_TOLERANCE,
    "hp_left": SHARE_TOLERANCE,
}
# How many times as many tolerances a measure moves as the turns do, for the same change.
_STEEPNESS = {"win_rate": _PROBITS_A_LEAD, "mean_turns": 1, "hp_left": 2}
_OUTSIDE_COSTS = 3  # more than being off centre within the tolerance does
# A search's figure and its confirmation both err. So many errors of their difference are allowed.
_ERRORS = 3 * math.sqrt(2)
# One try's deviation, generously: as a share of HP, and as a share of the turns.
_HP_SPREAD, _TURNS_SPREAD = 0.3, 0.25


class Gauge:
    def __init__(self, aim: Aim, battles: int) -> None:
        self.aim = aim
        self._battles = battles
        self._band = self._straight(aim.low), self._straight(aim.high)
        low, high = self._within(1) if aim.centre is None else (aim.centre, aim.centre)
        is_share = aim.measure != "mean_turns"
        # All won, or all lost, is as good by any lead.
        self._sought = (
            -math.inf if is_share and low <= 0 else self._straight(low),
            math.inf if is_share and high >= 1 else self._straight(high),
        )
        self.steepness = _STEEPNESS[aim.measure]
        half = (self._band[1] - self._band[0]) / 2
        is_wide = aim.centre is not None and math.isfinite(half)
        self.unit = max(_USUAL_TOLERANCE[aim.measure], half if is_wide else 0)

    def _within(self, share: float) -> tuple[float, float]:
        """The band, less that share of the room that chance needs at each edge."""
        aim = self.aim

        def room(edge: float) -> float:
            if not math.isfinite(edge) or (aim.measure != "mean_turns" and not 0 < edge < 1):
                return 0.0
            spread = _TURNS_SPREAD * edge if aim.measure == "mean_turns" else _HP_SPREAD
            if aim.measure == "win_rate":
                spread = math.sqrt(edge * (1 - edge))
            return share * min(_ERRORS * spread / self._battles**0.5, (aim.high - aim.low) / 2)

        return aim.low + room(aim.low), aim.high - room(aim.high)

    def _straight(self, value: float) -> float:
        if self.aim.measure == "mean_turns":
            return math.log(value) if value > 0 else -math.inf
        if not 0 <= value <= 1:
            return math.copysign(math.inf, value)
        if self.aim.measure == "hp_left":
            return value
        return _PROBIT((value * self._battles + 0.5) / (self._battles + 1))

    def position(self, outcome: Outcome) -> float:
        """It goes on moving where a win rate has stopped at 0% or 100%."""
        measure = self.aim.measure
        position = self._straight(outcome.value(measure))
        if measure == "win_rate":
            return math.copysign(math.hypot(position, _PROBITS_A_LEAD * outcome.lead), position)
        return position + min(0.0, outcome.lead) if measure == "hp_left" else position

    def offset(self, position: float) -> float:
        """From where it is sought, in tolerances."""
        return _beyond(position, *self._sought) / self.unit

    def miss(self, position: float) -> float:
        offset = abs(self.offset(position))
        outside = min(offset, abs(_beyond(position, *self._band)) / self.unit)
        return (offset + _OUTSIDE_COSTS * outside) ** 2

    def may_hold(self, outcome: Outcome) -> bool:
        low, high = outcome.interval(self.aim.measure)
        return low <= self.aim.high and self.aim.low <= high

    def holds_well(self, outcome: Outcome) -> bool:
        low, high = self._within(0.5)
        return low <= outcome.value(self.aim.measure) <= high


def _beyond(value: float, low: float, high: float) -> float:
    return value - min(max(value, low), high)
