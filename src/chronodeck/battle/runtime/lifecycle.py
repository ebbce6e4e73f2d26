"""Laying, removing and counting down states."""

from librt.vecs import append
from mypy_extensions import i64

from chronodeck.battle.model import quantities
from chronodeck.battle.model.vocabulary import NOTHING
from chronodeck.battle.rounding import EPSILON, round_up
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.fighter import NEVER, Fighter
from chronodeck.battle.runtime.keyword import Keyword
from chronodeck.battle.runtime.state import State


def duration(arena: Arena, state: State, own_turns: i64, extra_turns: i64) -> i64:
    """How long a new state lasts, from the skill's own turns (0: the keyword's default)."""
    keyword = state.keyword
    turns = own_turns if own_turns > 0 else arena.default_turns[keyword.index]
    is_changed = state.source.is_shifted(quantities.RETIMING) or state.bearer.has_any(
        quantities.STRETCHING
    )
    if not is_changed and not keyword.is_buff and state.numbers.retimed & keyword.bit == 0:
        turns += state.numbers.added_turns[keyword.index]
        return max(1, turns + extra_turns) if keyword.lasting else turns
    return _changed_duration(state, turns, extra_turns)


def _changed_duration(state: State, turns: i64, extra_turns: i64) -> i64:
    keyword = state.keyword
    numbers = state.numbers
    turns = max(turns, numbers.count(keyword.lasts)) + numbers.added_turns[keyword.index]
    if not keyword.lasting:
        return turns
    turns += extra_turns
    stretch = 1.0 + numbers.values[keyword.duration]
    if keyword.is_debuff:
        turns += i64(state.source.shifts[quantities.DEBUFF_TURNS])
        stretch *= 1.0 + state.bearer.now[quantities.DEBUFF_SUFFERED]
    else:
        stretch += (
            numbers.values[quantities.BUFF_DURATION] + state.source.shifts[quantities.BUFF_DURATION]
        )
        for other in state.bearer.states:
            turns += other.keyword.buff_turns(other)
    return max(1, turns if stretch == 1.0 else round_up(float(turns) * stretch))


def lay(arena: Arena, state: State) -> None:
    """Put a state on its bearer, or merge it into the one that stands."""
    bearer = state.bearer
    keyword = state.keyword
    if bearer.hp <= 0 or state.turns <= 0 or state.stacks <= 0:
        return
    standing = bearer.find(keyword, state.key) if bearer.state_bits & keyword.bit != 0 else None
    if standing is not None and keyword.disables:
        return
    if keyword.is_debuff and state.source is not bearer and _is_blocked(arena, state):
        return
    state.cap = max(1, arena.default_caps[keyword.index] + state.numbers.counts[keyword.cap])
    state.expires = arena.turn + state.turns
    if arena.out_of_turn:
        state.expires += _offset(arena, state)
    if standing is None or standing.stacks == 0:
        standing = state
        state.stacks = min(state.stacks, state.cap)
        bearer.states = append(bearer.states, state)
        bearer.state_bits |= keyword.bit
    else:
        _merge(standing, state)
    keyword.laid(arena, standing, state)
    changed(arena, standing)


def _offset(arena: Arena, state: State) -> i64:
    """Makes a state that a trigger lays last as many of its bearer's turns as any other."""
    offset: i64 = 0 if state.bearer.began_turn == arena.turn else -1
    # The hero's countdown comes before the monsters' turns.
    return offset + 1 if state.source.is_hero and not state.bearer.is_hero else offset


def lay_plainly(arena: Arena, state: State, stacks: i64, turns: i64) -> None:
    """Lay a state that no skill's numbers describe; `turns` of 0 is the keyword's default."""
    state.stacks = stacks
    state.turns = turns if turns > 0 else duration(arena, state, 0, 0)
    if not state.keyword.is_debuff or not resists(arena, state.bearer, state.keyword):
        lay(arena, state)


def resists(arena: Arena, bearer: Fighter, keyword: Keyword) -> bool:
    resistance = bearer.now[quantities.DEBUFF_RESIST]
    if resistance <= 0.0 or arena.succeeds(1.0 - resistance):
        return False
    _report_block(arena, bearer, keyword, "resistance")
    return True


def _is_blocked(arena: Arena, state: State) -> bool:
    bearer = state.bearer
    if state.keyword.disables and bearer.now[quantities.UNSTOPPABLE] > 0.0:
        _report_block(arena, bearer, state.keyword, "resistance")
        return True
    if bearer.state_bits & arena.hooks.blocks != 0:
        for guard in bearer.states:
            if guard.keyword.blocks(arena, guard):
                _report_block(arena, bearer, state.keyword, guard.keyword.name)
                return True
    return False


def _report_block(arena: Arena, bearer: Fighter, keyword: Keyword, by: str) -> None:
    if arena.listener is not None:
        arena.listener.blocked(bearer, keyword.name, by)


def _merge(standing: State, incoming: State) -> None:
    standing.cap = max(standing.cap, incoming.cap)
    standing.stacks = min(standing.stacks + incoming.stacks, standing.cap)
    standing.expires = max(standing.expires, incoming.expires)
    standing.turns = max(standing.turns, incoming.turns)
    standing.depth = incoming.depth
    standing.attack = max(standing.attack, incoming.attack)
    standing.permanent = standing.permanent or incoming.permanent
    if not _is_weaker(incoming, standing):
        standing.numbers = incoming.numbers
        standing.scale = incoming.scale
        standing.source = incoming.source
        standing.skill = incoming.skill
        standing.modifiers = incoming.modifiers
        standing.strengthened = False


def _is_weaker(state: State, other: State) -> bool:
    """By its main number; where those are equal, by how much else is set of its keyword."""
    if state.numbers is other.numbers and state.scale == other.scale:
        return False
    keyword = state.keyword
    own, others = state.scale, other.scale
    if keyword.main != NOTHING:
        own *= abs(state.value(keyword.main))
        others *= abs(other.value(keyword.main))
    if abs(own - others) > EPSILON:
        return own < others
    return state.numbers.weights[keyword.index] < other.numbers.weights[keyword.index]


def changed(arena: Arena, state: State) -> None:
    if state.expires < state.bearer.next_expiry:
        state.bearer.next_expiry = state.expires
    if state.keyword.bit & arena.hooks.shape != 0:
        state.bearer.reshape()
    if arena.listener is not None:
        arena.listener.state(state)


def remove(arena: Arena, state: State) -> None:
    if state.stacks == 0:
        return
    state.stacks = 0
    state.bearer.drop(state, arena.turn)
    changed(arena, state)
    state.keyword.ended(arena, state)


def consume(arena: Arena, bearer: Fighter, keyword: Keyword) -> i64:
    """Remove a keyword's state and return the stacks that it had."""
    state = bearer.find(keyword)
    if state is None:
        return 0
    stacks = state.stacks
    remove(arena, state)
    return stacks


def strip(arena: Arena, bearer: Fighter, debuffs: bool, count: i64) -> i64:
    """Remove up to `count` buffs or debuffs, oldest first, and return how many went."""
    removed: i64 = 0
    for state in bearer.states:
        matches = state.keyword.is_debuff if debuffs else state.keyword.is_buff
        if removed < count and matches and state.stacks > 0 and not state.permanent:
            remove(arena, state)
            removed += 1
    return removed


def prolong_buffs(arena: Arena, bearer: Fighter, turns: i64) -> None:
    """Move the end of every buff; negative turns bring it nearer."""
    for state in bearer.states:
        if state.keyword.is_buff and state.stacks > 0 and (turns < 0 or state.keyword.renewable):
            state.expires += turns
            if state.expires < arena.turn:
                remove(arena, state)
            else:
                changed(arena, state)


def age(arena: Arena, bearer: Fighter, turns: i64) -> None:
    for state in bearer.states:
        # A monster's own states have this turn's tick still to come.
        left = state.expires - arena.turn + (0 if state.source.is_hero else 1)
        for _ in range(min(turns, left)):
            if state.stacks > 0 and bearer.hp > 0:
                state.keyword.tick(arena, state)
        state.expires -= turns
        if state.stacks > 0 and turns >= left:
            remove(arena, state)
            state.keyword.expired(arena, state)
        elif state.stacks > 0:
            changed(arena, state)


def count_down(arena: Arena, bearer: Fighter, applied_by_hero: bool) -> None:
    for state in bearer.states:
        is_due = state.expires <= arena.turn and state.source.is_hero == applied_by_hero
        if is_due and state.stacks > 0:
            remove(arena, state)
            state.keyword.expired(arena, state)
    bearer.next_expiry = NEVER
    for state in bearer.states:
        bearer.next_expiry = min(bearer.next_expiry, state.expires)
