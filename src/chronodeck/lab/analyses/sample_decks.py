"""Decks that would feel a patch, for a `diff` that is given none."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from chronodeck.battle.compile.deck import applied_states
from chronodeck.battle.model.entities import DECK_SIZE, Skill, Slot
from chronodeck.content.lookup import deck_code
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.analyses.changes import changed_cells
from chronodeck.lab.search.combo_decks import Links

_MOST_FEATURED = 30
_FEATURED_COPIES = 4
_THEME_SKILLS = 5
_THEME_SLOTS = 7
_SKILLS_A_STATE = 2

Edited = defaultdict[str, set[tuple[str, ...]]]  # by table, the parts of each changed row's key


def sample_decks(old: LoadedPack, new: LoadedPack) -> list[str]:
    """The starter deck, one for each keyword, and decks round the changed skills and combos."""
    edited: Edited = defaultdict(set)
    for change in changed_cells(old, new):
        edited[change["table"]].add(tuple(re.split(r"[+.]", change["row"])))
    grades = list(old.rules.grades)
    books = [b for id_, b in old.world.books.items() if b.for_players and id_ in new.world.books]
    skills = sorted((book.skill for book in books), key=lambda skill: grades.index(skill.grade))
    by_id = {skill.id: skill for skill in skills}
    starter = [by_id[id_] for id_ in old.world.starter_deck if id_ in by_id] or skills[:1]
    starter = (starter * DECK_SIZE)[:DECK_SIZE]

    cores: list[list[Skill]] = [[]]
    touched = _touched_skills(old, edited, skills)[:_MOST_FEATURED]
    cores += [[skill] * _FEATURED_COPIES for skill in touched]
    links = Links(old.rules, skills)
    pairs = dict.fromkeys([*_changed_combos(edited, links), *_combos_with(touched, links)])
    cores += [[by_id[id_] for id_ in pair] * _FEATURED_COPIES for pair in pairs][:_MOST_FEATURED]
    dense = {row[0] for row in edited["density"]}
    for keyword in sorted({name for skill in skills for name in skill.keywords}):
        theme = [skill for skill in skills if keyword in skill.keywords][:_THEME_SKILLS] * DECK_SIZE
        cores += [theme[:_THEME_SLOTS], *([theme[:DECK_SIZE]] if keyword in dense else [])]

    # The starter's last slots, which stay longest, are its heals.
    decks = [sorted(core + starter[len(core) :], key=lambda skill: skill.id) for core in cores]
    top = min(len(pack.rules.proficiency) for pack in (old, new))
    levels = (1, top) if edited["proficiency"] or edited["transcendence"] else (1,)
    slots = ([Slot(skill, level) for skill in deck] for level in levels for deck in decks if deck)
    return list(dict.fromkeys(map(deck_code, slots)))


def _touched_skills(pack: LoadedPack, edited: Edited, skills: list[Skill]) -> list[Skill]:
    """Those whose cells or rows changed, those that cast one, and two for each changed state."""
    ids = {row[0] for row in edited["skills"] | edited["triggers"]}
    found = [
        skill
        for skill in skills
        if ids & {str(skill.id), *(str(id_) for row in skill.triggers for id_ in row.casts())}
    ]
    states = {row[0] for row in edited["keywords"] | edited["quantities"] | edited["triggers"]}
    if states := states & pack.rules.vocabulary.keyword_by_name.keys():
        applied = {skill.id: applied_states(pack.rules, [skill]) for skill in skills}
        for state in sorted(states):
            found += [skill for skill in skills if state in applied[skill.id]][:_SKILLS_A_STATE]
    return list({skill.id: skill for skill in found}.values())


def _changed_combos(edited: Edited, links: Links) -> Iterator[tuple[int, ...]]:
    for row in sorted(edited["combos"]):
        yield tuple(id_ for state in row[:2] for id_ in links.givers([state])[:1])


def _combos_with(touched: Sequence[Skill], links: Links) -> Iterator[tuple[int, ...]]:
    """Each with the plainest skill of every kind that follows it, and of every kind before it."""
    for id_ in (skill.id for skill in touched):
        kinds = {tuple(links.awaits[each]): each for each in reversed(links.followers[id_])}
        yield from ((id_, follower) for follower in sorted(kinds.values()))
        for state in links.awaits[id_]:
            yield from ((opener, id_) for opener in links.givers([state])[:1] if opener != id_)
