import gzip
from itertools import product

import pytest
from sqlalchemy import insert, inspect

from chronodeck.game.accounts.service import Accounts
from chronodeck.game.commands import battles, decks, raids, runs
from chronodeck.game.rooms import stepped_room
from chronodeck.storage import backups, engines, schema
from chronodeck.storage.changes import Changes
from chronodeck.storage.pack_copy import admit_skills
from chronodeck.storage.profiles import Profiles
from chronodeck.storage.revisions import migrate
from tests.player import DATABASE_KINDS, SMALL_PACK, Player, open_game, query

NAMES = ("덱 🔥", "Deck", "deck", "'; --")


@pytest.mark.parametrize(("source", "target"), list(product(DATABASE_KINDS, repeat=2)))
def test_a_backup_restores_whole_into_any_kind_of_database(
    cli, new_database, tmp_path, source, target
):
    old, new, file = new_database(source), new_database(target), tmp_path / "game.gz"
    game = open_game(db=old)
    accounts = Accounts(game.database, game.clock)
    hero = accounts.holder(accounts.register("민수", "a long password", "")).hero_id
    player = Player(game, hero)
    for command in (
        raids.EnterRaid(dungeon=3),
        battles.Finish(),
        *(decks.SaveDeck(name=n) for n in NAMES),
    ):
        player.do(command)
    player.play_run()
    player.do(runs.Enter(dungeon=1), key="once")
    stepped_room.enter_room(game, hero, "door")
    Player(game, "idle").do(decks.SetUltimateMode(manual=True))

    assert (cli("backup", file, "--db", old).code, cli("restore", file, "--db", new).code) == (0, 0)

    restored = open_game(db=new)
    accounts = Accounts(restored.database, restored.clock)
    assert accounts.holder(accounts.log_in("민수", "a long password", "")).hero_id == hero
    again = Player(restored, hero)
    assert again.profile == player.profile
    assert set(again.profile.saved_decks) == set(NAMES)
    assert restored.raid_board(hero) == game.raid_board(hero)
    assert again.do(runs.Enter(dungeon=1), key="once") == {}
    assert again.do(battles.Finish()) == player.do(battles.Finish())
    assert query(new, 'SELECT id FROM "UserSpec" WHERE run IS NULL') == [("idle",)]
    assert Player(restored, "newcomer").profile.level == 1
    again.assert_ledger_holds()


def test_a_database_of_the_first_schema_opens_and_so_does_its_backup(
    cli, any_db, new_database, tmp_path, player
):
    profile, pack = player.has(gold=5, uses={1: 40}).profile, player.game.pack
    engine = engines.open_engine(engines.database_url(any_db, ""))
    with engines.setting_up(engine) as connection:
        migrate(connection, "0001")
        admit_skills(connection, pack.catalogue.skills)
        changes = Changes(None, profile, pack.rules)
        held = [column["name"] for column in inspect(connection).get_columns(schema.user.name)]
        changes.user = {name: value for name, value in changes.user.items() if name in held}
        connection.execute(insert(schema.user), changes.user | {"id": "local"})
        changes.is_first = False
        Profiles(connection, "local").save(changes)
        connection.execute(insert(schema.raid).values(dungeon_id=3, cycle=2))
    engine.dispose()
    copy = new_database("postgres")
    cli("backup", tmp_path / "old.gz", "--db", any_db)
    assert query(any_db, "SELECT * FROM alembic_version") == [("0001",)]
    cli("restore", tmp_path / "old.gz", "--db", copy)
    assert [Player(open_game(db=db)).profile for db in (any_db, copy)] == [profile, profile]


@pytest.fixture
def backup(cli, tmp_path):
    Player(open_game(db=tmp_path / "game.db")).has(gold=9)
    cli("backup", tmp_path / "game.gz", "--db", tmp_path / "game.db")
    return tmp_path / "game.gz"


def test_a_restore_replaces_no_database_and_a_backup_no_file(cli, backup, any_db):
    player = Player(open_game(db=any_db)).has(gold=77)
    before = backup.read_bytes()
    assert "empty database" in cli("restore", backup, "--db", any_db).err
    assert "never replaces" in cli("backup", backup, "--db", any_db).err
    assert (player.profile.gold, backup.read_bytes()) == (77, before)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data[:-20], "no whole backup"),
        (lambda data: b"notes", "no whole backup"),
        (
            lambda data: gzip.compress(gzip.decompress(data).replace(b'"000', b'"999', 1)),
            "newer release",
        ),
    ],
)
def test_a_bad_backup_is_refused_before_anything_is_made(cli, backup, tmp_path, spoil, words):
    backup.write_bytes(spoil(backup.read_bytes()))
    ran = cli("restore", backup, "--db", tmp_path / "new.db")
    assert (ran.code, words in ran.err, (tmp_path / "new.db").exists()) == (2, True, False)


def test_a_refusal_never_shows_the_password_of_a_url(cli, database_servers):
    url = database_servers("postgres").new_database().replace("//game", "//game:hunter2") + "x"
    ran = cli("export", "--db", url, "--pack", SMALL_PACK)
    assert (ran.code, "cannot be used" in ran.err, "hunter2" in ran.err) == (2, True, False)


@pytest.mark.parametrize("query", ["?password=hunter2&ssl-mode=REQUIRED", "?password=hunter2"])
def test_a_url_that_the_driver_refuses_is_told_without_its_secrets(
    cli, database_servers, tmp_path, query
):
    ran = cli(
        "backup", tmp_path / "game.gz", "--db", database_servers("mariadb").new_database() + query
    )
    assert (ran.code, "cannot be used" in ran.err, "hunter2" in ran.err) == (2, True, False)


def test_play_goes_on_while_sqlite_is_backed_up(cli, tmp_path, monkeypatch):
    player, dump = Player(open_game(db=tmp_path / "game.db")).has(gold=5), backups._dump

    def dump_and_play(connection, lines):
        rows = dump(connection, lines)
        player.has(gold=6)
        return rows

    monkeypatch.setattr(backups, "_dump", dump_and_play)
    assert cli("backup", tmp_path / "game.gz", "--db", tmp_path / "game.db").code == 0
    assert cli("restore", tmp_path / "game.gz", "--db", tmp_path / "new.db").code == 0
    assert (Player(open_game(db=tmp_path / "new.db")).profile.gold, player.profile.gold) == (5, 6)
