import csv
import doctest
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import discord
import pytest
import simcord
from discord.ext import commands

import chronodeck
from chronodeck import play
from tests.bot.discord_world import in_a_loop
from tests.content.test_recipes import words_of
from tools.reference_pages import pages

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")]


def block(page, language):
    return re.search(
        f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL
    )[1]


def test_the_generated_pages_are_fresh():
    assert [path.name for path, text in pages().items() if path.read_text("utf-8") != text] == [], (
        "run `make docs`"
    )


def test_the_apis_examples_run():
    failed, tried = doctest.testfile(
        str(ROOT / "docs" / "api.md"),
        module_relative=False,
        encoding="utf-8",
        optionflags=doctest.ELLIPSIS,
    )
    assert (failed, tried > 10) == (0, True)


@pytest.mark.parametrize("folder", ["", "ko/"])
def test_the_example_table_loads_and_the_example_room_is_proved(cli, tmp_path, folder):
    (tmp_path / "skills.csv").write_text(block(f"{folder}packs.md", "csv"), "utf-8")
    (tmp_path / "room.toml").write_text(block(f"{folder}rooms.md", "toml"), "utf-8")
    assert (
        chronodeck.load_pack(tmp_path).skill(2).description
        == "108% Fire damage; Burn (30% chance, 2 turns)"
    )
    command, shown = block(f"{folder}rooms.md", "console").split("\n", 1)
    ran = cli(*shlex.split(command.replace("hasty-gate.toml", str(tmp_path / "room.toml")))[2:])
    assert (ran.code, words_of(shown) in words_of(ran.out)) == (0, True)


@pytest.mark.parametrize("folder", ["", "ko/"])
def test_the_example_draft_and_aims_load(cli, tmp_path, folder):
    cli("pack", "new", tmp_path / "mine")
    for table, page in (("draft", "packs.md"), ("aims", "lab-reference.md")):
        text = (ROOT / "docs" / folder / page).read_text("utf-8")
        rows = re.findall(r"```csv\n(.*?)```", text, re.DOTALL)[-1]
        (tmp_path / "mine" / f"{table}.csv").write_text(rows, "utf-8")
    assert chronodeck.check_pack(tmp_path / "mine") == []


@pytest.mark.slow
def test_the_labs_page_shows_what_its_commands_print(installed, tmp_path):
    def printed(command):
        program, *arguments = shlex.split(command)
        options = {"cwd": tmp_path, "env": os.environ | {"COLUMNS": "200"}, "encoding": "utf-8"}
        return subprocess.run(
            [installed / program, *arguments], capture_output=True, check=False, **options
        ).stdout

    printed("chronodeck pack new my-pack")
    shutil.copytree(tmp_path / "my-pack", tmp_path / "old-pack")
    (tmp_path / "targets.csv").write_text(block("lab.md", "csv"), "utf-8")
    page = (ROOT / "docs" / "lab.md").read_text("utf-8")
    examples = re.findall(r"```console\n\$ (.*?)\n(.*?)```", page, re.DOTALL)
    assert len(examples) > 10
    for command, shown in examples:
        output = printed(command)
        assert [line for line in shown.splitlines() if line.rstrip(" …") not in output] == []


@in_a_loop
async def test_the_example_cog_saves_heroes_and_their_loot(tmp_path):
    code, example = block("api.md", "python"), {}
    exec(code, example)
    bot = commands.Bot("!", intents=discord.Intents(guilds=True))
    await bot.add_cog(example["Delves"](tmp_path / "heroes.db"))
    bot.setup_hook = bot.tree.sync
    async with simcord.run(bot, settle_timeout=60) as env:
        ada = env.create_user("ada")
        told = (await ada.slash("delve")).response.content
        refused = (await ada.slash("equip", code="1001x9")).response.content
    with play.open_game(db=tmp_path / "heroes.db") as game:
        gold = game.player(ada.id).look()["gold"]
    assert (gold > 0, told.endswith(f"{gold} gold"), "has 9" in refused) == (True, True, True)
    assert len(code.splitlines()) < 60


def change_rows(pack, tables):
    """As the tutorial says: a row with a known id or key is changed, and any other is added."""
    for table in tables.split("\n\n"):
        title, *lines = table.splitlines()
        file = pack / title.removeprefix("# ")
        rows = list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))
        for row in csv.DictReader(lines):
            key = next((each for each in ("id", "key") if each in row), None)
            if known := [old for old in rows if key and old[key] == row[key]]:
                known[0].update(row)
            else:
                rows.append(row)
        with file.open("w", encoding="utf-8", newline="") as saved:
            writer = csv.DictWriter(saved, dict.fromkeys(name for row in rows for name in row))
            writer.writeheader()
            writer.writerows(rows)


@pytest.mark.parametrize(
    ("folder", "language"),
    [("", "C.UTF-8"), pytest.param("ko", "ko_KR.UTF-8", marks=pytest.mark.slow)],
)
def test_your_first_game_can_be_followed(installed, tmp_path, folder, language):
    if shutil.which("npm") is None:
        pytest.skip("npm is not on the PATH")
    page, pack = (
        (ROOT / "docs" / folder / "first-game.md").read_text("utf-8"),
        tmp_path / "deep-sea",
    )
    options = {"cwd": tmp_path, "env": os.environ | {"LANG": language}, "encoding": "utf-8"}
    for kind, text in re.findall(r"```(csv|console)\n(.*?)```", page, re.DOTALL):
        if kind == "csv":
            shutil.copy(ROOT / "docs" / "kraken.svg", pack / "art")
            change_rows(pack, text)
            continue
        command, shown = text.split("\n", 1)
        program, *arguments = shlex.split(command)[1:]
        ran = subprocess.run(
            [installed / program, *arguments], capture_output=True, check=False, **options
        )
        assert (ran.returncode, words_of(shown) in words_of(ran.stdout)) == (0, True), ran
    assert chronodeck.check_pack(pack) == []
    assert "Deep Sea" in (tmp_path / "deep-sea-site" / "index.html").read_text("utf-8")
    assert (tmp_path / "deep-sea-site" / "art" / "kraken.svg").is_file()


def test_every_link_leads_to_a_file():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
