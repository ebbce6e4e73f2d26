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
from tests.bot.discord_world import in_a_loop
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
        str(ROOT / "docs" / "api.md"), module_relative=False, encoding="utf-8"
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
    assert cli("puzzle", "verify", tmp_path / "room.toml").code == 0


@pytest.mark.parametrize("folder", ["", "ko/"])
def test_the_example_draft_and_aims_load(cli, tmp_path, folder):
    cli("pack", "new", tmp_path / "mine")
    for table, page in (("draft", "packs.md"), ("aims", "lab-reference.md")):
        text = (ROOT / "docs" / folder / page).read_text("utf-8")
        rows = re.findall(r"```csv\n(.*?)```", text, re.DOTALL)[-1]
        (tmp_path / "mine" / f"{table}.csv").write_text(rows, "utf-8")
    assert chronodeck.check_pack(tmp_path / "mine") == []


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
async def test_the_example_cog_fights_a_duel():
    example = {}
    exec(block("api.md", "python"), example)
    bot = commands.Bot("!", intents=discord.Intents(guilds=True))
    await bot.add_cog(example["Duels"]())
    bot.setup_hook = bot.tree.sync
    async with simcord.run(bot, settle_timeout=60) as env:
        ada = env.create_user("ada")
        won = await ada.slash("duel", deck="1001x10", monster="Dayfly")
        refused = await ada.slash("duel", deck="1001x9", monster="Dayfly")
    assert (won.response.content.startswith("Victory, turn "), refused.ephemeral) == (True, True)


def test_every_link_leads_to_a_file():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
