from datetime import timedelta

import pytest

from chronodeck import InputError
from chronodeck.content.rooms.folders import read_rooms
from chronodeck.game.commands import puzzles
from chronodeck.game.rooms.maps import map_of
from chronodeck.game.rooms.timed_room import TimedRoom
from chronodeck.progression.dice import Dice
from chronodeck.puzzle.attempt import Attempt
from chronodeck.puzzle.guide import Guide
from chronodeck.puzzle.room_map import map_room
from chronodeck.tables.findings import Findings
from chronodeck.text.language import Language
from chronodeck.text.room_words import direction
from tests.puzzle.rooms import CRUMBLING, FAST_DOOR, TWO_PLATES, after, rules


def said(room, keys):
    return direction(
        Guide(room.room, map_room(room.room)).hint(after(room, keys)), room.room, Language("en")
    )


def test_a_hint_follows_the_players_position_and_names_places():
    room = rules("@L....DX", "anchor", FAST_DOOR)
    assert said(room, "") == "Drop the anchor by the door, on the right."
    assert said(room, "RRRRRa") == "Use the lever on the left."
    assert "exit" in said(room, "RRRRRaLLLLi")


def test_an_echo_hint_points_at_the_plate_to_stand_on():
    assert said(rules("A@...BDX", "echo", TWO_PLATES), "").startswith(
        "Stand on the plate on the left"
    )


@pytest.mark.parametrize("skills", ["", "echo"])
def test_a_player_who_is_stuck_for_good_is_told_to_undo(skills):
    room = rules("@FX", skills, CRUMBLING)
    assert "Undo" in said(room, "RL.....")
    assert "Undo" not in said(room, "RL")


def test_every_bundled_room_gives_hints_in_both_languages_from_wherever_a_player_wanders(bundled):
    dice = Dice(5, 0)
    for puzzle in list(read_rooms(bundled.room_folders, Findings()).values())[::3]:
        guide = Guide(puzzle.variants[0], map_of(puzzle, 0))
        state = guide.rules.start()
        assert guide.hint(state).skill in puzzle.skills
        for _ in range(40):
            step = guide.rules.step(state, dice.pick(guide.rules.legal_actions(state)))
            state = step if step.status == "playing" else guide.rules.start()
            if (hint := guide.hint(state)) is not None:
                english, korean = (
                    direction(hint, puzzle.variants[0], Language(c)) for c in ("en", "ko")
                )
                assert english != korean


def test_at_most_two_presses_queue_and_a_held_key_repeats():
    attempt = Attempt(rules("@......X ........"))
    for action in ("down", "up", "down", "right"):
        attempt.press(action)
    for _ in range(4):
        attempt.tick()
    attempt.release()
    attempt.tick()
    assert attempt.actions == ["down", "up", "right", "right", "wait"]


def test_undo_returns_to_before_the_last_press():
    attempt = Attempt(rules("@.._X"))
    attempt.tick()
    attempt.press("right")
    for _ in range(9):
        attempt.tick()
    assert attempt.state.status == "fell"
    attempt.undo()
    assert (attempt.state.cell, attempt.actions, attempt.is_running) == (0, ["wait"], True)


def test_hint_stages_count_from_entering_or_the_last_progress(player):
    room = TimedRoom(player.game, "local", "door")

    def stage_after(seconds, action=None):
        player.game.clock.now += timedelta(seconds=seconds)
        if action:
            room.attempt.act(action)
        room.catch_up()
        return room.stage

    assert [stage_after(s) for s in (4.9, 0.1, 24.9, 0.1, 30, 999)] == [0, 1, 1, 2, 3, 3]
    with pytest.raises(InputError, match="No skip"):
        room.skip()
    assert [stage_after(0, "right"), stage_after(6, "left"), stage_after(0, "right")] == [0, 1, 1]
    player.do(puzzles.SetDifficulty(difficulty="story"))
    room = TimedRoom(player.game, "local", "door")
    assert [stage_after(6), stage_after(84)] == [1, 4]


def test_tapping_a_second_key_does_not_let_go_of_the_first():
    attempt = Attempt(rules("@......X ........"))
    attempt.press("right")
    attempt.press("down")
    attempt.release("down")
    for _ in range(3):
        attempt.tick()
    assert attempt.actions == ["right", "down", "right"]


def test_after_a_restart_progress_counts_again(player):
    room = TimedRoom(player.game, "local", "door")
    for _ in range(2):
        for _ in range(4):
            player.game.clock.now += timedelta(seconds=3)
            room.attempt.act("right")
            room.catch_up()
        assert room.stage == 0
        room.attempt.restart()
        room.catch_up()


def test_a_shift_hint_says_which_way():
    assert said(rules("X_@", "shift"), "") == "From the spot on the right, shift leftwards."
