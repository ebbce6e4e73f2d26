"""Trigger rows as sentences: the event, the conditions, the actions, and then the odds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from chronodeck.battle.model import conditions as kinds
from chronodeck.battle.model import triggers
from chronodeck.battle.model.conditions import Condition
from chronodeck.battle.model.triggers import Trigger
from chronodeck.battle.runtime.triggers.firing_row import Firing
from chronodeck.text.wording.actions import ActionText
from chronodeck.text.wording.conditions import Parties, clauses, open_conditions
from chronodeck.text.wording.occasions import occasion_of, when
from chronodeck.text.wording.terms import Terms, percent


class _Row(NamedTuple):
    firing: Firing
    conditions: tuple[Condition, ...]
    deeds: list[str]


def row_texts(firings: Iterable[Firing], terms: Terms) -> Iterator[str]:
    """One for each row that has something to tell."""
    _ = terms.language
    rows = [row for firing in firings if (row := _told(firing, terms))]
    while rows:
        row = rows.pop(0)
        if rows and _are_opposite(row, rows[0]):
            # They read as a rule and its exception.
            usual, exception = sorted((row, rows.pop(0)), key=lambda r: not r.conditions[0].negated)
            yield _.opened(_opening(usual._replace(conditions=()), terms), _deeds(usual, terms))
            tests = _tests(exception, exception.conditions, terms)
            yield _(
                "if {conditions}, instead {actions}",
                conditions=tests,
                actions=_deeds(exception, terms),
            )
        else:
            text = _.opened(_opening(row, terms), _deeds(row, terms))
            odds = ", ".join(_odds(row.firing.trigger, terms))
            yield f"{text} ({odds})" if odds else text


def _deeds(row: _Row, terms: Terms) -> str:
    *first, last = row.deeds
    if not first:
        return last
    return terms.language("{actions} and {action}", actions=", ".join(first), action=last)


def _tests(row: _Row, conditions: Sequence[Condition], terms: Terms) -> str:
    _, occasion = terms.language, occasion_of(row.firing)
    parties = Parties(_(occasion.own), _(occasion.target))
    return clauses(conditions, parties, row.firing.numbers, terms)


def _told(firing: Firing, terms: Terms) -> _Row | None:
    """A state's rows wait for tiers and combos too; what those must switch on is left out."""
    trigger = firing.trigger
    text = ActionText(terms, firing, occasion_of(firing))
    if firing.state is None:
        return _Row(firing, trigger.conditions, [*map(text.of, trigger.actions)])
    conditions = open_conditions(trigger.conditions, firing.numbers)
    deeds = [text.of(action) for action in trigger.actions if not text.is_idle(action)]
    return _Row(firing, conditions, deeds) if deeds and conditions is not None else None


def _are_opposite(first: _Row, second: _Row) -> bool:
    one, other = first.firing.trigger, second.firing.trigger
    return (
        one.event == other.event != triggers.LOW_HP
        and all((each.every, each.chance, each.limit) == (1, 1.0, 0) for each in (one, other))
        and len(first.conditions) == 1
        and second.conditions == tuple(replace(c, negated=not c.negated) for c in first.conditions)
    )


def _opening(row: _Row, terms: Terms) -> str:
    _, numbers, trigger = terms.language, row.firing.numbers, row.firing.trigger
    occasion = occasion_of(row.firing)
    threshold = _threshold(row.conditions) if trigger.event == triggers.LOW_HP else None
    share = percent(numbers.read(threshold.operand) if threshold else 0.0)
    event = when(occasion, trigger.every, share, _)
    others = [each for each in row.conditions if each is not threshold]
    if not others:
        return event
    tests = _tests(row, others, terms)
    if trigger.every > 1:
        # Only the events that pass are counted.
        return _("{event} where {conditions}", event=event, conditions=tests)
    if event:
        return _("{event}, if {conditions}", event=event, conditions=tests)
    return _("if {conditions}", conditions=tests)


def _threshold(conditions: Sequence[Condition]) -> Condition | None:
    return next((c for c in conditions if c.kind == kinds.HP_AT_MOST and not c.negated), None)


def _odds(trigger: Trigger, terms: Terms) -> Iterator[str]:
    _ = terms.language
    if trigger.chance < 1.0:
        yield _("{share} chance", share=percent(trigger.chance))
    if trigger.limit == 1:
        yield _("once a battle")
    elif trigger.limit > 1:
        yield _("up to {count} times a battle", count=trigger.limit)
