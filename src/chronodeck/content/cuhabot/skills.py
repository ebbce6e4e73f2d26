"""The skills table in CUHAbot's format."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from chronodeck.battle.model import effects, entities
from chronodeck.battle.model.effects import Heal, Hit, Payoff
from chronodeck.battle.model.rules import Rules
from chronodeck.content.cuhabot import actives, passives
from chronodeck.content.cuhabot.component import Component
from chronodeck.content.notation.lexicon import Lexicon
from chronodeck.content.readers.base_rows import DescribedRow
from chronodeck.content.readers.skill_draft import MOST_EFFECTS, SkillDraft
from chronodeck.content.readers.skill_table import SkillEntry
from chronodeck.content.spellings import CATEGORIES, SKILL_TYPES, SOURCES
from chronodeck.errors import Message, message_of
from chronodeck.progression import world
from chronodeck.tables import cells
from chronodeck.tables.findings import Place
from chronodeck.tables.rows import Table
from chronodeck.tables.words import fold, quote, spelled

_MIXED = ("복합", "mixed")


class CuhabotSkillRow(DescribedRow):
    MARK: ClassVar = "config"
    PEACEFUL: ClassVar = ("effect", "source", "obtainable")
    HEADERS: ClassVar = spelled(
        type="타입",
        category="카테고리",
        effect="효과",
        source="획득처",
        keywords="키워드",
        obtainable="플레이어_획득가능",
        config="설정",
    )
    id: cells.Id
    type: str = ""
    category: str = ""
    element: str = "none"
    grade: Annotated[str, cells.word_of("grade")] | None = None
    effect: str = ""  # prose, which often promises more than the config holds
    source: str = ""
    keywords: cells.Items = ()
    config: cells.JsonObject
    obtainable: cells.Flag = True


def read_cuhabot_skills(table: Table, rules: Rules, words: Lexicon) -> Iterator[SkillEntry]:
    return (entry for entry, _ in drafted_skills(table, rules, words))


def drafted_skills(
    table: Table, rules: Rules, words: Lexicon
) -> Iterator[tuple[SkillEntry, SkillDraft]]:
    for place, row in table.rows(CuhabotSkillRow, words):
        column = "element"
        try:
            element = "none" if fold(row.element) in _MIXED else words["element"].read(row.element)
            column = "config"
            draft = _draft(row, element, place, rules, words)
            skill = draft.build()
        except ValueError as error:
            place.error("bad-cell", message_of(error), column)
            continue
        labels = tuple(word for word in row.keywords if words["keyword"].get(word) is None)
        category = CATEGORIES.get(row.category) or ""
        yield SkillEntry(place, skill, _sources(row), category, labels, row.flavour), draft


def _sources(row: CuhabotSkillRow) -> frozenset[str]:
    if not row.obtainable:
        return frozenset([world.MONSTER_ONLY])
    named = {SOURCES.get(item) for item in cells.split(row.source)} - {world.MONSTER_ONLY}
    return frozenset(source or world.DROP for source in named)


def _draft(
    row: CuhabotSkillRow, element: str, place: Place, rules: Rules, words: Lexicon
) -> SkillDraft:
    data = row.config.get("components")
    if not isinstance(data, list) or len(data) > MOST_EFFECTS:
        raise ValueError(
            Message(
                'The config needs "components": a list of at most {limit}.',
                limit=MOST_EFFECTS,
            )
        )
    components = [Component(each) for each in data]
    keywords = [name for word in row.keywords if (name := words["keyword"].get(word))]
    is_passive = SKILL_TYPES.get(row.type) == entities.PASSIVE or any(
        component.tag in passives.READERS for component in components
    )
    grade = row.grade or next(iter(rules.grades))
    kind = entities.PASSIVE if is_passive else ""
    draft = SkillDraft(
        rules, place, row.id, row.names, kind, grade, element, keywords, graded=False
    )
    readers = passives.READERS if is_passive else actives.READERS
    unread = [quote(key) for key in row.config if key != "components"]
    for component in components:
        if component.tag in readers:
            readers[component.tag](draft, component, words)
            unread += [f"{component.tag}.{k} = {quote(v)}" for k, v in component.unread.items()]
        else:
            unread.append(quote(component.tag))
    if unread:
        place.warn(
            "unsupported", Message("Not acted on: {names}.", names=", ".join(unread)), "config"
        )
    draft.type = draft.type or _active_type(row, draft)
    return draft


def _active_type(row: CuhabotSkillRow, draft: SkillDraft) -> str:
    """The category, where it names a type; `combo` and `monster` rows go by what they do."""
    named = SKILL_TYPES.get(row.category)
    if named is not None and named != entities.PASSIVE:
        return named
    for effect in draft.effects:
        deals = isinstance(effect, Payoff) and effect.ratio + effect.ratio_per_stack > 0
        if deals or isinstance(effect, Hit):
            return entities.ATTACK
    if any(isinstance(getattr(effect, "effect", effect), Heal) for effect in draft.effects):
        return entities.HEAL
    is_hostile = any(
        effect.stage() < effects.OWN and not getattr(effect, "on_self", False)
        for effect in draft.effects
    )
    return entities.DEBUFF if is_hostile else entities.BUFF
