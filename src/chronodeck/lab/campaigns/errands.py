"""What a campaign's player does in town."""

from collections.abc import Callable, Iterator

from chronodeck.game.commands import town
from chronodeck.game.commands.play import Command
from chronodeck.progression import loot
from chronodeck.progression.hero import perks_of
from chronodeck.progression.profile import Profile
from chronodeck.progression.world import CRAFT, World

_SHOPPING_SHARE = 0.25  # of the gold held; the rest is for mastery


def errands(world: World, hero: Callable[[], Profile]) -> Iterator[Command]:
    """Each is to be done before the next is asked for; `hero` gives the profile as it then is."""
    for id_, progress in town.open_quests(world, hero()).items():
        if progress >= world.quests[id_].count:
            yield town.ClaimQuest(quest=id_)
    perks = perks_of(world, hero())
    for book in loot.shop_stock(world, perks):
        is_cheap = loot.shop_price(world, book, perks) <= _SHOPPING_SHARE * hero().gold
        if is_cheap and _wants(world, hero(), book.skill.id):
            yield town.Buy(skill=book.skill.id)
    for book in reversed(world.books_from(CRAFT)):
        has_materials = all(hero().materials.get(e, 0) >= n for e, n in book.recipe.items())
        if has_materials and _wants(world, hero(), book.skill.id):
            yield town.Craft(skill=book.skill.id)
    recipes = [b.recipe for b in world.books_from(CRAFT) if b.skill.id not in hero().books]
    for element, held in hero().materials.items():
        spare = held - sum(recipe.get(element, 0) for recipe in recipes)
        if spare >= world.economy.sale_lot:
            yield town.Sell(element=element, count=spare)
    while offers := mastery_offers(world, hero()):
        cost, cheapest = min(offers, key=lambda offer: offer[0])
        if cost > hero().gold:
            break
        yield cheapest


def _wants(world: World, profile: Profile, skill_id: int) -> bool:
    grade = world.books[skill_id].skill.grade
    return skill_id not in profile.books and world.is_unlocked(grade, profile.level)


def mastery_offers(world: World, profile: Profile) -> list[tuple[int, Command]]:
    """The steps and the promotion that gold alone would buy, each with its cost."""
    series = world.mastery.series(profile.hero_grade)
    steps = (series.next_step(node, profile.mastery.get(node, 0)) for node in series.nodes)
    offers: list[tuple[int, Command]] = [
        (step.cost, town.BuyMastery(node=step.node)) for step in steps if step
    ]
    promotion = town.offered_promotion(world, profile)
    if promotion is not None and town.has_earned(profile, promotion):
        grades = profile.hero_grade, promotion.hero_grade
        offers.append((world.mastery.promotion_cost(profile.mastery, *grades), town.Promote()))
    return offers


def has_full_mastery(world: World, profile: Profile) -> bool:
    return not mastery_offers(world, profile) and town.offered_promotion(world, profile) is None
