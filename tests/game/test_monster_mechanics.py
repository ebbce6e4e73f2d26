"""A monster's mechanic before a run, at a fork, in battle and after a defeat."""

import pytest

from chronodeck.game.commands import battles, drafts, runs
from chronodeck.game.views.codex import codex_view
from chronodeck.game.views.mechanics import _ROLE_NAMES
from chronodeck.game.views.profile import profile_view
from chronodeck.game.views.run import replay_view
from chronodeck.progression.answers import ROLES
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language
from tests.game.deep import MONSTERS, SKILLS, write_deep_pack
from tests.player import Player, open_game


@pytest.fixture
def hero(tmp_path):
    return lambda **changes: Player(open_game(write_deep_pack(tmp_path / "deep", **changes)))


def say(player, language="en"):
    return Describer(player.game.pack.catalogue, Language(language))


def view(player, language="en"):
    result = player.game.look(player.name)
    return profile_view(player.game, player.name, result, say(player, language))


def fight(player, dungeon, language="en"):
    player.do(runs.Enter(dungeon=dungeon))
    player.do(battles.Finish())
    return view(player, language)["run"]["battle"]


def test_a_dungeon_tells_what_each_depth_pays_who_waits_there_and_what_opens_next(hero):
    wood = view(hero().has(cleared={1: 5}))["dungeons"][0]
    assert wood["offers"] == [
        {"level": 1, "gold": 50, "experience": 5, "boss": 1, "threats": [1]},
        {"level": 5, "gold": 250, "experience": 25, "boss": 1, "threats": [1]},
        {"level": 10, "gold": 500, "experience": 50, "boss": 3, "threats": []},
    ]
    assert wood["next"]["text"] == "Clear depth 10 to open depth 150, which pays about 7,500 G."
    by_level = view(hero(clear_opens=0))["dungeons"][0]["next"]
    assert by_level["text"] == "Depth 5 opens at hero level 5, and pays about 250 G."


def test_the_codex_names_a_mechanic_and_its_answers(hero):
    player = hero()
    codex = codex_view(player.game, say(player, "ko"))
    assert [monster["mechanic"] for monster in codex["monsters"]][1:] == [
        {"name": "긴 주문", "hint": "주문을 끊으세요.", "answers": ["행동 끊기"], "cards": [2]},
        None,
    ]
    assert _ROLE_NAMES.keys() == ROLES.keys()


def test_a_fork_warns_of_the_mechanic_at_its_end(hero):
    settings = "key,value\nrun_battles,2\nrooms_after,none\n"
    player = hero(monsters=f"{MONSTERS}4,쥐,Rat,common,1,10,0,1\n", settings=settings)
    fight(player, 1)
    ways = view(player)["run"]["ways"]
    assert [[each["name"] for each in way["mechanics"]] for way in ways] == [["Thorn Ward"]] * 2


def test_the_log_marks_a_signs_first_event_of_each_turn(hero):
    log = fight(hero(), 1)["log"]
    marked = [(e["turn"], e["keyword"], e["mechanic"]) for e in log if "mechanic" in e]
    casts = [e["turn"] for e in log if e["event"] == "skill" and e["skill"] == 8]
    assert marked == [(turn, "ward", "Thorn Ward") for turn in dict.fromkeys(casts)] != []
    first = next(e for e in fight(hero(), 2)["log"] if "mechanic" in e)
    assert (first["event"], first["mechanic"]) == ("charge", "Long Spell")


def test_the_heros_own_state_is_no_sign(hero):
    skills = SKILLS.replace("Slash,attack,,", "Slash,attack,ward,")
    log = fight(hero(skills=skills), 1)["log"]
    assert any(e.get("keyword") == "ward" and e["target"] == "hero" for e in log)
    assert {e["target"] for e in log if "mechanic" in e} == {0}


NONE_HELD = "Nothing in your deck answers it."


@pytest.mark.parametrize(
    ("holdings", "advice"),
    [
        ({}, [NONE_HELD, "You own no answer yet. Look for: Bash (Crafting)"]),
        ({"books": {1, 2}}, [NONE_HELD, "Answers that you own but left out: Bash"]),
        ({"books": {1, 2}, "deck": [2] + [1] * 9}, ["Answers in your deck: Bash"]),
    ],
)
def test_a_defeat_names_the_mechanic_and_the_players_answers(hero, holdings, advice):
    player = hero().has(**holdings)
    lesson = {"name": "Long Spell", "hint": "Break its spell.", "advice": advice}
    assert fight(player, 2)["recap"]["lessons"] == [lesson]
    run = player.run
    replay = replay_view(player.game.pack.world, run, run.battle, run.battle.turn, say(player))
    assert replay["battle"]["recap"]["lessons"] == [lesson | {"advice": advice[:1]}]


@pytest.mark.parametrize("depth", [1, 5])
def test_going_less_deep_is_advised_only_where_it_can_be_done(hero, depth):
    player = hero().has(cleared={2: 1})
    player.do(runs.Enter(dungeon=2, depth=depth))
    player.do(battles.Finish())
    why = view(player)["run"]["battle"]["recap"]["why"]
    assert ("Strengthen the deck, or go less deep." in why) == (depth == 5)


def test_a_lost_draft_sends_nobody_to_the_shop(hero):
    player = hero(draft="dungeon,depth,level,boss\n2,5,1,yes\n")
    player.do(drafts.BeginDraft())
    player.do(drafts.InDraft(command=battles.Finish()))
    recap = view(player)["draft"]["battle"]["recap"]
    assert [lesson["advice"] for lesson in recap["lessons"]] == [
        ["Nothing in your deck answers it."]
    ]
    assert "Strengthen the deck, or go less deep." not in recap["why"]


def test_a_theme_names_the_elements_that_it_favours(hero):
    player = hero(
        themes="id,name,modifiers\nfog,Fog,healing -5%; ice.taken +20%; fire.taken -10%\n",
        dungeons="id,name,depths,theme\n1,Wood,1,fog\n2,Tower,1,\n",
    )
    assert view(player)["dungeons"][0]["time"]["gist"] == "Fog · Strong here: Ice · Weak here: Fire"


def test_a_victory_has_no_lesson(hero):
    assert fight(hero(), 1)["recap"]["lessons"] == []
