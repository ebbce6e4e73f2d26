"""The page "Your own mechanics", run as its reader would. Its bold numbers are worked by hand."""

import csv
import json
import re
import shlex
from pathlib import Path

import pytest

from chronodeck.content.loader import inspect_pack

DOCS = Path(__file__).parents[2] / "docs"
PAGES = {"en": DOCS / "mechanics.md", "ko": DOCS / "ko" / "mechanics.md"}
ADDED_TO = ("skills.csv", "monsters.csv")
# What a page says of a fighter: the kind of event, whose it is, and the number in it.
MEASURES = {
    "takes|피해": ("damage", "target", "amount"),
    "heals|회복": ("heal", "target", "amount"),
    "absorbs|흡수": ("damage", "target", "absorbed"),
    "loses turn|행동 불가 턴": ("skip", "actor", "turn"),
}


def sections(language):
    """The practice pack, the steps, and each recipe."""
    _, practice, steps, recipes = PAGES[language].read_text("utf-8").split("\n## ")
    return practice, steps, recipes.split("\n### ")[1:]


def blocks(text):
    return re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL)


def save(folder, block):
    folder.mkdir(exist_ok=True)
    for table in block.split("\n\n"):
        title, *lines = table.splitlines()
        file = folder / title.removeprefix("# ")
        is_added = file.name in ADDED_TO and file.exists()
        readers = [csv.DictReader(file.read_text("utf-8").splitlines())] if is_added else []
        readers.append(csv.DictReader(lines))
        columns = dict.fromkeys(name for reader in readers for name in reader.fieldnames)
        with file.open("w", encoding="utf-8", newline="") as saved:
            writer = csv.DictWriter(saved, columns)
            writer.writeheader()
            writer.writerows(row for reader in readers for row in reader)


def words_of(output):
    """Without the padding and rules, which depend on the terminal."""
    return re.sub(r"[\s─]+", " ", output).strip()


@pytest.mark.parametrize("language", PAGES)
def test_the_steps_print_what_the_page_shows(cli, tmp_path, monkeypatch, language):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    practice, steps, _ = sections(language)
    shown = []
    for kind, block in blocks(practice + steps):
        if kind == "csv":
            save(tmp_path / "practice", block)
        else:
            command, output = block.split("\n", 1)
            assert words_of(output) in words_of(cli(*shlex.split(command)[2:]).out)
            shown.append(output)
    # A wet attack, then lightning at +100%; half of that to the neighbour; then three quarters.
    assert re.findall(r"\d,\d{3}", shown[0]) == ["1,000", "2,000"]
    splashes = [re.search(r"\d,\d{3}", log.splitlines()[-1])[0] for log in shown[2:4]]
    assert splashes == ["1,000", "1,500"]


def claims(recipe):
    for words, measure in MEASURES.items():
        for name, numbers in re.findall(rf"(\w+) (?:{words}) \*\*([\d, ]+)\*\*", recipe):
            yield name, measure, [int(number) for number in numbers.split(",")]


@pytest.mark.parametrize(
    ("language", "recipe"),
    [
        pytest.param(language, recipe, id=f"{language}-{number}")
        for language in PAGES
        for number, recipe in enumerate(sections(language)[2], 1)
    ],
)
def test_a_recipe_is_clean_and_gives_its_numbers(cli, tmp_path, monkeypatch, language, recipe):
    for _, block in blocks(sections(language)[0] + recipe):
        save(tmp_path / "practice", block)
    pack = inspect_pack(tmp_path / "practice")
    assert pack.findings == []
    monkeypatch.setattr("chronodeck.cli.battles.load_pack", lambda _: pack)  # one load is quicker

    arguments = re.search(r"`([^`]*--vs [^`]*)`", recipe)[1].split()
    ran = cli("battle", *arguments, "--pack", tmp_path / "practice", "--steady", "--json")
    events = [json.loads(line) for line in ran.out.splitlines()]
    foes = [pack.monsters.find(each).name for each in arguments[-1].split(",")]
    fighters = {"Hero": "hero", "영웅": "hero"}
    fighters |= {name: at for at, foe in enumerate(foes) for name in (foe.en, foe.ko)}
    said = list(claims(recipe))
    assert len(said) == recipe.count("**") // 2 > 0
    for name, (kind, role, number), expected in said:
        own = [e for e in events if e["event"] == kind and e[role] == fighters[name]]
        assert [event[number] for event in own if event[number]] == expected, name


def test_both_pages_have_the_same_recipes():
    english, korean = (
        [[claim[1:] for claim in claims(recipe)] for recipe in sections(language)[2]]
        for language in PAGES
    )
    assert (english, len(english)) == (korean, 22)
