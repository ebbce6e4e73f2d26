import pytest

import chronodeck
from chronodeck import InputError, lab
from chronodeck.content.loader import load_pack as load_tables
from chronodeck.lab.analyses.comparison import Side
from chronodeck.lab.runner.scenario import scenario_of
from chronodeck.lab.tuning.reach import reach

MONSTERS = """id,name,type,hp,attack
1,Troll,boss,200,100
2,Ogre,boss,900,130
3,Rat,common,50,5
"""
MIXED, STRONG = "1x7,3x3", "1x2,3x8"


@pytest.fixture
def folder(plain_pack):
    hero = "level,attack,hp,defence,speed,experience\n1,100,350,0,10,100\n"
    return plain_pack(monsters=MONSTERS, hero=hero, settings="key,value\nvariance,20%\n")


@pytest.fixture
def tune(folder):
    pack = chronodeck.load_pack(folder)
    usual = {"decks": MIXED, "vs": "Troll", "battles": 300, "pack": pack, "seed": 1}
    return lambda *cells, **options: lab.tune(cells, **usual | options).data


def values(data):
    return [cell["to"] for cell in data["cells"]]


def test_a_boss_is_tuned_to_60_percent_and_simulate_agrees(cli, folder):
    fight = ("--vs", "Troll", "--pack", folder, "--json")
    target = ("--target", "win_rate=60%±4%", "--battles", 1000, "--seed", 1, "--write")
    ran = cli("tune", "monsters:1:hp", "--deck", MIXED, *fight, *target)
    ((cell,), (deck,)) = ran.json["cells"], ran.json["decks"]
    assert (ran.code, ran.json["met"], cell["cell"], cell["from"]) == (
        0,
        True,
        "monsters:1:hp",
        200,
    )
    assert deck["win_rate_ci"][0] < deck["win_rate"] < deck["win_rate_ci"][1]
    assert (folder / "monsters.csv").read_text() == MONSTERS.replace("200", str(cell["to"]))
    again = cli("simulate", MIXED, *fight, "--battles", 2000, "--seed", 77).json
    assert again["win_rate"] == pytest.approx(0.6, abs=0.04)


def test_an_impossible_target_is_reported_and_nothing_is_written(cli, folder):
    question = ("tune", "monsters:3:hp=10..80", "--deck", MIXED, "--vs", "Rat", "--pack", folder)
    question += ("--target", "win_rate=60%", "--battles", 100, "--write")
    ran = cli(*question, "--json")
    assert (ran.code, ran.json["met"], ran.json["decks"][0]["win_rate"]) == (1, False, 1)
    assert (folder / "monsters.csv").read_text() == MONSTERS


def test_decks_that_no_one_value_suits_show_the_trade_off(tune):
    data = tune("monsters:1:hp", decks=[MIXED, STRONG], target="win_rate=60%±8%")
    verdicts = [[deck["met"] for deck in choice["decks"]] for choice in data["trade_off"]]
    assert (data["met"], verdicts) == (False, [[True, False], [False, True]])
    for_mixed, for_strong = map(values, data["trade_off"])
    assert for_mixed < values(data) < for_strong


def test_several_cells_meet_several_targets(tune):
    data = tune("monsters:1:hp", "monsters:1:attack", target="win_rate=70%±8%; turns=6±0.5")
    (deck,) = data["decks"]
    assert (data["met"], [type(value) for value in values(data)]) == (True, [int, int])
    assert (deck["win_rate"], deck["mean_turns"]) == (
        pytest.approx(0.7, abs=0.08),
        pytest.approx(6, abs=0.5),
    )


def test_progress_only_rises_and_the_search_can_be_cancelled(tune):
    heard = []

    def on_progress(done, total):
        heard.append(done / total)
        if len(heard) == 4:
            raise lab.Cancelled

    with pytest.raises(lab.Cancelled):
        tune("monsters:1:hp", target="win_rate=60%", workers=lab.Workers(on_progress=on_progress))
    assert 0 < heard[0] < heard[1] < heard[2] < heard[3] < 1


@pytest.mark.parametrize(
    ("cells", "target", "words"),
    [
        (["monsters:1:hp"], "win_rate=160%", "100% at most"),
        (["monsters:1:hp"], "60%", "names no measure"),
        (["monsters:1:hp"], "win_rat=60%", "Did you mean"),
        (["monsters:1:hp"], "turns=many", "is no target"),
        (["monsters:1:hp"], "turns>=4; turns<=9", "two targets"),
        (["monsters:1:hp=big"], "turns=4", "are no bounds"),
        (["monsters:1:hp=900..400"], "turns=4", "can take no value"),
        (["monsters:1:hp", "monsters:*:hp"], "turns=4", "named twice"),
        (["monsters:1:name"], "turns=4", "not one number"),
        (["skills:1:effect_json"], "turns=4", "needs bounds"),
    ],
)
def test_bad_questions_are_refused(tune, cells, target, words):
    with pytest.raises(InputError, match=words):
        tune(*cells, target=target)


def test_a_battle_does_not_feel_what_only_another_monsters_row_summons(plain_pack):
    path = plain_pack(
        skills="id,name,type,source,summon\n1,Strike,attack,,\n"
        "8,Whistle,passive,monster,\n9,Call,buff,monster,1\n",
        triggers="owner,on,do\n8,start,cast 9\n",
        monsters="id,name,hp,attack,skills\n1,Rat,50,5,\n2,Bear,50,5,\n3,Piper,50,5,8\n",
    )
    pack = load_tables(path)
    sides = (Side(pack, scenario_of(pack, lab.Hero(), foe, "", None), "1x10") for foe in (2, 3))
    assert [reach(side).monsters for side in sides] == [{2}, {1, 3}]
