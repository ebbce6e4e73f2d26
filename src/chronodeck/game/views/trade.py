"""What the shop and the workbench offer, and what the shop pays."""

from functools import lru_cache
from typing import TypedDict

from chronodeck.battle.model import quantities
from chronodeck.progression import loot
from chronodeck.progression.hero import Perks
from chronodeck.progression.profile import Profile
from chronodeck.progression.world import CRAFT, World

_TRADE_PERKS = (
    quantities.DISCOUNT,
    quantities.SALE_PRICE,
    quantities.RARE_STOCK,
    quantities.CRAFT_LUCK,
)


class ShopOffer(TypedDict):
    id: int
    price: int


class ShopView(TypedDict):
    books: list[ShopOffer]
    material_price: int  # of one sold alone


class CraftOffer(TypedDict):
    id: int
    recipe: dict[str, int]


class CraftView(TypedDict):
    books: list[CraftOffer]
    luck: float


class SaleLot(TypedDict):
    element: str
    count: int
    price: int  # of the whole lot, since a bonus is rounded once for a sale


def sale_lots(world: World, profile: Profile, perks: Perks) -> list[SaleLot]:
    """Of each material, a few, and all that the hero holds."""
    return [
        {"element": element, "count": count, "price": loot.sale_price(world, count, perks)}
        for element in world.materials
        if (held := profile.materials.get(element, 0))
        for count in sorted({min(held, world.economy.sale_lot), held})
    ]


def offer_views(world: World, perks: Perks) -> tuple[ShopView, CraftView]:
    return _offers(world, *(perks[slot] for slot in _TRADE_PERKS))


@lru_cache(64)
def _offers(world: World, *values: float) -> tuple[ShopView, CraftView]:
    perks = dict(zip(_TRADE_PERKS, values, strict=True))
    shop: ShopView = {
        "books": [
            {"id": book.skill.id, "price": loot.shop_price(world, book, perks)}
            for book in loot.shop_stock(world, perks)
        ],
        "material_price": loot.sale_price(world, 1, perks),
    }
    craft: CraftView = {
        "books": [{"id": b.skill.id, "recipe": b.recipe} for b in world.books_from(CRAFT)],
        "luck": loot.craft_luck(world, perks),
    }
    return shop, craft
