"""How each of the campaign's two players chooses a deck. In all else they play alike."""

from collections.abc import Callable, Sequence

from chronodeck.battle.model.entities import ATTACK, DECK_SIZE
from chronodeck.battle.rng import nth_seed
from chronodeck.lab.runner.contest import Contest
from chronodeck.lab.search.combo_decks import Breeder
from chronodeck.lab.search.deck_pool import Ids
from chronodeck.lab.search.optimiser import Search

# Decks worth a try, from the books at hand and the decks used so far, of which the first is held.
Ideas = Callable[[Search, Sequence[Ids], int], list[Ids]]

_CHANGES = 18
_COMBO_DECKS = 8
_MOST_ROUNDS = 4
_KEPT = 2
_GOOD_ENOUGH = 0.8
_FIRST_TRIES = 3
_DUEL_TRIES = 24


def _built(search: Search, used: Sequence[Ids], seed: int) -> list[Ids]:
    """New combos and small changes. While the best of them still loses, it is changed again."""
    breeder = Breeder(search.pack, search.pool, seed, used)
    contest = Contest(search.pack, search.scenario)
    combos = (breeder.combo_deck() for _ in range(_COMBO_DECKS))
    decks = [*used, *_stacked(search, used, seed), *combos]
    for round_ in range(_MOST_ROUNDS):
        decks += [breeder.child(decks[0]) for _ in range(_CHANGES)]
        decks = search.race(decks, _KEPT, _FIRST_TRIES, nth_seed(seed, round_), contest)
        if search.measure(_DUEL_TRIES, seed, decks[0])["win_rate"] >= _GOOD_ENOUGH:
            break
    return decks


def _stacked(search: Search, _used: Sequence[Ids], _seed: int) -> list[Ids]:
    """Ten copies of each attack of the highest grade at hand."""
    rank = list(search.pack.rules.grades).index
    skills = (search.pack.catalogue.skills[id_] for id_ in search.pool.skills)
    attacks = [skill for skill in skills if skill.type == ATTACK]
    top = max((skill.grade for skill in attacks), key=rank, default=None)
    return [(skill.id,) * DECK_SIZE for skill in attacks if skill.grade == top]


PLAYERS: dict[str, Ideas] = {"builder": _built, "stacker": _stacked}


def chosen_deck(ideas: Ideas, search: Search, used: Sequence[Ids], seed: int) -> Ids:
    """The best new idea, if it beats the deck that is held on seeds that did not pick it."""
    held, contest = used[0], Contest(search.pack, search.scenario)
    decks = [deck for deck in ideas(search, used, nth_seed(seed, 0)) if deck != held]
    if not decks:
        return held
    best = search.race(decks, 1, _FIRST_TRIES, nth_seed(seed, 1), contest)
    return search.race([held, *best], 1, _DUEL_TRIES, nth_seed(seed, 2), contest)[0]
