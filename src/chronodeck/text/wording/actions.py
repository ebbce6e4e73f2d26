"""What a trigger row does, with the row's holder as the unspoken subject."""

from dataclasses import replace
from typing import NamedTuple

from chronodeck.battle.model import effects, elements, quantities, triggers
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.triggers import Action
from chronodeck.battle.rounding import half_up
from chronodeck.battle.runtime.state import State
from chronodeck.battle.runtime.triggers.firing_row import Firing
from chronodeck.errors import N_
from chronodeck.text.wording.gauge import size_of
from chronodeck.text.wording.occasions import Occasion, stays
from chronodeck.text.wording.terms import Terms, number, percent

_GROUPS = {
    triggers.FOES: N_("all foes of {own}"),
    triggers.ALLIES: N_("the allies of {own}"),
    triggers.SIDE: N_("everyone on {own}'s side"),
    triggers.NEIGHBOURS: N_("those next to {own}"),
    triggers.TARGET_NEIGHBOURS: N_("those next to {target}"),
}
# As a skill's user sees them. A state may be on either side, so its rows say whose foes.
_USERS_GROUPS = {triggers.FOES: N_("all foes"), triggers.ALLIES: N_("all other allies")}
# The receiver's HP: where the receiver is self, and where it is another.
_OF_HP = {
    triggers.OF_MAX_HP: (N_("max HP"), N_("their max HP")),
    triggers.OF_HP: (N_("current HP"), N_("their current HP")),
    triggers.OF_MISSING_HP: (N_("missing HP"), N_("their missing HP")),
}
_VERBS = {
    triggers.DAMAGE: N_("deals {what} to {who}"),
    triggers.TICK: N_("deals {what} to {who} (counts as a tick)"),
    triggers.HEAL: N_("heals {who} for {what}"),
    triggers.SLAY: N_("kills {who}"),
    triggers.APPLY: N_("applies {what} to {who}"),
    triggers.REMOVE: N_("removes {what} from {who}"),
    triggers.REMOVE_BUFFS: N_("removes {what} from {who}"),
    triggers.REMOVE_DEBUFFS: N_("removes {what} from {who}"),
    triggers.ACT: N_("triggers {what} on {who}"),
    triggers.DRAIN: N_("heals {who} for {what}"),
    triggers.CAST_SKILL: N_("casts {what}"),
}
# Where the receiver is the subject.
_ON_ITSELF = {
    triggers.DAMAGE: N_("takes {what}"),
    triggers.TICK: N_("takes {what} (counts as a tick)"),
    triggers.HEAL: N_("heals for {what}"),
    triggers.SLAY: N_("{who} dies"),
    triggers.APPLY: N_("gains {what}"),
    triggers.REMOVE: N_("loses {what}"),
    triggers.REMOVE_BUFFS: N_("loses {what}"),
    triggers.REMOVE_DEBUFFS: N_("cleanses {what}"),
    triggers.ACT: N_("triggers {what}"),
}


class _Counted(NamedTuple):
    every: str
    one: str
    several: str


_STACKS = _Counted(N_("all {state}"), N_("1 stack of {state}"), N_("{count} stacks of {state}"))
_OWN_STACKS = _Counted(N_("this state"), N_("1 stack"), N_("{count} stacks"))
_COUNTED = {
    triggers.APPLY: _STACKS,
    triggers.REMOVE: _STACKS,
    triggers.REMOVE_BUFFS: _Counted(N_("all buffs"), N_("1 buff"), N_("{count} buffs")),
    triggers.REMOVE_DEBUFFS: _Counted(N_("all debuffs"), N_("1 debuff"), N_("{count} debuffs")),
}
_PER_REMOVED = {
    triggers.REMOVE: N_("{what} per stack removed"),
    triggers.REMOVE_BUFFS: N_("{what} per buff removed"),
    triggers.REMOVE_DEBUFFS: N_("{what} per debuff removed"),
}


class ActionText:
    """The actions of one row."""

    def __init__(self, terms: Terms, firing: Firing, occasion: Occasion) -> None:
        self._terms = terms
        self._firing = firing
        self._occasion = occasion

    def is_idle(self, action: Action) -> bool:
        return action.size is not None and self._size(action) <= 0.0

    def of(self, action: Action) -> str:
        _ = self._terms.language
        wording = _VERBS[action.verb]
        if self._is_on_itself(action):
            wording = _ON_ITSELF.get(action.verb, wording)
            if action.verb == triggers.APPLY and self._keyword(action).hostile:
                wording = N_("suffers {what}")
        text = _(wording, what=self._what(action), who=self._who(action))
        if action.turns is None or (turns := half_up(self._firing.numbers.read(action.turns))) <= 0:
            return text
        return _("{changes} for {turns}", changes=text, turns=self._terms.turns(turns))

    def basis(self, action: Action) -> str:
        _ = self._terms.language
        if action.basis in _OF_HP:
            return _(_OF_HP[action.basis][not self._is_on_itself(action)])
        named = {
            triggers.OF_ATTACK: self._occasion.attack,
            triggers.OF_AMOUNT: self._occasion.amount,
            triggers.OF_DEALT: N_("that damage"),
        }
        return _(named[action.basis])

    def _is_on_itself(self, action: Action) -> bool:
        return action.who == triggers.SELF and self._occasion.is_subject

    def _keyword(self, action: Action) -> Keyword:
        return self._terms.rules.vocabulary.keywords[action.subject]

    def _who(self, action: Action) -> str:
        _, occasion = self._terms.language, self._occasion
        if action.who in _USERS_GROUPS and self._firing.trigger.owner_kind == triggers.SKILL:
            return _(_USERS_GROUPS[action.who])
        if action.who in _GROUPS:
            return _(_GROUPS[action.who], own=_(occasion.own), target=_(occasion.target))
        named = {
            triggers.SELF: occasion.own,
            triggers.TARGET: occasion.target,
            triggers.APPLIER: occasion.applier,
        }
        return _(named[triggers.APPLIER if action.verb == triggers.DRAIN else action.who])

    def _what(self, action: Action) -> str:
        terms, verb = self._terms, action.verb
        _ = terms.language
        if verb in (triggers.DAMAGE, triggers.TICK):
            return self._per(action, self._damage(action))
        if verb == triggers.HEAL:
            return self._per(action, self._amount(action))
        if verb in _COUNTED:
            return self._per(action, self._count(action))
        if verb == triggers.DRAIN:
            share = percent(self._size(action))
            return _("{share} of {basis}", share=share, basis=_("the skill's damage"))
        if verb == triggers.CAST_SKILL:
            return terms.skill_name(action.subject)
        return terms.state_name(action.subject) if verb == triggers.ACT else ""

    def _size(self, action: Action) -> float:
        size = action.size
        assert size is not None
        if action.verb == triggers.DRAIN:
            size = replace(size, scaling=quantities.BY_POWER)
        return size_of(self._firing, action, size)

    def _amount(self, action: Action) -> str:
        if action.basis == triggers.PLAIN:
            return number(float(half_up(self._size(action))))
        share = percent(self._size(action))
        return self._terms.language("{share} of {basis}", share=share, basis=self.basis(action))

    def _damage(self, action: Action) -> str:
        _ = self._terms.language
        kind = _("damage")
        if action.subject != elements.NONE:
            kind = _("{element} damage", element=self._terms.element_name(action.subject))
        if action.basis == triggers.PLAIN:
            return _("{amount} points of {damage}", amount=self._amount(action), damage=kind)
        return _("{damage} equal to {amount}", amount=self._amount(action), damage=kind)

    def _count(self, action: Action) -> str:
        wordings, own = _COUNTED[action.verb], self._firing.state
        keyword = self._keyword(action) if wordings is _STACKS else None
        state = self._terms.state_name(keyword.index) if keyword else ""
        if own and own.keyword is keyword and self._is_on_itself(action):
            wordings = _OWN_STACKS
        if action.size is None and action.verb == triggers.APPLY:
            return self._terms.language(wordings.one) if wordings is _OWN_STACKS else state
        if action.size is None:
            is_single = wordings is _STACKS and keyword and keyword.base_cap == 1
            return state if is_single else self._terms.language(wordings.every, state=state)
        # The engine rounds after it has counted.
        count = (
            self._size(action)
            if action.per != triggers.ONCE
            else float(half_up(self._size(action)))
        )
        wording = wordings.one if count == 1 else wordings.several
        if count >= effects.EVERY and keyword is None:
            wording = wordings.every
        return self._terms.language(wording, count=number(count), state=state)

    def _per(self, action: Action, what: str) -> str:
        _, state = self._terms.language, self._firing.state
        if action.per == triggers.ONCE:
            return what
        if action.per == triggers.PER_STACK:
            return _("{what} per stack", what=what) if state and can_stack(state) else what
        if action.per == triggers.PER_REMOVED:
            actions = self._firing.trigger.actions
            verbs = {each.verb for each in actions[: actions.index(action)]} & _PER_REMOVED.keys()
            if len(verbs) == 1:
                return _(_PER_REMOVED[verbs.pop()], what=what)
            return _("{what} per stack or state removed", what=what)
        name = self._terms.state_name(action.per)
        if self._is_on_itself(action):
            return _("{what} per stack of {state}", what=what, state=name)
        return _("{what} per stack of their {state}", what=what, state=name)


def cap_of(state: State) -> int:
    return state.keyword.base_cap + state.numbers.count(state.keyword.cap)


def can_stack(state: State) -> bool:
    """An instant keyword acts before its stacks are capped."""
    return not stays(state.keyword) or cap_of(state) > 1
