import pytest

import chronodeck
from chronodeck import Battle, Monster, Stats

HEADER = "id,name,type,grade,graded,damage_percent,effect_steps\n"


@pytest.fixture
def fight(write_pack):
    def play(steps, grade="D", graded="", damage="", turns=1):
        path = write_pack(
            skills=f"{HEADER}1,A,attack,{grade},{graded},{damage},{steps}\n",
            density="keyword,count\n",
            synergies="id,name,requires\n",
        )
        deck = chronodeck.load_pack(path).deck("1x10")
        foe = Monster("foe", Stats(attack=1, hp=100_000))
        battle = Battle(deck, foe, hero=Stats(attack=1000, hp=1000), steady=True, seed=1)
        for _ in range(turns):
            battle.step()
        return [e.amount for e in battle.events if e.kind == "damage" and e.target == 0]

    return play


def test_steps_follow_the_columns_and_replace_the_default_hit(fight):
    assert fight("hit 50% hits 2; hit 1% of max_hp") == [500, 500, 1000]
    assert fight("hit 50%", damage=200) == [2000, 500]
    assert fight("타격 50% 타수 2; 버프 공격력 +100% 동안 2", turns=2) == [500, 500, 1000, 1000]


def test_a_skill_that_is_not_graded_keeps_its_percent(fight):
    assert fight("hit 100%", "S", "no") == [1000] < fight("hit 100%", "S")


def test_a_payoff_cashes_in_what_stood(fight):
    steps = "payoff mark consume damage 300% then apply stun; apply mark value 0%"
    assert fight(steps, turns=2) == [3000]


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("hti 50%", "Did you mean 'hit'"),
        ("hit 50", "'50' should be like 15%"),
        ("hit 50% hits 101", "out of range"),
        ("hit 50% to 20%", "ends below its start"),
        ("hit 50% hits 2 hits 3", "does not belong there"),
        ("apply burn chanse 30%", "Did you mean 'chance'"),
        ("apply burn allies", "does not belong there"),
        ("apply stun value 3", "no number for a value"),
        ("debuff attack 20%", "write + or -"),
        ("buff max_hp +20%", "cannot change during one"),
        ("payoff burn then heal 5%", "after then"),
        ("summon", "needs monster ids"),
    ],
)
def test_a_slip_is_named_at_its_cell(write_pack, steps, words):
    (error,) = chronodeck.check_pack(write_pack(skills=f"{HEADER}1,A,attack,,,,{steps}\n"))
    assert (error.row, error.column, words in error.message) == (2, "effect_steps", True)
