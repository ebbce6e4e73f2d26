import pytest

import chronodeck
from chronodeck import InputError, Stats, lab

# The duellist kills with its first blow, so the hero has one strike of 95 to 105 for its 120 HP.
MONSTERS = "id,name,hp,attack\n1,Duellist,120,9999\n2,Rat,250,50\n3,Wall,1000,9999\n"
HERO = Stats(attack=100, hp=400)


@pytest.fixture
def weigh(plain_pack):
    settings = "key,value\nvariance,5%\nevasion,0%\n"
    pack = chronodeck.load_pack(plain_pack(monsters=MONSTERS, settings=settings))
    return lambda vs, stats, battles=200: lab.weights(
        "1x10", vs=vs, stats=stats, hero=HERO, battles=battles, pack=pack, seed=1
    )


def by_stat(report):
    return {each["modifier"]: each for each in report.data["weights"]}


def test_weights_agree_with_a_duel_worked_out_by_hand(weigh):
    # Only a critical hit wins, so each point of its chance is a point of win rate.
    # With 20% more attack a plain hit is 114 to 126, and rounds to 120 or more from 119.5.
    worth = {"crit.chance +10%": 0.10, "crit.chance +30%": 0.30, "attack +20%": 0.95 * 6.5 / 12}
    found = by_stat(weigh("Duellist", [*worth, "defence +10%", "attack +10%"], 1500))
    for stat, expected in worth.items():
        low, high = found[stat]["ci"]
        assert (low < expected < high, high - low < 0.07, found[stat]["clear"]) == (True,) * 3
    for useless in ("defence +10%", "attack +10%"):
        assert (found[useless]["difference"], found[useless]["clear"]) == (0, False)
    low, high = found["crit.chance +30%"]["relative_ci"]
    assert low < 3 < high
    assert list(found)[:3] == list(reversed(worth))


@pytest.mark.parametrize(
    ("foe", "stat", "measure", "expected"),
    [
        ("Rat", "taken -50%", "hp_left", 0.12),  # about two blows of 50, halved, out of 400 HP
        ("Wall", "attack +100%", "progress", 0.10),  # one blow of 100 more, out of 1,000 HP
        ("dummy", "attack +100%", "damage_a_turn", 102.5),
    ],
)
def test_where_wins_cannot_move_another_measure_tells(weigh, foe, stat, measure, expected):
    data = weigh(foe, [stat], 100).data
    assert data["measure"] == measure
    assert data["weights"][0][measure]["difference"] == pytest.approx(expected, rel=0.1)


def test_the_usual_stats_include_the_decks_own(cli, own_pack, tmp_path):
    question = ("weights", "3x10", "--vs", "Rat King", "--battles", 10, "--pack", own_pack)
    stats = {each["modifier"] for each in cli(*question, "--json").json["weights"]}
    assert {"attack +10%", "max_hp +10%", "fire.damage +10%", "burn.chance +10%"} <= stats
    assert "ice.damage +10%" not in stats
    assert "능력치" in cli(*question, "--lang", "ko", "--xlsx", tmp_path / "weights.xlsx").out


def test_an_unknown_stat_is_refused(weigh):
    with pytest.raises(InputError, match="Did you mean 'attack'"):
        weigh("Rat", ["atack +10%"])
