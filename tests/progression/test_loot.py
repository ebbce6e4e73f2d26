from collections import Counter

import pytest

from chronodeck.battle.model import quantities
from chronodeck.progression.dice import Dice
from chronodeck.progression.encounters import stages_of
from chronodeck.progression.loot import battle_spoils, roll_book

ROLLS = 3000


def grade_shares(world, level, lowest=None, perk=0, amount=0.0):
    perks = [0.0] * len(quantities.GENERAL)
    perks[perk] = amount
    dice = Dice(1, 0)
    counts = Counter(
        roll_book(world, level, perks, dice, (), lowest).skill.grade for _ in range(ROLLS)
    )
    return {grade: count / ROLLS for grade, count in counts.items()}


def test_grades_drop_by_their_weights_among_those_unlocked(bundled):
    weights = {"D": 0.45, "C": 0.30, "B": 0.15, "A": 0.08, "S": 0.02}
    assert grade_shares(bundled.world, 50) == pytest.approx(weights, abs=0.02)


def test_a_boss_drops_higher_grades_and_a_level_unlocks_more(bundled):
    shares = grade_shares(bundled.world, 51, "B")
    assert shares == pytest.approx(
        {g: w / 25.5 for g, w in {"B": 15, "A": 8, "S": 2, "SS": 0.5}.items()}, abs=0.025
    )


@pytest.mark.parametrize("bonus", [-1.0, -0.05, 0.0, 0.3])
def test_a_perk_adds_to_the_chance_of_a_book(bundled, bonus):
    world, perks = bundled.world, [0.0] * len(quantities.GENERAL)
    perks[quantities.BOOKS] = bonus
    stage = stages_of(world, world.dungeons[1], 1)[0]
    spoils = (battle_spoils(world, stage, (1,), 1, perks, Dice(1, roll)) for roll in range(ROLLS))
    share = sum(each.book is not None for each in spoils) / ROLLS
    assert share == pytest.approx(max(0, world.economy.book_chance + bonus), abs=0.025)


def test_farming_passives_raise_grades_but_never_past_the_lock(bundled):
    world = bundled.world
    assert grade_shares(world, 1, perk=quantities.RARE_BOOKS, amount=1.0)["A"] == pytest.approx(
        16 / 110, abs=0.02
    )
    assert grade_shares(world, 1, perk=quantities.GRADE_UP, amount=1.0).keys() == {
        "C",
        "B",
        "A",
        "S",
    }
    assert grade_shares(world, 1, perk=quantities.GRADE_UP_TWO, amount=1.0).keys() == {
        "B",
        "A",
        "S",
    }
