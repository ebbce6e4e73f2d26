"""When trigger rows fire, and when they stop. The recipes of the docs cover what they do."""

import pytest

import chronodeck
from chronodeck import Battle, Monster, Stats
from chronodeck.game.commands import battles, runs
from tests.player import Player, open_game

SKILLS = """id,name,type,keywords,target,hits
1,Jab,attack,,,
2,Charm,passive,,,
3,Relic,passive,,,
4,Scatter,attack,,random,3
5,Flurry,attack,,,60
"""


@pytest.fixture
def fight(write_pack):
    """One steady turn of a hero with 1,000 attack, who draws only the first skill named."""

    def first_turn(rows, deck="1x10", foes=1, foe_hp=1_000_000, **tables):
        path = write_pack(
            **{"skills": SKILLS} | tables,
            triggers=f"owner,on,if,do,every,limit\n{rows}\n",
            density="keyword,count,modifiers\n",
            synergies="id,name,requires,modifiers\n",
        )
        foe = Monster("Post", Stats(attack=0, hp=foe_hp, speed=1))
        cards = chronodeck.load_pack(path).deck(deck)
        for seed in range(20):
            battle = Battle(
                cards, [foe] * foes, hero=Stats(attack=1000, hp=9999), seed=seed, steady=True
            )
            events = battle.step()
            if events[0].skill == int(deck[0]):
                return events
        raise AssertionError("no seed draws it first")

    return first_turn


def amounts(events, cause):
    return [
        e.amount for e in events if e.kind == "damage" and e.cause == cause and e.target != "hero"
    ]


def test_rows_wait_for_the_skill_and_fire_in_table_order(fight):
    rows = "3,cast,,damage target 7\n2,hit,,damage target 5\n3,hit,,damage target 9"
    events = fight(rows, "1x8,2,3")
    assert [e.amount for e in events if e.kind == "damage"][:4] == [1000, 7, 5, 9]


def test_what_a_row_raises_comes_after_the_rows_that_already_wait(fight):
    rows = "2,hit,type attack,damage target 1\n2,cast,,cast 1,,1\n3,cast,,damage target 3,,1"
    assert amounts(fight(rows, "1x8,2,3"), "blast") == [1, 3, 1]


def test_each_copy_of_a_passive_counts_for_itself(fight):
    assert amounts(fight("2,hit,,damage target 5,20", "5x8,2x2"), "blast") == [5] * 6


def test_no_row_fires_from_its_own_consequences(fight):
    assert amounts(fight("2,hit,,cast 1", "1x9,2"), "hit") == [1000, 1000]


def test_two_rows_that_feed_each_other_fire_once_in_each_chain(fight):
    """The drawn hit, one cast by each row, and one more by each in answer to the other's."""
    assert amounts(fight("2,hit,,cast 1\n3,hit,,cast 1", "1x8,2,3"), "hit") == [1000] * 5


def test_a_turn_stops_firing_rows_at_a_hundred_and_says_so_once(fight):
    events = fight("2,hit,,damage target 1", "5x8,2x2")
    assert len(amounts(events, "blast")) == 100
    assert [e.kind for e in events].count("limit") == 1


def test_a_row_may_cast_at_random_foes_when_it_has_just_felled_them_all(fight):
    events = fight("2,hit,,kill foes; cast 4", "1x9,2", foes=2)
    assert (amounts(events, "hit"), events[-1].winner) == ([1000], "hero")


def test_a_keyword_that_comes_with_each_hit_does_what_it_does_on_landing(fight):
    events = fight(
        "zap,land,,damage self zap.blast of attack",
        "1x9,2",
        keywords="id,kind,modifiers\nzap,hostile,zap.blast 30%\n",
        skills="id,name,type,modifiers\n1,Jab,attack,\n2,Charm,passive,zap.on_hit 100%\n",
    )
    assert amounts(events, "blast") == [300]


def test_a_themes_rows_hold_for_every_fighter_in_its_dungeons(write_pack):
    path = write_pack(
        skills=SKILLS,
        monsters="id,name,hp,attack,dungeon\n1,Rat,5000,1,1\n",
        dungeons="id,name,level,theme\n1,Bog,1,fumes\n",
        synergies="id,name,requires,modifiers\n",
        themes="id,name,modifiers\nfumes,Fumes,\n",
        triggers="owner,on,do\nfumes,turn,damage self 3\n",
    )
    hero = Player(open_game(pack=path))
    hero.do(runs.Enter(dungeon=1))
    hero.do(battles.Step())
    events = battles.replay(hero.game.pack.world, hero.run, hero.run.open_battle).events
    fumes = {
        (e.target, e.amount) for e in events if e.kind == "damage" and e.origin == "theme:fumes"
    }
    assert fumes == {("hero", 3), (0, 3)}
