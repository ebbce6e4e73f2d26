"""What battles, chests and raids give, and what the shop asks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

from chronodeck.battle.model import elements, quantities
from chronodeck.battle.rounding import half_up, round_up
from chronodeck.progression.depths import reach
from chronodeck.progression.dice import Dice
from chronodeck.progression.encounters import Stage, leaders_of, stages_of
from chronodeck.progression.hero import Perks
from chronodeck.progression.profile import Profile
from chronodeck.progression.world import (
    BOSS,
    COMMON,
    DROP,
    ELITE,
    RAID,
    RARE_SHOP,
    SHOP,
    Book,
    Dungeon,
    Species,
    World,
)


@dataclass(frozen=True)
class Spoils:
    gold: int
    experience: int
    material: str
    materials: int
    book: Book | None


def _with_bonus(amount: float, bonus: float) -> int:
    return half_up(amount * (1 + bonus))


def _worth(world: World, foe: Species) -> float:
    economy = world.economy
    return {COMMON: 1.0, ELITE: economy.elite_reward, BOSS: economy.boss_reward}[foe.kind]


@lru_cache(8192)
def _reward(world: World, stage: Stage, beaten: tuple[int, ...], column: str) -> float:
    foes = [world.species[id_] for id_ in beaten]
    return fmean(world.scaling.at(stage.level_of(foe), column) * _worth(world, foe) for foe in foes)


@lru_cache(2048)
def usual_pay(world: World, dungeon: Dungeon, depth: int, column: str) -> int:
    """The mean `gold` or `experience` of a clear with no elite, chest or perk."""
    return half_up(
        sum(
            fmean(
                _reward(world, stage, (foe.monster.id,), column)
                for foe in leaders_of(world, stage, elite=False)
            )
            for stage in stages_of(world, dungeon, depth)
        )
    )


def battle_spoils(
    world: World, stage: Stage, beaten: tuple[int, ...], hero_level: int, perks: Perks, dice: Dice
) -> Spoils:
    """A group pays as one of its members does; its leader drops."""
    economy, leader = world.economy, world.species[beaten[0]]
    chance = {COMMON: economy.book_chance, ELITE: economy.elite_book_chance, BOSS: 1.0}[leader.kind]
    lowest = economy.boss_grade if leader.kind == BOSS else None
    # The ways are rolled next, so a perk must not change how many of these dice are thrown.
    luck, book = dice.fraction(), None
    if luck < chance:
        book = roll_book(world, hero_level, perks, dice, leader.drops, lowest)
    if luck >= chance + perks[quantities.BOOKS]:
        book = None
    elif luck >= chance:
        book = roll_book(world, hero_level, perks, dice.aside(), leader.drops, lowest)
    amount = economy.kill_materials * _worth(world, leader) * (1 + perks[quantities.MATERIALS])
    return Spoils(
        gold=_with_bonus(_reward(world, stage, beaten, "gold"), perks[quantities.GOLD]),
        experience=_with_bonus(
            _reward(world, stage, beaten, "experience"), perks[quantities.EXPERIENCE]
        ),
        material=world.catalogue.rules.vocabulary.element_names[
            dice.pick(leader.monster.elements or (elements.PHYSICAL,))
        ],
        materials=dice.whole(amount),
        book=book,
    )


def chest_spoils(world: World, level: int, perks: Perks, dice: Dice) -> Spoils:
    economy = world.economy
    gold = _with_bonus(world.scaling.at(level, "gold") * economy.chest_gold, perks[quantities.GOLD])
    materials = dice.whole(economy.chest_materials * (1 + perks[quantities.MATERIALS]))
    return Spoils(gold, 0, dice.pick(world.materials), materials, None)


def roll_book(
    world: World,
    hero_level: int,
    perks: Perks,
    dice: Dice,
    favourites: tuple[int, ...] = (),
    lowest: str | None = None,
) -> Book | None:
    """A grade by its weight among those unlocked; then a favourite of it, or else any book."""
    grades = world.catalogue.rules.grades
    order = list(grades)
    pools = _drop_pools(world, hero_level, favourites)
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
    # Both are thrown whatever the first shows, so that the dice after them are every deck's.
    two_up = dice.succeeds(perks[quantities.GRADE_UP_TWO])
    one_up = dice.succeeds(perks[quantities.GRADE_UP])
    place += 2 if two_up else one_up
    return dice.pick(pools[open_grades[min(place, len(open_grades) - 1)]])


@lru_cache(1024)
def _drop_pools(
    world: World, hero_level: int, favourites: tuple[int, ...]
) -> dict[str, list[Book]]:
    own = [world.books[id_] for id_ in favourites if world.books[id_].for_players]
    dropped = world.books_from(DROP)
    return {
        name: pool
        for name, grade in world.catalogue.rules.grades.items()
        if world.is_unlocked(name, hero_level) and grade.drop_weight > 0
        if (pool := _of_grade(own, name) or _of_grade(dropped, name))
    }


def can_drop(world: World, species: Species, book: Book) -> bool:
    """For a hero who has unlocked its grade."""
    level = max(grade.unlock_level for grade in world.catalogue.rules.grades.values())
    pool = _drop_pools(world, level, species.drops).get(book.skill.grade, ())
    return any(each is book for each in pool)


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


def fair_share(world: World, dealt: int, players: int) -> int:
    """The least damage that earns a raid's reward: a share of an even split."""
    return round_up(world.economy.raid_share * dealt / players)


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


def quest_reward(world: World, quest_id: int, profile: Profile, perks: Perks) -> tuple[int, int]:
    """Gold, which keeps up with the hero's runs, and materials."""
    quest, bonus = world.quests[quest_id], perks[quantities.QUEST_REWARD]
    gold = quest.gold * world.scaling.at(reach(world, profile), "gold")
    return _with_bonus(gold, bonus), _with_bonus(quest.materials, bonus)
