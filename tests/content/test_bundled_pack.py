from collections import Counter

from chronodeck.battle.compile import deck
from chronodeck.battle.model import quantities
from chronodeck.battle.model.entities import SKILL_TYPES
from chronodeck.battle.model.quantities import WORLD
from chronodeck.content.spellings import SOURCES


def player_books(pack):
    return [book for book in pack.world.books.values() if book.for_players]


def test_check_has_no_finding(bundled):
    assert bundled.findings == []


def test_the_skills_span_every_grade_type_category_and_source(bundled):
    books = player_books(bundled)
    types = Counter(book.skill.type for book in books)
    assert len(books) >= 150
    assert (set(types), types["ultimate"]) == (set(SKILL_TYPES), 13)
    assert len({book.skill.grade for book in books}) == 8
    assert len({book.category for book in books} - {""}) == 6
    assert {s for book in bundled.world.books.values() for s in book.sources} == set(
        SOURCES.spellings
    )


def test_every_keyword_is_on_three_skills(bundled):
    counts = deck.keyword_counts([book.skill for book in player_books(bundled)])
    vocabulary = bundled.rules.vocabulary
    names = [*(k.name for k in vocabulary.keywords if k.chains), *vocabulary.materials()]
    assert len(names) == 26 + 7
    assert [name for name in names if counts.get(name, 0) < 3] == []


def test_every_synergy_can_be_built(bundled):
    skills = [book.skill for book in player_books(bundled)]
    for synergy in bundled.rules.synergies:
        chosen = []
        for need in synergy.requires:
            while deck.progress(bundled.rules, need, chosen) < need.count:
                chosen.append(
                    max(
                        skills,
                        key=lambda s, n=need, c=chosen: deck.progress(bundled.rules, n, [*c, s]),
                    )
                )
        assert len(chosen) <= 10
        assert synergy in deck.active_synergies(bundled.rules, chosen)


def test_every_quantity_read_outside_battle_is_on_a_passive(bundled):
    used = {
        modifier.quantity.slot
        for book in player_books(bundled)
        for modifier in book.skill.modifiers
    }
    assert {q.slot for q in bundled.rules.vocabulary.quantities if q.scope == WORLD} <= used
    assert quantities.GOLD in used


def test_the_three_dungeons_span_the_levels_with_their_monsters_and_bosses(bundled):
    world = bundled.world
    dungeons = [dungeon for dungeon in world.dungeons.values() if not dungeon.raid]
    assert [d.name.ko for d in dungeons] == ["쇠락의 정원", "영원의 순간", "불안정 지대"]
    assert {(d.depths[0], d.depths[-1]) for d in dungeons} == {(1, 300)}
    dwellers = [species for dungeon in dungeons for species in world.dwellers(dungeon)]
    assert Counter(species.kind == "boss" for species in dwellers) == {False: 45, True: 9}
    assert any(species.monster.undead for species in dwellers)


def test_everything_has_a_name_in_each_language(bundled):
    named = [*bundled.catalogue.skills.values(), *bundled.catalogue.monsters.values()]
    assert [each.id for each in named if each.name.ko.isascii() or not each.name.en.isascii()] == []
