"""Laying, removing and counting down states."""

from typing import Final

from librt.vecs import append
from mypy_extensions import i64

from chronodeck.battle.model import keywords, quantities, triggers
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.quantities import NOTHING
from chronodeck.battle.rounding import EPSILON, round_up
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.fighter import NEVER, Fighter
from chronodeck.battle.runtime.state import State
from chronodeck.battle.runtime.states import natives, shaping
from chronodeck.battle.runtime.triggers import rows

_ON_LAYING: Final[i64] = keywords.ABSORBS | keywords.RETIMES_BUFFS | triggers.LOW_HP | triggers.LAND


def duration(state: State, own_turns: i64, extra_turns: i64) -> i64:
    """How long a new state lasts, from the skill's own turns (0: the keyword's default)."""
    keyword = state.keyword
    numbers = state.numbers
    turns = own_turns if own_turns > 0 else keyword.base_turns
    turns = max(turns, state.own.least_turns) + state.own.extra_turns
    if not keyword.lasting:
        return turns
    turns += extra_turns
    stretch = state.own.stretch
    if keyword.is_debuff:
        turns += numbers.debuff_turns
        if state.source.has_shifts():
            turns += i64(state.source.shifts[quantities.DEBUFF_TURNS])
        stretch *= 1.0 + state.bearer.now[quantities.DEBUFF_SUFFERED]
    else:
        stretch += (
            numbers.values[quantities.BUFF_DURATION] + state.source.shifts[quantities.BUFF_DURATION]
        )
        if state.bearer.hooks & keywords.RETIMES_BUFFS != 0:
            for other in state.bearer.states:
                turns += _buff_turns(other)
    return max(1, turns if stretch == 1.0 else round_up(float(turns) * stretch))


def _buff_turns(state: State) -> i64:
    return i64(shaping.total(state, keywords.RETIMES_BUFFS, 0))


def land(arena: Arena, state: State) -> None:
    """A keyword takes effect. An instant one acts first, and then leaves its trace."""
    keyword = state.keyword
    if keyword.native != keywords.NOT_NATIVE:
        natives.act(arena, state)
    if keyword.hooks & triggers.LAND != 0 and not keyword.lasting:
        rows.fire_own(arena, state, triggers.LAND)
    lay(arena, state)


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
    state.cap = state.own.cap
    state.expires = arena.turn + state.turns
    if arena.out_of_turn:
        state.expires += _offset(arena, state)
    if standing is None or standing.stacks == 0:
        standing = state
        state.stacks = min(state.stacks, state.cap)
        bearer.states = append(bearer.states, state)
        bearer.state_bits |= keyword.bit
        bearer.hooks |= keyword.hooks
    else:
        _merge(standing, state)
    if keyword.hooks & _ON_LAYING != 0:
        _laid(arena, standing, state)
    if standing.stacks > 0:
        changed(arena, standing)


def _laid(arena: Arena, standing: State, incoming: State) -> None:
    """After `incoming` became, or was merged into, `standing`."""
    keyword, bearer = standing.keyword, standing.bearer
    if keyword.native == keywords.SHIELD:
        natives.fill_shield(arena, standing, incoming)
    if standing is incoming and _buff_turns(standing) != 0:
        prolong_buffs(arena, bearer, _buff_turns(standing))
    if standing is incoming and keyword.hooks & triggers.LOW_HP != 0:
        rows.begin_watching_hp(bearer, list(keyword.triggers), standing.numbers)
    if keyword.hooks & triggers.LAND != 0 and keyword.lasting:
        incoming.stacks = standing.stacks
        _reshape(standing)
        rows.fire_own(arena, incoming, triggers.LAND)


def _offset(arena: Arena, state: State) -> i64:
    """Makes a state that a trigger lays last as many of its bearer's turns as any other."""
    offset = i64(0) if state.bearer.began_turn == arena.turn else i64(-1)
    # The hero's countdown comes before the monsters' turns.
    return offset + 1 if state.source.is_hero and not state.bearer.is_hero else offset


def land_plainly(arena: Arena, state: State, stacks: i64, turns: i64) -> None:
    """Land a keyword that no skill's numbers describe; `turns` of 0 is the keyword's default."""
    state.stacks = stacks
    state.turns = turns if turns > 0 else duration(state, 0, 0)
    if not state.keyword.is_debuff or not resists(arena, state.bearer, state.keyword):
        land(arena, state)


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
    if bearer.hooks & keywords.BLOCKS_DEBUFFS == 0:
        return False
    guard = block(arena, bearer, keywords.BLOCKS_DEBUFFS)
    _report_block(arena, bearer, state.keyword, guard.name)
    return True


def block(arena: Arena, bearer: Fighter, hook: i64) -> Keyword:
    """Use up a stack of the oldest state that has this hook, and return its keyword."""
    guard = next(state for state in bearer.states if state.keyword.hooks & hook != 0)
    if guard.stacks > 1:
        guard.stacks -= 1
        changed(arena, guard)
    else:
        finish(arena, guard, triggers.BREAK)
    return guard.keyword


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
        standing.own = incoming.own
        standing.reshapes = standing.reshapes or incoming.reshapes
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
    return _weight(state) < _weight(other)


def _weight(state: State) -> float:
    weight = 0.0
    for slot in state.keyword.own_slots:
        weight += abs(state.value(slot))
    return weight


def changed(arena: Arena, state: State) -> None:
    if state.stacks > 0:
        arena.next_expiry = min(arena.next_expiry, state.expires)
    _reshape(state)
    if arena.listener is not None:
        arena.listener.state(state)


def _reshape(state: State) -> None:
    if state.bearer.hooks & keywords.WATCHES != 0:
        shaping.check_again(state.bearer)
    elif state.reshapes:
        shaping.reshape(state.bearer)


def remove(arena: Arena, state: State) -> None:
    if state.stacks == 0:
        return
    state.last_stacks = state.stacks
    state.stacks = 0
    state.bearer.drop(state, arena.turn)
    changed(arena, state)
    if state.keyword.hooks & triggers.END != 0:
        rows.fire_own(arena, state, triggers.END)


def finish(arena: Arena, state: State, event: i64) -> None:
    """Remove a state that has run out, or was used up, and fire its rows for that."""
    remove(arena, state)
    if state.keyword.hooks & event != 0:
        rows.fire_own(arena, state, event)


def clear(fighter: Fighter) -> None:
    """The states of one who has fallen go without a word."""
    fighter.clear_states()
    shaping.reshape(fighter)


def take(arena: Arena, bearer: Fighter, keyword: Keyword, stacks: i64) -> i64:
    """Remove up to so many stacks of a keyword, and return how many went."""
    state = bearer.find(keyword)
    if state is None or stacks <= 0:
        return 0
    if stacks >= state.stacks:
        return consume(arena, bearer, keyword)
    state.stacks -= stacks
    changed(arena, state)
    return stacks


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
            if state.stacks > 0 and bearer.hp > 0 and state.keyword.hooks & triggers.TURN != 0:
                rows.tick(arena, state)
        state.expires -= turns
        if state.stacks > 0 and turns >= left:
            finish(arena, state, triggers.EXPIRE)
        elif state.stacks > 0:
            changed(arena, state)


def count_down(arena: Arena, applied_by_hero: bool) -> None:
    """End one side's states that have run out."""
    arena.next_expiry = NEVER
    _count_down(arena, arena.hero, applied_by_hero)
    for monster in arena.monsters:
        _count_down(arena, monster, applied_by_hero)


def _count_down(arena: Arena, bearer: Fighter, applied_by_hero: bool) -> None:
    for state in bearer.states:
        is_due = state.expires <= arena.turn and state.source.is_hero == applied_by_hero
        if is_due and state.stacks > 0:
            finish(arena, state, triggers.EXPIRE)
        elif state.stacks > 0:
            arena.next_expiry = min(arena.next_expiry, state.expires)
