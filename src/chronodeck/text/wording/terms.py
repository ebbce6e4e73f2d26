"""The names of a pack's things, and numbers as players read them."""

from collections.abc import Iterable, Mapping, Sequence

from chronodeck.battle.compile import deck
from chronodeck.battle.model import entities, triggers
from chronodeck.battle.model.rules import Catalogue
from chronodeck.content.readers.cell_types import MOST_TURNS
from chronodeck.errors import N_
from chronodeck.progression.world import Theme
from chronodeck.text.language import Language

_TERMS = {
    entities.ATTACK: N_("Attack"),
    entities.HEAL: N_("Heal"),
    entities.BUFF: N_("Buff"),
    entities.DEBUFF: N_("Debuff"),
    entities.ULTIMATE: N_("Ultimate"),
    entities.PASSIVE: N_("Passive"),
    deck.DISTINCT_EFFECTS: N_("Different effect keywords"),
}


def percent(share: float, sign: str = "") -> str:
    return f"{round(share * 100, 2):{sign}g}%"


def number(value: float) -> str:
    return f"{round(value, 2):,.12g}"


def listed(parts: Sequence[str]) -> str:
    """With semicolons where a part has commas of its own."""
    return ("; " if any(", " in part for part in parts) else ", ").join(parts)


def sentence(parts: Iterable[str]) -> str:
    text = "; ".join(part for part in parts if part)
    return text[:1].upper() + text[1:]


class Terms:
    def __init__(
        self, catalogue: Catalogue, language: Language, themes: Mapping[str, Theme] | None = None
    ) -> None:
        """`themes` gives their names; without it a theme is called the dungeon's time."""
        self.catalogue = catalogue
        self.rules = catalogue.rules
        self.language = language
        self._themes = themes or {}

    def term(self, name: str) -> str:
        """The name of a state, an element or a skill type."""
        vocabulary = self.rules.vocabulary
        if name in vocabulary.keyword_by_name:
            return self.language.name(vocabulary.keyword_by_name[name].title)
        if name in vocabulary.element_names:
            return self.element_name(vocabulary.element_names.index(name))
        return self.language(_TERMS[name]) if name in _TERMS else name

    def element_name(self, index: int) -> str:
        return self.language.name(self.rules.vocabulary.elements[index].title)

    def state_name(self, index: int) -> str:
        return self.language.name(self.rules.vocabulary.keywords[index].title)

    def skill_name(self, skill_id: int) -> str:
        skill = self.catalogue.skills.get(skill_id)
        return f"#{skill_id}" if skill is None else self.language.name(skill.name)

    def owner_name(self, origin: str) -> str:
        """Of a trigger row's owner as events give it: `wet`, `skill:12` or `theme:decay`."""
        kind, _colon, key = origin.partition(":")
        if kind == triggers.SKILL and key:
            return self.skill_name(int(key))
        if kind == triggers.THEME and key:
            theme = self._themes.get(key)
            return self.language.name(theme.name) if theme else self.language("The dungeon's time")
        return self.term(origin)

    def is_whole_battle(self, turns: int) -> bool:
        return turns >= min(MOST_TURNS // 10, self.rules.settings.turn_limit)

    def turns(self, count: int) -> str:
        _ = self.language
        if self.is_whole_battle(count):
            return _("the whole battle")
        return _("1 turn") if count == 1 else _("{count} turns", count=count)
