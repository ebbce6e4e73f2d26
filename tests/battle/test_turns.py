import pytest

from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model.entities import Body
from chronodeck.battle.runtime.state import State
from chronodeck.errors import InputError
from tests.bench import JAB, WAIT, aid, foe, hit, opening, passive, row


def test_a_state_of_n_turns_ticks_n_times_on_either_side(bench):
    assert bench.cast(hit("burn", duration=2), *[WAIT] * 4).ticks == [150, 150]
    once = hit("bleed", duration=3, once="yes")
    assert bench.cast(*[WAIT] * 6, foes=[foe(once)]).damage("tick", "hero") == [100] * 3


def test_a_freeze_of_n_turns_costs_n_actions(bench):
    assert bench.cast(hit("freeze", duration=3), *[WAIT] * 4, foes=[foe(JAB)]).acted() == [4, 5]


def test_a_one_turn_freeze_is_there_for_the_next_draw_only(bench):
    assert bench.cast(hit("freeze"), hit("shatter")).hits[-1] == 5000
    assert bench.cast(hit("freeze"), WAIT, hit("shatter")).hits[-1] == 1000


def test_reapplying_adds_stacks_to_the_cap_and_keeps_the_longer_duration(bench):
    log = bench.cast(hit("burn", duration=6, stacks=4), hit("burn", duration=1, stacks=4))
    assert (log.stacks("burn"), log.turns("burn")) == (5, 5)


def test_on_reapplication_the_stronger_state_stands(bench):
    strong, weak = hit("burn", value=40), hit("burn")
    assert bench.cast(strong, weak).ticks[-1] == bench.cast(weak, strong).ticks[-1] == 800


def test_a_disabling_state_cannot_be_renewed(bench):
    freeze = hit("freeze", duration=2)
    assert bench.cast(freeze, freeze, WAIT, foes=[foe(JAB)]).acted() == [3]


def test_a_boss_loses_two_turns_in_a_row_at_most_and_stays_frozen(bench):
    log = bench.cast(hit("freeze", duration=9), *[WAIT] * 5, foes=[foe(JAB, boss=True)])
    assert (log.acted(), log.stacks("freeze")) == ([3, 6], 1)


def test_a_disabled_hero_draws_nothing_and_the_bag_waits(bench):
    log = bench.cast(turns=4, foes=[foe(opening(status="stun", duration=9))])
    assert log.acted("hero") == [3]
    assert len(log.hero.bag.remaining()) == 9


def test_paralysis_takes_half_the_turns(bench):
    assert bench.rate(lambda log: log.of("skip"), hit("paralyze", chance=100)) == 50


@pytest.mark.parametrize(("speed", "actions"), [(10, 10), (15, 15), (7, 7), (1, 5), (90, 20)])
def test_a_monster_acts_by_its_speed_held_between_half_and_double(bench, speed, actions):
    assert len(bench.cast(turns=10, foes=[foe(speed=speed)]).acted()) == actions


def test_slow_applies_after_the_pace_is_held(bench):
    log = bench.cast(hit("slow", duration=20), *[WAIT] * 19, foes=[foe(speed=1)])
    assert len(log.acted()) == 7  # 20 × 0.5 × 0.7


def test_slowing_the_hero_hastens_the_monsters(bench):
    log = bench.cast(turns=7, foes=[foe(opening(status="slow", duration=20), attack=0)])
    assert len(log.acted()) == 10


def test_an_ambush_gives_monsters_an_action_more(bench):
    assert bench.cast(turns=2, ambush=True).acted() == [1, 1, 2]


def test_an_undecided_battle_is_lost_after_a_hundred_turns(bench):
    (end,) = bench.cast().of("end")
    assert (end.turn, end.winner) == (100, "monsters")


def test_a_passive_draws_as_a_plain_strike_with_no_keywords(bench):
    log = bench.cast(passive(keywords="burn", element="fire"), dense={"fire": 10})
    assert (log.fired, log.hits, log.stacks("burn")) == ([False], [500], 0)


def test_a_skill_on_cooldown_or_above_its_hp_gate_is_a_plain_strike(bench):
    assert bench.cast(*[hit(cooldown=2)] * 4).fired == [True, False, False, True]
    assert [bench.cast(hit(hp_gate=30), hp=hp).hits for hp in (3001, 3000)] == [[500], [1000]]


def test_the_hero_aims_at_the_first_living_monster_unless_told_otherwise(bench):
    fight = bench.start(JAB, JAB, JAB, foes=[foe(), foe(hp=1000), foe()])
    fight.step()
    fight.aim(1)
    fight.finish()
    assert [event.target for event in fight.events if event.kind == "damage"] == [0, 1, 0]
    with pytest.raises(InputError, match="No living monster"):
        fight.aim(1)


def test_neighbours_are_the_nearest_living_monsters(bench):
    sweep = hit("shock", target="all")
    log = bench.cast(sweep, JAB, foes=[foe(), foe(hp=1), foe(), foe()])
    assert log.of("damage", cause="arc")[-1].target == 2


def test_removal_takes_the_oldest_and_passes_over_traces(bench):
    hexer = foe(opening(status="lifesteal"), opening(status="blind"), opening(status="curse"))
    log = bench.cast(aid("purify"), foes=[hexer])
    assert [log.stacks(k, "hero") for k in ("lifesteal", "blind", "curse")] == [1, 0, 1]


def test_status_master_extends_neither_buffs_nor_traces(bench):
    log = bench.cast(aid("bless"), hit("lifesteal"), hit("burn"))
    assert [log.turns(keyword) for keyword in ("bless", "lifesteal", "burn")] == [3, 2, 4]


def test_shields_stop_at_max_hp_and_wards_at_three(bench):
    assert bench.cast(*[aid("shield", value=60)] * 3).shield == 10_000
    assert bench.cast(*[aid("ward")] * 5).stacks("ward") == 3


def test_a_shield_absorbs_before_hp(bench):
    log = bench.cast(aid("shield"), WAIT, foes=[foe(JAB)])
    assert [(e.absorbed, e.hp) for e in log.of("damage")] == [(1000, 10_000), (500, 9500)]


def test_a_ward_blocks_one_debuff(bench):
    log = bench.cast(aid("ward"), WAIT, foes=[foe(hit("bleed"))])
    assert (len(log.of("block")), log.stacks("bleed", "hero")) == (1, 1)


def test_reflux_strengthens_a_buff_once_and_never_resets_invincibility(bench):
    rally = row("buff", buff="attack +50%")
    assert bench.cast(rally, aid("reflux"), aid("reflux"), JAB).hits == [1550]
    log = bench.cast(aid(status="invincible", duration=2), aid("reflux"), WAIT, foes=[foe(JAB)])
    assert log.taken == [1000]


def test_rewind_restores_the_hp_of_earlier_turns(bench):
    log = bench.cast(WAIT, WAIT, WAIT, aid(rewind=2), foes=[foe(JAB)])
    assert log.of("heal")[0].hp == 9000


def test_a_hero_and_the_last_monster_falling_together_is_a_defeat(bench):
    bomb = hit(hp_cost=100)
    log = bench.cast(foes=[foe(bomb)], hero=Body(1.0, 10, 0.0, 10.0, 0.0))
    assert (log.engine.winner, len(log.of("death"))) == ("monsters", 2)


def test_a_practised_but_smaller_state_does_not_replace_a_larger_one(bench):
    assert bench.cast(aid("bless", value=25), row("buff", keywords="bless", level=5), JAB).hits == [
        1250
    ]


def test_a_skills_own_value_replaces_the_default_and_its_change_adds(bench):
    assert bench.cast(hit("burn", modifiers="burn.tick 20%")).ticks == [200]
    assert bench.cast(hit("mark", modifiers="mark.taken +5%"), JAB).hits[-1] == 1250


def test_flat_numbers_go_to_the_keywords_that_they_can_mean(bench):
    assert bench.rate(lambda log: log.heals, hit("burn/lifesteal", chance=30)) == 100
    assert bench.cast(hit("stun", buff="speed +5%", duration=5)).turns("stun") == 1


def test_a_renewed_state_keeps_nothing_of_its_last_life(bundled):
    burn = bundled.rules.vocabulary.keyword_by_name["burn"]
    numbers = Numbers(bundled.rules.defaults, bundled.rules.vocabulary)
    used = State(burn, None, None, numbers, 1.0)
    vars(used).update(dict.fromkeys(vars(used), "stale"))
    used.renew(burn, None, None, numbers, 1.0)
    assert vars(used) == vars(State(burn, None, None, numbers, 1.0))
