"""The database holds any element of a pack."""

from sqlalchemy import inspect

from chronodeck.game import transfer
from chronodeck.game.commands import battles, runs, town
from chronodeck.storage import backups, engines
from chronodeck.storage.revisions import migrate
from tests.game.gale import GALE_PACK, MORE_ELEMENTS, crowded_gale, gale_copy
from tests.player import Player, open_game, query

_ELEMENTS = 'SELECT id, element FROM "Skill" ORDER BY id'


def test_a_skill_is_stored_with_its_own_element_and_physical_as_none(any_db, tmp_path):
    pack = crowded_gale(tmp_path / "pack")
    with (pack / "skills.csv").open("a", encoding="utf-8") as file:
        file.write("8,주먹,Punch,attack,physical,D,,drop,,\n")
    open_game(pack, any_db)
    stored = dict(query(any_db, _ELEMENTS))
    expected = {1: "water", 2: "바람", 3: "none", 6: "sand", 7: MORE_ELEMENTS[-1], 8: "none"}
    assert {id_: stored[id_] for id_ in expected} == expected


def test_an_older_database_keeps_its_rows_and_keys_and_has_its_skills_renewed(any_db, tmp_path):
    pack = open_game(gale_copy(tmp_path / "pack")).pack
    engine = engines.open_engine(engines.database_url(any_db, pack.id))
    with engines.setting_up(engine) as connection:
        migrate(connection, "0002")
        keys = inspect(connection).get_foreign_keys("Skill")
    query(any_db, f"INSERT INTO \"Meta\" VALUES ('fingerprint', '{pack.fingerprint}')")
    rows = "(2, 'Gust', 'none'), (99, 'Dropped', 'ice')"
    query(any_db, f'INSERT INTO "Skill" (id, name, element) VALUES {rows}')
    open_game(pack, any_db)
    stored = dict(query(any_db, _ELEMENTS))
    assert (stored[2], stored[99]) == ("바람", "ice")
    assert inspect(engine).get_foreign_keys("Skill") == keys
    engine.dispose()


def test_materials_whose_ids_differ_by_an_accent_or_a_last_letter_are_kept_apart(any_db, tmp_path):
    ids = ["ether", "éther", "あ", "ア", "𠀀", "𠀁", "소" * 50, "소" * 49 + "수"]
    pack = gale_copy(tmp_path / "pack", keywords=[f"{id_},,,element,,,,," for id_ in ids])
    held = {id_: count for count, id_ in enumerate(ids, 2)}
    Player(open_game(pack, any_db)).has(materials=held).do(town.Sell(element="ether", count=1))
    # A second game has cached nothing.
    assert Player(open_game(pack, any_db)).profile.materials == held | {"ether": 1}


def test_a_material_of_any_element_is_won_sold_crafted_with_exported_and_backed_up(
    any_db, new_database, tmp_path
):
    player = Player(open_game(GALE_PACK, any_db))
    player.play_run()
    assert player.profile.materials["바람"] > 0
    player.do(runs.Leave())
    player.has(materials={"바람": 5, "sand": 2})
    player.do(town.Sell(element="바람", count=1))
    player.do(town.Craft(skill=6))
    assert (player.profile.materials, 6 in player.profile.books) == ({"바람": 2, "sand": 1}, True)
    player.do(runs.Enter(dungeon=1))
    player.do(battles.Step())

    exported = transfer.export_profile(player.game, player.name)
    assert transfer.read_export(player.game.pack, exported) == player.profile
    copy = new_database("sqlite")
    backups.back_up(player.game.database.url, tmp_path / "backup.gz")
    backups.restore(tmp_path / "backup.gz", engines.database_url(copy, "gale"))
    assert query(copy, _ELEMENTS) == query(any_db, _ELEMENTS)
    assert Player(open_game(GALE_PACK, copy)).profile == player.profile
