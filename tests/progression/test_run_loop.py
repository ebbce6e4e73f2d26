from copy import deepcopy

import pytest

from chronodeck import InputError
from chronodeck.content.loader import load_pack
from chronodeck.progression import run_events as events
from chronodeck.progression.course import COURSE_PERKS, Course
from chronodeck.progression.encounters import Stage
from chronodeck.progression.run_loop import Begin, Fought, Retreat, RunState, TakeWay, advance
from tests.player import SMALL_PACK

START = RunState(seed=1, rolls=0, max_hp=400)
WIN = Fought(has_won=True, hp=100)


@pytest.fixture(scope="module")
def course():
    """The boss of one dungeon, and then a common monster of another."""
    world = load_pack(SMALL_PACK).world
    stages = [Stage(world.dungeons[1], 1, True, False), Stage(world.dungeons[2], 1, False, False)]
    return Course(world, stages, 1, dict.fromkeys(COURSE_PERKS, 0.0))


def after(course, *choices, run=START):
    for choice in choices:
        run, _ = advance(course, run, choice)
    return run


def test_a_step_changes_nothing_and_comes_out_the_same_again(course):
    run = START
    for choice in (Begin(), WIN, TakeWay(0), WIN):
        before = deepcopy(run)
        step = advance(course, run, choice)
        assert (run, advance(course, run, choice)) == (before, step)
        run = step[0]
    assert (run.outcome, run.won) == ("cleared", 2)


def test_a_course_may_lead_through_several_dungeons(course):
    assert after(course, Begin()).battle.encounter.monsters == [3]
    assert after(course, Begin(), WIN, TakeWay(0)).battle.encounter.monsters == [4]


def test_a_defeat_keeps_half_the_gold(course):
    run = after(course, Begin(), run=START._replace(gold=50))
    assert advance(course, run, Fought(False, 0))[1] == [events.RunEnded("defeated", 50, 25)]


def test_a_run_past_the_end_of_a_shortened_course_is_cleared_by_its_next_victory(course):
    assert after(course, Begin(), WIN, run=START._replace(won=7)).outcome == "cleared"


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ([Begin(), TakeWay(0)], "only between the battles"),
        ([Begin(), Retreat()], "only between the battles"),
        ([Begin(), WIN, WIN], "No battle"),
        ([Begin(), WIN, TakeWay(2)], "no such way"),
        ([Begin(), WIN, TakeWay(-1)], "no such way"),
    ],
)
def test_a_choice_out_of_its_place_is_refused(course, choices, words):
    with pytest.raises(InputError, match=words):
        after(course, *choices)
