"""What keeps the tables, and the queries on them, from growing."""

import gzip
import json

import pytest

from chronodeck import InputError
from chronodeck.game import transfer
from chronodeck.game.accounts.service import Accounts, NotLoggedIn
from chronodeck.game.commands import battles, drafts, raids, town
from chronodeck.storage import accounts as account_rows
from chronodeck.storage import profiles, standings
from chronodeck.storage import raids as raid_rows
from tests.player import SMALL_PACK, Player, later, open_game, query

SELL = town.Sell(element="fire", count=1)


def test_old_keys_are_dropped_and_old_gold_is_summed_up(any_db, monkeypatch):
    monkeypatch.setattr(profiles, "COMMANDS_KEPT", 5)
    player = Player(open_game(db=any_db)).has(materials={"fire": 500}, gold=600)
    player.do(town.BuyMastery(node=1))
    while (version := player.game.look("local").version) < 100:
        player.do(SELL, key=str(version))
    assert query(any_db, 'SELECT MIN(version), MAX(version) FROM "User_Command"') == [(96, 100)]
    # Versions 4 to 95 are 92 sales at 8 G; the node cost 550 G.
    assert query(any_db, 'SELECT amount, reason FROM "Gold_Ledger" ORDER BY version, entry') == [
        (600 + 92 * 8, "earlier"),
        (-550, "earlier"),
        *[(8, "sale")] * 5,
    ]
    player.assert_ledger_holds()


def test_the_leaderboard_adds_the_players_own_rank(any_db, monkeypatch):
    monkeypatch.setattr(standings, "LEADERS", 3)
    game = open_game(db=any_db)
    accounts = Accounts(game.database, game.clock)
    heroes = [accounts.of_discord(number, f"p{number}").hero_id for number in range(6)]
    for hero, level in zip(heroes, (9, 7, 7, 5, 4, 4), strict=True):
        Player(game, hero).has(level=level)
    Player(game, "no-account").has(level=50)
    board = accounts.leaders(game.pack.world, heroes[5])
    assert [(each.rank, each.level) for each in board] == [(1, 9), (2, 7), (2, 7), (5, 4)]
    assert (board[-1].name, len(accounts.leaders(game.pack.world, heroes[0]))) == ("p5", 3)


def test_an_account_keeps_only_its_newest_sessions(monkeypatch):
    monkeypatch.setattr(account_rows, "TOKENS_KEPT", 2)
    game = open_game()
    accounts, sessions = Accounts(game.database, game.clock), []
    for _ in range(3):
        sessions.append(accounts.register("Ada", "a long password", ""))
        later(game.clock, 1)
    assert [accounts.holder(each).name for each in sessions[1:]] == ["Ada", "Ada"]
    with pytest.raises(NotLoggedIn):
        accounts.holder(sessions[0])


def test_old_raids_and_old_daily_drafts_are_dropped(own_pack, tmp_path, monkeypatch):
    monkeypatch.setattr(raid_rows, "CYCLES_KEPT", 2)
    (own_pack / "settings.csv").write_text("key,value\nraid_attempts,100\nraid_hp,1\n")
    player = Player(open_game(own_pack, tmp_path / "a.db")).has(level=100)
    for _ in range(5):
        player.do(raids.EnterRaid(dungeon=3))
        assert "raid_fell" in player.do(battles.Finish())
    assert query(tmp_path / "a.db", 'SELECT cycle FROM "Raid_Damage"') == [(3,), (4,)]

    game = open_game(None, tmp_path / "b.db")
    for name, days in (("a", 0), ("b", 29), ("c", 1)):
        later(game.clock, days * 24 * 3600)
        Player(game, name).do(drafts.BeginDraft(daily=True))
    assert query(tmp_path / "b.db", 'SELECT user_id FROM "Draft_Score"') == [("b",), ("c",)]


def test_the_slower_of_two_raiders_is_told_and_gets_the_attempt_back(own_pack):
    (own_pack / "settings.csv").write_text("key,value\nraid_hp,1\n")
    game = open_game(own_pack)
    quick, slow = (Player(game, name).has(level=100) for name in "ab")
    for player in (quick, slow):
        player.do(raids.EnterRaid(dungeon=3))
    assert "raid_fell" in quick.do(battles.Finish())
    assert list(slow.do(battles.Finish())) == ["raid_late"]
    (standing,) = game.raid_board("b")
    assert (standing.cycle, standing.dealt, standing.players) == (1, 0, 0)
    assert (quick.profile.raid_attempts, slow.profile.raid_attempts) == (1, 0)


@pytest.mark.parametrize(
    "fields",
    [
        {"saved_decks": {"a": [1] * 10, "a ": [1] * 10}},
        {"saved_decks": {"n\0": [1] * 10}},
        {"rooms": {"door ": 1}},
        {"materials": {"\0": 1}},
    ],
)
def test_an_export_with_a_name_that_some_database_would_choke_on_is_refused(player, fields):
    player.game.look("local")
    export = json.loads(transfer.export_profile(player.game, "local"))
    export["profile"] |= fields
    with pytest.raises(InputError, match="stray space or a control character"):
        transfer.read_export(player.game.pack, json.dumps(export))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("UPDATE UserSpec SET run = '{broken'", "cannot be used"),
        ("UPDATE UserSpec SET level = -1", "damaged (level)"),
        ("DROP TABLE User_Mastery", "no such table"),
    ],
)
def test_an_export_from_a_damaged_database_is_a_message_and_no_file(cli, tmp_path, damage, cause):
    db = tmp_path / "game.db"
    open_game(db=db).look("local")
    query(db, damage)
    ran = cli("export", tmp_path / "hero.json", "--db", db, "--pack", SMALL_PACK)
    assert (ran.code, cause in " ".join(ran.err.split())) == (2, True)
    assert not list(tmp_path.glob("hero*"))


def test_an_import_into_a_full_database_is_a_message_and_changes_nothing(tmp_path):
    player = Player(open_game(db=tmp_path / "game.db"))
    before = player.profile
    player.game.database.write(lambda it: it.exec_driver_sql("PRAGMA max_page_count = 1").all())
    with pytest.raises(InputError, match="disk is full"):
        player.has(books=set(range(1, 5000)))
    assert player.profile == before


@pytest.mark.parametrize("format_", [1, 2])
@pytest.mark.parametrize("lines_kept", [1, 30, -4])
def test_a_backup_that_was_cut_at_a_line_is_refused(cli, tmp_path, format_, lines_kept):
    db, file = tmp_path / "game.db", tmp_path / "game.gz"
    open_game(db=db).look("local")
    assert cli("backup", file, "--db", db).code == 0
    header, *lines = gzip.decompress(file.read_bytes()).decode().splitlines()
    header = json.dumps(json.loads(header) | {"format": format_})
    file.write_bytes(gzip.compress("\n".join([header, *lines[:lines_kept]]).encode()))
    ran = cli("restore", file, "--db", tmp_path / "new.db")
    assert (ran.code, "whole" in ran.err) == (2, True)
    assert not (tmp_path / "new.db").exists() or not query(
        tmp_path / "new.db", "SELECT * FROM sqlite_master"
    )
