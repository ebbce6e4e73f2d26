"""A skill's effects in order, as words: `hit 150% hits 2; apply burn chance 30% for 2`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from chronodeck.battle.model import effects, quantities
from chronodeck.battle.model.effects import EVERY, REMEMBERED_TURNS, Effect, Hit, Payoff, Strip
from chronodeck.battle.model.elements import NONE as NO_ELEMENT
from chronodeck.content.notation import modifiers
from chronodeck.content.notation.phrases import LARGEST_VALUE, Phrase, clauses, literal
from chronodeck.content.readers.cell_types import MOST_HITS, MOST_STACKS, MOST_TURNS
from chronodeck.content.readers.skill_draft import SkillDraft, for_allies
from chronodeck.errors import N_, Message, message_of
from chronodeck.tables import cells
from chronodeck.tables.cells import Context
from chronodeck.tables.words import Words, quote, spelled

BASES = {"attack": effects.OF_ATTACK, "max_hp": effects.OF_MAX_HP, "hp": effects.OF_CURRENT_HP}
BASIS_WORDS = Words("damage basis", spelled(attack="공격력", max_hp="최대 HP", hp="현재 HP"))
_MOST_SUMMONS = 10

_VERBS = Words(
    "step",
    spelled(
        hit="타격",
        kill="처치",
        apply="부여",
        buff="버프",
        debuff="디버프",
        payoff="폭발",
        heal="회복",
        cleanse="해제",
        dispel="버프 제거",
        wither="단축",
        rewind="되감기",
        summon="소환",
        revive="부활",
        cost="체력 소모",
        self_destruct="자폭",
    ),
)
_WORDS = Words(
    "word",
    spelled(
        hits="타수",
        to="최대",
        of="기준",
        element="속성",
        chance="확률",
        stacks="스택",
        value="값",
        permanent="영구",
        allies="아군",
        pick="선택",
        swing="변동",
        self="자신",
        consume="소모",
        damage="피해",
        per_stack="스택당",
        critical="치명타",
        drain="흡수",
        count="개수",
        buffs="버프",
        buff_turns="버프 턴",
        shadow="그림자",
        then="이어서",
        **{"for": "동안", "and": "그리고"},
    ),
)


class StepError(ValueError):
    """A fault in the steps, and not in another cell of their row."""


def read_steps(text: str, draft: SkillDraft, context: Context) -> list[Effect]:
    try:
        found = []
        for clause in clauses(text):
            phrase = Phrase(clause, context)
            found.append(_step(phrase, draft))
            phrase.end()
    except ValueError as error:
        raise StepError(message_of(error)) from error
    return found


def _step(phrase: Phrase, draft: SkillDraft) -> Effect:
    return _READERS[phrase.word(N_("a step"), _VERBS)](phrase, draft)


def _number(phrase: Phrase, unit: str, most: float, least: float = 0) -> float:
    text = phrase.take(N_("a number"))
    written, value = literal(text, phrase.context) or ("", 0.0)
    if written != unit or (unit == quantities.COUNT and not value.is_integer()):
        example = "15%" if unit == quantities.PERCENT else "2"
        raise phrase.fault(
            Message("{value} should be like {example}.", value=quote(text), example=example)
        )
    if not least <= value <= most:
        raise phrase.fault(Message("{value} is out of range.", value=quote(text)))
    return value


def _share(phrase: Phrase, most: float = LARGEST_VALUE) -> float:
    return _number(phrase, quantities.PERCENT, most)


def _count(phrase: Phrase, most: int = MOST_STACKS, least: int = 0) -> int:
    return int(_number(phrase, quantities.COUNT, most, least))


def _elements(phrase: Phrase) -> tuple[int, ...]:
    named = map(phrase.lexicon.element, phrase.take(N_("an element")).split("/"))
    return tuple(element for element in named if element != NO_ELEMENT)


# What follows each optional word. The others stand alone.
_ARGUMENTS: dict[str, Callable[[Phrase], Any]] = {
    "hits": lambda phrase: _count(phrase, MOST_HITS, 1),
    "of": lambda phrase: BASES[phrase.word(N_("a basis"), BASIS_WORDS)],
    "element": _elements,
    "chance": lambda phrase: _share(phrase, 1),
    "for": lambda phrase: _count(phrase, MOST_TURNS),
    **dict.fromkeys(("to", "damage", "per_stack", "drain"), _share),
    **dict.fromkeys(("stacks", "pick", "count"), _count),
}


def _options(phrase: Phrase, *words: str, **own: Callable[[Phrase], Any]) -> dict[str, Any]:
    """In any order, each once at most."""
    found: dict[str, Any] = {}
    left = [*words, *own]
    while word := next((each for each in left if phrase.skip(each, _WORDS)), None):
        read = own.get(word) or _ARGUMENTS.get(word)
        found[word] = read(phrase) if read else True
        left.remove(word)
    return found


def _hit(phrase: Phrase, draft: SkillDraft) -> Hit:
    ratio, given = _share(phrase), _options(phrase, "to", "of", "hits", "element")
    if 0 < given.get("to", 0) < ratio:
        raise phrase.fault(Message("the range ends below its start."))
    elements = given.get("element", draft.hit_elements())
    basis = given.get("of", effects.OF_ATTACK)
    return Hit(ratio, given.get("hits", 1), elements, given.get("to", 0.0), basis)


def _kill(phrase: Phrase, draft: SkillDraft) -> Hit:
    given = _options(phrase, "hits", "element")
    elements = given.get("element", draft.hit_elements())
    return Hit(1.0, given.get("hits", 1), elements, basis=effects.KILLS)


def _apply(phrase: Phrase, draft: SkillDraft) -> Effect:
    keyword = phrase.lexicon.state(phrase.take(N_("a state")))
    unit = draft.rules.vocabulary.quantities[keyword.main].unit
    given = _options(
        phrase,
        *("chance", "for", "stacks", "permanent", *["allies"] * (not keyword.hostile)),
        value=lambda phrase: _number(phrase, unit, LARGEST_VALUE, -LARGEST_VALUE),
    )
    apply = draft.apply(
        keyword.name,
        given.get("chance"),
        given.get("for", 0),
        given.get("stacks", 0),
        given.get("value"),
        "permanent" in given,
    )
    return for_allies(apply, "allies" in given)


def _changes(phrase: Phrase) -> list[str]:
    """`attack +20% and speed +10%`."""
    found = [phrase.take(N_("a modifier"))]
    if literal(phrase.peek(), phrase.context):
        found[0] += f" {phrase.take(N_('a number'))}"
    return found + (_changes(phrase) if phrase.skip("and", _WORDS) else [])


def _buff(phrase: Phrase, draft: SkillDraft) -> Effect:
    changes = modifiers.live(modifiers.parse_modifiers(_changes(phrase), phrase.context))
    given = _options(phrase, "for", "allies")
    return for_allies(draft.shift(changes, False, given.get("for", 0)), "allies" in given)


def _debuff(phrase: Phrase, draft: SkillDraft) -> Effect:
    written = modifiers.signed(_changes(phrase))
    changes = modifiers.live(modifiers.parse_modifiers(written, phrase.context))
    given = _options(phrase, "for", "pick", "swing", "self")
    shift = draft.shift(changes, True, given.get("for", 0))
    return replace(
        shift, pick=given.get("pick", 0), swing="swing" in given, on_self="self" in given
    )


def _payoff(phrase: Phrase, draft: SkillDraft) -> Effect:
    if phrase.skip("buff_turns", _WORDS):
        payoff = Payoff(None, effects.BUFF_TURNS)
    elif phrase.skip("buffs", _WORDS):
        payoff = Payoff(None, effects.BUFFS, on_self=True)
    else:
        keyword = phrase.lexicon.state(phrase.take(N_("a state")))
        payoff = Payoff(keyword, on_self=not keyword.hostile)
    given = _options(phrase, "stacks", "consume", "damage", "per_stack", "critical", "drain")
    then = []
    while phrase.skip("then", _WORDS):
        read = _READERS[phrase.word(N_("a step"), _VERBS)]
        if read not in (_apply, _buff, _debuff):
            raise phrase.fault(Message("after then comes apply, buff or debuff."))
        then.append(read(phrase, draft))
    return replace(
        payoff,
        min_stacks=max(1, given.get("stacks", 1)),
        consumes="consume" in given,
        ratio=given.get("damage", 0.0),
        ratio_per_stack=given.get("per_stack", 0.0),
        critical="critical" in given,
        drain=given.get("drain", 0.0),
        stands_for=draft.finisher(),
        then=tuple(then),
    )


def _heal(phrase: Phrase, _: SkillDraft) -> Effect:
    return for_allies(effects.Heal(_share(phrase)), bool(_options(phrase, "allies")))


def _cleanse(phrase: Phrase, _: SkillDraft) -> Effect:
    given = _options(phrase, "count", "allies")
    return for_allies(Strip(True, True, given.get("count", EVERY)), "allies" in given)


def _dispel(phrase: Phrase, _: SkillDraft) -> Effect:
    given = _options(phrase, "count", "self")
    return Strip(False, "self" in given, given.get("count", EVERY))


def _summon(phrase: Phrase, _: SkillDraft) -> Effect:
    ids = () if phrase.skip("shadow", _WORDS) else cells.id_list(phrase.take(N_("monster ids")))
    given = _options(phrase, count=lambda phrase: _count(phrase, _MOST_SUMMONS))
    return effects.Summon(ids, given.get("count", 1))


def _revive(phrase: Phrase, _: SkillDraft) -> Effect:
    return effects.Raise(_share(phrase, 1), _options(phrase, "count").get("count", 1))


_READERS: dict[str, Callable[[Phrase, SkillDraft], Effect]] = {
    "hit": _hit,
    "kill": _kill,
    "apply": _apply,
    "buff": _buff,
    "debuff": _debuff,
    "payoff": _payoff,
    "heal": _heal,
    "cleanse": _cleanse,
    "dispel": _dispel,
    "wither": lambda phrase, _: effects.Wither(_count(phrase, MOST_TURNS)),
    "rewind": lambda phrase, _: effects.Rewind(_count(phrase, REMEMBERED_TURNS - 1)),
    "summon": _summon,
    "revive": _revive,
    "cost": lambda phrase, _: effects.Cost(_share(phrase, 0.99)),
    "self_destruct": lambda *_: effects.SelfDestruct(),
}
