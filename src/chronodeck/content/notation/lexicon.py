"""The words that one pack's cells may use: its elements, keywords, grades and quantities."""

from collections.abc import Iterable, Mapping

from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.quantities import Quantity
from chronodeck.battle.model.vocabulary import Vocabulary
from chronodeck.errors import Message
from chronodeck.tables.cells import Context
from chronodeck.tables.words import Words, nearest, quote, spelled, suggestion

_A_SLIP = 0.7  # any looser, and `tick` is taken for `stacks`

# The Korean forms of the parts of a quantity's name.
PARTS = Words(
    "quantity",
    spelled(
        attack="공격력",
        defence="방어력/defense",
        speed="속도",
        tempo="행동속도",
        evasion="회피/회피율",
        accuracy="명중",
        damage="데미지/피해",
        taken="받는피해",
        healing="회복/회복량",
        crit="치명타",
        chance="확률",
        turns="지속/턴",
        stacks="스택",
        cap="상한",
        power="효과/위력",
        multiplier="배율",
        tick="틱",
        blast="폭발",
        slayer="특효",
        exposure="노출",
        weakness="약점",
        buff="버프",
        strength="세기",
        arc="연쇄",
        finisher="피니셔",
        invulnerable="무적",
        sealed="봉인",
    ),
)


class Lexicon(dict[str, Words]):
    """`state`: any state. `effect`: an effect keyword. `keyword`: that, or an `element`."""

    def __init__(self, vocabulary: Vocabulary, names: Mapping[str, list[str]]) -> None:
        """`names` has the other spellings of each element and keyword."""
        self.vocabulary = vocabulary
        self.half_declared: set[str] = set()  # keywords whose rows have faults
        self.echoes: set[str] = set()  # messages that may only follow from those faults
        elements = {name: names[name] for name in vocabulary.element_names}
        states = {keyword.name: names[keyword.name] for keyword in vocabulary.keywords}
        effects = {k.name: states[k.name] for k in vocabulary.keywords if k.chains}
        real_elements = {name: elements[name] for name in vocabulary.materials()}
        super().__init__(
            element=Words("element", elements, "keywords"),
            state=Words("state", states, "keywords"),
            effect=Words("effect keyword", effects, "keywords"),
            keyword=Words("keyword", real_elements | effects, "keywords"),
        )

    def element(self, text: str) -> int:
        return self.vocabulary.element_names.index(self["element"].read(text))

    def state(self, text: str) -> Keyword:
        return self.vocabulary.keyword_by_name[self["state"].read(text)]

    def quantity_name(self, text: str) -> str:
        """In its English form, whether or not there is such a quantity."""
        if text.lower() in self.vocabulary.quantity_by_name:
            return text.lower()
        subject, dot, suffix = text.lower().partition(".")
        named = dot and (self["state"].get(subject) or self["element"].get(subject))
        return f"{named or PARTS.get(subject) or subject}{dot}{PARTS.get(suffix) or suffix}"

    def quantity(self, text: str, others: Iterable[str] = ()) -> Quantity:
        """`others` are names that the cell takes too, for naming a slip."""
        known = self.vocabulary.quantity_by_name
        if (name := self.quantity_name(text)) not in known:
            hint = self._hint(text, [*known, *others])
            message = Message("{name} is no quantity.{hint}", name=quote(text), hint=hint)
            if name.partition(".")[0] in self.half_declared:
                self.echoes.add(message)
            raise ValueError(message)
        return known[name]

    def _hint(self, text: str, names: list[str]) -> str:
        """Each part is mended alone, in the language in which it was written."""
        subject, dot, suffix = text.lower().partition(".")
        if not dot:
            plain = self._spellings(name for name in names if "." not in name)
            return suggestion(text, plain if nearest(text, plain, _A_SLIP) else names)
        subjects = self._spellings({name.partition(".")[0] for name in names if "." in name})
        if (head := nearest(subject, subjects)) is None:
            return ""
        prefix = f"{subjects[head]}."
        parts = self._spellings(n.removeprefix(prefix) for n in names if n.startswith(prefix))
        match = f"{head.lower()}.{nearest(suffix, parts, _A_SLIP) or suffix}"
        if match != text.lower():
            return Message(" Did you mean {match!r}?", match=match)
        is_keyword = subjects[head] in self.vocabulary.keyword_by_name
        return Message(" A keyword declares its own in its modifiers.") if is_keyword else ""

    def _spellings(self, parts: Iterable[str]) -> dict[str, str]:
        sources = (PARTS, self["element"], self["state"])
        return {
            spelling: part
            for part in sorted(parts)
            for words in sources
            for spelling in words.spellings.get(part, (part,))
        }


def lexicon_of(context: Context) -> Lexicon:
    assert isinstance(context.words, Lexicon)
    return context.words
