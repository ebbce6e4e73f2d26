"""What a designer's rows say. `designer_pack` holds the common recipes."""

import re
from pathlib import Path

import pytest

from chronodeck.battle.model.entities import Slot
from chronodeck.content.loader import load_pack
from chronodeck.content.mechanics.trigger_table import EVENTS
from chronodeck.content.notation.actions import BASES, LINKS, RECEIVERS, VERBS
from chronodeck.content.notation.conditions import SUBJECTS
from chronodeck.content.notation.modifiers import parse_modifiers
from chronodeck.events import LimitEvent, RuleEvent
from chronodeck.tables.cells import Context
from chronodeck.text.describe import Describer
from chronodeck.text.language import LANGUAGES, Language, with_particles
from chronodeck.text.narration import Narrator, origin_name
from tests.bench import hit

DESIGNER_PACK = Path(__file__).parent / "designer_pack"


@pytest.fixture(scope="module")
def pack():
    return load_pack(DESIGNER_PACK)


def describers(pack):
    return [Describer(pack.catalogue, Language(code), pack.world.themes) for code in LANGUAGES]


KEYWORDS = {
    "wet": (
        "Lightning damage taken +100%; 80% chance to land; 3 turns",
        "받는 번개 피해 +100%; 적용 확률 80%; 3턴",
    ),
    "venom": (
        "Each turn, takes Dark damage equal to 10% of the applier's attack per stack and loses "
        "1 stack; the whole battle; up to 9 stacks",
        "매 턴 스택당 시전자 공격력의 10%만큼 암흑 피해를 받음, 1스택 제거; 전투 끝까지; 최대 9스택",
    ),
    "seed": (
        "Each turn, takes damage equal to 5% of max HP and heals the applier for 100% of that "
        "damage; 3 turns",
        "매 턴 최대 HP의 5%만큼 피해를 받음, 그 피해의 100%만큼 시전자의 HP 회복; 3턴",
    ),
    "chill": (
        "Speed -4% per stack; when it lands, if the bearer has at least 5 stacks of Chill, loses "
        "this state and suffers Freeze; 3 turns; up to 5 stacks",
        "스택당 속도 -4%; 걸릴 때 보유자의 한기가 5스택 이상이면 이 상태 제거, 자신에게 동결 부여; "
        "3턴; 최대 5스택",
    ),
    "sleep": (
        "Cannot act; on taking a hit, loses this state; 50% chance to land; 3 turns",
        "행동 불가; 피격 시 이 상태 제거; 적용 확률 50%; 3턴",
    ),
    "gust": (
        "Removes 1 buff from the target and deals Wind damage equal to 40% of attack to those "
        "next to the target; leaves a trace for 1 turn",
        "대상의 버프 1개 제거, 대상의 양옆에게 공격력의 40%만큼 바람 피해; 흔적이 1턴 남음",
    ),
    "mirage": (
        "Each stack evades one attack; 3 turns; up to 3 stacks",
        "스택마다 공격 1회 회피; 3턴; 최대 3스택",
    ),
    "멀미": (
        "Loses 25% of its turns; accuracy -10%; each turn, takes damage equal to 8% of the "
        "applier's attack per stack; 2 turns; up to 3 stacks",
        "매 턴 25% 확률로 행동 불가; 명중 -10%; 매 턴 스택당 시전자 공격력의 8%만큼 피해를 받음; "
        "2턴; 최대 3스택",
    ),
    # Two rows with opposite conditions are a rule and its exception.
    "doom": (
        "When it runs out, the bearer dies; if the bearer is a boss, instead takes damage equal "
        "to 10% of max HP (counts as a tick); 5 turns",
        "지속 시간이 끝날 때 보유자 즉사; 보유자가 보스이면 대신 최대 HP의 10%만큼 피해를 받음 "
        "(틱 피해로 취급); 5턴",
    ),
    # What only a tier or a combo switches on is left out.
    "stun": ("Cannot act; 30% chance to land; 1 turn", "행동 불가; 적용 확률 30%; 1턴"),
    # Its number comes from the transcendence that applies it.
    "concussion": ("Damage -20%; 1 turn", "주는 피해 -20%; 1턴"),
}
SKILLS = {
    2: (
        "100% Water damage; Wet (80% chance, 3 turns, Lightning damage taken +100%)",
        "수속성 피해 100%; 젖음 (확률 80%, 3턴, 받는 번개 피해 +100%)",
    ),
    6: (
        "Each turn, gains Strength; on taking a hit, gains 2 stacks of Strength (up to 5 times a "
        "battle); Strength (attack +5% per stack, the whole battle, up to 20 stacks)",
        "매 턴 힘 획득; 피격 시 힘 2스택 획득 (전투당 최대 5회); "
        "힘 (스택당 공격력 +5%, 전투 끝까지, 최대 20스택)",
    ),
    7: (
        "100% Physical damage; on a hit, if the target is at 30% HP or less, kills the target",
        "물리 피해 100%; 적중 시 대상의 HP가 30% 이하이면 대상 즉사",
    ),
    8: (
        "On every 10th hit, deals damage equal to 100% of the hit's damage to the target",
        "10번 적중할 때마다 대상에게 타격 피해의 100%만큼 피해",
    ),
    9: (
        "On completing a combo, casts Slash; on a kill, casts Slash (40% chance)",
        "콤보 완성 시 베기 시전; 처치 시 베기 시전 (확률 40%)",
    ),
    12: (
        "On a hit, if the element is Fire and the target has Wet, removes Wet from the target "
        "and deals damage equal to 150% of attack to the target",
        "적중 시 화염 계열이고 대상이 젖음 상태이면 대상의 젖음 제거, 대상에게 공격력의 150%만큼 피해",
    ),
    16: (
        "On falling to 25% HP, heals for 50% of missing HP and cleanses all debuffs "
        "(once a battle)",
        "HP가 25% 이하로 떨어질 때 잃은 HP의 50%만큼 HP 회복, 모든 디버프 해제 (전투당 1회)",
    ),
    17: (
        "Damage +50% if the target has Wet; Wind damage +20% if the user faces no boss and the "
        "user has at least 3 stacks of Strength; Venom damage +5% of attack",
        "대상이 젖음 상태이면 주는 피해 +50%; 자신이 보스전 중이 아니고 자신의 힘이 3스택 이상이면 "
        "바람 피해 +20%; 맹독 피해 +5% (공격력 기준)",
    ),
}


@pytest.mark.parametrize("name", KEYWORDS)
def test_a_keyword_is_worded_from_its_rows(pack, name):
    assert tuple(say.keyword(name) for say in describers(pack)) == KEYWORDS[name]


@pytest.mark.parametrize("id_", SKILLS)
def test_a_skill_is_worded_from_its_rows(pack, id_):
    assert tuple(say.skill(pack.catalogue.skills[id_]) for say in describers(pack)) == SKILLS[id_]


def test_a_theme_is_worded_with_its_rows_and_the_states_that_they_apply(pack):
    assert describers(pack)[0].theme(pack.world.themes["still"]) == (
        "Debuff turns +1; duration of buffs cast +30%; every 2nd turn where the fighter is at "
        "full HP, suffers Wet; Wet (Lightning damage taken +100%, 3 turns)"
    )


def test_a_deck_changes_the_numbers_of_its_cards_and_keywords(pack, bundled):
    skills = pack.catalogue.skills
    say = describers(pack)[0].with_deck([Slot(skills[3]), Slot(skills[17]), Slot(skills[17])])
    # 10%, and 5% for each copy of the passive.
    assert "equal to 20% of the applier's attack" in say.skill(skills[3])
    assert "equal to 20% of the applier's attack" in say.keyword("venom")
    # Ten of fire give 20 points, a turn and ×2; five of burn give 15%: 15% × 1.15 × 2.
    say = describers(bundled)[0].with_deck(bundled.deck("1101x10"))
    assert say.skill(bundled.catalogue.skills[1101]) == (
        "100% Fire damage; Burn (50% chance, 3 turns, Burn ticks 34.5% of attack a stack)"
    )


def test_a_standing_state_tells_the_numbers_that_its_applier_gave_it(bench, bundled):
    log = bench.cast(hit("burn/incinerate", modifiers="burn.power +100%; burn.cap +2"))
    told = {state.keyword.name: describers(bundled)[0].state(state) for state in log.foes[0].states}
    assert told == {
        "burn": "Each turn, takes Fire damage equal to 30% of the applier's attack per stack; "
        "up to 7 stacks; does not grow with proficiency",
        "incinerate": "A trace, which only opens combos",
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("화상", "화상이 화상을 화상으로"),
        ("마비", "마비가 마비를 마비로"),
        ("기절", "기절이 기절을 기절로"),
        ("3", "3이 3을 3으로"),
        ("50%", "50%가 50%를 50%로"),
        ("Wet", "Wet이(가) Wet을(를) Wet으로(로)"),
    ],
)
def test_a_particle_follows_the_name_before_it(name, text):
    assert with_particles("{a}이(가) {a}을(를) {a}으로(로)", {"a": name}).format(a=name) == text


def test_a_renamed_base_keyword_takes_its_own_particles(write_pack):
    renamed = load_pack(
        write_pack(skills="id,name,type\n1,a,attack\n", keywords="id,name\nshield,방패\n")
    )
    assert describers(renamed)[1].keyword("shield") == "방패가 최대 HP의 15% 흡수; 3턴"


def test_the_log_names_the_owner_of_what_a_row_did_and_explains_it(cli):
    fight = ("battle", "19x5,3x5", "--pack", DESIGNER_PACK, "--vs", "dummy", "--steady")
    log = cli(*fight, "--attack", 1000, "--order", "3,19", "--explain").out
    lines = [line.strip() for line in log.splitlines()]
    assert lines[3:9] == [
        "dummy: Venom takes effect",
        "dummy takes 100 (Venom)",
        "1,000  attack",
        "× 10%  share",
        "= 100  damage",
        "dummy: Venom ends",
    ]
    assert lines[15] == "Hero: Harvest takes effect"
    assert lines[16].startswith("Hero is at full HP (Harvest)")


def test_every_kind_of_owner_has_a_name(pack):
    english, korean = describers(pack)
    origins = ("멀미", "skill:5", "theme:still", "wind")
    assert [origin_name(each, english) for each in origins] == [
        "Seasick",
        "Riposte",
        "Still time",
        "Wind",
    ]
    events = (RuleEvent(1, "hero", "theme:still"), LimitEvent(1))
    assert [*map(Narrator([], korean).line, events)] == [
        "영웅: 멈춘 시간 발동",
        "효과가 너무 많이 발동해 이번 턴에는 더 발동하지 않습니다",
    ]


# A word that the notation gains is worded through these shapes, or else needs a shape of its own.
_TESTS = {
    "hp": ["hp <= 50%", "hp >= 50%", "hp >= 100%"],
    "target_hp": ["target_hp <= 50%"],
    "has": ["has wet", "has wet 2"],
    "target_has": ["target_has wet", "target_has wet 2"],
    "element": ["element ice"],
    "type": ["type heal"],
}
_OBJECTS = {"kill": "", "apply": "wet", "remove": "wet", "act": "purify"}
_WHOLE_ACTIONS = {"cast": "cast 1", "drain": "drain 10%"}
_LINKED = {
    "of": "damage target 20% of attack",
    "per": "damage target 7 per wet",
    "stack": "damage target 7 per stack",
    "removed": "remove target wet; damage target 7 per removed",
    "times": "damage target 7 times x2",
    "for": "apply target wet for 2",
    "buffs": "remove target buffs",
    "debuffs": "remove target debuffs 2",
}


def every_condition():
    tests = [test for word in SUBJECTS.spellings for test in _TESTS.get(word, [word])]
    return [*tests, *(f"not {test}" for test in tests)]


def every_row():
    actions = {
        _WHOLE_ACTIONS.get(verb) or f"{verb} {who} {_OBJECTS.get(verb, 5)}"
        for verb in VERBS.spellings
        for who in RECEIVERS.spellings
    }
    actions |= {
        f"heal {who} 10% of {basis}" for basis in BASES.spellings for who in ("self", "foes")
    }
    actions |= {_LINKED[word] for word in LINKS.spellings}
    return [
        *(f"{event},hp <= 9%,heal self 1,{every}" for event in EVENTS for every in (1, 3)),
        *(f"hit,{test},heal self 1,1" for test in every_condition()),
        *(f"hit,,{action},1" for action in sorted(actions)),
    ]


def assert_worded(texts, code):
    """Each reads differently, and none shows notation or the other language."""
    foreign = r"[A-Za-z]" if code == "ko" else r"[가-힣]|\bself\b|\bwet\b"
    leaks = [
        t
        for t in texts
        if re.search(rf"{foreign}|[_{{}}<>=]|[가-힣]\([가를로]\)", t.replace("HP", ""))
    ]
    assert leaks == []
    assert [text for text in texts if texts.count(text) > 1] == []


def test_every_word_of_the_notation_has_wording(write_pack):
    rows = every_row()
    states = "".join(f"k{at},상태,State,debuff,3\n" for at in range(len(rows)))
    passives = "".join(f"{at + 2},기술{at},passive\n" for at in range(len(rows)))
    loaded = load_pack(
        write_pack(
            keywords=f"id,name,name_en,kind,cap\nwet,젖음,Wet,debuff,3\n{states}",
            skills=f"id,name,type,name_en\n1,베기,attack,Slash\n{passives}",
            triggers="owner,on,if,do,every\n"
            + "".join(f"k{at},{row}\n{at + 2},{row}\n" for at, row in enumerate(rows)),
        )
    )
    for say in describers(loaded):
        assert_worded([say.keyword(f"k{at}") for at in range(len(rows))], say.language.code)
        # A passive is its own applier, so some of its rows rightly read alike.
        cards = {say.skill(loaded.catalogue.skills[at + 2]) for at in range(len(rows))}
        assert_worded(sorted(cards), say.language.code)


def test_every_condition_of_a_modifier_has_wording(pack):
    cells = [f"damage +5% if {test}" for test in every_condition()] + ["damage +5% once hp <= 50%"]
    for say in describers(pack):
        texts = [say.modifiers(parse_modifiers(cell, Context(pack.words))) for cell in cells]
        assert_worded(texts, say.language.code)
