"""Hints, from the solver and the player's actual position."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import tee

from chronodeck.puzzle.encodings import Free, Projected, playing_encoding
from chronodeck.puzzle.room import ANCHOR, ECHO, GEAR, REWIND, SHIFT, Room
from chronodeck.puzzle.room_map import RoomMap
from chronodeck.puzzle.room_rules import INTERACT, SOLVED, WAIT, RoomRules, RoomState, skill_of
from chronodeck.puzzle.solver import Outcome, search

# From a state that the map lacks, this many states are tried for a way back into it.
DETOUR_CAP = 2500
_HINTS_KEPT = 500

UNDO, EXIT, PLATE = "undo", "exit", "plate"
TAUNT, LURE, TOUR = "taunt", "lure", "tour"  # by oneself; for the echo; from plate to plate


@dataclass(frozen=True)
class Hint:
    """What to do next, as a deed and a place, never as keys."""

    deed: str  # a time skill, interact, or one of the above
    skill: str | None = None  # the next skill that the plan uses, even if a deed comes first
    cell: int | None = None
    look: str = ""  # of the object that the deed concerns
    action: str = ""  # for a shift, which way
    era: int = 0  # for the gear: where it leads
    then: int | None = None  # where a tour leads


def moves_in(actions: Sequence[str]) -> int:
    """What par counts. Waiting is free, so real time and step mode compare."""
    return len(actions) - actions.count(WAIT)


_Step = tuple[str, RoomState, RoomState]  # an action, with the states before and after it


class Guide:
    """With the room's map, a hint is a look-up or a short search."""

    def __init__(self, room: Room, map_: RoomMap, detour_cap: int = DETOUR_CAP) -> None:
        self.rules = rules = RoomRules(room)
        self.plan = map_.plan
        self._map = map_
        self._detour_cap = detour_cap
        self._playing = playing_encoding(rules, map_.tours)
        self._lenient = Free(rules) if ECHO in room.skills else self._playing
        self._hints: dict[RoomState, Hint | None] = {}
        self.distance = lru_cache(_HINTS_KEPT)(self._distance)

    def _distance(self, state: RoomState) -> int | None:
        return self._map.playing.distance(self._playing.encode(state))

    def hint(self, state: RoomState) -> Hint | None:
        """None where neither a plan nor a dead end can be proved in time."""
        hints = self._hints
        if state not in hints:
            if len(hints) >= _HINTS_KEPT:
                hints = self._hints = {}  # not cleared, since another thread may be reading it
            hints[state] = self._find_hint(state)
        return hints[state]

    def is_quick(self, state: RoomState) -> bool:
        """Whether its hint takes no search."""
        return state in self._hints or self.distance(state) is not None or self._is_dead_end(state)

    def _find_hint(self, state: RoomState) -> Hint | None:
        if self._is_dead_end(state):
            return Hint(UNDO)
        detour = self._detour(state)
        if detour.answer == "yes":
            return self._first_deed(self._steps(state, detour.plan))
        return Hint(UNDO) if detour.answer == "no" else None

    def _is_dead_end(self, state: RoomState) -> bool:
        return self._map.lenient.verdict(self._lenient.encode(state)) is False

    def _detour(self, state: RoomState) -> Outcome:
        """The way to a state from which the map leads on."""
        found = search(self._playing, state, self._detour_cap, self._map.playing.verdict)
        if found.answer != "no" or ECHO not in self.rules.room.skills:
            return found

        def verdict(each: RoomState) -> bool | None:
            if self.distance(each) is not None:
                return True
            return False if self._is_dead_end(each) else None

        return search(Projected(self.rules), state, self._detour_cap, verdict)

    def _steps(self, state: RoomState, detour: Sequence[str]) -> Iterator[_Step]:
        """Played by the real rules, and only as far as they are read."""
        first = iter(detour)
        while state.status != SOLVED:
            action = next(first, None) or self._map.playing.best_action(self._playing.encode(state))
            before, state = state, self.rules.step(state, action)
            yield action, before, state

    def _first_deed(self, plan: Iterator[_Step]) -> Hint:
        rules, (steps, ahead) = self.rules, tee(plan)
        skill = next(filter(None, (skill_of(action) for action, _, _ in ahead)), None)
        for action, before, after in steps:
            used = skill_of(action)
            if used in (ANCHOR, REWIND):
                reached = rules.reached(before, used)
                reached = reached & rules.scene(before).machines or reached
                looks = (m.look for i, m in enumerate(rules.room.machines) if reached >> i & 1)
                return Hint(used, skill, before.cell, next(looks, ""))
            if used in (SHIFT, GEAR):
                return Hint(used, skill, before.cell, action=action, era=after.era)
            if used == ECHO:
                return self._echo_hint(before)
            if action == INTERACT and not (skill == ECHO and self._is_taunt(before)):
                looks = (fixture.look for fixture in rules.usable_fixtures(before))
                deed = TAUNT if self._is_taunt(before) else INTERACT
                return Hint(deed, skill, before.cell, next(looks, "lever"))
            if skill != ECHO and before.cell != after.cell and self._opens_something(after):
                return Hint(PLATE, skill, after.cell, self._sensor_look(after.cell))
        return Hint(EXIT, None, after.cell)

    def _echo_hint(self, casting: RoomState) -> Hint:
        rules = self.rules
        pressed = {rules.plates_under(at): at for at in casting.trail if rules.plates_under(at)}
        first, *others = pressed.values() or [casting.cell]
        cell, then = rules.cell_of(first), rules.cell_of(others[-1]) if others else None
        deed = LURE if rules.is_taunting(first) else TOUR if others else ECHO
        return Hint(deed, ECHO, cell, self._sensor_look(cell), then=then)

    def _is_taunt(self, state: RoomState) -> bool:
        return any(each.is_taunt and state.cell in each.cells for each in self.rules.room.sensors)

    def _opens_something(self, state: RoomState) -> bool:
        """Not a crumbling floor, whose plate is only stepped on in passing."""
        pressed = self.rules.plates_under(state.cell) & self.rules.scene(state).sensors
        machines = self.rules.room.machines
        return any(
            m.inputs & pressed and state.cell not in m.cells and m.drive != "fuse" for m in machines
        )

    def _sensor_look(self, cell: int) -> str:
        return next((s.look for s in self.rules.room.sensors if cell in s.cells), PLATE)
