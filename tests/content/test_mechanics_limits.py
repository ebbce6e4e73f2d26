"""How many elements, keywords and rows a pack holds, and what any text in their cells gives."""

from random import Random

import pytest

import chronodeck
from chronodeck import Battle, Monster, Stats
from chronodeck.content.notation import actions, conditions, influences, modifiers
from chronodeck.errors import Message
from chronodeck.tables.cells import Context

BORROWED_ELEMENTS, BORROWED_KEYWORDS = 7, 41
SKILL = "id,name,type\n1,Jab,attack\n"


def lines(header, *rows):
    return "\n".join([header, *rows, ""])


def damage_in_turn_one(path, deck="1x10"):
    battle = Battle(
        chronodeck.load_pack(path).deck(deck),
        Monster("Post", Stats(attack=0, hp=10**6, speed=1)),
        hero=Stats(attack=1000, hp=100),
        steady=True,
    )
    return [(e.origin, e.amount) for e in battle.step() if e.kind == "damage" and e.target == 0]


def test_the_last_element_keyword_and_row_of_a_full_pack_act_like_the_first(write_pack):
    elements = [f"e{n},element," for n in range(32 - BORROWED_ELEMENTS)]
    states = [f"k{n},debuff,e24.taken +{n}%" for n in range(250 - BORROWED_KEYWORDS)]
    rows = [f"k{n},turn,has k{n},damage self {n} e24" for n in range(1, 209) for _ in range(10)]
    path = write_pack(
        # k84 and k146 share their bit with k208.
        skills="id,name,type,element,keywords\n1,Jab,attack,e24,k208/k146\n",
        keywords=lines("id,kind,while", *elements, *states),
        triggers=lines("owner,on,if,do", *rows, "1,cast,target_has k84,damage target 1"),
        density="keyword,count,modifiers\n",
        synergies="id,name,requires,modifiers\n",
    )
    # Each tick is 1 + 2.08 + 1.46 times its number.
    ticks = [("k208", 944)] * 10 + [("k146", 663)] * 10
    assert damage_in_turn_one(path) == [("e24", 1000), *ticks]


@pytest.mark.parametrize(
    ("table", "header", "row", "most"),
    [
        ("keywords", "id,kind", "e{n},element", 32 - BORROWED_ELEMENTS),
        ("keywords", "id,kind", "k{n},debuff", 250 - BORROWED_KEYWORDS),
        ("triggers", "owner,on,do", "burn,turn,damage self 1", 60),
        ("triggers", "owner,on,do", "1,hit,damage target 1", 5000),
    ],
)
def test_the_first_row_too_many_is_refused_by_its_number(write_pack, table, header, row, most):
    rows = (row.format(n=n) for n in range(most + 5))
    findings = chronodeck.check_pack(write_pack(skills=SKILL, **{table: lines(header, *rows)}))
    errors = [(f.kind, f.file, f.row) for f in findings if f.severity == "error"]
    assert errors == [("too-large", f"{table}.csv", most + 2)]


def test_two_packs_give_one_id_their_own_meanings_in_one_process(write_pack):
    def pack(folder, keywords, amount):
        return write_pack(
            folder,
            skills="id,name,type,damage_percent,keywords\n1,Douse,debuff,0,wet\n",
            keywords=lines("id,kind", *keywords),
            triggers=f"owner,on,do\nwet,land,damage self {amount}\n",
        )

    first = pack("first", ["wet,debuff"], 5)
    second = pack("second", ["wind,element", "dry,buff", "wet,hostile"], 8)
    results = [damage_in_turn_one(path) for path in (first, second, first)]
    assert results == [[("wet", 5)], [("wet", 8)], [("wet", 5)]]


STARTS = ["", "damage self ", "heal foes 5% of hp ", "apply target burn ", "has ", "attack +5% if "]
WORDS = [
    *(
        word
        for each in (actions.VERBS, actions.RECEIVERS, actions.BASES)
        for word in each.spellings
    ),
    *actions.LINKS.spellings,
    *conditions.SUBJECTS.spellings,
    *["burn", "burn.tick", "boost", "화상", "fire.weakness", "not", "and", "if", "once", "x", "."],
    *["50%", "x2", "3", "-1", "+5%", "1e999", "0", "9" * 200, "1,5", "<=", ">=", "=", ";", "%"],
]


def faults_of(text, words):
    context, burn = Context(words=words), words.state("burn")
    for parse in (
        lambda: actions.parse_actions(text, actions.Owner(burn, len), context),
        lambda: conditions.parse_conditions(text, context),
        lambda: modifiers.parse_modifiers(text, context),
        lambda: influences.parse_influences(text, burn, True, context),
    ):
        try:
            parse()
        except ValueError as error:
            yield error.args[0]


def test_any_text_in_a_cell_gives_a_result_or_a_worded_fault(bundled):
    dice = Random(1)
    for _ in range(300):
        text = dice.choice(STARTS) + " ".join(dice.choices(WORDS, k=dice.randint(0, 5)))
        assert all(isinstance(each, Message) for each in faults_of(text, bundled.words)), text
