import pytest

from chronodeck.battle.model.entities import Body
from tests.bench import JAB, MEND, WAIT, aid, foe, hit, passive, row


def test_ten_plain_attacks_make_a_glass_cannon(bench):
    assert bench.cast(hit(), deck=[hit()] * 10).hits == [1400]


def test_a_bare_skill_at_proficiency_six_gains_thirty_percent(bench):
    assert bench.cast(hit(level=6), deck=[hit(level=6)] * 10).hits == [1820]


def test_ten_fire_skills_keep_the_seventh_tiers_bonus(bench):
    fireball = hit("burn", element="fire", chance=30, duration=2)
    assert bench.cast(fireball, deck=[fireball] * 10).hits == [1750]


@pytest.mark.parametrize(
    ("grade", "damage"),
    [("D", 1000), ("C", 1200), ("B", 1500), ("A", 1800), ("S", 2200), ("SS", 2800), ("SSS", 3500), ("mythic", 4500)],
)  # fmt: skip
def test_a_grade_scales_hits_and_not_heals(bench, grade, damage):
    log = bench.cast(hit(grade=grade, heal_percent=10))
    assert (log.hits, log.heals) == ([damage], [1000])


@pytest.mark.parametrize(("defence", "damage"), [(400, 800), (1800, 100), (50_000, 100)])
def test_half_the_defence_comes_off_but_a_tenth_always_lands(bench, defence, damage):
    assert bench.cast(JAB, foes=[foe(defence=defence)]).hits == [damage]


@pytest.mark.parametrize(("attack", "damage"), [(2.5, 3), (2.49, 2), (0.1, 1)])
def test_damage_rounds_half_up_and_is_at_least_one(bench, attack, damage):
    assert bench.cast(JAB, hero=Body(attack, 100, 0.0, 10.0, 0.0)).hits == [damage]


@pytest.mark.parametrize(
    ("element", "target", "damage"),
    [
        ("fire", "ice", 1500),
        ("ice", "lightning", 1500),
        ("lightning", "water", 1500),
        ("water", "fire", 1500),
        ("ice", "fire", 500),
        ("fire", "water", 500),
        ("holy", "dark", 1500),
        ("dark", "holy", 1500),
        ("fire", "lightning", 1000),
    ],
)
def test_the_element_wheel(bench, element, target, damage):
    assert bench.cast(hit(element=element), foes=[foe(element=target)]).hits == [damage]


def test_real_dice_vary_by_a_tenth_crit_one_in_twenty_and_miss_with_evasion(bench):
    def in_range(log):
        (event,) = log.of("damage")
        return 900 <= event.amount / (1.5 if event.critical else 1) <= 1100

    assert bench.rate(in_range, JAB) == 100
    assert bench.rate(lambda log: log.of("damage", critical=True), JAB) == 5
    assert bench.rate(lambda log: log.of("miss"), JAB, foes=[foe(evasion=0.3)]) == 30


def test_evasion_and_damage_reduction_stop_at_three_quarters(bench):
    assert bench.rate(lambda log: log.of("miss"), JAB, foes=[foe(evasion=1)]) == 75
    assert bench.cast(WAIT, deck=[passive("taken -30%")] * 4, foes=[foe(JAB)]).taken == [250]


def test_a_miss_applies_nothing_and_completes_no_combo(bench):
    def leaks(log):
        return not log.hits and (log.stacks("submerge") or log.combos)

    assert bench.rate(leaks, aid("erode"), hit("submerge"), foes=[foe(evasion=0.7)]) == 0


def test_damage_percent_is_per_hit_and_a_combo_covers_every_hit(bench):
    assert bench.cast(aid("freeze"), hit("stun", hits=3, damage_percent=50)).hits == [2000] * 3


def test_ticks_skip_defence_and_the_attackers_bonuses_but_not_a_mark(bench):
    log = bench.cast(
        aid("mark"), hit("burn"), deck=[passive("damage +50%")], foes=[foe(defence=900)]
    )
    assert log.ticks == [150 * 1.5 * 1.2]  # as the follower of a mark, and on a marked foe


def test_poison_takes_a_quarter_on_a_boss(bench):
    assert bench.cast(hit("poison", stacks=2), foes=[foe(boss=True)]).ticks == [500]


def test_a_raid_boss_is_read_as_an_ordinary_one(bench):
    boss = foe(hp=10**7, boss=True, share_hp=40_000)
    log = bench.cast(hit("poison", damage_basis="max_hp", damage_percent=50), foes=[boss])
    assert (log.hits, log.ticks) == ([20_000], [100])


def test_a_heal_fires_at_full_hp_and_reports_its_whole_amount(bench):
    log = bench.cast(MEND)
    assert (log.heals, log.hero.hp) == ([1000], 10_000)


def test_an_area_skill_hits_everyone_and_a_random_one_shares_out_its_hits(bench):
    three = [foe(), foe(), foe()]
    assert [e.target for e in bench.cast(hit(target="all"), foes=three).of("damage")] == [0, 1, 2]
    scattered = bench.cast(hit(target="random", hits=30), foes=three).of("damage")
    assert (len(scattered), {event.target for event in scattered}) == (30, {0, 1, 2})


def test_the_factors_of_a_hit_multiply_out_to_its_amount(bench):
    skill = hit("stun", element="fire", grade="B", level=4)
    log = bench.cast(aid("freeze"), skill, deck=[hit()] * 6, foes=[foe(defence=300, element="ice")])
    event = log.of("damage", cause="hit")[-1]
    factors = {factor.name: factor for factor in event.factors}
    total = 1.0
    for factor in event.factors:
        total = total + factor.value if factor.name == "defence" else total * factor.value
    assert event.amount == round(total) == round((1000 * 1.5 * 1.12 - 150) * 1.4 * 4.1 * 1.5)
    assert factors["bonus"].parts == (("synergy:glass_cannon", 0.4),)


def test_a_stat_cut_and_a_boost_change_hits_while_they_last(bench):
    cut = row("debuff", debuff="defence -50%", duration=1)
    assert bench.cast(cut, JAB, JAB, foes=[foe(defence=800)]).hits == [800, 600]
    boost = row("buff", buff="attack +20%", duration=2)
    assert bench.cast(boost, boost, JAB, JAB, JAB).hits == [1200, 1200, 1000]


def test_an_hp_cost_is_paid_before_the_skill_drains(bench):
    log = bench.cast(hit("lifesteal", hp_cost=10))
    # 10% of 10,000 HP is paid, and then 20% of the 1,000 dealt comes back.
    assert [e.kind for e in log.events if e.kind in ("cost", "damage", "heal")] == [
        "cost",
        "damage",
        "heal",
    ]
    assert log.hero.hp == 10_000 - 1000 + 200


def test_a_payoffs_keyword_does_not_apply_the_state_that_it_cashes_in(bench):
    reap = hit("mark", payoff='{"keyword": "mark", "consume": true, "damage_percent": 280}')
    log = bench.cast(reap, reap, reap)
    assert (log.blasts, log.stacks("mark")) == ([], 0)
    assert bench.cast(hit("mark"), reap, reap).blasts == [2800 * 1.2]
