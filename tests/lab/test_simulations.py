import json
import random
from collections import Counter
from itertools import product

import pytest

from chronodeck import InputError, lab
from chronodeck.lab.analyses.chain_odds import ONCE, chain_odds
from chronodeck.lab.analyses.intervals import paired_interval, wilson_interval
from tests.bench import WAIT, hit
from tests.player import SMALL_PACK

RAT_KING = ("--vs", "Rat King", "--pack", SMALL_PACK, "--seed", 4, "--json")


@pytest.mark.parametrize(
    ("copies", "at_random", "bag"), [("3,3", 76.08, 88.79), ("3,3,3", 45.58, 61.48)]
)
def test_the_odds_of_the_design(cli, copies, at_random, bag):
    odds = cli("odds", "--copies", copies, "--window", 2, "--turns", 10, "--json").json
    assert (round(100 * odds["random"], 2), round(100 * odds["bag"], 2)) == (at_random, bag)


def test_the_odds_match_counting_every_draw():
    def chained(draws):
        return any(
            draws[i] in "bx" and set(draws[max(0, i - 2) : i]) & set("ax")
            for i in range(len(draws))
        )

    count = sum(map(chained, product("aaabbx....", repeat=4)))
    assert chain_odds({1: 3, 2: 2, 3: 1}, 2, 2, 4, from_bag=False) == pytest.approx(count / 10**4)


def test_the_odds_of_a_real_decks_chains(cli):
    (chain,) = cli("odds", "3x3,4x3,1x4", "--pack", SMALL_PACK, "--json").json["chains"]
    assert (chain["chain"], round(chain["bag"], 4)) == (["burn", "incinerate"], 0.8879)


def test_battles_agree_with_the_odds_across_two_bags(bench):
    deck = [hit("burn", chance=100, duration=2), hit("incinerate"), *[WAIT] * 8]
    chained = sum(bool(bench.cast(deck=deck, turns=14, seed=seed).combos) for seed in range(400))
    low, high = wilson_interval(chained, 400)
    assert low <= chain_odds({1: 1, 2: 1}, 2, 2, 14, from_bag=True) <= high


def test_the_intervals_cover_about_ninety_five_times_in_a_hundred():
    dice = random.Random(1)
    covered = Counter()
    for _ in range(1500):
        rolls = [dice.random() for _ in range(300)]
        low, high = wilson_interval(sum(roll < 0.3 for roll in rolls), 300)
        covered["rate"] += low <= 0.3 <= high
        gains, losses = sum(roll < 0.15 for roll in rolls), sum(roll > 0.9 for roll in rolls)
        low, high = paired_interval(gains - losses, gains + losses, 300)
        covered["difference"] += low <= 0.05 <= high
    assert [count / 1500 for count in covered.values()] == pytest.approx([0.95, 0.95], abs=0.02)


def test_the_statistics_add_up_the_events_of_the_battles(cli):
    deck = "3x4,4x3,2x3"
    summary = cli("simulate", deck, *RAT_KING, "--battles", 9).json
    logs = [
        [json.loads(line) for line in cli("battle", deck, *RAT_KING, "--index", i).out.splitlines()]
        for i in range(9)
    ]
    events = [event for log in logs for event in log]
    damage = Counter()
    for event in events:
        if event["event"] == "damage" and event["target"] != "hero":
            damage[event["origin"]] += event["amount"] / 9
    assert summary["damage_by_keyword"] == pytest.approx(damage)
    assert summary["damage_by_skill"].keys() == {"3", "4"}
    assert sum(summary["damage_by_skill"].values()) == pytest.approx(damage.total())
    assert summary["healing_by_skill"] == {
        "2": sum(e["amount"] for e in events if e["event"] == "heal") / 9
    }
    assert summary["combos"] == {"burn>incinerate": sum(e["event"] == "combo" for e in events) / 9}
    assert summary["turns"] == Counter(str(log[-1]["turn"]) for log in logs)
    left = [
        next(e["hp"] for e in reversed(log) if e.get("target") == "hero" and "hp" in e) * 100 // 400
        for log in logs
    ]
    assert [left[index] for index in summary["replays"].values()] == sorted(left)[::4]


def test_uptime_is_the_share_of_turns_begun_under_a_state(cli):
    summary = cli(
        "simulate",
        "3x10",
        "--vs",
        "dummy",
        "--pack",
        SMALL_PACK,
        "--steady",
        "--battles",
        1,
        "--json",
    ).json
    assert summary["uptime_on_monsters"] == {"burn": 0.99}


def test_a_run_to_a_precision_stops_when_it_is_reached(cli):
    summary = cli("simulate", "1x10", *RAT_KING, "--precision", "0.5%", "--workers", 1).json
    low, high = summary["win_rate_ci"]
    assert (summary["battles"], high - low <= 0.01) == (2000, True)


def test_compare_tells_a_clear_difference_from_none(cli):
    arguments = ("compare", "1x10", "1x10", "2x10", *RAT_KING[:-1], "--battles", 30)
    same, healer = cli(*arguments, "--json").json["against"]
    assert (same["win_rate"]["clear"], same["mean_turns"]["difference"]) == (False, 0)
    assert (healer["win_rate"]["clear"], healer["win_rate"]["difference"]) == (True, -1)
    assert cli(*arguments).out.count("no clear difference") == 3


@pytest.mark.parametrize(
    "arguments", [("--copies", "6,6"), ("--copies", "a"), (), ("--copies", "3,3", "--window", 0)]
)
def test_bad_odds_exit_two(cli, arguments):
    assert cli("odds", *arguments).code == 2


def test_an_ultimate_counts_once_in_the_odds(bench):
    # It must come straight before the follower, in the one bag that holds it: 9 of 90 orders.
    assert chain_odds({1 | ONCE: 1, 2: 1}, 2, 1, 10, from_bag=True) == pytest.approx(9 / 90)
    # Later bags add only the ultimate coming last and the follower first.
    assert chain_odds({1 | ONCE: 1, 2: 1}, 2, 1, 50, from_bag=True) == pytest.approx(0.1 + 0.01)


def test_a_reports_data_is_the_commands_json(cli):
    printed = cli("simulate", "1001x10", "--dungeon", 1, "--battles", 20, "--seed", 1, "--json")
    assert lab.simulate("1001x10", dungeon=1, battles=20, seed=1).data == printed.json


def test_the_lab_takes_ids_and_lists_and_refuses_a_count_that_is_not_whole():
    assert lab.simulate("1001x10", vs=[1, "Dayfly"], battles=5).data["monsters"] == [1, 3]
    with pytest.raises(InputError, match="integer"):
        lab.simulate("1001x10", vs=1, battles=1e2)
    with pytest.raises(InputError, match="--window"):
        lab.odds("1001x10", window=-3)
