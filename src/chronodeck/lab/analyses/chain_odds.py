"""The exact chance of drawing a whole chain, from the bag and at pure random."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from chronodeck.battle.compile.deck import skills_of
from chronodeck.battle.model.entities import DECK_SIZE, PASSIVE, ULTIMATE, Slot
from chronodeck.battle.model.rules import Rules
from chronodeck.content.limits import require_range
from chronodeck.errors import InputError

MOST_STEPS = 5
MOST_TURNS = 200

# Cards by the steps that they can play, as bits; a card may serve several.
Cards = dict[int, int]
ONCE = 1 << MOST_STEPS  # a further bit: the card is a blank once it has been played
_Counts = tuple[int, ...]


def cards_from_copies(copies: Sequence[int]) -> Cards:
    require_range("The number of steps in --copies", len(copies), 1, MOST_STEPS)
    if min(copies) < 1 or sum(copies) > DECK_SIZE:
        raise InputError(
            "--copies needs at least 1 of each step, and {most} at most in all.", most=DECK_SIZE
        )
    return {1 << step: count for step, count in enumerate(copies)}


def chain_odds(cards: Cards, steps: int, window: int, turns: int, from_bag: bool) -> float:
    """At least one whole chain, each step within `window` turns of a step before it.

    The state is what the bag has left, what it refills with, and for each step how many more turns
    it can be followed.
    """
    kinds = cards | {0: DECK_SIZE - sum(count for kind, count in cards.items() if kind)}
    blank, whole = list(kinds).index(0), tuple(kinds.values())
    states = {(whole, whole, (0,) * (steps - 1)): 1.0}
    done = 0.0
    for _ in range(turns):
        following: defaultdict[tuple[_Counts, _Counts, _Counts], float] = defaultdict(float)
        for (left, full, open_for), chance in states.items():
            for place, kind in enumerate(kinds):
                if left[place] == 0:
                    continue
                drawn = chance * left[place] / sum(left)
                lands = [kind >> s & 1 and (s == 0 or open_for[s - 1] > 0) for s in range(steps)]
                if lands[-1]:
                    done += drawn
                    continue
                rest = _with(left, place, -1)
                refill = _with(_with(full, place, -1), blank, 1) if kind & ONCE else full
                clocks = tuple(
                    window if lands[s] else max(0, n - 1) for s, n in enumerate(open_for)
                )
                following[rest if from_bag and any(rest) else refill, refill, clocks] += drawn
        states = following
    return min(1.0, done)


def _with(counts: _Counts, place: int, change: int) -> _Counts:
    return (*counts[:place], counts[place] + change, *counts[place + 1 :])


def deck_chains(rules: Rules, slots: Sequence[Slot]) -> Iterator[tuple[tuple[str, ...], Cards]]:
    """Each chain of keywords that the deck can play, up to the rules' limit, with its cards."""
    skills = [skill for skill in skills_of(list(slots)) if skill.type != PASSIVE]
    held = {name for skill in skills for name in skill.keywords}
    links = {
        (c.opener, c.follower)
        for c in rules.combos
        if not c.wildcard and {c.opener, c.follower} <= held
    }
    chains: list[tuple[str, ...]] = sorted(links)
    for chain in chains:  # it grows as it is read
        if len(chain) < min(rules.settings.max_links, MOST_STEPS):
            chains += [
                (*chain, to) for last, to in sorted(links) if last == chain[-1] and to not in chain
            ]
        cards: defaultdict[int, int] = defaultdict(int)
        for skill in skills:
            kind = sum(1 << step for step, name in enumerate(chain) if name in skill.keywords)
            cards[kind | ONCE if kind and skill.type == ULTIMATE else kind] += 1
        yield chain, dict(cards)
