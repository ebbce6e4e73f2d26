"""95% intervals."""

import math
from statistics import NormalDist

Interval = tuple[float, float]

_Z = NormalDist().inv_cdf(0.975)


def wilson_interval(successes: int, trials: int) -> Interval:
    rate = successes / trials
    pull = _Z**2 / trials
    centre = (rate + pull / 2) / (1 + pull)
    half = _Z * math.sqrt(rate * (1 - rate) / trials + pull / (4 * trials)) / (1 + pull)
    return (centre - half if successes else 0.0, centre + half if successes < trials else 1.0)


def mean_interval(total: float, squares: float, count: float) -> Interval:
    mean = total / count
    freedom = max(1, count - 1)
    student = _Z + (_Z**3 + _Z) / (4 * freedom)  # the first terms of Student's t
    half = student * math.sqrt(max(0.0, squares / count - mean**2) / freedom)
    return mean - half, mean + half


def paired_interval(gain: int, splits: int, pairs: int) -> Interval:
    """For the difference of two paired rates, where `splits` pairs disagreed.

    Half a pair is added to each of the four outcomes (Agresti and Min), so that
    a run with no disagreement does not claim certainty.
    """
    low, high = mean_interval(gain, splits + 1, pairs + 2)
    return max(-1.0, low), min(1.0, high)


def ratio_interval(
    totals: tuple[int, int], squares: tuple[int, int], products: int, count: int
) -> Interval:
    """For the ratio of two totals over the same tries (the delta method)."""
    ratio = totals[0] / totals[1]
    left_over = squares[0] - 2 * ratio * products + ratio**2 * squares[1]
    half = mean_interval(0, left_over, count)[1] * count / abs(totals[1])
    return ratio - half, ratio + half


def widened(interval: Interval, count: int) -> Interval:
    """So that all of `count` such intervals hold together, 95% of the time (Bonferroni)."""
    centre, half = (interval[0] + interval[1]) / 2, (interval[1] - interval[0]) / 2
    half *= NormalDist().inv_cdf(1 - 0.025 / max(1, count)) / _Z
    return centre - half, centre + half
