"""A pack's targets from easy to hard, and the rung at which decks can be told apart."""

from collections.abc import Callable, Sequence
from functools import cache

from chronodeck.content.limits import require_whole
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_, InputError
from chronodeck.lab.runner.contest import Contest, Entrant
from chronodeck.lab.runner.scenario import Hero, Scenario, Target, runnable_dungeons
from chronodeck.lab.search.deck_pool import Ids, Pool
from chronodeck.lab.search.optimiser import Search

ELEMENT_SLOTS = 7
_TELLING_RATES = (0.7, 0.9)
_PARTS_OF_THE_GAME = (0.3, 0.6, 1.0)


def rungs(pack: LoadedPack) -> list[tuple[int, Target]]:
    """With each one's level: every depth of the dungeons that scale, or dungeons, or monsters."""
    world = pack.world
    dungeons = runnable_dungeons(world)
    if scaling := [dungeon.id for dungeon in dungeons if dungeon.scales]:
        depths = range(1, world.scaling.top_level + 1)
        return [(d, Target(dungeons=tuple((id_, d) for id_ in scaling))) for d in depths]
    found = [(d.depths[0], Target(dungeons=((d.id, d.depths[0]),))) for d in dungeons]
    found = found or [(s.level, Target((id_,))) for id_, s in world.species.items()]
    return sorted(found, key=lambda rung: rung[0])


def own_levels(pack: LoadedPack) -> list[int]:
    """Those that its aims name; or else its depths near 30%, 60% and all of the way down."""
    if named := {n for aim in pack.aims if aim.figure == "clear_rate" for n in aim.levels}:
        return sorted(named)
    world = pack.world
    met = {depth for dungeon in runnable_dungeons(world) for depth in dungeon.depths}
    met = met or {species.level for species in world.species.values()} or {1}
    levels = sorted({min(level, world.hero.top_level) for level in met})
    wanted = (part * levels[-1] for part in _PARTS_OF_THE_GAME)
    return sorted({min(levels, key=lambda level: abs(level - near)) for near in wanted})


def telling_rate(pack: LoadedPack) -> float:
    """How often the best deck should win where decks are compared."""
    low, high = _TELLING_RATES
    for aim in pack.aims:
        if aim.figure == "clear_rate":
            ends = [end for end in (aim.at_least, aim.at_most) if end is not None]
            if len(ends) == 1:
                ends.append(1.0 if aim.at_most is None else 0.0)
            low, high = ends or [aim.claimed or low] * 2
    return (low + high) / 2


def on_level(pack: LoadedPack, level: int) -> Target:
    return min(rungs(pack), key=lambda rung: abs(rung[0] - level))[1]


def at_depth(pack: LoadedPack, depth: int) -> Target:
    found = dict(rungs(pack))
    if not any(dungeon.scales for dungeon in runnable_dungeons(pack.world)):
        raise InputError(N_("No dungeon of this pack has depths to choose from."))
    require_whole(N_("The depth"), depth, 1, max(found))
    return found[depth]


def search_at(pack: LoadedPack, level: int, target: Target, pool: Pool) -> Search:
    return Search(pack, Scenario(Hero(level=level), target), pool)


def telling_rung(
    pack: LoadedPack,
    level: int,
    decks: Sequence[Ids],
    start: Target,
    rate: float,
    tries: int,
    seed: int,
) -> Target:
    """Where the best of a few decks wins about as often as `rate`, sought outwards from `start`."""
    targets = [target for _, target in rungs(pack)]

    @cache
    def excess(place: int) -> float:
        contest = Contest(pack, Scenario(Hero(level=level), targets[place]))
        entrants = (Entrant(contest, Pool(()).slots(pack, deck)) for deck in dict.fromkeys(decks))
        return (
            max(sum(e[0] for e in each.endings(seed, 0, tries)) for each in entrants) / tries - rate
        )

    ends = _crossing(excess, targets.index(start), len(targets) - 1)
    return targets[min(ends, key=lambda place: abs(excess(place)))]


def _crossing(excess: Callable[[int], float], start: int, last: int) -> tuple[int, int]:
    """Two neighbours between which `excess` falls below zero, or else an end of the ladder."""
    is_easy = excess(start) >= 0
    near, stride = start, 1 if is_easy else -1
    while (far := min(max(near + stride, 0), last)) != near and (excess(far) >= 0) == is_easy:
        near, stride = far, 2 * stride
    while abs(far - near) > 1:
        middle = (near + far) // 2
        near, far = (middle, far) if (excess(middle) >= 0) == is_easy else (near, middle)
    return near, far


def element_pools(pack: LoadedPack, skills: Ids) -> list[Pool]:
    held = {name for id_ in skills for name in pack.catalogue.skills[id_].keywords}
    return [
        Pool(skills, keyword=e, keyword_slots=ELEMENT_SLOTS)
        for e in pack.world.materials
        if e in held
    ]
