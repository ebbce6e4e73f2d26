"""Packs, saved battles and rooms of a release load, and play as they did there."""

import json
from functools import cache

import pytest

from chronodeck import Battle, InputError, check_pack, load_pack
from tests.release.facts import assert_kept, battle_facts, fight_digest, pack_facts
from tests.release.harness import read_record

loaded = cache(load_pack)


@pytest.fixture(scope="session")
def record(stored):
    return read_record(stored / "packs.json.gz")


def assert_battle_goes_on(record, packs, name):
    saved, event_fields = record["battles"][name], record["event_fields"]
    battle = Battle.from_json(loaded(packs[saved["pack"]]), saved["text"])
    assert_kept(saved["saved"], battle_facts(battle, event_fields), "as saved")
    battle.finish()
    assert_kept(saved["finished"], battle_facts(battle, event_fields), "finished")


@pytest.mark.parametrize("name", ["full", "starter", "workbook"])
def test_a_pack_loads_whole(record, packs, name):
    assert [str(each) for each in check_pack(packs[name]) if each.severity == "error"] == []
    assert_kept(record["packs"][name], pack_facts(loaded(packs[name])))


@pytest.mark.parametrize("name", ["full", "full-own-monster", "starter", "workbook"])
def test_a_saved_battle_goes_on_to_the_same_end(record, packs, name):
    assert_battle_goes_on(record, packs, name)


def test_a_saved_battle_whose_deck_uses_a_corrected_rule_is_refused(record, packs):
    with pytest.raises(InputError, match="another version of the rules"):
        assert_battle_goes_on(record, packs, "hp-cost")


@pytest.mark.parametrize("name", ["bundled", "overlay"])
def test_the_retuned_game_keeps_its_ids_and_names_and_refuses_old_battles(record, packs, name):
    then, now = record["packs"][name], pack_facts(loaded(packs[name]))
    assert now["id"] == then["id"]
    assert {tuple(s[:3]) for s in then["skills"]} <= {tuple(s[:3]) for s in now["skills"]}
    assert set(then["monsters"]) <= set(now["monsters"])
    with pytest.raises(InputError, match="another version"):
        assert_battle_goes_on(record, packs, name)


def test_seeded_battles_on_the_full_copy_have_the_same_events(stored, record, packs):
    fights = list(map(json.loads, (stored / "fights.jsonl").read_text().splitlines()))
    pack = loaded(packs["full"])
    digests = [fight_digest(pack, fight, record["event_fields"]) for fight in fights]
    changed = [
        f"{fight} is now {now}"
        for fight, now in zip(fights, digests, strict=True)
        if now != fight["digest"]
    ]
    assert fights
    assert not changed, "\n".join(changed)


@pytest.mark.parametrize("way", ["verify", "solve"])
def test_a_room_file_has_the_same_proof(stored, cli, way):
    ran = cli("puzzle", way, stored / "room.toml", "--json")
    assert ran.code == 0, ran.err
    assert_kept(json.loads((stored / "room.json").read_text())[way], ran.json)
