"""What battles, chests and raids give, and what the shop asks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from chronodeck.battle.model import elements, quantities
from chronodeck.battle.rounding import half_up
from chronodeck.progression.dice import Dice
from chronodeck.progression.hero import Perks
from chronodeck.progression.world import (
    BOSS,
    COMMON,
    DROP,
    ELITE,
    RAID,
    RARE_SHOP,
    SHOP,
    Book,
    Species,
    World,
)

MATERIALS = elements.NAMES[elements.PHYSICAL :]


@dataclass(frozen=True)
class Spoils:
    gold: int
    experience: int
    material: str
    materials: int
    book: Book | None


def _with_bonus(amount: float, bonus: float) -> int:
    return half_up(amount * (1 + bonus))


def battle_spoils(
    world: World, foes: Sequence[tuple[Species, int]], hero_level: int, perks: Perks, dice: Dice
) -> Spoils:
    """`foes` with their levels. A group pays as one of its members does; its leader drops."""
    economy = world.economy
    worth = {COMMON: 1.0, ELITE: economy.elite_reward, BOSS: economy.boss_reward}

    def reward(column: str) -> float:
        return fmean(world.scaling.at(level, column) * worth[foe.kind] for foe, level in foes)

    leader = foes[0][0]
    chance = {COMMON: economy.book_chance, ELITE: economy.elite_book_chance, BOSS: 1.0}[leader.kind]
    book = None
    if dice.succeeds(chance + perks[quantities.BOOKS]):
        lowest = economy.boss_grade if leader.kind == BOSS else None
        book = roll_book(world, hero_level, perks, dice, leader.drops, lowest)
    amount = economy.kill_materials * worth[leader.kind] * (1 + perks[quantities.MATERIALS])
    return Spoils(
        gold=_with_bonus(reward("gold"), perks[quantities.GOLD]),
        experience=_with_bonus(reward("experience"), perks[quantities.EXPERIENCE]),
        material=elements.NAMES[dice.pick(leader.monster.elements or (elements.PHYSICAL,))],
        materials=dice.whole(amount),
        book=book,
    )


def chest_spoils(world: World, level: int, perks: Perks, dice: Dice) -> Spoils:
    economy = world.economy
    gold = _with_bonus(world.scaling.at(level, "gold") * economy.chest_gold, perks[quantities.GOLD])
    materials = dice.whole(economy.chest_materials * (1 + perks[quantities.MATERIALS]))
    return Spoils(gold, 0, dice.pick(MATERIALS), materials, None)


def roll_book(
    world: World,
    hero_level: int,
    perks: Perks,
    dice: Dice,
    favourites: Sequence[int] = (),
    lowest: str | None = None,
) -> Book | None:
    """A grade by its weight among those unlocked; then a favourite of it, or else any book."""
    grades = world.catalogue.rules.grades
    order = list(grades)
    own = [world.books[id_] for id_ in favourites if world.books[id_].for_players]
    dropped = world.books_from(DROP)
    pools = {
        grade: pool
        for grade in order
        if world.is_unlocked(grade, hero_level) and grades[grade].drop_weight > 0
        if (pool := _of_grade(own, grade) or _of_grade(dropped, grade))
    }
    if not pools:
        return None
    open_grades = list(pools)
    rare_from = order.index(world.economy.rare_grade)
    weights = {
        grade: grades[grade].drop_weight
        * (1 + perks[quantities.RARE_BOOKS] if order.index(grade) >= rare_from else 1)
        for grade in open_grades
        if lowest is None or order.index(grade) >= order.index(lowest)
    }
    place = open_grades.index(dice.weighted(weights or {open_grades[-1]: 1.0}))
    if dice.succeeds(perks[quantities.GRADE_UP_TWO]):
        place += 2
    elif dice.succeeds(perks[quantities.GRADE_UP]):
        place += 1
    return dice.pick(pools[open_grades[min(place, len(open_grades) - 1)]])


def _of_grade(books: Sequence[Book], grade: str) -> list[Book]:
    return [book for book in books if book.skill.grade == grade]


def raid_book(world: World, owned: set[int], dice: Dice) -> Book | None:
    """A book of the raid grade: a raid's own first, and a new one while there is one."""
    graded = _of_grade(
        [b for b in world.books.values() if b.for_players and not b.time_skill],
        world.economy.raid_grade,
    )
    special = [book for book in graded if RAID in book.sources]
    pools = [[b for b in books if b.skill.id not in owned] for books in (special, graded)]
    pool = next((each for each in (*pools, graded) if each), None)
    return None if pool is None else dice.pick(pool)


def fair_sharers(world: World, damage: Mapping[str, int]) -> list[str]:
    """The players who did their share of an even split of the damage."""
    needed = world.economy.raid_share * sum(damage.values()) / len(damage)
    return [player for player, dealt in damage.items() if dealt >= needed]


def duplicate_materials(world: World, book: Book) -> int:
    return max(
        1, half_up(world.grade_materials[book.skill.grade] * world.economy.duplicate_materials)
    )


def shop_stock(world: World, perks: Perks) -> list[Book]:
    sources = {SHOP, RARE_SHOP} if perks[quantities.RARE_STOCK] > 0 else {SHOP}
    return [book for book in world.books.values() if book.sources & sources]


def shop_price(world: World, book: Book, perks: Perks) -> int:
    return _with_bonus(book.price, -min(perks[quantities.DISCOUNT], world.economy.max_discount))


def sale_price(world: World, count: int, perks: Perks) -> int:
    return _with_bonus(world.economy.material_price * count, perks[quantities.SALE_PRICE])


def craft_luck(world: World, perks: Perks) -> float:
    return min(1.0, world.economy.craft_luck + perks[quantities.CRAFT_LUCK])


def quest_reward(world: World, quest_id: int, hero_level: int, perks: Perks) -> tuple[int, int]:
    """Gold and materials."""
    quest, bonus = world.quests[quest_id], perks[quantities.QUEST_REWARD]
    gold = quest.gold * world.scaling.at(hero_level, "gold")
    return _with_bonus(gold, bonus), _with_bonus(quest.materials, bonus)
