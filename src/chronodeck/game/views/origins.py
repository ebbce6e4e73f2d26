"""Where a book can be had, and where a monster is met."""

from collections.abc import Iterator
from functools import lru_cache

from chronodeck.battle.model import quantities
from chronodeck.progression import encounters, loot
from chronodeck.progression import world as sources
from chronodeck.progression.world import Book, Species, World
from chronodeck.text.describe import Describer

_MOST_NAMED = 4


@lru_cache(4)
def _depths_met(world: World) -> dict[int, dict[int, list[int]]]:
    """By monster, and then by dungeon."""
    met: dict[int, dict[int, list[int]]] = {}
    for dungeon in world.dungeons.values():
        for kind in (sources.COMMON, sources.ELITE, sources.BOSS):
            for depth in dungeon.depths:
                for species in encounters.dwellers_at(world, dungeon, depth, kind):
                    met.setdefault(species.monster.id, {}).setdefault(dungeon.id, []).append(depth)
    return met


def places_of(world: World, species: Species, say: Describer) -> list[str]:
    _, places = say.language, []
    for id_, depths in _depths_met(world).get(species.monster.id, {}).items():
        span = "–".join(map(str, dict.fromkeys((depths[0], depths[-1]))))
        places.append(_("{name}, depth {span}", name=_.name(world.dungeons[id_].name), span=span))
    return places


def origins_of(world: World, book: Book, say: Describer) -> list[str]:
    """A sentence for each way to it, the surest first."""
    return [*_sure_ways(world, book, say), *_drops(world, book, say)]


def _sure_ways(world: World, book: Book, say: Describer) -> Iterator[str]:
    _, price = say.language, say.language.money(book.price)
    if book.skill.id in world.starter_deck:
        yield _("In the starter deck")
    if sources.SHOP in book.sources:
        yield _("Sold in the shop for {price}", price=price)
    elif sources.RARE_SHOP in book.sources and (keys := _rare_stock_keys(world)):
        names = ", ".join(map(say.skill_name, keys[:_MOST_NAMED]))
        yield _("Sold for {price} while your deck holds {names}", price=price, names=names)
    if sources.CRAFT in book.sources:
        parts = (f"{say.term(element)} ×{count}" for element, count in book.recipe.items())
        yield _("Crafted from {materials}", materials=", ".join(parts))
    if book.time_skill:
        yield _("Given by the first puzzle room that needs its time skill")
    if sources.RAID in book.sources:
        yield _("A reward for felling a raid boss")


@lru_cache(4)
def _rare_stock_keys(world: World) -> list[int]:
    return [
        book.skill.id
        for book in world.books.values()
        if any(each.quantity.slot == quantities.RARE_STOCK for each in book.skill.modifiers)
    ]


def _drops(world: World, book: Book, say: Describer) -> Iterator[str]:
    _ = say.language
    met = [world.species[id_] for id_ in _depths_met(world)]
    droppers = [each for each in met if loot.can_drop(world, each, book)]
    own = [each for each in droppers if book.skill.id in each.drops]
    for species in own[:_MOST_NAMED]:
        name, places = _.name(species.monster.name), "; ".join(places_of(world, species, say))
        yield _("Dropped by {name} ({places})", name=name, places=places)
    if len(droppers) > len(own[:_MOST_NAMED]):
        yield _("Dropped now and then by {count} kinds of monster", count=len(droppers))
