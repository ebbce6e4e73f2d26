from chronodeck.battle.model.entities import Phase
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.quantities import ATTACK, GENERAL
from tests.bench import JAB, WAIT, aid, foe, hit, opening, passive, row


def test_each_copy_of_a_combat_passive_counts(bench):
    assert bench.cast(JAB, deck=[passive("attack +10%")] * 3).hits == [1300]


def test_a_revive_counts_once_a_skill(bench):
    log = bench.cast(
        deck=[passive("revive.count 1; revive.hp 50%")] * 3, foes=[foe(JAB, attack=10**6)]
    )
    assert [event.hp for event in log.of("revive")] == [5000]
    assert (log.engine.winner, log.engine.arena.turn) == ("monsters", 2)


def test_enduring_leaves_one_hp_once(bench):
    log = bench.cast(deck=[passive("endure.count 1")], foes=[foe(JAB, attack=10**6)])
    assert [event.hp for event in log.of("damage", target="hero")] == [1, 0]


def test_conditions_switch_a_passive_on_and_off(bench):
    def hits(modifiers, **options):
        return bench.cast(JAB, JAB, deck=[passive(modifiers)], **options).hits

    assert hits("damage +50% if hp >= 100%", foes=[foe(JAB)]) == [1500, 1000]
    assert hits("damage +50% if target_hp <= 80%", foes=[foe(hp=5000)]) == [1000, 1500]
    assert hits("damage +50% if boss", foes=[foe(boss=True)]) == [1500, 1500]
    assert hits("damage +50% if boss") == [1000, 1000]
    assert hits("first.damage +50%") == [1500, 1000]


def test_hits_taken_build_fury_up_to_its_cap(bench):
    fury = passive("fury.attack +10%; fury.cap 20%")
    assert bench.cast(*[JAB] * 4, deck=[fury], foes=[foe(JAB)]).hits == [1000, 1100, 1200, 1200]


def test_a_repeat_fires_the_skill_again_but_earns_one_use(bench):
    log = bench.cast(JAB, deck=[passive("repeat 15%")])
    assert (log.hits, log.engine.uses()[1]) == ([1000, 1000], 1)


def test_an_enraged_monster_stays_enraged_when_healed(bench):
    brute = foe(passive("attack +50% once hp <= 50%"), hit(heal_percent=100), hp=2000)
    assert bench.cast(JAB, WAIT, WAIT, foes=[brute]).taken == [1500] * 3


def test_a_summoned_monster_acts_from_the_next_turn(bench):
    log = bench.cast(turns=2, foes=[foe(aid(summon=2, once="yes"))], reserves=[foe(JAB)])
    assert ([event.target for event in log.of("summon")], log.acted(1)) == ([1], [2])


def test_summoners_stop_at_five_alive_and_ten_in_all(bench):
    breeder = foe(aid(summon=1, summon_count=3), hp=1000)
    assert len(bench.cast(turns=9, foes=[breeder]).foes) == 5
    log = bench.cast(deck=[JAB] * 10, foes=[breeder, breeder])
    assert len(log.of("summon")) == 10


def test_a_monster_that_splits_into_itself_cannot_do_so_for_ever(bench):
    log = bench.cast(
        deck=[JAB] * 10, foes=[foe(passive(trigger="death", summon=1), hp=1, attack=0)]
    )
    assert (len(log.of("summon")), log.engine.winner) == (10, "hero")


def test_a_monster_raises_a_fallen_ally(bench):
    log = bench.cast(JAB, foes=[foe(hp=1000), foe(aid(revive_percent=40))])
    assert [(event.target, event.hp) for event in log.of("revive")] == [(0, 400)]


def test_a_monster_heals_all_its_allies(bench):
    log = bench.cast(JAB, foes=[foe(hp=5000), foe(row("heal", heal_percent=10, allies="yes"))])
    assert log.foes[0].hp == 4500


def test_a_wind_up_lands_after_its_turns(bench):
    log = bench.cast(turns=4, foes=[foe(hit(charge=2, damage_percent=300))])
    assert [(event.turn, event.amount) for event in log.of("damage")] == [(3, 3000)]


def test_only_an_interruptible_wind_up_is_broken_by_a_stun(bench):
    def taken(interruptible):
        charger = foe(hit(charge=2, interruptible=interruptible))
        return bench.cast(WAIT, hit("stun"), WAIT, foes=[charger]).taken

    assert (taken("yes"), taken("no")) == ([], [1000])


def test_a_boss_enters_each_phase_once_even_when_it_passes_two_in_a_blow(bench):
    phases = (
        Phase(0.6, modifiers=(Modifier(GENERAL[ATTACK], 0.2),)),
        Phase(0.3, modifiers=(Modifier(GENERAL[ATTACK], 0.3),)),
    )
    log = bench.cast(
        hit(damage_percent=800), WAIT, foes=[foe(JAB, hp=10_000, boss=True, phases=phases)]
    )
    assert ([event.phase for event in log.of("phase")], log.taken) == ([2, 3], [1500, 1500])


def test_a_phase_casts_its_skill_and_changes_the_bag(bench):
    # Skill 1 is the hero's jab, and 2 the wait.
    boss = foe(hp=4000, boss=True, phases=(Phase(0.5, skill=1, bag=(1,) * 10),))
    log = bench.cast(JAB, JAB, foes=[boss])
    assert [(event.turn, event.amount) for event in log.of("damage", target="hero")] == [
        (2, 1000)
    ] * 2


def test_an_aura_takes_hold_before_the_first_action(bench):
    assert bench.cast(JAB, foes=[foe(opening(debuff="attack -10%", duration=99))]).hits == [900]


def test_a_triggered_state_lasts_its_turns_whenever_it_is_laid(bench):
    assert bench.cast(turns=3, foes=[foe(opening(status="stun"))]).acted("hero") == [2, 3]
    assert len(bench.cast(turns=6, deck=[opening(status="regen")]).heals) == 3
    riposte = passive(trigger="low_hp", trigger_hp=95, status="stun")
    assert bench.cast(turns=3, deck=[riposte], foes=[foe(JAB)]).acted() == [1, 3]


def test_each_copy_of_a_triggered_passive_counts(bench):
    assert bench.cast(JAB, deck=[opening(buff="attack +10%")] * 3).hits == [1300]


def test_a_revive_gives_the_hp_that_it_names_however_little(bench):
    def risen(modifiers):
        return (
            bench.cast(deck=[passive(modifiers)], foes=[foe(JAB, attack=10**6)]).of("revive")[0].hp
        )

    assert (risen("revive.count 1; revive.hp 10%"), risen("revive.count 1")) == (1000, 3000)


def test_a_given_order_waits_for_its_last_wind_up(bench):
    assert bench.cast(hit(charge=2)).hits == [1000]


def test_doom_kills_when_it_runs_out_unless_it_is_purified(bench):
    reaper = [foe(opening(status="doom", duration=2))]
    assert bench.cast(WAIT, WAIT, WAIT, foes=reaper).engine.winner == "monsters"
    assert bench.cast(WAIT, aid("purify"), WAIT, foes=reaper).hero.alive


def test_a_seal_turns_draws_into_plain_strikes(bench):
    assert bench.cast(JAB, JAB, JAB, foes=[foe(opening(status="seal", duration=1))]).hits == [
        500,
        1000,
        1000,
    ]
