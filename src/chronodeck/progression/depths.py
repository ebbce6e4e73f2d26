"""Which depths of a dungeon are open to a hero."""

from bisect import bisect_right

from chronodeck.progression.profile import Profile
from chronodeck.progression.world import Dungeon, World


def open_depths(world: World, dungeon: Dungeon, level: int, cleared: int | None) -> tuple[int, ...]:
    """All up to the hero's level, and `clear_opens` more past the deepest that it has cleared."""
    count = bisect_right(dungeon.depths, level)
    if cleared is not None and world.economy.clear_opens:
        count = max(count, bisect_right(dungeon.depths, cleared) + world.economy.clear_opens)
    return dungeon.depths[:count]


def open_to(world: World, dungeon: Dungeon, profile: Profile) -> tuple[int, ...]:
    return open_depths(world, dungeon, profile.level, profile.cleared.get(dungeon.id))


def deepest_open(world: World, dungeon: Dungeon, profile: Profile) -> int:
    """If none is open, the first."""
    return max(open_to(world, dungeon, profile), default=dungeon.depths[0])


def clear_that_opens(world: World, dungeon: Dungeon, depth: int) -> int | None:
    """The shallowest depth whose clear opens this one. None where only the hero's level does."""
    place = dungeon.depths.index(depth)
    if place == 0 or not world.economy.clear_opens:
        return None
    return dungeon.depths[max(0, place - world.economy.clear_opens)]


def reach(world: World, profile: Profile) -> int:
    """The level that the hero plays at: its own, or the deepest clear where clears lead past it."""
    cleared = profile.cleared.values() if world.economy.clear_opens else ()
    return max([profile.level, *cleared])
