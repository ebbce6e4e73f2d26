"""Databases, backups and exports of a release open whole, and play goes on as it did there."""

import json
from itertools import product

import pytest

from chronodeck.game import transfer
from chronodeck.progression.depths import open_depths
from tests.player import DATABASE_KINDS, Player, open_game
from tests.release.facts import assert_kept, differences
from tests.release.harness import get, load_dump, read_record, rows_of, running, send


def assert_answers(client, visit):
    for number, step in enumerate(visit):
        request = step["request"]
        what = f"request {number}, {request['url']} {request.get('json') or ''}: "
        assert_kept(step["answer"], send(client, request).json(), what)


def assert_is_whole(cli, db, pack, record):
    for each in record["exports"]:
        ran = cli("export", *each["flags"], "--db", db, "--pack", pack)
        assert ran.code == 0, ran.err
        assert_kept(each["export"]["profile"], ran.json["profile"], each["flags"][1])
    # After the exports, so that these are the rows that migration has left.
    for each in record["tables"]:
        assert_kept(each["rows"], rows_of(db, **each["layout"]), each["layout"]["table"])


def assert_goes_on(db, pack, record):
    with running("serve", db, pack) as client:
        assert_answers(client, record["visit"])


@pytest.mark.parametrize("kind", DATABASE_KINDS)
def test_a_database_opens_whole_and_its_players_go_on(stored, kind, new_database, cli):
    db = new_database(kind)
    load_dump(stored / f"{kind}.sql.gz", kind, db)
    record = read_record(stored / f"{kind}.json.gz")
    assert_is_whole(cli, db, stored / "small", record)
    assert_goes_on(db, stored / "small", record)


def test_a_backup_restores_whole_and_its_players_go_on(stored, any_db, cli):
    ran = cli("restore", stored / "postgres.backup.gz", "--db", any_db)
    assert ran.code == 0, ran.err
    record = read_record(stored / "postgres.json.gz")
    assert_is_whole(cli, any_db, stored / "small", record)
    assert_goes_on(any_db, stored / "small", record)


def assert_export_goes_on(cli, db, stored, name, pack):
    file, record = stored / f"{name}.export.json", read_record(stored / f"{name}.export.json.gz")
    place = ("--db", db, *(("--pack", pack) if pack else ()))
    ran = cli("import", file, *place)
    assert ran.code == 0, ran.err
    assert_kept(json.loads(file.read_bytes())["profile"], cli("export", *place).json["profile"])
    # A version counts the writes to one database, and an export does not carry it.
    for step in record["visit"]:
        del step["answer"].get("profile", step["answer"])["version"]
    with running("play", db, pack) as client:
        assert_answers(client, record["link"] + record["visit"])
        assert_kept(record["codex"], send(client, get("/api/codex")).json(), "codex")


@pytest.mark.parametrize("name", ["small", "full"])
def test_an_export_goes_on_in_mid_battle_and_a_link_replays(stored, packs, name, new_database, cli):
    assert_export_goes_on(cli, new_database("sqlite"), stored, name, packs[name])


def test_a_hero_of_the_bundled_game_keeps_all_and_begins_its_battle_again(stored, bundled):
    text = (stored / "bundled.export.json").read_text("utf-8")
    player, was = Player(open_game(bundled)), json.loads(text)["profile"]
    transfer.import_profile(player.game, player.name, transfer.read_export(bundled, text))
    now, battle = player.profile.model_dump(mode="json"), was["run"].pop("battle")
    assert sorted(now["books"]) == sorted(was.pop("books"))
    assert now["rolls"] == was.pop("rolls") + 1
    assert_kept(was, now)
    assert player.run.battle.restarted
    assert player.run.battle.encounter.monsters == battle["encounter"]["monsters"]


def test_a_hero_of_the_bundled_game_can_enter_every_depth_that_it_could(bundled):
    world, released = bundled.world, (1, 3, 5, 7, *range(10, 101, 5))
    for dungeon, level in product((1, 2, 3), range(1, 101)):
        now = open_depths(world, world.dungeons[dungeon], level, cleared=None)
        assert {depth for depth in released if depth <= level} <= set(now)


def test_a_record_allows_new_fields_and_no_other_change():
    was = {"gold": 5, "deck": [1, 2], "uses": {"1": 3}}
    assert not list(differences(was, was | {"title": "new"}))
    assert list(differences(was, {"deck": [1, 3, 4], "uses": {"1": 3, "2": 1}})) == [
        ".gold is gone",
        ".deck had 2 items, and has 3",
        ".deck[1] was 2, and is 3",
        ".uses has gained ['2']",
    ]
