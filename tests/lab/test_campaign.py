import json
import subprocess

import pytest


def test_the_bundled_game_is_paced_as_designed(installed):
    growths = []
    for seed in "12":
        command = [installed / "chronodeck", "campaign", "--seed", seed, "--json"]
        report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        assert (report["level"], report["dead_end"]) == (100, False)
        assert 12 <= report["turns_a_battle"] <= 18
        assert 150 <= report["runs_to_full_mastery"] <= 400
        growths.append([step["runs_with_one_slot"] for step in report["proficiency"]])
    # One player's growth follows the deck that they happen on, by a third from seed to seed.
    growth = [sum(runs) / len(runs) for runs in zip(*growths, strict=True)]
    assert growth == pytest.approx([4, 13, 40, 93, 200], rel=0.25)


def test_a_pack_that_cannot_be_beaten_is_reported_as_a_dead_end(cli, own_pack):
    monsters = own_pack / "monsters.csv"
    monsters.write_text(monsters.read_text().replace("Rat,common,1,60,10", "Rat,common,1,9999,999"))
    report = cli("campaign", "--pack", own_pack, "--seed", 1, "--json").json
    assert (report["dead_end"], report["runs_to_top_level"]) == (True, None)


def test_a_promotion_that_needs_a_depth_the_pack_lacks_is_a_dead_end(cli, own_pack):
    command = ("campaign", "--pack", own_pack, "--seed", 1, "--max-runs", 1, "--json")
    assert cli(*command).json["dead_end"] is False
    (own_pack / "promotions.csv").unlink()
    report = cli(*command).json
    assert (report["dead_end"], report["unreachable_hero_grade"]) == (True, 5)
