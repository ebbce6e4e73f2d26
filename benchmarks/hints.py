"""How long a hint takes from random reachable states: `python benchmarks/hints.py`."""

import random
from statistics import quantiles
from time import perf_counter

from chronodeck.content.loader import load_pack
from chronodeck.game.rooms.index import RoomIndex
from chronodeck.puzzle.guide import Guide
from chronodeck.puzzle.room_map import map_room
from chronodeck.puzzle.room_rules import PLAYING, RoomState
from chronodeck.puzzle.solver import trace

STATES_A_ROOM = 100
LONGEST_WALK = 40


def wander(guide: Guide, dice: random.Random) -> RoomState:
    """Some of the way along the plan, so that late states come up too, and then at random."""
    rules = guide.rules
    state = trace(rules, rules.start(), guide.plan[: dice.randrange(len(guide.plan))])[-1]
    for _ in range(dice.randrange(LONGEST_WALK)):
        after = rules.step(state, dice.choice(rules.legal_actions(state)))
        state = after if after.status == PLAYING else state
    return state


def main() -> None:
    dice = random.Random(1)
    mappings: list[float] = []
    hints: list[float] = []
    unanswered = 0
    for puzzle in RoomIndex(load_pack()).by_id.values():
        began = perf_counter()
        guide = Guide(puzzle.variants[0], map_room(puzzle.variants[0]))
        mappings.append(perf_counter() - began)
        for _ in range(STATES_A_ROOM):
            state = wander(guide, dice)
            began = perf_counter()
            unanswered += guide.hint(state) is None
            hints.append(perf_counter() - began)
    percentiles = quantiles(hints, n=100)
    print(f"{len(hints):,} hints in {len(mappings)} rooms; {unanswered} unanswered")
    for name, seconds in (
        ("hint, median", percentiles[49]),
        ("hint, 95th percentile", percentiles[94]),
        ("hint, slowest", max(hints)),
        ("mapping a room on entry, median", sorted(mappings)[len(mappings) // 2]),
        ("mapping a room on entry, slowest", max(mappings)),
    ):
        print(f"{name}: {seconds * 1000:.1f} ms")


if __name__ == "__main__":
    main()
