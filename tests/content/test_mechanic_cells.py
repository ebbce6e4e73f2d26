"""The columns that tell of a monster's mechanic, and which cards answer it."""

import pytest

import chronodeck
from chronodeck.content.loader import load_pack
from chronodeck.content.spellings import CARD_ROLES
from chronodeck.content.stamps import battle_digest
from chronodeck.progression.answers import ROLES, answering_books

SKILLS = """\
id,name,type,element,keywords,hits,target,heal_percent,dispel,cleanse,buff,modifiers,status
1,Slash,attack
2,Bash,attack,,stun
3,Unweave,attack,,,,,,1
4,Wash,heal,,,,,,,1
5,Pure,buff,,purify
6,Sweep,attack,,,,all
7,Flurry,attack,,,3
8,Mend,heal,,,,,10
9,Leech,attack,,lifesteal
10,Spring,buff,,regen
11,Ember,attack,fire,burn
12,Aegis,buff,,shield
13,Brace,buff,,,,,,,,taken -20%
14,Drill,attack,,,,,,,,,pierce 50%
15,Bless,buff,,bless
16,Bind,debuff,,,,,,,,,,root
"""
HEADER = "id,name,hp,attack,mechanic,mechanic_signs,answers\n"


def findings(write_pack, cells, skills=SKILLS):
    path = write_pack(skills=skills, monsters=f"{HEADER}1,Rat,10,1,{cells}\n")
    return [(each.kind, each.message) for each in chronodeck.check_pack(path)]


def test_each_word_finds_the_cards_that_do_it(write_pack):
    expected = {
        "interrupt": ["Bash", "Bind"],
        "dispel": ["Unweave"],
        "cleanse": ["Wash", "Pure"],
        "area": ["Sweep"],
        "Multi-Hit": ["Flurry"],
        "회복": ["Mend", "Leech", "Spring"],
        "tick": ["Ember"],
        "guard": ["Aegis", "Brace"],
        "pierce": ["Drill"],
        "화염/shield": ["Ember", "Aegis"],
        "root": ["Bind"],
    }
    rows = "".join(f"{n},M{n},10,1,Trick,,{word}\n" for n, word in enumerate(expected, 1))
    pack = load_pack(write_pack(skills=SKILLS, monsters=HEADER + rows))
    found = [
        [book.skill.name.en for book in answering_books(pack.world, species.mechanic)]
        for species in pack.world.species.values()
    ]
    assert dict(zip(expected, found, strict=True)) == expected
    assert ROLES.keys() == CARD_ROLES.spellings.keys()


@pytest.mark.parametrize(
    ("cells", "kind", "words"),
    [
        ("Trick,wrad,", "unknown-word", "Did you mean 'Ward'?"),
        ("Trick,99,", "unknown-word", "There is no skill 99."),
        ("Trick,,interupt", "unknown-word", "Did you mean 'interrupt'?"),
        ("Trick,,poison", "no-answer", "No card"),
        (",ward,", "unsupported", "has no name"),
    ],
)
def test_a_slip_is_named(write_pack, cells, kind, words):
    ((found, message),) = findings(write_pack, cells)
    assert found == kind
    assert words in message


def test_a_mechanic_moves_no_stamp(write_pack):
    plain = load_pack(write_pack(skills=SKILLS, monsters="id,name,hp,attack\n1,Rat,10,1\n"))
    told = load_pack(write_pack(monsters=f"{HEADER}1,Rat,10,1,Trick,결계/2,dispel\n"))
    mechanic = told.world.species[1].mechanic
    assert (mechanic.sign_states, mechanic.sign_skills) == (("ward",), (2,))
    assert battle_digest(told) == battle_digest(plain)
