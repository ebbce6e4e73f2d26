import pytest

from chronodeck.errors import InputError
from tests.bench import JAB, WAIT, foe, hit, ultimate

NOVA, COMET = ultimate(), ultimate(damage_percent=600)


def test_in_auto_mode_an_ultimate_fires_at_eighty_percent_and_spends_its_slot(bench):
    assert bench.cast(NOVA, *[WAIT] * 8, NOVA).hits == [4000, 500]


def test_another_copy_waits_five_turns(bench):
    assert bench.cast(*[NOVA] * 8, deck=[NOVA] * 2).fired == [True, *[False] * 5, True, False]


def test_any_other_ultimate_waits_three_turns(bench):
    assert bench.cast(NOVA, *[COMET] * 4).fired == [True, False, False, False, True]


def test_ultimates_do_not_count_as_attacks(bench):
    assert bench.cast(hit(), deck=[hit()] * 7 + [NOVA]).hits == [1000]


def test_in_manual_mode_a_drawn_ultimate_is_a_plain_strike(bench):
    assert bench.cast(NOVA, manual=True).hits == [500]


def test_the_gauge_gains_twenty_a_turn_and_five_a_hit_taken(bench):
    assert bench.cast(WAIT, WAIT, manual=True, foes=[foe(hit(hits=2))]).hero.gauge == 60


def test_a_reserved_ultimate_takes_the_next_action_at_full_power_and_no_draw(bench):
    fight = bench.start(deck=[NOVA], manual=True)
    for _ in range(4):
        fight.step()
    with pytest.raises(InputError, match="full gauge"):
        fight.reserve(1)
    fight.step()
    hero = fight.engine.arena.hero
    left = hero.bag.remaining()
    fight.reserve(1)
    assert [event.amount for event in fight.step() if event.kind == "damage"] == [5000]
    assert (hero.bag.remaining(), hero.gauge) == (left, 20)
    for _ in range(10):
        fight.step()
    assert fight.engine.reservable() == []


def test_a_simulation_in_manual_mode_reserves_as_soon_as_it_can(bench):
    log = bench.cast(deck=[NOVA, JAB], manual=True, turns=12)
    assert [event.turn for event in log.of("skill", note="reserved")] == [6]


def test_an_ultimates_payoff_takes_its_mode_and_a_blank_one_hits_for_its_attack(bench):
    payoff = '{"payoff": {"keyword": "burn", "damage_percent": 500}}'
    log = bench.cast(hit("burn"), ultimate(damage_percent="", effect_json=payoff))
    assert (log.hits[-1], log.blasts) == (800, [4000])
