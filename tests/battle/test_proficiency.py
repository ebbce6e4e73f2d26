import pytest

from chronodeck.progression.levels import proficiency_at
from tests.bench import JAB, WAIT, foe, hit, passive, row, ultimate


@pytest.mark.parametrize(
    ("level", "uses", "with_chance", "bare", "turns"),
    [
        (1, 0, 1000, 1000, 3),
        (2, 30, 1040, 1060, 3),
        (3, 100, 1080, 1120, 4),
        (4, 300, 1120, 1180, 4),
        (5, 700, 1160, 1240, 5),
        (6, 1500, 1200, 1300, 5),
    ],
)
def test_each_level(bench, level, uses, with_chance, bare, turns):
    assert proficiency_at(bench.rules, uses).level == level
    assert proficiency_at(bench.rules, max(0, uses - 1)).level == max(1, level - 1)
    assert bench.cast(hit("slow", level=level)).hits == [with_chance]
    assert bench.cast(hit(level=level)).hits == [bare]
    assert bench.cast(row("buff", buff="speed +5%", level=level)).turns("boost") == turns


def test_a_burn_of_thirty_percent_becomes_forty_five_and_gains_no_turns(bench):
    fireball = hit("burn", chance=30, duration=2, level=6)
    assert (bench.chance("burn", fireball), bench.cast(fireball).turns("burn")) == (45, 2)


def test_first_aid_heals_eighteen_percent_with_its_regeneration_and_more_without(bench):
    carrying = bench.cast(row("heal", heal_percent=15, status="regen", duration=3, level=6))
    assert (carrying.heals, carrying.turns("regen")) == ([1800], 5)
    assert bench.cast(row("heal", heal_percent=15, level=6)).heals == [1950]


def test_buffs_and_debuffs_take_the_main_bonus(bench):
    assert bench.cast(row("buff", buff="attack +20%", level=6), JAB).hits == [1240]
    cut = row("debuff", debuff="defence -15%", level=6)
    assert bench.cast(cut, foes=[foe(defence=1000)]).defence == 820


@pytest.mark.parametrize(("keywords", "damage"), [("slow", 6000), ("", 6500)])
def test_an_ultimate_of_five_hundred_percent(bench, keywords, damage):
    log = bench.cast(deck=[ultimate(keywords=keywords, level=6)], manual=True, turns=6)
    assert log.hits[-1] == damage


def test_a_passive_takes_the_main_bonus_alone(bench):
    assert bench.cast(JAB, deck=[passive("attack +10%", level=6)]).hits == [1120]


@pytest.mark.parametrize(("turns", "uses"), [(15, 8), (5, 3), (90, 20)])
def test_a_passive_gains_half_a_use_a_turn_once_however_many_copies(bench, turns, uses):
    assert bench.cast(deck=[passive("speed +1%")] * 3, turns=turns).engine.uses()[1] == uses


def test_each_copy_earns_uses_for_the_first_forty_turns(bench):
    assert bench.cast(deck=[JAB] * 3, turns=90).engine.uses()[1] == 12


def test_a_plain_strike_earns_nothing(bench):
    assert bench.cast(ultimate(), ultimate()).engine.uses() == {1: 1}


def test_transcendence_strengthens_only_what_that_skill_applies(bench):
    assert bench.cast(hit("burn"), WAIT, deck=[hit("burn", level=6)]).ticks == [150, 150]
