"""The least change of some knobs that meets some goals, on seeds that all its trials share.

One knob is found by bracketing along a line. Several go to SciPy's least squares, are rounded to
their steps, and the finer ones then make up for the rounding. Both work first on a few of the
tries, and finish on all.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import sub
from typing import Any

from chronodeck.lab.runner.workers import MOST_BATTLES
from chronodeck.lab.tuning.gauges import Gauge
from chronodeck.lab.tuning.goals import Goal
from chronodeck.lab.tuning.knobs import Knob, Setting
from chronodeck.lab.tuning.trials import Outcome, Search, Trial

Point = tuple[float, ...]  # each knob's value
Positions = Sequence[float]  # each gauge's

_FIRST_TRY = MOST_BATTLES  # no simulation or confirmation gets this far
_ROUGH_SHARE, _FEWEST_ROUGH = 8, 100
_MOST_STEPS = 24
_MOST_EVALUATIONS = 12
_MOST_RESTARTS = 3
_MOST_NUDGED = 4
_SAMPLES = [n / 20 for n in range(1, 20)]
_SLOPE_STEP = 0.1
_CHANGE_WEIGHT = 0.3  # in tolerances; so small that it only parts values that meet the goals alike
# Misses are sums of squared tolerances.
_MET, _HOPELESS = 0.5, 150.0


@dataclass(frozen=True)
class _Stage:
    tries: int
    close_enough: float  # as a miss
    stride: float  # the first step along a line
    reach: float  # how far a line is scanned where nothing points the way


@dataclass(frozen=True)
class Solution:
    setting: Setting
    across: Setting | None = None  # one step away, if that step jumps over the goals
    idle: Sequence[Knob] = ()  # those that were turned, and never made a difference


class _Unmeasured(Exception):
    def __init__(self, points: list[Point]) -> None:
        self.points = points


class Solver:
    def __init__(self, knobs: Sequence[Knob], goals: Sequence[Goal], battles: int) -> None:
        self._knobs = knobs
        self._goals = goals
        self._sides = [goal.side for goal in goals]
        self._gauges = [(at, Gauge(aim, battles)) for at, g in enumerate(goals) for aim in g.aims]
        self._start = tuple(knob.start for knob in knobs)
        rough = max(battles // _ROUGH_SHARE, min(battles, _FEWEST_ROUGH))
        self._rough = _Stage(rough, 0.5, 0.2, math.inf)
        self._distant = replace(self._rough)
        self._fine = _Stage(battles, 0.06, 0.02, 0.3)
        self._outcomes: dict[tuple[Point, int], list[Outcome]] = {}
        self._slopes: Any = None  # of each position, by each knob's change
        self._across: dict[Point, Point] = {}

    def solve(self) -> Search[Solution]:
        point = self._start
        if not (yield from self._holds_already()):
            point = yield from (self._several() if len(self._knobs) > 1 else self._one())
        across = self._across.get(point)
        idle = [knob for at, knob in enumerate(self._knobs) if self._is_idle(at)]
        return Solution(self._setting(point), self._setting(across) if across else None, idle)

    def _is_idle(self, at: int) -> bool:
        alike = defaultdict(list)
        for (point, tries), outcomes in self._outcomes.items():
            alike[point[:at], point[at + 1 :], tries].append(outcomes)
        verdicts = [other == first for first, *others in alike.values() for other in others]
        return bool(verdicts) and all(verdicts)

    def _holds_already(self) -> Search[bool]:
        for stage, holds in ((self._rough, Gauge.may_hold), (self._fine, Gauge.holds_well)):
            yield from self._measure([self._start], stage)
            outcomes = self._outcomes[self._start, stage.tries]
            if not all(holds(gauge, outcomes[at]) for at, gauge in self._gauges):
                return False
        return True

    def _one(self) -> Search[Point]:
        point = yield from self._along_knob(self._start, 0, self._rough)
        if self._rank(point, self._rough)[0] > _HOPELESS:
            return point
        yield from self._measure([point], self._fine)
        return (yield from self._along(point, [1.0], self._fine, self._corrected(point)))

    def _corrected(self, point: Point) -> list[Point]:
        """A better value of one knob, by the slope that the few tries showed, if there is one."""
        (start,), here = self._changes(point), self._positions(point, self._fine)
        tried = (each for each, tries in self._outcomes if tries == self._rough.tries)
        runs = {each: self._changes(each)[0] - start for each in tried if each != point}
        if not runs or self._miss(here) <= self._fine.close_enough:
            return []
        other = min(runs, key=lambda each: abs(abs(runs[each]) - _SLOPE_STEP))
        rises = list(map(sub, *(self._positions(each, self._rough) for each in (other, point))))

        def miss(guess: Point) -> float:
            share = (self._changes(guess)[0] - start) / runs[other]
            return self._miss([at + share * rise for at, rise in zip(here, rises, strict=True)])

        guesses = (self._point([start + _SLOPE_STEP * n / 100]) for n in range(-100, 101))
        best = min(guesses, key=lambda guess: (miss(guess), abs(guess[0] - point[0])))
        return [best] * (best != point)

    def _roughly(self, origin: Point) -> Search[tuple[Point, float]]:
        point, miss = yield from self._approach(origin)
        # Slopes tell nothing on a plateau, such as where the first blow kills.
        for at in range(len(self._knobs))[:_MOST_NUDGED]:
            if miss > _HOPELESS:
                other = yield from self._along_knob(point, at, self._rough)
                if self._rank(other, self._rough)[0] < miss / 2:
                    point, miss = yield from self._approach(other)
        return point, miss

    def _from_the_turns(self) -> Search[tuple[Point, float]]:
        """A win rate can be met at the wrong length of battle, such as by the limit on turns."""
        goals = [
            replace(goal, aims=tuple(aim for aim in goal.aims if aim.measure == "mean_turns"))
            for goal in self._goals
        ]
        alone = Solver(self._knobs, goals, self._fine.tries)
        alone._outcomes = self._outcomes
        point, _ = yield from alone._roughly(self._start)
        return (yield from self._roughly(point))

    def _several(self) -> Search[Point]:
        rough, everything = self._rough, range(len(self._knobs))
        point, miss = yield from self._roughly(self._start)
        if miss > _HOPELESS and {"mean_turns"} < {gauge.aim.measure for _, gauge in self._gauges}:
            point, miss = min(
                (point, miss), (yield from self._from_the_turns()), key=lambda each: each[1]
            )
        if miss > _HOPELESS:
            return point
        if any(gauge.aim.centre is None for _, gauge in self._gauges) and point != self._start:
            # A step may have gone deeper into a range than it had to.
            point = yield from self._along(point, self._changes(point), rough, [self._start])

        def effect(at: int, change: float) -> float:
            gauges = (gauge for _, gauge in self._gauges)
            slopes = zip(self._slopes[:, at], gauges, strict=True)
            return float(max(abs(slope) * change / gauge.unit for slope, gauge in slopes))

        def grain(at: int) -> float:
            knob = self._knobs[at]
            return effect(at, knob.change(point[at] + knob.step) - knob.change(point[at]))

        felt = sorted((at for at in everything if effect(at, 1)), key=lambda at: -effect(at, 1))
        fine = [at for at in felt if grain(at) < 1.5] or sorted(felt, key=grain)[:1]
        best = yield from self._finish(point, fine)
        for at in [at for at in felt if at not in fine][:_MOST_NUDGED]:
            knob, around = self._knobs[at], best
            for step in (knob.step, -knob.step):
                if self._rank(best, self._fine)[0] > _MET:
                    nudged = (*around[:at], knob.nearest(around[at] + step), *around[at + 1 :])
                    other = yield from self._finish(nudged, fine)
                    best = min(best, other, key=lambda each: self._rank(each, self._fine))
        return best

    def _approach(self, point: Point) -> Search[tuple[Point, float]]:
        """From afar the aims count alike, or a steep one would keep every step short."""
        everything, least = range(len(self._knobs)), math.inf
        for stage in (self._distant, *[self._rough] * _MOST_RESTARTS):
            point, miss = yield from self._least_squares(point, everything, stage)
            if stage is self._rough and (miss < 2 * _MET or miss > 0.8 * least):
                break
            least = miss if stage is self._rough else least
        return point, miss

    def _finish(self, point: Point, free: Sequence[int]) -> Search[Point]:
        yield from self._measure([point], self._fine)
        if len(free) > 1 and len(self._gauges) > 1:
            other, _ = yield from self._least_squares(point, free, self._fine)
            point = min(point, other, key=lambda each: self._rank(each, self._fine))
        if free and (len(free) == 1 or self._rank(point, self._fine)[0] > _MET / 4):
            point = yield from self._along_knob(point, free[0], self._fine)
        return point

    def _setting(self, point: Point) -> Setting:
        return dict(zip(self._knobs, point, strict=True))

    def _changes(self, point: Point) -> list[float]:
        return [knob.change(value) for knob, value in zip(self._knobs, point, strict=True)]

    def _point(self, changes: Sequence[float]) -> Point:
        return tuple(knob.turned(each) for knob, each in zip(self._knobs, changes, strict=True))

    def _measure(self, points: Sequence[Point], stage: _Stage) -> Search[None]:
        new = [p for p in dict.fromkeys(points) if (p, stage.tries) not in self._outcomes]
        if new:
            tries = range(_FIRST_TRY, _FIRST_TRY + stage.tries)
            replies = yield [Trial(self._setting(point), self._sides, tries) for point in new]
            self._outcomes |= {(p, stage.tries): r for p, r in zip(new, replies, strict=True)}

    def _positions(self, point: Point, stage: _Stage) -> Positions:
        outcomes = self._outcomes[point, stage.tries]
        return [gauge.position(outcomes[at]) for at, gauge in self._gauges]

    def _miss(self, positions: Positions) -> float:
        return sum(g.miss(each) for (_, g), each in zip(self._gauges, positions, strict=True))

    def _rank(
        self, point: Point, stage: _Stage, positions: Positions | None = None
    ) -> tuple[float, float]:
        """Its miss, and then its change. With no `positions`, the point has been measured."""
        miss = self._miss(positions or self._positions(point, stage))
        return max(miss, stage.close_enough), math.hypot(*self._changes(point))

    def _along_knob(self, point: Point, at: int, stage: _Stage) -> Search[Point]:
        return self._along(point, [float(each == at) for each in range(len(point))], stage)

    def _along(
        self, origin: Point, direction: Sequence[float], stage: _Stage, known: Sequence[Point] = ()
    ) -> Search[Point]:
        """The best point on a line. Each step goes where the points so far promise most."""
        base, length = self._changes(origin), math.hypot(*direction)

        def point_at(distance: float) -> Point:
            moved = zip(base, direction, strict=True)
            return self._point([start + distance * way / length for start, way in moved])

        def distance_of(point: Point) -> float:
            moves = zip(self._changes(point), base, direction, strict=True)
            return sum((end - start) * way / length for end, start, way in moves)

        def outwards(end: Point, distance: float) -> Point:
            """At least one step beyond an end, unless a bound is there."""
            points = (point_at(distance_of(end) + distance * 2**n) for n in range(8))
            return next((point for point in points if point != end), end)

        seen = [origin, *known]
        yield from self._measure(seen, stage)
        for _ in range(_MOST_STEPS):
            seen.sort(key=distance_of)
            found = min(seen, key=lambda point: self._rank(point, stage))
            best = self._rank(found, stage)
            span = max(distance_of(seen[-1]) - distance_of(seen[0]), stage.stride)
            guesses = self._guesses(seen, stage, point_at, distance_of, span)
            hope, following = min(guesses, default=(best, origin))
            if not _is_better(hope, best):
                if best[0] > _MET and (across := self._jump(found, seen, stage)):
                    self._across[found] = across
                    break
                is_blind = len(seen) == 1 and best[0] > stage.close_enough
                is_lost = best[0] > _MET and span < stage.reach
                ends = [outwards(seen[-1], span), outwards(seen[0], -span)]
                ends = [end for end in ends if end not in seen and (is_blind or is_lost)]
                # Where a measure moves in steps, a smaller change may do just as well.
                positions = self._positions(found, stage)
                if not ends and self._miss(positions) == 0:
                    middles = (
                        (distance_of(found) + distance_of(p)) / 2 for p in _around(found, seen)
                    )
                    ends = [
                        middle
                        for middle in map(point_at, middles)
                        if middle not in seen
                        and _is_better(self._rank(middle, stage, positions), best)
                    ]
                if not ends:
                    break
                following = min(ends, key=lambda end: round(abs(distance_of(end)), 1))
            seen.append(following)
            yield from self._measure([following], stage)
        return min(seen, key=lambda point: self._rank(point, stage))

    def _jump(self, point: Point, seen: Sequence[Point], stage: _Stage) -> Point | None:
        """The next point on the line, if the goals lie between the two."""
        for other in _around(point, seen):
            ways = (self._between(point, other, n / 200, stage) for n in range(1, 200))
            if any(self._miss(positions) < _MET for positions in ways):
                return other
        return None

    def _between(self, one: Point, other: Point, share: float, stage: _Stage) -> Positions:
        ends = zip(self._positions(one, stage), self._positions(other, stage), strict=True)
        return [first + share * (second - first) for first, second in ends]

    def _guesses(
        self,
        seen: Sequence[Point],
        stage: _Stage,
        point_at: Callable[[float], Point],
        distance_of: Callable[[Point], float],
        span: float,
    ) -> Iterator[tuple[tuple[float, float], Point]]:
        """New points between those seen and beyond both ends, ranked as if all ran straight."""
        pairs = list(pairwise(seen))
        for place, (one, other) in enumerate(pairs):
            first, width = distance_of(one), distance_of(other) - distance_of(one)
            distances = [first + share * width for share in _SAMPLES]
            further = [3 * span * share**2 for share in _SAMPLES]
            distances += [first - each for each in further if place == 0]
            distances += [first + width + each for each in further if place == len(pairs) - 1]
            for point in dict.fromkeys(map(point_at, distances)):
                if point not in seen and width > 0:
                    positions = self._between(
                        one, other, (distance_of(point) - first) / width, stage
                    )
                    yield self._rank(point, stage, positions), point

    def _least_squares(
        self, origin: Point, free: Sequence[int], stage: _Stage
    ) -> Search[tuple[Point, float]]:
        """The point, and the miss that it would have if it were not rounded."""
        # SciPy calls and cannot yield, so it starts over, as before, once it has what it lacked.
        while True:
            try:
                return self._fit(origin, free, stage)
            except _Unmeasured as lack:
                yield from self._measure(lack.points, stage)

    def _fit(self, origin: Point, free: Sequence[int], stage: _Stage) -> tuple[Point, float]:
        import numpy as np
        from scipy.optimize import least_squares

        knobs, gauges = self._knobs, [gauge for _, gauge in self._gauges]
        free = [at for at in free if knobs[at].low < knobs[at].high]
        base = np.array(self._changes(origin))
        # The last stage moves little, and keeps the slopes that it has.
        slopes = self._slopes if stage is self._fine else np.zeros((len(gauges), len(knobs)))
        sloped_at = None
        eased = np.array([g.steepness if stage is self._distant else 1 for g in gauges])

        def measured(points: list[Point]) -> Any:
            if lacking := [p for p in points if (p, stage.tries) not in self._outcomes]:
                raise _Unmeasured(lacking)
            return np.array([self._positions(point, stage) for point in points])

        def changes_at(moves: Any) -> Any:
            changes = base.copy()
            changes[free] += moves
            return changes

        def positions_at(moves: Any) -> Any:
            changes = changes_at(moves)
            point = self._point(changes)
            return measured([point])[0] + slopes @ (changes - self._changes(point))

        def residuals(moves: Any) -> Any:
            offsets = [g.offset(each) for g, each in zip(gauges, positions_at(moves), strict=True)]
            return np.concatenate([offsets / eased, _CHANGE_WEIGHT * changes_at(moves)[free]])

        def jacobian(moves: Any) -> Any:
            nonlocal sloped_at
            is_stale = sloped_at is None or abs(moves - sloped_at).max() > _SLOPE_STEP
            if stage is not self._fine and is_stale:
                point, sloped_at = self._point(changes_at(moves)), moves.copy()
                others = [self._beside(point, at) for at in free]
                here, *there = measured([point, *others])
                for at, other, positions in zip(free, others, there, strict=True):
                    run = knobs[at].change(other[at]) - knobs[at].change(point[at])
                    slopes[:, at] = (positions - here) / run
            weights = [
                bool(g.offset(each) or g.aim.centre is not None) / g.unit
                for g, each in zip(gauges, positions_at(moves), strict=True)
            ]
            by_gauge = slopes[:, free] * (weights / eased)[:, None]
            return np.vstack([by_gauge, _CHANGE_WEIGHT * np.eye(len(free))])

        moves = np.zeros(len(free))
        if free:
            ends = [[k.change(k.low) for k in knobs], [k.change(k.high) for k in knobs]]
            moves = least_squares(
                residuals,
                moves,
                jacobian,
                bounds=(np.array(ends) - base)[:, free],
                method="dogbox",
                ftol=0.02,
                xtol=0.03,
                max_nfev=_MOST_EVALUATIONS // (2 if stage is self._fine else 1),
            ).x
        miss = self._miss(list(positions_at(moves)))
        self._slopes = slopes
        return self._point(changes_at(moves)), miss

    def _beside(self, point: Point, at: int) -> Point:
        """Far enough along one knob, up or else down, that its slope shows above the noise."""
        knob, value = self._knobs[at], point[at]
        up = max(knob.turned(knob.change(value) + _SLOPE_STEP), knob.nearest(value + knob.step))
        down = min(knob.turned(knob.change(value) - _SLOPE_STEP), knob.nearest(value - knob.step))
        other = up if up - value >= (value - down) / 2 else down
        return (*point[:at], other, *point[at + 1 :])


def _around(point: Point, line: Sequence[Point]) -> list[Point]:
    at = line.index(point)
    return [*line[max(0, at - 1) : at], *line[at + 1 : at + 2]]


def _is_better(hope: tuple[float, float], best: tuple[float, float]) -> bool:
    """By enough to be worth a trial."""
    return hope[0] < 0.9 * best[0] or (hope[0] <= best[0] and hope[1] < 0.95 * best[1] - 0.002)
