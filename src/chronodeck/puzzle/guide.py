"""Hints, from the solver and the player's actual position."""

from collections.abc import Sequence
from dataclasses import dataclass

from chronodeck.puzzle.encodings import Free, Projected, playing_encoding
from chronodeck.puzzle.room import ANCHOR, ECHO, GEAR, REWIND, SHIFT, Room
from chronodeck.puzzle.room_rules import INTERACT, SOLVED, WAIT, RoomRules, RoomState, skill_of
from chronodeck.puzzle.solver import search, solve, trace
from chronodeck.puzzle.state_graph import StateGraph

ATLAS_CAP = 60_000
# From a state that the graph lacks, this many states are tried for a way back into it.
DETOUR_CAP = 2500
_HINTS_KEPT = 500

UNDO, EXIT, PLATE = "undo", "exit", "plate"


@dataclass(frozen=True)
class Hint:
    """What to do next, as a deed and a place, never as keys."""

    deed: str  # a time skill, or interact, plate, exit or undo
    skill: str | None = None  # the next skill that the plan uses, even if a deed comes first
    cell: int | None = None
    look: str = ""  # of the object that the deed concerns
    action: str = ""  # for a shift, which way
    era: int = 0  # for the gear: where it leads


def moves_in(actions: Sequence[str]) -> int:
    """What par counts. Waiting is free, so real time and step mode compare."""
    return sum(action != WAIT for action in actions)


class Guide:
    """Maps the whole room once, so that a hint is a look-up or a short search."""

    def __init__(self, room: Room, cap: int = ATLAS_CAP) -> None:
        self.rules = rules = RoomRules(room)
        self._graph = StateGraph(playing_encoding(rules), cap)
        # Only an echo that may press anything proves a dead end.
        self._lenient = StateGraph(Free(rules), cap) if ECHO in room.skills else self._graph
        self._hints: dict[RoomState, Hint | None] = {}
        self.plan = self._plan_from(rules.start()) or (
            solve(rules, cap).plan if self._graph.is_whole else ()
        )

    def distance(self, state: RoomState) -> int | None:
        return self._graph.distance(self._graph.encoding.encode(state))

    def hint(self, state: RoomState) -> Hint | None:
        """None where neither a plan nor a dead end can be proved in time."""
        hints = self._hints
        if state not in hints:
            if len(hints) >= _HINTS_KEPT:
                hints = self._hints = {}  # not cleared, since another thread may be reading it
            hints[state] = self._find_hint(state)
        return hints[state]

    def knows_hint(self, state: RoomState) -> bool:
        return state in self._hints

    def _find_hint(self, state: RoomState) -> Hint | None:
        if self._lenient.verdict(self._lenient.encoding.encode(state)) is False:
            return Hint(UNDO)
        plan = self._plan_from(state)
        if plan is None:
            return None
        return self._first_deed(state, plan) if plan else Hint(UNDO)

    def _plan_from(self, state: RoomState) -> tuple[str, ...] | None:
        """Empty at a dead end, and None if the search gave up."""
        graph, encoding = self._graph, self._graph.encoding
        found = search(encoding, state, DETOUR_CAP, graph.verdict)
        if found.answer == "no" and ECHO in self.rules.room.skills:
            lenient = self._lenient

            def verdict(each: RoomState) -> bool | None:
                if graph.verdict(encoding.encode(each)):
                    return True
                return False if lenient.verdict(lenient.encoding.encode(each)) is False else None

            found = search(Projected(self.rules), state, DETOUR_CAP, verdict)
        if found.end is None:
            return () if found.answer == "no" else None
        return found.plan + graph.plan_from(encoding.encode(found.end))

    def _first_deed(self, state: RoomState, plan: tuple[str, ...]) -> Hint:
        rules = self.rules
        states = trace(rules, state, plan)
        assert states[-1].status == SOLVED, "a plan counts only once the engine has replayed it"
        skill = next(filter(None, map(skill_of, plan)), None)
        for action, before, after in zip(plan, states, states[1:], strict=False):
            used = skill_of(action)
            if used in (ANCHOR, REWIND):
                reached = rules.reached(before, used)
                reached = reached & rules.scene(before).machines or reached
                looks = (m.look for i, m in enumerate(rules.room.machines) if reached >> i & 1)
                return Hint(used, skill, before.cell, next(looks, ""))
            if used in (SHIFT, GEAR):
                return Hint(used, skill, before.cell, action=action, era=after.era)
            if used == ECHO:
                cell = next(
                    (c for c in reversed(before.trail) if rules.plates_under(c)), before.cell
                )
                return Hint(ECHO, skill, cell, self._sensor_look(cell))
            if action == INTERACT:
                looks = (fixture.look for fixture in rules.usable_fixtures(before))
                return Hint(INTERACT, skill, before.cell, next(looks, "lever"))
            if skill != ECHO and before.cell != after.cell and self._opens_something(after):
                return Hint(PLATE, skill, after.cell, self._sensor_look(after.cell))
        return Hint(EXIT, None, states[-1].cell)

    def _opens_something(self, state: RoomState) -> bool:
        """Not a crumbling floor, whose plate is only stepped on in passing."""
        pressed = self.rules.plates_under(state.cell) & self.rules.scene(state).sensors
        machines = self.rules.room.machines
        return any(
            m.inputs & pressed and state.cell not in m.cells and m.drive != "fuse" for m in machines
        )

    def _sensor_look(self, cell: int) -> str:
        return next((s.look for s in self.rules.room.sensors if cell in s.cells), PLATE)
