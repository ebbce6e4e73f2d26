"""Trigger rows that raise each other's events.

Deaths and falling HP are left out, since a fighter runs out of both.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from chronodeck.battle.model import conditions, triggers
from chronodeck.battle.model.effects import Apply, Heal, Hit, leaf_effects
from chronodeck.battle.model.entities import SKILL_TYPES, Skill
from chronodeck.battle.model.triggers import SKILL, Action
from chronodeck.content.checks.dead_rows import OF_A_STATE, elements_of
from chronodeck.content.checks.usage import Usage
from chronodeck.content.mechanics.trigger_table import TriggerEntry

_SIDES = (True, False)  # whether it is the hero's
_OWN_SIDE = (triggers.SELF, triggers.ALLIES, triggers.SIDE, triggers.NEIGHBOURS)


class _Signal(NamedTuple):
    """An event on one side. Rows meet through these, so the graph stays as small as the table."""

    event: int
    on_hero: bool
    owner: int | None = None  # a keyword's index, or the id of the skill being fired
    type: int | None = None
    element: int | None = None


class _Held(NamedTuple):
    row: int
    by_hero: bool


def loops(rows: Sequence[TriggerEntry], usage: Usage) -> list[list[TriggerEntry]]:
    """Each group of rows that can all lead to one another, in table order."""
    world = usage.world
    of_monsters = {id_ for each in world.catalogue.monsters.values() for id_ in each.skill_ids()}
    of_heroes = {id_ for id_, book in world.books.items() if book.for_players}
    cast = {id_ for row in usage.rows for id_ in row.trigger.casts()}
    held = {True: of_heroes | cast, False: of_monsters | cast}
    graph: defaultdict[Hashable, list[Hashable]] = defaultdict(list)
    for (place, row), side in product(enumerate(rows), _SIDES):
        if row.trigger.owner_kind != SKILL or int(row.owner) in held[side]:
            graph[_awaited(row, side, usage)].append(_Held(place, side))
            for action in row.trigger.actions:
                graph[_Held(place, side)] += _raised(row, action, side, usage)
    groups = {
        tuple(sorted({node.row for node in component if isinstance(node, _Held)}))
        for component in _components(graph)
    }
    return [[rows[place] for place in group] for group in sorted(groups) if len(group) > 1]


def _awaited(row: TriggerEntry, side: bool, usage: Usage) -> _Signal:
    event, keyword, skill = row.trigger.event, usage.keyword_of(row), usage.active_skill_of(row)
    if keyword and event & OF_A_STATE:
        return _Signal(event, side, keyword.index)
    asked = {each.kind: each.subject for each in row.trigger.conditions if not each.negated}
    kind, element = asked.get(conditions.OF_TYPE), asked.get(conditions.OF_ELEMENT)
    return _Signal(event, side, skill.id if skill else None, kind, element)


def _raised(row: TriggerEntry, action: Action, side: bool, usage: Usage) -> Iterator[_Signal]:
    if action.verb == triggers.CAST_SKILL:
        if skill := usage.world.catalogue.skills.get(action.subject):
            yield from _raised_by_skill(skill, side, usage)
        return
    for receiver in _receiving_sides(row, action, side, usage):
        if action.verb == triggers.HEAL:
            yield _Signal(triggers.HEALED, receiver)
        elif action.verb in (triggers.APPLY, triggers.ACT):
            yield _Signal(triggers.LAND, receiver, action.subject)
        elif action.verb == triggers.REMOVE:
            yield _Signal(triggers.END, receiver, action.subject)
        elif action.verb in (triggers.REMOVE_BUFFS, triggers.REMOVE_DEBUFFS):
            for keyword in (each for each in usage.keywords if each.hooks & triggers.END):
                if keyword.is_buff if action.verb == triggers.REMOVE_BUFFS else keyword.is_debuff:
                    yield _Signal(triggers.END, receiver, keyword.index)


def _receiving_sides(row: TriggerEntry, action: Action, side: bool, usage: Usage) -> Iterable[bool]:
    keyword, event = usage.keyword_of(row), row.trigger.event
    if action.who in _OWN_SIDE:
        return [side]
    if action.who == triggers.FOES:
        return [not side]
    if action.who == triggers.APPLIER or event & OF_A_STATE:
        return [side != bool(keyword and keyword.hostile)]
    return _SIDES if event == triggers.COMBO else [not side]


def _raised_by_skill(skill: Skill, side: bool, usage: Usage) -> Iterator[_Signal]:
    events = {(triggers.CAST, side), (triggers.FOE_CAST, not side)}
    for effect in leaf_effects(skill):
        if isinstance(effect, Hit):
            events |= {(triggers.HIT, side), (triggers.CRIT, side)}
            events |= {(triggers.STRUCK, not side), (triggers.EVADE, not side)}
        elif isinstance(effect, Heal):
            events.add((triggers.HEALED, side))
        elif isinstance(effect, Apply):
            yield _Signal(triggers.LAND, side != effect.keyword.hostile, effect.keyword.index)
    if usage.rules.combos_into.keys() & skill.keywords:
        events |= {(triggers.COMBO, side), (triggers.COMBOED, not side)}
    types, elements = (None, SKILL_TYPES.index(skill.type)), (None, *elements_of(skill, usage))
    for (event, holder), *marks in product(events, (None, skill.id), types, elements):
        yield _Signal(event, holder, *marks)


def _components(graph: Mapping[Hashable, list[Hashable]]) -> Iterator[list[Hashable]]:
    """The strongly connected ones, by Kosaraju's two passes."""
    backwards: defaultdict[Hashable, list[Hashable]] = defaultdict(list)
    for node, following in graph.items():
        for each in following:
            backwards[each].append(node)
    seen: set[Hashable] = set()
    finished = [each for node in graph for each in _post_order(graph, node, seen)]
    seen.clear()
    return (list(_post_order(backwards, node, seen)) for node in reversed(finished))


def _post_order(
    graph: Mapping[Hashable, list[Hashable]], root: Hashable, seen: set[Hashable]
) -> Iterator[Hashable]:
    """Without recursion, since a chain may be as long as the table."""
    stack = [] if root in seen else [(root, iter(graph.get(root, ())))]
    seen.add(root)
    while stack:
        node = next((each for each in stack[-1][1] if each not in seen), None)
        if node is None:
            yield stack.pop()[0]
        else:
            seen.add(node)
            stack.append((node, iter(graph.get(node, ()))))
