"""Deciding which combos fire."""

from __future__ import annotations

from chronodeck.battle.model import triggers
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.runtime.casting.cast import Cast, Chain
from chronodeck.battle.runtime.fighter import NO_ELEMENT, Fighter
from chronodeck.battle.runtime.triggers import rows


def decide(cast: Cast, chain: Chain, foe: Fighter, hostile: bool) -> None:
    """Fill `chain` with the combos into the card's hostile keywords, or its support ones."""
    chain.clear()
    standing = foe.state_bits | cast.actor.state_bits
    for link in cast.card.plan.links:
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
        chain.complete(follower)


def is_opened_by(cast: Cast, opener: Keyword) -> bool:
    for link in cast.card.plan.links:
        if cast.chain.links & link.bit != 0 and link.opener is opener and not link.combo.wildcard:
            return True
    return False


def announce(cast: Cast, chain: Chain, bearer: Fighter) -> None:
    if chain.links == 0:
        return
    arena, actor, card = cast.arena, cast.actor, cast.card
    for link in card.plan.links:
        if chain.links & link.bit == 0:
            continue
        if arena.listener is not None:
            depth = chain.depth_of(link.follower)
            arena.listener.combo(actor, bearer, link.opener, link.follower, depth)
        if actor.hooks & triggers.COMBO != 0:
            foe = arena.opponent_of(actor) if bearer is actor else bearer
            opened = foe if link.opener.hostile else actor
            rows.notify_of(arena, triggers.COMBO, actor, opened, 0, card, NO_ELEMENT)
        if bearer.hooks & triggers.COMBOED != 0 and bearer is not actor:
            rows.notify_of(arena, triggers.COMBOED, bearer, actor, 0, card, NO_ELEMENT)
