import json
import subprocess
import sys

import pytest

import chronodeck
from chronodeck import Bag, Battle, InputError, Monster, Stats, events
from tests.player import SMALL_PACK


@pytest.fixture(scope="module")
def pack():
    return chronodeck.load_pack(SMALL_PACK)


def test_the_api_loads_no_web_or_database_code():
    script = (
        "import sys, json, chronodeck; pack = chronodeck.load_pack();"
        "chronodeck.Battle(pack.deck('1001x10'), [1]).finish(); print(json.dumps(list(sys.modules)))"
    )
    loaded = json.loads(
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    )
    assert not {
        "fastapi",
        "starlette",
        "uvicorn",
        "sqlalchemy",
        "alembic",
        "sqlite3",
        "typer",
    } & set(loaded)


def test_a_bag_of_anything():
    bag = Bag("abcde", seed=3)
    first = [bag.draw(), bag.draw()]
    assert sorted(first + bag.remaining) == list("abcde")


def test_a_deck_from_ids_and_uses(pack):
    deck = pack.deck([1] * 7 + ["Ember"] * 3, uses={3: 100, 99: 5})
    assert (deck.code, deck.odds) == ("1x7,3x3@3", {1: 0.7, 3: 0.3})


def test_a_fight_with_ones_own_stats(pack):
    troll = Monster("Troll", Stats(attack=50, hp=1000, defence=40), elements=["ice"])
    battle = Battle(pack.deck("1x10"), [troll], hero=Stats(attack=100, hp=500), hp=400, steady=True)
    damage = [event for event in battle.step() if isinstance(event, events.DamageEvent)]
    assert [(event.target, event.amount) for event in damage] == [(0, 112), ("hero", 60)]
    assert (battle.hero.hp, battle.monsters[0].hp, len(battle.hero.bag), battle.uses) == (
        340,
        888,
        9,
        {1: 1},
    )
    assert battle.describe(damage[0]) == "Troll takes 112"


def test_a_saved_battle_resumes_with_its_inputs(pack):
    foes = [Monster("Troll", Stats(attack=5, hp=900), ["Ember"]), "Big Rat"]
    battle = Battle(pack.deck("1x9,7"), foes, ultimate="manual", hero=pack.hero(2))
    battle.aim(1)
    while not battle.reservable:
        battle.step()
    battle.reserve("Nova")
    resumed = Battle.from_json(pack, battle.to_json())
    assert resumed.events == battle.events
    turn = resumed.step()
    assert turn == battle.step()
    assert next(event for event in turn if event.kind == "skill").note == "reserved"
    assert resumed.finish() == battle.finish()
    with pytest.raises(InputError, match="battle is over"):
        resumed.step()


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda pack: Stats(attack=float("nan"), hp=1), "attack must be"),
        (lambda pack: Battle(pack.deck("1x10"), []), "1 to 5 monsters"),
        (lambda pack: Battle(pack.deck("1x10"), [1], ultimate="sometimes"), "'auto' or 'manual'"),
        (lambda pack: Battle.from_json(pack, "{}"), "no saved battle"),
        (
            lambda pack: Battle.from_json(
                chronodeck.load_pack(), Battle(pack.deck("1x10"), [1]).to_json()
            ),
            "another version",
        ),
    ],
)
def test_bad_input_raises_input_error(pack, act, words):
    with pytest.raises(InputError, match=words):
        act(pack)


def test_ids_that_came_back_from_json_as_text_still_count(pack):
    assert pack.deck("1x10", uses={"1": 1500}).code == "1x10@6"
    assert chronodeck.load_mastery().ratio({"1": 6, "2": 3}) == 0.21


def test_changing_a_monster_afterwards_does_not_change_the_save(pack):
    skills = ["Ember"]
    battle = Battle(pack.deck("1x10"), Monster("m", Stats(attack=5, hp=900), skills))
    battle.finish()
    skills.append("Mend")
    assert Battle.from_json(pack, battle.to_json()).events == battle.events
