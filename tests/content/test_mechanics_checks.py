"""What `check` says of the keywords and triggers tables."""

import re
from pathlib import Path

import pytest

from chronodeck.content.loader import inspect_pack
from chronodeck.content.mechanics.keyword_rows import KeywordRow
from chronodeck.content.mechanics.quantity_table import QuantityRow
from chronodeck.content.mechanics.trigger_table import EVENTS, TriggerRow
from chronodeck.content.notation import actions, conditions

SKILLS = """id,name,type,element,keywords,modifiers,heal_percent
1,Splash,attack,water,wet,,
2,Relic,passive,,,attack +1%,
3,Mend,heal,,,,10
4,Charm,passive,,,attack +1%,
"""
KEYWORDS = "id,name,kind,cap,while\nwet,젖음,debuff,3,taken +10%\n"
WARNINGS = {"never-fires", "idle-action", "trigger-loop", "unused-keyword", "unused-quantity"}


@pytest.fixture
def check(write_pack):
    def run(*rows, header="owner,on,if,do,chance,every,limit", **tables):
        tables = {"skills": SKILLS, "keywords": KEYWORDS} | tables
        return inspect_pack(write_pack(triggers="\n".join([header, *rows]), **tables)).findings

    return run


def assert_each_is_told(findings, cases):
    """`cases` has, for each row of one table, the column and words of its only finding."""
    told = [(f.row, f.column) for f in findings]
    assert told == [(row, column) for row, (column, _) in enumerate(cases.values(), 2)]
    for finding, (_, words) in zip(findings, cases.values(), strict=True):
        assert words in finding.message


def test_a_slip_in_a_row_is_named_with_its_cell_and_the_nearest_word(check):
    cases = {
        "wte,turn,,heal self 5": ("owner", "mean 'wet'"),
        "Relik,turn,,heal self 5": ("owner", "mean 'Relic'"),
        "theme:decy,turn,,heal self 5": ("owner", "mean 'decay'"),
        "2,strck,,heal self 5": ("on", "mean 'struck'"),
        "2,피걱,,heal self 5": ("on", "mean '피격'"),
        "2,hit,hass wet,heal self 5": ("if", "mean 'has'"),
        "2,hit,보유 젖읍,heal self 5": ("if", "mean '젖음'"),
        "2,hit,nto boss,heal self 5": ("if", "mean 'not'"),
        "2,hit,,피헤 대상 5": ("do", "mean '피해'"),
        "2,hit,,damage targt 5": ("do", "mean 'target'"),
        "2,hit,,피해 대상 50% 기준 공격럭": ("do", "mean '공격력'"),
        "2,hit,,damage target 0.5 of attack": ("do", "needs its %"),
        "2,hit,,damage target 5 pre wet": ("do", "mean 'per'"),
        "2,hit,,damage target 5 per stak": ("do", "mean 'stack'"),
        "2,hit,,damage target burn.tik of attack": ("do", "mean 'burn.tick'"),
        "2,hit,,damage target wet.tick of attack": ("do", "declares its own"),
        "2,hit,,apply target wet fro 2": ("do", "mean 'for'"),
        "2,hit,,remove self debufs": ("do", "mean 'debuffs'"),
        "2,hit,,cast Splsh": ("do", "mean “Splash”"),
    }
    assert_each_is_told(check(*cases), cases)


def test_a_slip_in_a_keyword_is_named_with_its_cell_and_the_nearest_word(check):
    cases = {
        "wet,디버푸,,,": ("kind", "mean '디버프'"),
        "brun,,,,": ("id", "mean 'Burn'"),
        "rust,buff,watr,,": ("element", "mean 'Water'"),
        "moss,buff,,공격럭 +5%,": ("while", "mean '공격력'"),
        "soot,buff,,번게.받는피해 +5%,": ("while", "mean '번개.받는피해'"),
        "salt,buff,,lightning.weaknes x2,": ("while", "mean 'lightning.weakness'"),
        "venom,debuff,,,venm.tick 5%": ("modifiers", "mean 'venom.tick'"),
    }
    keywords = "\n".join(["id,kind,element,while,modifiers", *cases])
    assert_each_is_told(check(keywords=keywords), cases)


@pytest.mark.parametrize("row", ["wet,debuf,3", "wet,debuff,soon", "wet,,3"])
def test_one_faulty_keyword_is_one_error_however_many_cells_name_it(check, row):
    (finding,) = check(
        "wet,turn,,damage self wet.tick of attack",
        "2,hit,has wet,apply target wet",
        keywords=f"id,kind,turns,modifiers\n{row},wet.tick 5%",
    )
    assert (finding.file, finding.row) == ("keywords.csv", 2)


def test_a_passive_whose_only_row_is_faulty_is_not_also_said_to_do_nothing(check):
    (finding,) = check("5,hti,,heal self 5", skills=SKILLS + "5,Bare,passive,,,,")
    assert finding.column == "on"


def test_a_fixed_word_may_have_a_space_but_a_state_and_its_stacks_stay_apart(write_pack):
    rows = [
        "2,hit,target_has wet,damage target_neighbours 5% of max_hp",
        "2,hit,target has wet,damage target neighbours 5% of max hp",
        "2,hit,대상 보유 wet,피해 대상 이웃 5% 기준 최대 체력",
        "2,hit,,apply target wet 2",
    ]
    keywords = KEYWORDS + "wet2,,debuff,1,"
    triggers = "\n".join(["owner,on,if,do", *rows])
    pack = inspect_pack(write_pack(skills=SKILLS, keywords=keywords, triggers=triggers))
    *same, last = pack.skills.find(2).triggers
    assert [(r.conditions, r.actions) for r in same] == [(same[0].conditions, same[0].actions)] * 3
    assert last.actions[0].subject == pack.words.state("wet").index


def test_a_row_that_can_never_fire_is_told_why(check):
    cases = {
        "2,land,,heal self 5": ("on", "only a keyword"),
        "wet,start,,heal self 5": ("on", "no state stands"),
        "wet,break,,heal self 5": ("on", "blocks nothing"),
        "1,turn,,heal self 5": ("on", "only while it fires"),
        "3,hit,,heal self 5": ("on", "never hits"),
        "3,combo,,heal self 5": ("on", "completes no combo"),
        "1,hit,element fire,heal self 5": ("if", "another element"),
        "2,low_hp,,heal self 5": ("if", "needs a threshold"),
        "2,turn,type heal,heal self 5": ("if", "no hit or skill"),
        "wet,end,has wet,heal self 5": ("if", "is gone by then"),
        "wet,turn,not has wet,heal self 5": ("if", "always has wet"),
        "2,hit,boss; not boss,heal self 5": ("if", "cannot all be true"),
        "2,hit,hp <= 30%; hp >= 50%,heal self 5": ("if", "cannot all be true"),
        "2,hit,element fire; element ice,heal self 5": ("if", "cannot all be true"),
        "2,hit,target_has wet 4,heal self 5": ("if", "cap of wet is 3"),
        "2,hit,target_has doom,heal self 5": ("if", "nothing applies doom"),
        "2,hit,,heal self 5,0": ("chance", "chance is 0"),
        "2,start,,heal self 5,,2": ("every", "only once"),
    }
    findings = check(*cases)
    assert_each_is_told(findings, cases)
    assert {finding.kind for finding in findings} == {"never-fires"}


def test_rows_that_only_just_can_fire_get_no_warning(check):
    findings = check(
        "2,hit,hp <= 50%; hp >= 50%,damage target 5",
        "2,hit,target_has wet 4,damage target 5",
        "wet,turn,not has wet 2,damage self 5",
        "wet,end,not has wet,damage self 5 per stack",
        "1,kill,,heal self 5",
        "2,turn,not type heal,damage target 5",
        skills=SKILLS + "5,Deep,passive,,,wet.cap +1,",
    )
    assert findings == []


def test_an_action_that_does_less_than_it_says_is_told(check):
    cases = {
        "2,turn,,damage target 50% of amount": ("do", "has no amount"),
        "2,turn,,heal self 50% of dealt": ("do", "No damage comes before"),
        "2,turn,,damage target 5 per removed": ("do", "No remove comes before"),
        "2,turn,,damage target 5 per stack": ("do", "No state owns"),
        "2,hit,,drain 5%": ("do", "acts only in a 'land' row"),
        "2,hit,,act target wet": ("do", "no 'land' row"),
    }
    assert_each_is_told(check(*cases), cases)


def test_idle_keywords_and_quantities_are_told(check):
    keywords = """id,kind,while,modifiers
wet,debuff,,
egg,debuff,taken +5%,
hen,debuff,taken +5%,
wind,element,,
rust,debuff,taken +5%,rust.tick 5%
token,buff,,
"""
    findings = check(
        "egg,expire,,apply self hen",
        "hen,expire,,apply self egg",
        "2,hit,not has token,apply target rust; apply self token",
        keywords=keywords,
    )
    assert [(f.row, f.kind) for f in findings] == [
        (2, "no-effect"),
        (3, "unused-keyword"),
        (4, "unused-keyword"),
        (5, "unused-keyword"),
        (6, "unused-quantity"),
    ]


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        (["2,hit,,cast 3", "2,turn,,heal self 5", "4,healed,,cast 1"], ["2, 4"]),
        (["wet,land,,apply self burn", "burn,land,,apply self wet"], ["2, 3"]),
        (["2,hit,,cast 3", "4,healed,,cast 1,,,1"], []),
        (["2,hit,element fire,cast 3", "4,healed,,cast 1"], []),
        (["2,hit,,heal self 5", "4,healed,,damage target 5"], []),
    ],
)
def test_rows_that_feed_each_other_are_told_once(check, rows, told):
    assert [re.search(r"other: ([\d, ]+)", f.message)[1] for f in check(*rows)] == told


def test_a_loop_as_long_as_two_thousand_rows_is_one_warning(check):
    ids = range(10, 2010)
    (finding,) = check(
        *(f"{id_},cast,,cast {10 if id_ == ids[-1] else id_ + 1}" for id_ in ids),
        skills="id,name,type,keywords\n1,Splash,attack,wet\n"
        + "".join(f"{id_},Cut {id_},attack,\n" for id_ in ids),
    )
    assert (finding.kind, finding.row) == ("trigger-loop", 2)


def test_the_field_tables_get_no_warning_on_mechanics(field):
    assert [f for f in field.findings if f.kind in WARNINGS] == []


@pytest.mark.parametrize("page", ["triggers.md", "ko/triggers.md"])
def test_the_reference_has_every_word_in_both_languages(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    lines = [" ".join(re.findall("`(.*?)`", line)) for line in text.splitlines()]
    sets = [actions.VERBS, actions.RECEIVERS, actions.BASES, actions.LINKS, conditions.SUBJECTS]
    sets += [KeywordRow.columns(), QuantityRow.columns(), TriggerRow.columns()]
    words = [forms for each in sets for id_, forms in each.spellings.items() if id_ != "note"]
    words += [(name, korean) for name, (_, korean) in EVENTS.items()]

    def has(line, word):
        return re.search(rf"\b{word.removesuffix('_')}\b", line)

    missing = [
        english
        for english, *others in words
        if not any(
            has(line, english) and any(has(line, o) for o in others if not o.isascii())
            for line in lines
        )
    ]
    assert missing == []
