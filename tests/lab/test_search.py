"""`optimise` and `audit`, which need the compiled engine's speed."""

import json
import subprocess
from itertools import combinations_with_replacement

import pytest

import chronodeck
from chronodeck import InputError, lab
from chronodeck.game import transfer
from chronodeck.lab.analyses import coaching
from tests.player import SMALL_PACK, Player, open_game

SKILLS = """id,name,type,element,grade,damage_percent,keywords,heal_percent,hp_cost
1,Jab,attack,,D,100,,
2,Mend,heal,,D,,,12
3,Ember,attack,fire,D,85,burn,
4,Frost,attack,ice,D,70,freeze,
5,Crack,attack,,D,80,shatter,
6,Drip,attack,water,D,90,erode,
7,Spark,attack,lightning,D,95,shock,
8,Relic,attack,,SS,100,,
"""
MONSTERS = "id,name,type,level,hp,attack,defence\n1,Bear,common,1,520,70,4\n"


@pytest.fixture
def run(installed):
    def compiled(*arguments):
        command = [installed / "chronodeck", *map(str, arguments), "--seed", "1", "--json"]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    return compiled


@pytest.fixture
def bear(write_pack):
    return ("--pack", write_pack(skills=SKILLS, monsters=MONSTERS), "--vs", "Bear")


def test_the_deck_found_is_within_noise_of_the_best_of_all_decks(run, bear):
    codes = [",".join(deck) for deck in combinations_with_replacement("1245", 10)]
    rates = [
        other["win_rate"]["b"]
        for at in range(0, len(codes), 99)
        for other in run("compare", "1x10", *codes[at : at + 99], *bear, "--battles", 2000)[
            "against"
        ]
    ]
    found = run("optimise", *bear, "--pool", "1,2,4,5")
    assert (found["exhaustive"], 0.3 < max(rates) < 0.995) == (True, True)
    assert found["decks"][0]["win_rate"] > max(rates) - 0.02
    searched = run("optimise", *bear, "--effort", 0.3)
    assert (searched["exhaustive"], searched["pool"]) == (False, 7)
    assert searched["decks"][0]["win_rate"] > max(rates) - 0.02


def test_every_deck_keeps_to_the_pins_the_element_and_the_grade(run, bear):
    found = run(
        "optimise",
        *bear,
        "--pin",
        "Mend x2",
        "--element",
        "화염",
        "--element-slots",
        5,
        "--effort",
        0.1,
    )
    for deck in found["decks"]:
        assert (
            deck["skills"].count(2) >= 2,
            deck["skills"].count(3) >= 5,
            8 in deck["skills"],
        ) == (True, True, False)
    assert 8 in run("optimise", *bear, "--max-grade", "ss", "--pool", "1,8")["decks"][0]["skills"]


def test_a_collection_gives_the_pool_and_its_proficiency(run, player, tmp_path):
    player.has(books={1, 2}, uses={1: 1500})
    (tmp_path / "hero.json").write_text(transfer.export_profile(player.game, player.name))
    found = run("optimise", "--pack", SMALL_PACK, "--vs", 3, "--collection", tmp_path / "hero.json")
    assert (found["pool"], "@6" in found["decks"][0]["deck"]) == (2, True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"vs": "dummy"}, "never falls"),
        ({"pool": [6]}, "no skills"),
        ({"element": "holy"}, "cannot fill 7"),
        ({"pinned": [1] * 11}, "pinned"),
        ({"pinned": [6]}, "may not equip"),
    ],
)
def test_a_search_that_cannot_be_made_is_refused(small, options, words):
    with pytest.raises(InputError, match=words):
        lab.optimise(**{"vs": "1", "pack": small} | options)


def test_a_swap_is_suggested_only_where_it_helps(player):
    pack, profile = player.game.pack, player.has(books={1, 5}).profile
    swap = coaching.suggest_swap(pack, profile, [1] * 10, 1)
    assert (swap["out"], swap["in"]) == (1, 5)
    assert coaching.suggest_swap(pack, profile, [5] * 10, 1) is None


def test_at_a_wall_the_swap_that_gets_furthest_is_suggested(own_pack):
    monsters = own_pack / "monsters.csv"
    monsters.write_text(monsters.read_text().replace("boss,1,120,10", "boss,1,9000,60"))
    player = Player(open_game(own_pack)).has(books={1, 5})
    swap = coaching.suggest_swap(player.game.pack, player.profile, [1] * 10, 1)
    assert (swap["in"], swap["win_rate"]["b"]) == (5, 0)


def test_an_audit_finds_what_was_planted(run, write_pack):
    planted = "20,Cheat,attack,fire,D,500,,\n21,Twig,attack,,D,5,,,60\n"
    rats = "".join(
        f"{n},Rat {n},common,{n},{200 + 60 * n},{10 + 2 * n},4,{'Cave' * (n == 2)}\n"
        for n in range(2, 8)
    )
    monsters = (
        "id,name,type,level,hp,attack,defence,dungeon\n" + rats + "9,Wall,common,4,4000,90,4,\n"
    )
    pack = write_pack(
        skills=SKILLS.replace("water", "dark") + planted,
        monsters=monsters,
        dungeons="id,name,depths\n1,Cave,1/5\n",
        aims="figure,subject,claimed\nproficiency_runs,6,200\n",
    )
    parts = "worth,demand,decks,spikes,claims"
    found = run("audit", pack, "--only", parts, "--levels", 30, "--effort", 0.5)
    worth = {entry["skill"]: entry for entry in found["skills"]}
    mastered = (22 * 1.3 - 4 / 2) / (22 - 4 / 2)  # at level 1, the first of its own
    assert worth[1]["worth"] == pytest.approx(1, abs=0.01)
    # Over 120 bouts it varies by about 0.03 from seed to seed.
    assert worth[1]["mastered"] == pytest.approx(mastered, abs=0.08)
    assert (worth[20]["verdict"], worth[21]["verdict"], worth[1]["verdict"]) == (
        "above",
        "below",
        None,
    )
    assert [entry["monster"] for entry in found["monsters"] if entry["spike"]] == [9]
    (level,) = found["levels"]
    assert [each["dungeon"] for each in level["dungeons"]] == [1]
    assert (level["dominant"], 20 in level["best"]["skills"], 20 in level["staples"]) == (True,) * 3
    assert [claim["claim"] for claim in found["claims"]] == ["proficiency_runs"]


def test_an_audit_of_skills_alone_says_what_it_can(write_pack):
    pack = chronodeck.load_pack(write_pack(skills="\n".join(SKILLS.splitlines()[:2])))
    assert lab.audit(
        pack, parts=["decks", "spikes", "demand"], workers=lab.Workers(count=1)
    ).data.keys() == {"seed", "compiled"}


def test_an_audit_finds_the_skill_that_no_good_deck_wants(run, write_pack):
    skills = "id,name,type,damage_percent,hp_cost\n1,Jab,attack,100,\n2,Poke,attack,99,\n3,Twig,attack,5,60\n"
    monsters, dungeons = (
        "id,name,type,level,hp,attack,dungeon\n1,Rat,common,1,200,12,Cave\n",
        "id,name,depths\n1,Cave,1/5\n",
    )
    found = run(
        "audit", write_pack(skills=skills, monsters=monsters, dungeons=dungeons), "--only", "demand"
    )
    assert [entry["skill"] for entry in found["unwanted"]] == [3]
