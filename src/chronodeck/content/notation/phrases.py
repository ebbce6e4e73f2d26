"""A cell as its clauses, and a clause as its words. Any text takes time linear in its length."""

import re
from collections import deque

from chronodeck.battle.model import quantities
from chronodeck.battle.model.conditions import Operand
from chronodeck.content.notation.lexicon import lexicon_of
from chronodeck.errors import Message
from chronodeck.tables.cells import Context, number
from chronodeck.tables.words import Words, is_nothing, nearest, quote, suggestion

LARGEST_VALUE = 1000.0
LARGEST_NUMBER = 10**9
LONGEST_CLAUSE = 300
MOST_CLAUSES = 100

EXAMPLES = {
    quantities.PERCENT: "+15%",
    quantities.COUNT: "+1",
    quantities.FACTOR: "x2",
    quantities.FLAG: "",
}

_NUMBER = re.compile(r"(?P<times>[x×*])?(?P<value>[+\-−]?[\d.,]+)(?P<percent>%)?", re.IGNORECASE)


def clauses(text: object, separator: str = r"[;\n]") -> list[str]:
    """Each with its spaces tidied."""
    parts = text if isinstance(text, list) else re.split(separator, str(text))
    found = [" ".join(str(part).split()) for part in parts if not is_nothing(str(part))]
    if len(found) > MOST_CLAUSES or any(len(part) > LONGEST_CLAUSE for part in found):
        raise ValueError(
            Message(
                "A cell has at most {clauses} clauses, each of at most {length} characters.",
                clauses=MOST_CLAUSES,
                length=LONGEST_CLAUSE,
            )
        )
    return found


def literal(text: str, context: Context) -> tuple[str, float] | None:
    """The unit and the value of `15%`, `x2` or `3`; None for anything that is no number."""
    if (match := _NUMBER.fullmatch(text)) is None or (match["times"] and match["percent"]):
        return None
    value = number(match["value"], context.decimal_commas)
    if match["percent"]:
        return quantities.PERCENT, round(value / 100, 12)
    return quantities.FACTOR if match["times"] else quantities.COUNT, value


class Phrase:
    """The words of one clause, taken from the left."""

    def __init__(self, clause: str, context: Context) -> None:
        self.clause = clause
        self.context = context
        self.lexicon = lexicon_of(context)
        text = clause.replace("％", "%").replace(" %", "%").replace("≤", "<=").replace("≥", ">=")
        self._words: deque[str] = deque(re.findall(r"[<>=]+|[^\s<>=]+", text))
        self._optional: list[str] = []  # those that could have come next, for naming a slip

    def __bool__(self) -> bool:
        return bool(self._words)

    def peek(self) -> str:
        return self._words[0] if self._words else ""

    def take(self, what: str) -> str:
        """`what` names it in a message, and is marked for translation."""
        if not self._words:
            raise self.fault(Message("it needs {what} next.", what=Message(what)))
        self._optional.clear()
        return self._words.popleft()

    def word(self, what: str, words: Words) -> str:
        """The next word as one of these, which are fixed: `max hp` is `max_hp`."""
        self._join(words)
        return self.name(what, words)

    def name(self, what: str, words: Words) -> str:
        """The next word as one of these. A slip may also be of a word that was optional."""
        if self._optional and words.get(self.peek()) is None:
            known = (each for spellings in words.spellings.values() for each in spellings)
            if nearest(self.peek(), [*self._optional, *known]) in self._optional:
                self.end()
        return words.read(self.take(what))

    def _join(self, words: Words) -> None:
        parts = self._words
        if len(parts) > 1 and parts[1].isalpha() and words.get(parts[0] + parts[1]):
            parts.appendleft(f"{parts.popleft()}_{parts.popleft()}")

    def skip(self, word: str, words: Words) -> bool:
        """Take the next word if it is this one, in any of its spellings."""
        self._join(words)
        if is_there := words.get(self.peek()) == word:
            self.take(word)
        else:
            self._optional += words.spellings[word]
        return is_there

    def has_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.peek())) or "." in self.peek()

    def operand(self, what: str, *units: str) -> tuple[str, Operand]:
        """A number or a quantity, with its unit, which must be one of these."""
        text = self.take(what)
        if (found := literal(text, self.context)) is not None:
            unit, value = found
            if not 0 <= value <= (LARGEST_NUMBER if unit == quantities.COUNT else LARGEST_VALUE):
                raise self.fault(Message("{value} is out of range.", value=quote(text)))
            operand = Operand(value, is_factor=unit == quantities.FACTOR)
        else:
            quantity = self.lexicon.quantity(text)
            unit = quantity.unit
            operand = Operand(slot=quantity.slot, is_factor=unit == quantities.FACTOR)
        if unit not in units:
            example = " / ".join(EXAMPLES[each].lstrip("+") for each in units)
            raise self.fault(
                Message("{value} should be like {example}.", value=quote(text), example=example)
            )
        return unit, operand

    def count(self, what: str, most: int) -> Operand:
        """A whole number from 1, or a quantity that is one."""
        _, operand = self.operand(what, quantities.COUNT)
        is_written = operand.slot == quantities.NOTHING
        if is_written and not (1 <= operand.value <= most and operand.value.is_integer()):
            raise self.fault(
                Message(
                    "{value:g} is not a whole number from 1 to {most}.",
                    value=operand.value,
                    most=most,
                )
            )
        return operand

    def end(self) -> None:
        if self._words:
            word, hint = quote(self.peek()), suggestion(self.peek(), self._optional)
            raise self.fault(Message("{word} does not belong there.{hint}", word=word, hint=hint))

    def fault(self, why: str) -> ValueError:
        return ValueError(Message("{clause}: {why}", clause=quote(self.clause), why=why))
