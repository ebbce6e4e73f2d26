"""What is the same for every player of a pack: skills, keywords and grades."""

from typing import Any

from chronodeck.battle import elements, model
from chronodeck.battle.keyword import KEYWORDS
from chronodeck.content.describe import Describer
from chronodeck.progression.world import Book, World

Json = dict[str, Any]


def codex_view(world: World, say: Describer) -> Json:
    _ = say.language
    terms = (*elements.NAMES, *model.SKILL_TYPES, *(keyword.name for keyword in KEYWORDS))
    return {
        "skills": [_skill(book, say) for book in world.books.values() if book.for_players],
        "terms": {name: say.term(name) for name in terms},
        "keywords": {k.name: say.keyword(k.name) for k in KEYWORDS if k.chains},
        "elements": elements.NAMES[elements.PHYSICAL :],
        "has_time_cards": any(book.time_skill for book in world.books.values()),
        "types": model.SKILL_TYPES,
        "grades": [
            {"id": grade.id, "name": _.name(grade.name), "unlock_level": grade.unlock_level}
            for grade in say.rules.grades.values()
        ],
    }


def _skill(book: Book, say: Describer) -> Json:
    skill = book.skill
    return {
        "id": skill.id,
        "name": say.language.name(skill.name),
        "search": " ".join((skill.name.ko, skill.name.en, *book.labels)),
        "type": skill.type,
        "grade": skill.grade,
        "element": skill.element_or("none"),
        "keywords": [name for name in skill.keywords if name not in elements.NAMES],
        "description": say.skill(skill),
    }
