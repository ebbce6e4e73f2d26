"""The lab on a pack's own keywords and trigger rows."""

import pytest

import chronodeck
from chronodeck import InputError, lab
from chronodeck.content.addresses import find_cell
from chronodeck.content.loader import load_pack
from chronodeck.lab.analyses.changes import changed_cells
from chronodeck.lab.analyses.sample_decks import sample_decks

TABLES = {
    "skills": """id,name,type,keywords
1,Slash,attack,
2,Fang,attack,venom
3,Relic,passive,
4,Charm,passive,
""",
    "monsters": "id,name,hp,attack,defence,speed,evasion\n1,Brute,6000,100,0,10,0",
    "hero": "level,attack,hp,defence,speed,experience\n1,1000,10000,0,10,100",
    "settings": "key,value\nvariance,0%\nbase_modifiers,none\nevasion,0%\nplain_strike,100%",
    "density": "keyword,count,modifiers",
    "synergies": "id,name,requires,modifiers",
    "keywords": """id,name,kind,turns,while,modifiers,chance
venom,맹독,debuff,3,ice.taken +20%,venom.tick 10%,
burn,,,5,,,
""",
    "triggers": """owner,on,if,do,chance,every,limit
venom,turn,,damage self venom.tick of attack,,
3,hit,,damage target 50% of attack,100%,1
4,hit,hp <= 40%; target_has venom 1,damage target 30% of attack; heal self 25,,
4,적중,체력 <= 20%,피해 대상 10% 기준 공격력; 회복 자신 5,,
""",
}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    for name, text in TABLES.items():
        (folder / f"{name}.csv").write_text(text, "utf-8")
    return folder


@pytest.fixture(scope="module")
def pack(path):
    return load_pack(path)


@pytest.mark.parametrize(
    ("address", "becomes"),
    [
        ("triggers:3:every", "7"),
        ("triggers:Relic:chance", "7%"),
        ("triggers:#3:do", "damage target 7% of attack"),
        ("triggers:skill:3+hit:do", "damage target 7% of attack"),
        ("triggers:4+hit:do:heal", "damage target 30% of attack; heal self 7"),
        ("triggers:4+hit:do:1", "damage target 7% of attack; heal self 25"),
        ("triggers:4+hit:if:hp", "hp <= 7%; target_has venom 1"),
        ("triggers:4+hit:if:venom", "hp <= 40%; target_has venom 7"),
        ("triggers:4+hit+2:if", "체력 <= 7%"),
        ("트리거:4+적중+2:동작:회복", "피해 대상 10% 기준 공격력; 회복 자신 7"),
        ("keywords:venom:while", "ice.taken +7%"),
        ("키워드:맹독:지속효과:ice.taken", "ice.taken +7%"),
        ("keywords:venom:modifiers", "venom.tick 7%"),
        ("keywords:burn:turns", "7"),
        ("keywords:burn:modifiers:burn.tick", "burn.tick 7%"),
    ],
)
def test_an_address_changes_one_number(pack, address, becomes):
    cell = find_cell(pack, address)
    assert cell.with_value("7").text(cell.sheet, cell.row, cell.column) == becomes


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("triggers:4:do", r"Name one: 4\+hit, 4\+hit\+2"),
        ("triggers:4+hit:do", "not one number"),
        ("triggers:4+hit:do:apply", "no number after"),
        ("triggers:venom:do", "keywords:venom:modifiers:venom.tick"),
        ("triggers:venom:do:venom.tick", "keywords:venom:modifiers:venom.tick"),
        ("triggers:3+crit:do", "no row"),
    ],
)
def test_an_address_that_is_not_one_number_is_refused(pack, address, words):
    with pytest.raises(InputError, match=words):
        find_cell(pack, address)


@pytest.mark.parametrize(
    ("cell", "deck", "values", "turns"),
    [
        # 6,000 HP fall at 1,000, 1,500, 2,000 and 3,000 a turn.
        ("triggers:3:do", "1x9,3", [0, 50, 100, 200], [6, 4, 3, 2]),
        # With 500 more on each second hit: 1,000, 2,500, 3,500, 5,000, 6,000.
        ("triggers:3:every", "1x9,3", [2], [5]),
        ("triggers:3:limit", "1x9,3", [2], [5]),
        ("keywords:venom:modifiers:venom.tick", "2x10", [50, 200], [4, 2]),
        ("keywords:venom:chance", "2x10", [0], [6]),
    ],
)
def test_a_sweep_fights_with_each_value(path, cell, deck, values, turns):
    report = lab.sweep(cell, values, deck, pack=chronodeck.load_pack(path), vs=1, battles=2, seed=1)
    assert [point["mean_turns"]["b"] for point in report.data["points"]] == turns


@pytest.mark.parametrize(
    ("deck", "owner", "name", "damage", "skill", "whole"),
    [
        # Five turns of a hit and a tick of 100, and a sixth hit.
        ("2x10", "venom", "맹독", 500, "2", 6500),
        # Four turns of a hit and 500 more.
        ("1x9,3", "skill:3", "Relic", 2000, "3", 2000),
    ],
)
def test_a_rows_damage_counts_for_its_owner(cli, path, deck, owner, name, damage, skill, whole):
    arguments = ("simulate", deck, "--vs", 1, "--pack", path, "--battles", 2, "--seed", 1)
    data = cli(*arguments, "--json").json
    assert (data["damage_by_keyword"][owner], data["damage_by_skill"][skill]) == (damage, whole)
    assert name in cli(*arguments).out.split("Mean damage, by keyword")[1].split("\n\n")[0]


def test_a_new_states_uptime_is_counted(cli, path):
    data = cli(
        "simulate", "2x10", "--vs", 1, "--pack", path, "--battles", 2, "--seed", 1, "--json"
    ).json
    assert data["uptime_on_monsters"] == {"venom": pytest.approx(5 / 6, abs=0.001)}


def test_a_diff_names_rows_by_owner_and_event_however_they_are_spelled(pack, write_pack):
    triggers = (
        TABLES["triggers"]
        .replace("venom,turn", "맹독,턴")
        .replace("3,hit,,damage target 50%", "Relic,hit,,damage target 80%")
    )
    keywords = TABLES["keywords"].replace("+20%", "+30%").replace("burn,,,5", "화상,,,")
    new = load_pack(write_pack(**TABLES | {"triggers": triggers, "keywords": keywords}))
    assert [tuple(change.values()) for change in changed_cells(pack, new)] == [
        ("keywords", "burn", "turns", "5", "3"),
        ("keywords", "venom", "while", "ice.taken +20%", "ice.taken +30%"),
        ("triggers", "3+hit", "do", "damage target 50% of attack", "damage target 80% of attack"),
    ]
    assert any("3x4" in deck for deck in sample_decks(pack, new))
