"""A battle's turns are sent ahead, and stored many at a time."""

import pytest

from chronodeck import play
from chronodeck.game.views.battle import OPEN_TURNS_AHEAD, TurnView
from chronodeck.play.commands import Aim, Enter, EnterRaid, Finish, Step
from tests.player import Player, open_game


def battle_of(answer):
    return answer.view["run"]["battle"]


def begun(pack, name, seed, command, **has):
    game = open_game(pack, seed=seed)
    Player(game, name).has(uses={1: 1}, **has)
    player = play.Game(game).player(name)
    return player, battle_of(player.send(command, ahead=True))


@pytest.mark.parametrize("seed", range(6))
def test_the_turns_sent_ahead_are_those_that_single_steps_play(bundled, seed):
    ultimates = {"deck": [1101] * 5 + [1104] * 4 + [5001], "manual_ultimates": seed % 2 == 1}
    enter = Enter(dungeon=1 + seed % 3, depth=15)
    watcher, battle = begun(bundled, "a", seed, enter, level=15, **ultimates)
    stepper, _ = begun(bundled, "a", seed, enter, level=15, **ultimates)
    log, writes = list(battle["log"]), 0
    while not battle["over"]:
        for turn in battle["ahead"]:
            log += turn["log"]
            stepped = battle_of(stepper.send(Step()))
            assert turn | {"log": log} == {key: stepped[key] for key in TurnView.__annotations__}
        watched = battle["turn"] + len(battle["ahead"])
        battle, writes = battle_of(watcher.send(Step(turn=watched), ahead=True)), writes + 1
        log += battle["log"]
        assert (battle["log_continues"], log) == (True, battle_of(stepper.send(Step()))["log"])
    assert writes <= 1 + battle["turn"] // OPEN_TURNS_AHEAD
    assert watcher.look() | {"version": 0, "run": 0} == stepper.look() | {"version": 0, "run": 0}


def test_a_battle_that_takes_no_input_is_one_write_and_its_end_is_never_sent_ahead(player):
    own = play.Game(player.game).player()
    battle = battle_of(own.send(EnterRaid(dungeon=3), ahead=True))
    last = player.game.pack.world.economy.raid_turns
    assert [turn["turn"] for turn in battle["ahead"]] == list(range(1, last))
    assert battle_of(own.send(Step(turn=last - 1)))["over"]


def a_battle_with_several_foes(bundled):
    for seed in range(50):
        player, battle = begun(bundled, "a", seed, Enter(dungeon=1, depth=1), deck=[2001] * 10)
        if len(battle["monsters"]) > 1:
            return player, battle
    raise AssertionError("no group was met")


def test_an_input_counts_from_the_turn_watched_and_not_from_before_the_last_stored(bundled):
    player, battle = a_battle_with_several_foes(bundled)
    assert len(battle["ahead"]) == OPEN_TURNS_AHEAD
    aimed = battle_of(player.send(Aim(position=1, turn=3), ahead=True))
    assert (aimed["turn"], aimed["aim"], aimed["log"]) == (3, 1, [])
    with pytest.raises(play.Conflict, match="cannot be taken back"):
        player.send(Aim(position=0, turn=2))
    assert player.look(ahead=True)["run"]["battle"]["ahead"] == aimed["ahead"]


def test_naming_a_turn_past_the_end_settles_the_battle_as_it_goes(bundled):
    (first, _), (second, _) = (a_battle_with_several_foes(bundled) for _ in range(2))
    late = battle_of(first.send(Aim(position=1, turn=1000)))
    assert late["recap"] == battle_of(second.send(Finish()))["recap"] is not None
