import json
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import IntegrityError

from chronodeck import InputError
from chronodeck.game import staleness, transfer
from chronodeck.game.commands import battles, decks, runs, town
from chronodeck.progression.profile import Profile
from chronodeck.storage.changes import MAPPINGS, OWN_COLUMNS
from chronodeck.storage.engines import database_url
from chronodeck.storage.profiles import Profiles
from chronodeck.storage.schema import metadata
from tests.player import Player, open_game, query


@pytest.fixture
def db(any_db):
    return any_db


@pytest.fixture
def player(db):
    return Player(open_game(db=db))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.db"


def contents(db):
    if "://" not in db:
        return Path(db).read_bytes()
    return [query(db, f'SELECT * FROM "{table}"') for table in metadata.tables]


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_the_migrations_build_the_schema(player):
    with player.game.database._writing() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_designs_tables_hold_the_profile(db):
    player = Player(open_game(db=db)).has(uses={1: 300})
    player.do(decks.SetDeck(deck=[1] * 8 + [10, 11]))
    assert query(
        db, 'SELECT user_id, slot_index, skill_id FROM "User_Passive_Skill" ORDER BY 2'
    ) == [
        ("local", 8, 10),
        ("local", 9, 11),
    ]
    assert query(
        db, 'SELECT skill_id, use_count, proficiency_level FROM "User_Skill_Proficiency"'
    ) == [(1, 300, 4)]
    joined = 'SELECT s.name, type, element, g.name, damage_percent FROM "Skill" s JOIN "Grade" g ON g.id = grade_id'
    assert query(db, f"{joined} WHERE s.id = 3") == [("Ember", "attack", "fire", "C", 100)]
    with pytest.raises(IntegrityError):
        query(
            db,
            "INSERT INTO \"User_Skill_Deck\" (user_id, slot_index, skill_id) VALUES ('local', 0, 1)",
        )


def test_a_run_resumes_at_the_same_turn_and_rerolls_nothing(file, tmp_path):
    db = file
    first = Player(open_game(db=db))
    first.do(runs.Enter(dungeon=1))
    first.do(battles.Step())
    (tmp_path / "copy.db").write_bytes(db.read_bytes())
    resumed = Player(open_game(db=tmp_path / "copy.db", seed=None))
    assert resumed.run.battle.turn == 1
    assert resumed.do(battles.Finish()) == first.do(battles.Finish())
    assert resumed.profile == first.profile


def test_a_command_that_fails_midway_leaves_nothing(player, monkeypatch):
    player.has(gold=100)
    save = Profiles.save
    monkeypatch.setattr(Profiles, "save", lambda *given: save(*given) or 1 / 0)
    with pytest.raises(ZeroDivisionError):
        player.do(town.Buy(skill=3))
    assert (player.profile.gold, 3 in player.profile.books) == (100, False)


@pytest.mark.parametrize("change", ["pack", "rules"])
def test_when_pack_or_rules_change_only_the_current_battle_starts_again(
    db, own_pack, monkeypatch, change
):
    player = Player(open_game(own_pack, db))
    player.do(runs.Enter(dungeon=1))
    player.do(battles.Finish())
    player.go_on()
    player.do(battles.Step())
    before = player.profile
    if change == "pack":
        edit(own_pack / "monsters.csv", "Rat,common,1,60", "Rat,common,1,61")
    else:
        monkeypatch.setattr(staleness, "RULES_VERSION", 99)
        monkeypatch.setattr(staleness, "plays_differently", lambda *_: True)
    after = Player(open_game(own_pack, db)).profile
    assert (after.run.battle.turn, after.run.battle.restarted) == (0, True)
    kept = {"run": {"battle"}, "rolls": True}
    assert after.model_dump(exclude=kept) == before.model_dump(exclude=kept)


def test_a_run_in_a_dungeon_that_is_gone_pays_out(db, own_pack):
    player = Player(open_game(own_pack, db))
    player.do(runs.Enter(dungeon=1))
    player.do(battles.Finish())
    edit(own_pack / "dungeons.csv", "1,Cellar", "9,Cellar")
    after = Player(open_game(own_pack, db))
    assert (after.run, after.profile.gold) == (None, 20)


def test_a_dropped_skill_keeps_its_slot_and_proficiency_until_it_returns(db, own_pack):
    Player(open_game(own_pack, db)).has(deck=[8] * 10, books={1, 8}, uses={8: 120})
    row = "8,Curio,attack,,A,,,rare_shop,50,,,\n"
    edit(own_pack / "skills.csv", row, "")
    player = Player(open_game(own_pack, db))
    player.do(decks.SetDeck(deck=[8] * 9 + [1]))
    player.do(runs.Enter(dungeon=1))
    events = battles.replay(player.game.pack.world, player.run, player.run.battle).finish()
    assert {e.skill for e in events if e.kind == "skill" and e.actor == "hero"} <= {None, 1}
    edit(own_pack / "skills.csv", "9,Anchor", row + "9,Anchor")
    assert Player(open_game(own_pack, db)).run.battle.proficiency[8] == 3


def test_a_mastery_level_above_a_shortened_table_reads_as_its_maximum_and_is_kept(db, own_pack):
    Player(open_game(own_pack, db)).has(mastery={1: 6})
    (own_pack / "mastery.csv").write_text(
        "NodeId,Grade,f_Value,l_Cost\n1,1,0.01,550\n1,2,0.02,2310\n"
    )
    player = Player(open_game(own_pack, db))
    player.do(runs.Enter(dungeon=1))
    assert (player.run.battle.attack_multiplier, player.profile.mastery) == (1.02, {1: 6})


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (
            "UPDATE \"Meta\" SET value = 'other' WHERE name = 'pack'",
            "belongs to pack 'other', not 'small'",
        ),
        ("UPDATE alembic_version SET version_num = '9999'", "newer release"),
        ("DROP TABLE alembic_version", "another program's tables"),
    ],
)
def test_a_database_that_is_not_this_games_is_refused_untouched(db, spoil, words):
    open_game(db=db).database.close()
    query(db, spoil)
    before = contents(db)
    with pytest.raises(InputError, match=words):
        open_game(db=db)
    assert contents(db) == before


def test_a_file_that_is_no_database_is_refused(file):
    db = file
    db.write_text("my notes, at some length " * 10)
    with pytest.raises(InputError, match="not a database"):
        open_game(db=db)


def test_each_pack_has_its_own_default_database():
    assert (
        len({database_url(None, id_).database.lower() for id_ in ("a", "A", "a/", "a_", "../a")})
        == 5
    )


def test_an_export_moves_a_whole_profile_and_the_import_backs_up_what_it_replaces(player, file):
    db = file
    player.play_run()
    player.do(decks.SaveDeck(name="덱"))
    player.do(runs.Enter(dungeon=1))
    player.do(battles.Step())
    other = Player(open_game(db=db)).has(gold=777)
    moved = transfer.read_export(other.game.pack, transfer.export_profile(player.game, "local"))
    backup = transfer.import_profile(other.game, "local", moved)
    assert other.profile == player.profile
    assert transfer.read_export(other.game.pack, backup.read_text("utf-8")).gold == 777
    other.assert_ledger_holds()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda export: export.update(pack="other"), "belongs to pack 'other'"),
        (lambda export: export.update(format=99), "newer release"),
        (lambda export: export["profile"].update(gold=-1), "profile.gold"),
        (lambda export: export["profile"]["deck"].pop(), "profile.deck"),
        (lambda export: export["profile"]["run"]["battle"].update(turn=90), "does not replay"),
    ],
)
def test_a_bad_export_is_refused(player, spoil, words):
    player.do(runs.Enter(dungeon=1))
    export = json.loads(transfer.export_profile(player.game, "local"))
    spoil(export)
    with pytest.raises(InputError, match=words):
        transfer.read_export(player.game.pack, json.dumps(export))


def test_every_field_of_a_profile_has_a_place_in_the_database():
    assert set(Profile.model_fields) == OWN_COLUMNS | set(MAPPINGS)
