"""Deciding which combos fire, and what they add up to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from librt.vecs import append, vec
from mypy_extensions import i64

from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model.modifiers import combine
from chronodeck.battle.model.rules import Combo
from chronodeck.battle.model.vocabulary import FACTOR, PERCENT, QUANTITIES
from chronodeck.battle.runtime.cast import Cast, Chain
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.keyword import KEYWORD_BY_NAME

if TYPE_CHECKING:
    from chronodeck.battle.compile.card import Card


class Link:
    """A combo that one card can complete."""

    def __init__(self, combo: Combo, place: i64) -> None:
        self.combo = combo
        self.opener = KEYWORD_BY_NAME[combo.opener]
        self.follower = KEYWORD_BY_NAME[combo.follower]
        self.hands_down_stacks = self.follower.inherits in [m.slot for m in combo.modifiers]
        one: i64 = 1
        self.bit = one << place


def decide(cast: Cast, chain: Chain, foe: Fighter, hostile: bool) -> None:
    """Fill `chain` with the combos into the card's hostile keywords, or its support ones."""
    chain.clear()
    standing = foe.state_bits | cast.actor.state_bits
    for link in cast.card.links:
        if link.opener.bit & standing == 0 or link.follower.hostile != hostile:
            continue
        follower = link.follower
        state = (foe if link.opener.hostile else cast.actor).find(link.opener)
        if state is None or state.stacks < link.combo.min_stacks:
            continue
        if state.depth >= cast.arena.settings.max_links:
            continue
        chain.links |= link.bit
        if link.combo.wildcard:
            continue
        depth = state.depth + 1
        stacks = state.stacks
        if chain.completes(follower):
            depth = min(depth, chain.depths[follower.index])
        if chain.completes(follower) and not link.hands_down_stacks:
            stacks = chain.opener_stacks[follower.index]
        chain.depths[follower.index] = depth
        chain.opener_stacks[follower.index] = stacks
        chain.followers |= follower.bit
        chain.openers |= link.opener.bit


def announce(cast: Cast, chain: Chain, bearer: Fighter) -> None:
    listener = cast.arena.listener
    if listener is not None and chain.links != 0:
        for link in cast.card.links:
            if chain.links & link.bit != 0:
                depth = chain.depth_of(link.follower)
                listener.combo(cast.actor, bearer, link.opener, link.follower, depth)


def numbers_with(card: Card, links: i64) -> Numbers:
    """The card's numbers when these links fire, worked out once for each set of links."""
    for place in range(len(card.link_sets)):
        if card.link_sets[place] == links:
            return card.linked_numbers[place]
    return _combine(card, links)


def _combine(card: Card, links: i64) -> Numbers:
    values = vec[float](card.numbers.values)
    fired = [link.combo for link in card.links if links & link.bit != 0]
    # Wildcards come on top of the other combos, so each group finds its own largest.
    for wildcard in (False, True):
        group = [combo for combo in fired if combo.wildcard == wildcard]
        for slot, value in _largest(group, card.combo_bonus).items():
            combine(values, slot, value)
    numbers = Numbers(values)
    card.link_sets = append(card.link_sets, links)
    card.linked_numbers = append(card.linked_numbers, numbers)
    return numbers


def _largest(combos: list[Combo], proficiency_bonus: float) -> dict[int, float]:
    largest: dict[int, float] = {}
    for combo in combos:
        for modifier in combo.modifiers:
            value = modifier.value
            entry = QUANTITIES[modifier.slot]
            if entry.unit in (PERCENT, FACTOR) and not entry.name.endswith(".duration"):
                value += proficiency_bonus if value > 0.0 else -proficiency_bonus
            if abs(value) > abs(largest.get(modifier.slot, 0.0)):
                largest[modifier.slot] = value
    return largest
