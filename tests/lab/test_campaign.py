import json
import subprocess

import pytest

AIMS = """figure,subject,at_least,at_most
builder_runs,,,66.7%
first_wall,stacker,2,10
first_clear,,90%,
dead_ends,builder,,0
"""


@pytest.fixture
def cave(plain_pack):
    """Three levels, of which only a combo gets past the first depth, whose rat gives little."""
    return plain_pack(
        skills="id,name,type,grade,damage_percent,keywords,chance,source,price\n"
        "1,Jab,attack,D,100,,,starter,\n2,Frost,attack,D,10,freeze,100,starter,\n"
        "3,Crack,attack,D,10,shatter,,starter,\n4,Club,attack,C,100,,,shop,5\n",
        pack="key,value\nstarter_deck,1x10\n",
        combos="from,to,modifiers\nfreeze,shatter,multiplier x1000\n",
        monsters="id,name,type,level,hp,attack,dungeon\n1,Rat,boss,1,20,1,1\n",
        dungeons="id,name,depths\n1,Cave,1/2\n",
        scaling="level,hp,attack,defence,speed,gold,experience\n1,1,1,1,1,10,1\n2,25,1,1,1,20,40\n",
        hero="level,hp,attack,defence,speed,experience\n1,99,20,1,10,100\n3,99,20,1,10,100\n",
        promotions="hero_grade,bonus,dungeon_level\n4,0,0\n",
        quests="id,name,goal,count,gold,materials\n",
        settings="key,value\nturn_limit,6\nclear_opens,1\n",
        aims=AIMS,
    )


def test_the_builder_passes_the_wall_that_stops_the_stacker(cli, cave):
    report = cli("campaign", "--pack", cave, "--seed", 1, "--max-runs", 16, "--json").json
    stacker = report["stacker"]
    assert {2, 3} <= set(report["stages"][-1]["deck"])
    assert (report["level"], report["stages"][-1]["depth"]) == (3, 2)
    assert (len(set(stacker["stages"][-1]["deck"])), stacker["stages"][-1]["depth"]) == (1, 1)
    assert stacker["first_run"] == {"dungeon": 1, "depth": 1, "odds": 1, "cleared": True}
    assert stacker["first_wall"] == {"dungeon": 1, "depth": 2, "odds": 0, "run": 2}
    # The stacker was cut short of the top level, so the two cannot be compared.
    assert [entry["met"] for entry in report["aims"]] == [None, True, True, True]
    assert stacker["gold_to"]["shop"] == 5
    assert sum(stacker["gold_from"].values()) == stacker["gold_earned"] > 0


def test_the_bundled_game_begins_with_a_clear_and_soon_meets_a_wall(installed):
    command = [installed / "chronodeck", "campaign", "--seed", "1", "--max-runs", "12", "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    for game in (report, report["stacker"]):
        assert (game["first_run"]["cleared"], game["dead_end"]) == (True, False)
        assert 2 <= game["first_wall"]["run"] <= 10


@pytest.mark.slow
def test_the_bundled_game_can_be_played_to_its_end(installed):
    command = [installed / "chronodeck", "campaign", "--seed", "1", "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    for game in (report, report["stacker"]):
        assert (game["level"], game["dead_end"]) == (100, False)
    assert 150 <= report["runs_to_full_mastery"] <= 400


def test_a_pack_that_cannot_be_beaten_is_reported_as_a_dead_end(cli, cave):
    (cave / "monsters.csv").write_text("id,name,type,hp,attack,dungeon\n1,Rat,boss,9999,999,1\n")
    (cave / "skills.csv").write_text("id,name,type,source\n1,Jab,attack,starter\n")
    report = cli("campaign", "--pack", cave, "--seed", 1, "--json").json
    assert (report["dead_end"], report["runs_to_top_level"]) == (True, None)
    assert [entry["met"] for entry in report["aims"]] == [None, False, False, False]


def test_a_promotion_that_needs_a_depth_the_pack_lacks_is_a_dead_end(cli, cave):
    command = ("campaign", "--pack", cave, "--seed", 1, "--max-runs", 1, "--json")
    assert cli(*command).json["dead_end"] is False
    (cave / "promotions.csv").unlink()
    report = cli(*command).json
    assert (report["dead_end"], report["unreachable_hero_grade"]) == (True, 5)
