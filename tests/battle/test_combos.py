from tests.bench import JAB, WAIT, aid, foe, hit


def test_a_state_of_depth_three_opens_no_combo(bench):
    log = bench.cast(hit("erode"), hit("freeze"), hit("stun"), hit("bleed"))
    assert log.combos == [("erode", "freeze", 2), ("freeze", "stun", 3)]
    assert (log.hits[2], log.stacks("bleed")) == (4000, 1)


def test_after_three_links_the_follower_starts_a_new_chain(bench):
    log = bench.cast(hit("erode"), hit("freeze"), hit("stun"), hit("bleed"), hit("poison"))
    assert log.combos[-1] == ("bleed", "poison", 2)


def test_no_skill_combos_with_itself(bench):
    assert bench.cast(hit("freeze/shatter")).combos == []


def test_what_spreads_from_one_target_opens_nothing_on_the_next(bench):
    flood = hit("submerge/freeze", target="all", level=6)
    assert bench.cast(flood, foes=[foe(), foe()]).combos == []


def test_every_matching_combo_fires_and_the_larger_number_stands(bench):
    log = bench.cast(hit("erode"), hit("submerge"), hit("shock", element="lightning"))
    assert log.combos[1:] == [("erode", "shock", 2), ("submerge", "shock", 2)]
    assert log.hits[-1] == 3000


def test_submerge_into_shock_replaces_even_the_dense_multiplier(bench):
    log = bench.cast(hit("submerge"), hit("shock", element="lightning"), dense={"submerge": 5})
    assert log.hits[-1] == 3000


def test_submerge_halves_fire(bench):
    assert bench.cast(hit("submerge"), hit(element="fire")).hits[-1] == 500


def test_a_combo_fires_when_the_followers_own_chance_fails(bench):
    log = bench.cast(hit("stun"), hit("bleed", chance=0))
    assert (log.combos, log.stacks("bleed")) == ([("stun", "bleed", 2)], 3)


def test_a_multiplier_gives_a_skill_with_no_damage_a_full_hit(bench):
    assert bench.cast(aid("freeze"), aid("stun")).hits == [4000]


def test_shatter_alone_breaks_a_chain_end_for_one_and_a_half(bench):
    log = bench.cast(hit("erode"), hit("freeze"), hit("stun"), hit("shatter"))
    assert (log.hits[-1], log.stacks("stun")) == (1500, 0)


def test_mark_strengthens_its_followers_own_ticks_by_half(bench):
    def tick(*before):
        return (
            bench.cast(*before, aid("burn", chance=100), WAIT).of("damage", cause="tick")[0].amount
        )

    assert (tick(), tick(aid("mark"))) == (150, 150 * 1.5 * 1.2)


def test_mark_comes_on_top_of_other_combos_adds_no_depth_and_stays(bench):
    log = bench.cast(aid("mark"), aid("freeze"), hit("stun"))
    assert log.combos == [("mark", "freeze", 1), ("freeze", "stun", 2), ("mark", "stun", 2)]
    assert (log.hits, log.stacks("mark")) == ([1000 * 1.2 * 4 * 1.5], 1)


def test_proficiency_adds_points_to_a_combos_percentages_but_not_its_stacks(bench):
    assert bench.cast(aid("freeze"), hit("stun", level=4)).hits == [4592]  # 1120 × 4.1
    assert bench.cast(aid("freeze"), hit("stun", level=5)).hits == [4872]  # 1160 × 4.2
    assert bench.cast(aid("stun"), hit("bleed", level=5)).stacks("bleed") == 4


def test_a_trace_opens_its_combo_for_two_turns(bench):
    assert bench.cast(hit("incinerate"), WAIT, hit("combust")).combos != []
    assert bench.cast(hit("incinerate"), WAIT, WAIT, hit("combust")).combos == []


def test_combo_stacks_come_one_a_hit_and_raise_physical_damage(bench):
    assert bench.cast(hit("combo", hits=4), JAB, hit(element="fire")).hits[-2:] == [1120, 1000]


def test_an_arc_does_not_arc_again(bench):
    log = bench.cast(aid("shock", target="all"), JAB, foes=[foe(), foe(), foe()])
    assert log.arcs == [500]


def test_infection_passes_half_the_stacks_rounded_up_to_one_neighbour(bench):
    log = bench.cast(aid("infect"), aid("erode", stacks=3), JAB, foes=[foe(hp=1), foe(), foe()])
    assert [log.stacks("erode", place) for place in (1, 2)] == [2, 0]


def test_a_flat_chance_completes_no_combo(bench):
    frost = hit(element="ice")
    assert bench.cast(frost, frost, frost, dense={"ice": 10}).combos == []


def test_ten_of_an_element_switches_off_the_others(bench):
    steam = hit("water", element="fire", heal_percent=10)
    assert bench.cast(steam, deck=[steam] * 3).heals == [1150]
    assert bench.cast(steam, deck=[steam] * 3, dense={"fire": 10}).heals == [1000]


def test_monsters_get_combos_but_no_density_or_synergy(bench):
    log = bench.cast(WAIT, WAIT, foes=[foe(hit("mark/burn", element="fire"))])
    assert log.combos == [("mark", "burn", 1)]
    assert log.taken == [1000, 1800]


def test_a_combos_blast_takes_the_place_of_a_payoff(bench):
    cash_in = hit("combust", effect_json='{"payoff": {"keyword": "burn", "per_stack_percent": 80}}')
    assert bench.cast(hit("burn"), cash_in).blasts == [800]
    assert bench.cast(hit("burn"), hit("incinerate"), cash_in).blasts == [2000]


def test_the_hit_that_a_combo_lends_has_no_grade(bench):
    assert bench.cast(aid("freeze"), aid("stun", grade="S")).hits == [4000]
