"""A trigger's `do` cell: `damage self venom.tick of attack per stack; remove self venom 1`."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from chronodeck.battle.model import elements, keywords, quantities, triggers
from chronodeck.battle.model.conditions import Operand
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.quantities import COUNT, FACTOR, PERCENT
from chronodeck.battle.model.triggers import Action
from chronodeck.content.notation.phrases import Phrase, clauses
from chronodeck.content.readers.cell_types import MOST_STACKS, MOST_TURNS
from chronodeck.errors import N_, Message
from chronodeck.tables.cells import Context
from chronodeck.tables.words import Words, quote, spelled

VERBS = Words(
    "action",
    spelled(
        damage="피해/데미지",
        tick="틱",
        heal="회복",
        kill="처치",
        apply="부여",
        remove="제거",
        cast="시전",
        act="발동",
        drain="흡수",
    ),
)
RECEIVERS = Words(
    "receiver",
    spelled(
        self="자신",
        target="대상",
        applier="부여자",
        foes="적들/적",
        allies="아군",
        side="같은_편",
        neighbours="이웃/neighbors",
        target_neighbours="대상_이웃/target_neighbors",
    ),
)
BASES = Words(
    "basis",
    spelled(
        attack="공격력",
        amount="수치",
        dealt="준_피해",
        max_hp="최대_체력",
        hp="체력",
        missing_hp="잃은_체력",
    ),
)
LINKS = Words(
    "word",
    {"for": ["동안"]}
    | spelled(
        of="기준",
        per="마다",
        times="곱하기",
        stack="스택/stacks",
        removed="제거한_수",
        buffs="버프",
        debuffs="디버프",
    ),
)

_WHO = {
    "self": triggers.SELF,
    "target": triggers.TARGET,
    "applier": triggers.APPLIER,
    "foes": triggers.FOES,
    "allies": triggers.ALLIES,
    "side": triggers.SIDE,
    "neighbours": triggers.NEIGHBOURS,
    "target_neighbours": triggers.TARGET_NEIGHBOURS,
}
_BASES = {
    "attack": triggers.OF_ATTACK,
    "amount": triggers.OF_AMOUNT,
    "dealt": triggers.OF_DEALT,
    "max_hp": triggers.OF_MAX_HP,
    "hp": triggers.OF_HP,
    "missing_hp": triggers.OF_MISSING_HP,
}
_AMOUNTS = {"damage": triggers.DAMAGE, "tick": triggers.TICK, "heal": triggers.HEAL}


@dataclass(frozen=True)
class Owner:
    """Whose row it is. `find_skill` gives the id of a skill that it names."""

    keyword: Keyword | None
    find_skill: Callable[[str], int]


def parse_actions(text: str, owner: Owner, context: Context) -> tuple[Action, ...]:
    return tuple(_action(Phrase(clause, context), owner) for clause in clauses(text))


def _action(phrase: Phrase, owner: Owner) -> Action:
    verb = VERBS.read(phrase.take(N_("an action")))
    if verb == "cast":
        phrase.take(N_("a skill"))
        return Action(
            triggers.CAST_SKILL, subject=owner.find_skill(phrase.clause.split(" ", 1)[-1])
        )
    if verb == "drain":
        action = Action(triggers.DRAIN, size=phrase.operand(N_("a share"), PERCENT)[1])
    else:
        who = _WHO[phrase.word(N_("a receiver"), RECEIVERS)]
        if verb in _AMOUNTS:
            action = _amount(phrase, Action(_AMOUNTS[verb], who), owner)
        elif verb == "kill":
            action = Action(triggers.SLAY, who)
        elif verb == "act":
            action = Action(triggers.ACT, who, subject=_state(phrase).index)
        else:
            action = (_apply if verb == "apply" else _remove)(phrase, who, owner)
    phrase.end()
    return action


def _amount(phrase: Phrase, action: Action, owner: Owner) -> Action:
    unit, size = phrase.operand(N_("an amount"), PERCENT, COUNT)
    basis = triggers.PLAIN
    if unit == PERCENT:
        if not phrase.skip("of", LINKS):
            raise phrase.fault(Message("a share needs a basis, as in '50% of attack'."))
        basis = _BASES[phrase.word(N_("a basis"), BASES)]
    elif LINKS.get(phrase.peek()) == "of":
        raise phrase.fault(Message("a share needs its %, as in '50% of attack'."))
    # A skill's proficiency strengthens what its rows deal and heal.
    size = (
        _scaled(size, owner, phrase) if owner.keyword else replace(size, scaling=quantities.BY_ALL)
    )
    action = _counted(phrase, replace(action, size=size, basis=basis))
    if action.verb == triggers.HEAL:
        return action
    element = owner.keyword.element if owner.keyword else elements.NONE
    if phrase:
        element = phrase.lexicon.element(phrase.name(N_("an element"), phrase.lexicon["element"]))
    return replace(action, subject=element)


def _scaled(size: Operand, owner: Owner, phrase: Phrase) -> Operand:
    """Of a keyword's numbers, only its main one is strengthened in its rows."""
    if owner.keyword is None or size.slot == quantities.NOTHING or size.slot != owner.keyword.main:
        return size
    return replace(size, scaling=phrase.lexicon.vocabulary.quantities[size.slot].scaling)


def _counted(phrase: Phrase, action: Action) -> Action:
    if phrase.skip("per", LINKS):
        if phrase.skip("stack", LINKS):
            per = triggers.PER_STACK
        elif phrase.skip("removed", LINKS):
            per = triggers.PER_REMOVED
        else:
            per = phrase.lexicon.state(phrase.name(N_("a count"), phrase.lexicon["state"])).index
        action = replace(action, per=per)
    if phrase.skip("times", LINKS):
        action = replace(action, times=phrase.operand(N_("a factor"), FACTOR, PERCENT)[1])
    return action


def _state(phrase: Phrase) -> Keyword:
    word = phrase.name(N_("a state"), phrase.lexicon["state"])
    keyword = phrase.lexicon.state(word)
    if keyword.native == keywords.CARRIER:
        raise phrase.fault(
            Message("{name} only carries a skill's buff or debuff; name a state.", name=quote(word))
        )
    return keyword


def _stacks(phrase: Phrase, action: Action, owner: Owner) -> Action:
    if not phrase.has_number():
        return action
    size = _scaled(phrase.count(N_("stacks"), MOST_STACKS), owner, phrase)
    return _counted(phrase, replace(action, size=size))


def _apply(phrase: Phrase, who: int, owner: Owner) -> Action:
    action = _stacks(phrase, Action(triggers.APPLY, who, subject=_state(phrase).index), owner)
    if phrase.skip("for", LINKS):
        return replace(action, turns=phrase.count(N_("turns"), MOST_TURNS))
    return action


def _remove(phrase: Phrase, who: int, owner: Owner) -> Action:
    if phrase.skip("buffs", LINKS):
        action = Action(triggers.REMOVE_BUFFS, who)
    elif phrase.skip("debuffs", LINKS):
        action = Action(triggers.REMOVE_DEBUFFS, who)
    else:
        action = Action(triggers.REMOVE, who, subject=_state(phrase).index)
    return _stacks(phrase, action, owner)
