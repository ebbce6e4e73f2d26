"""What a designer asks of a room that can be solved: is it solved without thought, and how hard?"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, fields, replace
from itertools import cycle, islice, product
from typing import Any

from chronodeck.puzzle.encodings import playing_encoding
from chronodeck.puzzle.guide import moves_in
from chronodeck.puzzle.room import Presence, Room
from chronodeck.puzzle.room_rules import (
    ACTIONS,
    INTERACT,
    MOVES,
    PLAYING,
    SHIFTS,
    SOLVED,
    RoomRules,
    skill_of,
)
from chronodeck.puzzle.solver import Answer, Survey, search

_LONGEST_PATTERN = 3
_BLIND_TICKS = 120
_STALLED_TICKS = 24  # on the same few cells
_NEVER = Presence(eras=frozenset())


@dataclass(frozen=True)
class Critique:
    moves: int  # the fewest that a plan was found with, waits not counted
    difficulty: float
    blind: tuple[str, ...]  # keys that solve it when pressed over and over, if any do
    one_plan: Answer | None  # whether one plan solves every seed; None with one seed
    unneeded: tuple[str, ...]  # objects, as `sensor.A`


def critique_to_dict(critique: Critique | None) -> dict[str, Any]:
    return asdict(critique) if critique else dict.fromkeys(each.name for each in fields(Critique))


def critique_of(variants: Sequence[RoomRules], surveys: Sequence[Survey], cap: int) -> Critique:
    (graph, _, outcome), rules = surveys[0], variants[0]
    moves = graph.fewest_moves() or moves_in(outcome.plan)
    deeds = sum(action == INTERACT or skill_of(action) is not None for action in outcome.plan)
    unneeded = _unneeded(rules.room, surveys[0], cap)
    for each, found in zip(variants[1:], surveys[1:], strict=True):
        unneeded = [name for name in unneeded if _can_go(each.room, name, found, cap)]
    return Critique(
        moves=moves,
        difficulty=round(deeds + moves / 10 + 5 * graph.dead_share, 1),
        blind=_blind_pattern(variants),
        one_plan=_one_plan(variants, cap) if len(variants) > 1 else None,
        unneeded=tuple(unneeded),
    )


def _keys_of(room: Room) -> list[str]:
    return [action for action in ACTIONS if skill_of(action) in (None, *room.skills)]


def _blind_pattern(variants: Sequence[RoomRules]) -> tuple[str, ...]:
    keys = _keys_of(variants[0].room)
    for length in range(1, _LONGEST_PATTERN + 1):
        for pattern in product(keys, repeat=length):
            has_move = any(key in MOVES or key in SHIFTS for key in pattern)
            if has_move and all(_solves(rules, pattern) for rules in variants):
                return pattern
    return ()


def _solves(rules: RoomRules, pattern: tuple[str, ...]) -> bool:
    state, visited, stalled = rules.start(), set(), 0
    for action in islice(cycle(pattern), _BLIND_TICKS):
        state = rules.step(state, action)
        stalled = stalled + 1 if state.cell in visited else 0
        visited.add(state.cell)
        if state.status != PLAYING or stalled > _STALLED_TICKS:
            break
    return state.status == SOLVED


def _one_plan(variants: Sequence[RoomRules], cap: int) -> Answer:
    """Plays all the variants with the same keys. It forgets no trail, so an echo soon fills it."""
    start = tuple(rules.start() for rules in variants)
    keys, seen, queue = _keys_of(variants[0].room), {start}, deque([start])
    while queue and len(seen) <= cap // len(variants):
        states = queue.popleft()
        for key in keys:
            after = tuple(rules.step(s, key) for rules, s in zip(variants, states, strict=True))
            statuses = {state.status for state in after}
            if statuses == {SOLVED}:
                return "yes"
            if statuses <= {PLAYING, SOLVED} and after not in seen:
                seen.add(after)
                queue.append(after)
    return "unknown" if queue else "no"


def _objects(room: Room) -> Iterator[tuple[str, str, int]]:
    """Each one's name in the file, the room's field that holds it, and its place there."""
    for place, sensor in enumerate(room.sensors):
        if not sensor.is_taunt:
            yield f"sensor.{sensor.name}", "sensors", place
    for place, fixture in enumerate(room.fixtures):
        yield f"{'item' if fixture.is_item else 'socket'}.{fixture.name}", "fixtures", place
    for place, machine in enumerate(room.machines):
        yield f"{'enemy' if machine.chase else 'machine'}.{machine.name}", "machines", place


def _unneeded(room: Room, found: Survey, cap: int) -> list[str]:
    return [name for name, _, _ in _objects(room) if _can_go(room, name, found, cap)]


def _can_go(room: Room, name: str, found: Survey, cap: int) -> bool:
    """Without it there is still a plan, so it is no help; and no shorter one, so no obstacle."""
    ((_, field, place),) = (each for each in _objects(room) if each[0] == name)
    held = list(getattr(room, field))
    held[place] = replace(held[place], presence=_NEVER)
    changed: dict[str, Any] = {field: tuple(held)}
    rules = RoomRules(replace(room, **changed))
    without = search(playing_encoding(rules, found.tours), rules.start(), cap)
    return without.answer == "yes" and len(without.plan) >= len(found.outcome.plan)
