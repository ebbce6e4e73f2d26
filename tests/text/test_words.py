from string import Formatter

import pytest

from chronodeck import InputError
from chronodeck.content.loader import load_pack
from chronodeck.content.lookup import deck_code
from chronodeck.text.deck_report import deck_report
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language, catalogue
from tools.messages import source_messages


def fields(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name}


def test_every_message_is_translated_with_the_same_placeholders():
    korean = catalogue("ko")
    assert korean.keys() == source_messages(), "run `make messages`"
    assert [
        message for message, text in korean.items() if not text or fields(text) != fields(message)
    ] == []


@pytest.mark.parametrize(
    ("code", "level", "text"),
    [
        ("en", 1, "100% Fire damage; Burn (30% chance, 2 turns)"),
        ("ko", 1, "화염 피해 100%; 화상 (확률 30%, 2턴)"),
        (
            "en",
            6,
            "120% Fire damage; Burn (45% chance, 2 turns); Hellfire: Burn stacks +1, Burn effect +15%",
        ),
    ],
)
def test_a_description_follows_the_numbers(bundled, code, level, text):
    say = Describer(bundled.catalogue, Language(code))
    assert say.skill(bundled.catalogue.skills[1101], level) == text


@pytest.mark.parametrize("name", ["bundled", "field"])
def test_every_skill_is_described_in_both_languages(request, name):
    pack = request.getfixturevalue(name)
    english, korean = (Describer(pack.catalogue, Language(code)) for code in ("en", "ko"))
    for skill in pack.catalogue.skills.values():
        assert english.skill(skill, 6) != korean.skill(skill, 6)


@pytest.mark.parametrize("code", ["1001x5,1101x3@6,2001x2", " 강타 X5, fireball×3 @6, 응급처치x2,"])
def test_a_deck_is_read_by_id_or_name_and_written_back_as_its_share_code(bundled, code):
    assert deck_code(bundled.deck(code)) == "1001x5,1101x3@6,2001x2"


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("1001x9", "10 slots; this one has 9"),
        ("1001x999999", "this one has 999999"),
        ("Firebal x10", "Did you mean “Fireball” \\(1101\\)"),
        ("화염쿠x10", "Did you mean “화염구”"),
        ("1001x10@7", "from 1 to 6, not 7"),
        ("1001x5@2,1001x5@3", "two proficiency levels"),
    ],
)
def test_a_bad_deck_is_refused_with_its_cause(bundled, code, words):
    with pytest.raises(InputError, match=words):
        bundled.deck(code)


def test_a_name_that_two_skills_share_lists_their_ids(write_pack):
    pack = load_pack(write_pack(skills="id,name,type\n7,Twin,attack\n9,twin,attack\n"))
    with pytest.raises(InputError, match="7, 9"):
        pack.deck("Twin x10")


def test_the_deck_report_tells_what_is_active_and_what_one_more_card_unlocks(write_pack):
    skills = "id,name,type,element,keywords\n1,a,attack,fire,burn\n2,b,attack,fire,incinerate\n3,c,heal,,\n"
    pack = load_pack(write_pack(skills=skills))
    report = deck_report(pack, pack.deck("1x4,2x3,3x3"), Describer(pack.catalogue, Language("en")))
    assert [draw["chance"] for draw in report["draws"]] == [0.4, 0.3, 0.3]
    assert {t["name"] for t in report["tiers"]} == {"Fire 7", "Burn 3", "Incinerate 3"}
    assert report["tiers"][0]["effect"] == "Fire damage +35%; Burn turns +1; Burn chance +20%"
    assert [(combo["from"], combo["to"]) for combo in report["combos"]] == [("burn", "incinerate")]
    unlocks = {each["name"] for each in report["next"]}
    assert unlocks == {"Burn 5", "Glass Cannon", "Berserker", "Survivor", "Status Master"}
    assert [a["type"] for a in report["advice"] if a["met"]] == ["attack", "heal"]


def test_a_skills_own_modifier_is_told_as_part_of_its_state(write_pack):
    skills = (
        "id,name,type,keywords,modifiers\n"
        "1,Thin Ice,buff,shield,shield.size -4%\n2,Chill,debuff,slow,slow.chance +25%\n"
    )
    pack = load_pack(write_pack(skills=skills))
    shield, slow = map(
        Describer(pack.catalogue, Language("en")).skill, pack.catalogue.skills.values()
    )
    assert shield == "Shield (3 turns, a Shield absorbs 11% of max HP)"
    assert slow == "Slow (85% chance, 3 turns)"
