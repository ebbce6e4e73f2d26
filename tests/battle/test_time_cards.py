import pytest

from chronodeck import Battle, Monster, Stats, load_pack
from tests.bench import JAB, WAIT, aid, foe, hit, row, ultimate

ECHO = row("buff", echo="yes")


def test_echo_repeats_the_last_skill_that_is_neither_echo_nor_ultimate(bench):
    log = bench.cast(hit(damage_percent=70), ultimate(), ECHO, ECHO)
    assert log.hits == [700, 4000, 700, 700]


def test_echo_with_nothing_to_repeat_is_a_plain_strike(bench):
    assert bench.cast(ECHO).hits == [500]


def test_shift_evades_the_whole_of_the_next_attack_only(bench):
    log = bench.cast(aid(status="dodge"), WAIT, foes=[foe(hit("burn", hits=3))])
    assert [(event.turn, event.amount) for event in log.of("damage")] == [(2, 1000)] * 3


def test_gear_ticks_states_at_once_and_takes_their_turns(bench):
    log = bench.cast(hit("burn", duration=5), row("debuff", age=3), *[WAIT] * 4)
    assert [event.turn for event in log.of("damage", cause="tick")] == [1, 2, 2, 2, 2]


def test_rewind_never_lowers_hp(bench):
    assert bench.cast(JAB, row("heal", heal_percent=50), aid(rewind=2), hp=100).hero.hp == 5100


@pytest.mark.parametrize(
    ("card", "name", "words"),
    [
        (7001, "Rewind", "Restores the HP of 2 turns ago"),
        (7002, "Time Anchor", "all foes"),
        (7003, "Echo Clone", "Repeats the last skill"),
        (7004, "Chrono Shift", "evades the next attack"),
        (7005, "Gear Slot", "age 3 turns at once"),
    ],
)
def test_the_bundled_cards(card, name, words):
    skill = load_pack().skill(card)
    assert skill.name == name
    assert words in skill.description


def test_the_anchor_card_slows_every_enemy():
    battle = Battle(load_pack().deck("7002x10"), [Monster("m", Stats(attack=1, hp=9))] * 3, seed=1)
    battle.step()
    assert [[state.keyword for state in monster.states] for monster in battle.monsters] == [
        ["slow"]
    ] * 3
