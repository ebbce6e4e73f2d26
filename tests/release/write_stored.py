"""Has the installed release write what its users would have, into `stored/NAME`.

Run it from the release's checkout, in an environment with the release and its `dev` extra:

    python -m tests.release.write_stored NAME

It needs sqlite3, pg_dump and mariadb-dump. A folder, once committed, is never written again.
Unlike the tests, this script uses private modules, where the release offers no other way.
"""

import csv
import gzip
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir, closing
from dataclasses import fields
from pathlib import Path
from typing import get_args
from urllib.parse import urlsplit

from sqlalchemy import inspect
from starlette.routing import Mount
from typer.main import get_command

from chronodeck import Battle, Monster, Stats, events, load_pack
from chronodeck.cli.main import app
from chronodeck.content import loader
from chronodeck.game.accounts.service import Accounts
from chronodeck.game.bootstrap import open_game
from chronodeck.game.rooms import stepped_room
from chronodeck.game.service import AnyCommand
from chronodeck.storage.engines import database_url, open_engine
from chronodeck.web.app import create_app
from chronodeck.web.host import Host
from tests.player import query
from tests.release import facts, library_calls
from tests.release.command_calls import command_answers
from tests.release.harness import (
    PASSWORD,
    STORED,
    command,
    get,
    post,
    rows_of,
    running,
    send,
    write_record,
)
from tests.release.route_calls import play_answers, serve_answers
from tests.release.shapes import shape_of
from tools.databases import MariaDB, Postgres

ROOM = '''\
id = "door"
name = "닫히는 문"
name_en = "The Closing Door"
theme = "still"
skills = ["anchor"]
needs = ["anchor"]
map = """
@L....DX"""

[sensor.L]
kind = "lever"

[machine.D]
drive = "once"
inputs = ["L"]
frames = [{ repeat = 2 }, { solid = "D" }]
'''
SMALL_PACK = {
    "pack.csv": 'key,value\nid,small\nstarter_deck,"1x7,2x3"\n',
    "settings.csv": "key,value\nraid_turns,5\nraid_hp,2\nraid_attempts,9\n",
    "promotions.csv": "hero_grade,bonus,dungeon_level\n4,0,0\n5,0.11,1\n",
    "combos.csv": "from,to,modifiers\nburn,incinerate,incinerate.per_burn 1\n",
    "dungeons.csv": "id,name,type,level,theme\n1,Cellar,normal,1,still\n2,Summit,raid,1,\n",
    "monsters.csv": """\
id,name,type,level,hp,attack,element,dungeon,skills,drops,group,group_chance,group_size
1,Rat,common,1,450,10,ice,Cellar,3x3,3,1,100,2
2,Big Rat,elite,1,600,10,ice,Cellar,,,,,
3,Rat King,boss,1,700,10,,Cellar,,4,,,
4,Titan,boss,1,500,5,,Summit,,,,,
""",
    "skills.csv": """\
id,name,type,element,grade,damage_percent,keywords,heal_percent,modifiers,source,price,recipe,time_skill
1,Strike,attack,,D,100,,,,starter,,,
2,Mend,heal,,D,,,10,,starter,,,
3,Ember,attack,fire,C,90,burn,,,shop/drop,100,,
4,Blaze,attack,fire,B,100,incinerate,,,drop/craft,,fire x3/ice x1,
5,Trophy,attack,,S,100,,,,raid,,,
6,Scout,passive,,D,,,,explore.foresight,starter,,,
7,Nova,ultimate,,A,120,burn,,,drop,,,
8,Anchor,debuff,,B,,slow,,,,,,anchor
""",
    "rooms/door.toml": ROOM,
}
DECK = [1, 1, 2, 3, 3, 3, 4, 4, 6, 7]
# A hero with the means to use every command.
VETERAN = {
    "level": 3,
    "gold": 50_000,
    "hero_grade": 4,
    "deck": [1] * 7 + [2] * 3,
    "books": [1, 2, 6, 7],
    "uses": {1: 400, 2: 30},
    "materials": {"fire": 9, "ice": 4},
    "cleared": {1: 1},
    "rooms": {"door": 9},
    "quests": {1: 12, 4: 3, 6: 0},
}
PLAYERS = ("ada", "보라", "cy")
DISCORD_IDS = (100000000000000001, 100000000000000002)
YEAR_2200 = 7_258_118_400
# They mirror the pack and the schema, which a release renews when it opens the database.
NOT_THE_PLAYERS = {"alembic_version", "Meta", "Skill", "Grade"}


def cli(*arguments):
    line = [sys.executable, "-m", "chronodeck", *map(str, arguments)]
    environment = os.environ | {"DISCORD_TOKEN": ""}
    ran = subprocess.run(line, capture_output=True, encoding="utf-8", env=environment, check=False)
    return ran.returncode, ran.stdout, ran.stderr


def run(*arguments):
    code, out, err = cli(*arguments)
    assert code == 0, err
    return out


def visit(client, *requests):
    return [
        {"request": each, "answer": facts.pinned(send(client, each).json())} for each in requests
    ]


def write_small_pack(folder):
    (folder / "small" / "rooms").mkdir(parents=True)
    for name, text in SMALL_PACK.items():
        (folder / "small" / name).write_text(text, encoding="utf-8")
    Path("start.json").write_text(_start(1))
    place = ("--db", "veteran.db", "--pack", folder / "small")
    run("import", "start.json", *place)
    run("export", folder / "veteran.json", *place)


def _start(seed):
    profile = VETERAN | {"seed": seed}
    return json.dumps(
        {"kind": "chronodeck-profile", "format": 1, "pack": "small", "profile": profile}
    )


def write_databases(folder):
    write_database(folder, "sqlite", "game.db", ["sqlite3", "game.db", ".dump"])
    with closing(Postgres()) as server:
        db = server.new_database()
        write_database(folder, "postgres", db, ["pg_dump", "--inserts", "--no-owner", db])
    with closing(MariaDB()) as server:
        db = server.new_database()
        place = ["--host=127.0.0.1", f"--port={server.port}", "--user=root", urlsplit(db).path[1:]]
        write_database(folder, "mariadb", db, ["mariadb-dump", "--skip-comments", *place])


def write_database(folder, kind, db, dumper):
    pack = folder / "small"
    place = ("--db", db, "--pack", pack)
    with running("serve", db, pack) as client:
        ada, bora, cy = sessions = [_join(client, name, place) for name in PLAYERS]
        _play(client, *sessions)
        code = send(client, post("/api/link-code", session=cy)).json()["code"]
    _play_in_discord(db, pack, code)
    reset_code = run("reset-password", "cy", *place).split()[0]
    # The only edits, so that no test depends on today's date.
    query(db, f'UPDATE "Account_Token" SET "expires" = {YEAR_2200}')
    query(db, """UPDATE "UserSpec" SET "raid_day" = '2020-02-02' WHERE "raid_day" <> ''""")

    dump = subprocess.run(dumper, stdout=subprocess.PIPE, check=True).stdout
    (folder / f"{kind}.sql.gz").write_bytes(gzip.compress(dump, mtime=0))
    if kind == "postgres":
        run("backup", folder / "postgres.backup.gz", *place)
    ((archived,),) = query(db, 'SELECT "user_id" FROM "Archived_Hero"')
    heroes = [
        *(("--player", name) for name in (*PLAYERS, str(DISCORD_IDS[1]))),
        ("--hero", archived),
    ]
    record = {
        "sessions": dict(zip(PLAYERS, sessions, strict=True)),
        "tables": _tables(db),
        "exports": [
            {"flags": who, "export": json.loads(run("export", *who, *place))} for who in heroes
        ],
    }
    with running("serve", db, pack) as client:
        record["visit"] = visit(
            client,
            *(get(path, each) for each in sessions for path in ("/api/profile", "/api/account")),
            get("/api/leaderboard", ada),
            command("buy_mastery", ada, "first-node", node=1),  # a repeat, which must cost nothing
            command("step", ada),
            command("finish", ada),
            command("choose_way", bora, way=0),
            command("finish", bora),
            command("claim_raid", bora),
            command("switch_deck", cy, name="처음 덱 🔥"),
            command("enter_raid", cy, dungeon=2),
            command("finish", cy),
            post("/api/login", {"name": "보라", "password": PASSWORD}),
            post("/api/reset", {"code": reset_code, "password": PASSWORD + " too"}),
            post("/api/register", {"name": "dee", "password": PASSWORD}),
        )
    write_record(folder / f"{kind}.json.gz", record)


def _join(client, name, place):
    joined = send(client, post("/api/register", {"name": name, "password": PASSWORD}))
    Path("start.json").write_text(_start(PLAYERS.index(name) + 1))
    run("import", "start.json", "--player", name, *place)
    return joined.cookies["chronodeck"]


def _play(client, ada, bora, cy):
    def do(*arguments, **given):
        return send(client, command(*arguments, **given)).json()["profile"]

    for each in (ada, bora, cy):
        do("save_deck", each, name="처음 덱 🔥")
        do("buy", each, skill=3)
        do("craft", each, skill=4)
        do("set_deck", each, deck=DECK)
        do("save_deck", each, name='Ada\'s "fire" 100%')
        do("buy_mastery", each, "first-node", node=1)
        do("enter_raid", each, dungeon=2)
        raids = do("finish", each)["raids"]
    # cy fells the boss, which leaves a reward waiting for the others, and wounds the next one.
    while not (raids["bosses"][0]["times_felled"] and raids["bosses"][0]["own_damage"]):
        do("enter_raid", cy, dungeon=2)
        raids = do("finish", cy)["raids"]
    do("leave", cy)

    do("set_difficulty", bora, difficulty="story")
    do("promote", bora)
    do("enter", bora, dungeon=1)
    assert do("finish", bora)["run"]["ways"]

    do("buy_mastery", ada, node=1)
    do("buy_mastery", ada, node=2)
    do("set_ultimate_mode", ada, manual=True)
    do("enter", ada, dungeon=1)
    do("finish", ada)
    battle = do("choose_way", ada, way=0)["run"]["battle"]
    do("aim", ada, position=len(battle["monsters"]) - 1)
    while not do("step", ada)["run"]["battle"]["reservable"]:
        pass
    held = do("reserve", ada, skill=7)
    assert held["raids"]["rewards_waiting"]
    assert not held["run"]["battle"]["over"]


def _play_in_discord(db, pack, link_code):
    """What the bot calls for `/start`, `/link` and `/puzzle`."""
    with closing(open_game(loader.load_pack(pack), db)) as game:
        accounts = Accounts(game.database, game.clock)
        guests = [accounts.of_discord(id_, f"guest {id_ % 10}") for id_ in DISCORD_IDS]
        for guest in guests:
            game.look(guest.hero_id)
        accounts.link(link_code, guests[0], keep_discord_hero=False)
        hero = accounts.named("cy").hero_id
        room = stepped_room.enter_room(game, hero, "door")
        for action in ("right", "wait"):
            stepped_room.press(game, hero, room.serial, action)


def _tables(db):
    engine = open_engine(database_url(db, ""))
    schema, tables = inspect(engine), []
    for table in sorted(set(schema.get_table_names()) - NOT_THE_PLAYERS):
        layout = {
            "table": table,
            "columns": [column["name"] for column in schema.get_columns(table)],
            "key": schema.get_pk_constraint(table)["constrained_columns"],
        }
        tables.append({"layout": layout, "rows": rows_of(db, **layout)})
        assert tables[-1]["rows"], f"nothing was written to {table}"
    engine.dispose()
    return tables


def write_export(folder, name, pack):
    """A local hero in the second battle of a run, with a link to the first."""
    db = f"{name}.db"
    place = ("--db", db, *(("--pack", pack) if pack else ()))
    with running("play", db, pack) as client:
        send(client, command("enter", dungeon=1))
        first = send(client, command("finish")).json()["profile"]["run"]["battle"]
        for each in (command("choose_way", way=0), command("aim", position=0), command("step")):
            battle = send(client, each).json()["profile"]["run"]["battle"]
        assert not battle["over"]
        run("export", folder / f"{name}.export.json", *place)
        codex = facts.pinned(send(client, get("/api/codex")).json())
        record = {
            "codex": {part: codex[part] for part in ("monsters", "rooms")},
            "link": visit(
                client, *(get("/api/replay", token=first["replay"], turn=t) for t in (2, 1000))
            ),
            "visit": visit(client, get("/api/profile"), command("step"), command("finish")),
        }
    write_record(folder / f"{name}.export.json.gz", record)


def write_packs(folder):
    run("pack", "new", "packs/full", "--full")
    run("pack", "new", "packs/starter")
    run("pack", "new", "packs/workbook", "--xlsx")
    Path("packs/overlay").mkdir()
    Path("packs/overlay/settings.csv").write_text("key,value\nvariance,20%\ngauge_per_turn,25\n")
    shutil.make_archive(folder / "packs", "zip", "packs")

    renamed = {"opener": "from", "follower": "to"}
    event_fields = {
        kind.kind: [
            "event",
            *(renamed.get(f.name, f.name) for f in fields(kind) if f.name != "factors"),
        ]
        for kind in events.Event.__subclasses__()
    }
    packs = {
        name: load_pack(f"packs/{name}") for name in ("full", "starter", "workbook", "overlay")
    }
    packs["bundled"] = load_pack()
    fiery, starter = "1001x2,1101x2@6,1103x2,1104,2001,3001,5001", "1,2x2@6,3,4,5,6,7,9,10"
    own = Monster("Clay Man", Stats(attack=30, hp=2500, defence=5), [9002, 9002], ["water"], True)
    wanted = {
        "full": ("full", fiery, [12, 6], 15),
        "full-own-monster": ("full", fiery, [3, own], 10),
        "hp-cost": ("full", "1001x3,1609x2,3014x3,2001,5001", [12, 6], 15),
        "starter": ("starter", starter, [3, 4], 2),
        "workbook": ("workbook", starter, [2, 4], 2),
        "overlay": ("overlay", fiery, [12, 6], 15),
        "bundled": ("bundled", fiery, [12, 6], 15),
    }
    battles = {}
    for name, (pack, deck, monsters, level) in wanted.items():
        battles[name] = {"pack": pack} | _saved_battle(
            packs[pack], deck, monsters, level, event_fields
        )
        paid = any(event["event"] == "cost" for event in battles[name]["finished"]["events"])
        assert paid == (name == "hp-cost")
    record = {
        "event_fields": event_fields,
        "packs": {name: facts.pack_facts(pack) for name, pack in packs.items()},
        "battles": battles,
    }
    write_record(folder / "packs.json.gz", record)
    lines = (
        json.dumps(fight | {"digest": facts.fight_digest(packs["full"], fight, event_fields)})
        + "\n"
        for fight in _random_fights(Path("packs/full"))
    )
    (folder / "fights.jsonl").write_text("".join(lines))


def _saved_battle(pack, deck, monsters, level, event_fields):
    hero = pack.hero(level)
    battle = Battle(
        pack.deck(deck), monsters, hero=hero, hp=hero.hp - 20, seed=7, ultimate="manual"
    )
    battle.step()
    battle.aim(1)
    while not battle.reservable:
        battle.step()
    battle.reserve(battle.reservable[0])
    battle.step()
    assert not battle.over
    saved = {"text": battle.to_json(), "saved": facts.battle_facts(battle, event_fields)}
    battle.finish()
    return saved | {"finished": facts.battle_facts(battle, event_fields)}


def _random_fights(pack):
    """Every skill and monster takes part, but for the skills with an `hp_cost`."""
    skills, monsters = (
        list(csv.DictReader((pack / f"{table}.csv").read_text("utf-8-sig").splitlines()))
        for table in ("skills", "monsters")
    )
    costly = [row["id"] for row in skills if row["hp_cost"]]
    assert not any(id_ in row["skills"] + row["phases"] for id_ in costly for row in monsters)
    books = [row["id"] for row in skills if row["source"] != "monster" and not row["hp_cost"]]
    attacks = [row["id"] for row in skills if row["id"] in books and row["type"] == "attack"]
    dice = random.Random(1)
    dice.shuffle(books)
    for number in range(60):
        foe = monsters[number % len(monsters)]
        peers = [
            m for m in monsters if m["type"] == "common" and int(m["level"]) <= int(foe["level"])
        ]
        # Each book comes up at both levels of proficiency, and neighbours share an element.
        dealt = [books[(number // 2 * 6 + place) % len(books)] for place in range(6)]
        first = dice.randrange(len(attacks) - 5)
        slots = dealt + dice.choices(attacks[first : first + 6], k=4)
        yield {
            "deck": ",".join(f"{id_}@{6 if number % 2 else 1}" for id_ in slots),
            "monsters": [int(m["id"]) for m in (foe, *dice.sample(peers, dice.randrange(3)))],
            "level": int(foe["level"]),
            "ultimate": dice.choice(["auto", "manual"]),
            "seed": number,
        }


def write_room(folder):
    room = shutil.copy("packs/full/rooms/twin-plates.toml", folder / "room.toml")
    proofs = {way: json.loads(run("puzzle", way, room, "--json")) for way in ("verify", "solve")}
    (folder / "room.json").write_text(json.dumps(proofs) + "\n")


def write_surface(folder):
    signatures = library_calls.signatures()
    Path("calls").mkdir()
    with chdir("calls"):
        answers = {
            "commands": command_answers(cli, folder),
            "library": library_calls.library_answers(signatures, folder, Path("library")),
            "play": play_answers(cli, folder, Path("play")),
            "serve": serve_answers(cli, folder, Path("serve")),
        }
        with closing(open_game(loader.load_pack(folder / "small"), "routes.db")) as game:
            hosts = {"play": Host(game), "serve": Host(game, Accounts(game.database, game.clock))}
            routes = {
                name: sorted(_routes(create_app(host).routes)) for name, host in hosts.items()
            }
    record = {
        "signatures": signatures,
        "commands": dict(_commands(get_command(app))),
        "routes": routes,
        "command_types": [
            kind.model_fields["type"].default for kind in get_args(get_args(AnyCommand)[0])
        ],
        "answers": shape_of(answers),
    }
    write_record(folder / "surface.json.gz", record)


def _commands(group, prefix=""):
    for name, each in group.commands.items():
        if hasattr(each, "commands"):
            yield from _commands(each, f"{name} ")
        else:
            words = (word for p in each.params for word in (*p.opts, *p.secondary_opts))
            yield prefix + name, [word for word in words if word.startswith("-")]


def _routes(routes):
    for route in routes:
        if hasattr(route, "original_router"):
            yield from _routes(route.original_router.routes)
        elif isinstance(route, Mount):
            yield f"GET {route.path}/{{file}}"
        else:
            yield from (f"{way} {route.path}" for way in getattr(route, "methods", ["WEBSOCKET"]))


def main(name):
    folder = STORED.resolve() / name
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        write_small_pack(folder)
        write_packs(folder)
        write_room(folder)
        write_databases(folder)
        for export, pack in (
            ("small", folder / "small"),
            ("full", "packs/full"),
            ("bundled", None),
        ):
            write_export(folder, export, pack)
        write_surface(folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
