"""What is the same for every player of a pack: skills, keywords, combos, monsters and grades."""

from typing import TypedDict

from chronodeck.battle.model import elements, entities, triggers
from chronodeck.content.rooms.reader import TALLEST, WIDEST
from chronodeck.content.spellings import RACES
from chronodeck.game.service import Game
from chronodeck.game.views.face import FaceView, face_view
from chronodeck.game.views.looks import LookView, look_views
from chronodeck.game.views.mechanics import MechanicView, mechanic_view
from chronodeck.game.views.origins import origins_of, places_of
from chronodeck.game.views.room import RoomSummary, room_summary
from chronodeck.progression.loot import can_drop
from chronodeck.progression.world import Book, Species, World
from chronodeck.text.describe import Describer


class SkillView(TypedDict):
    id: int
    name: str
    search: str
    type: str
    grade: str
    element: str
    keywords: list[str]
    states: list[str]  # its keywords, and those that its trigger rows apply
    description: str
    sources: list[str]
    origins: list[str]  # the same in sentences, with the monsters, price or recipe


ComboView = TypedDict("ComboView", {"from": str, "to": str, "effect": str})


class Portrait(TypedDict):
    art: str
    race: str


class MonsterSkillView(TypedDict):
    name: str
    description: str


class MonsterView(Portrait):
    id: int
    name: str
    description: str
    kind: str
    level: int
    elements: list[str]
    weak_to: list[str]
    dungeons: list[str]
    places: list[str]  # the same with their depths
    drops: list[int]  # its own books
    skills: list[MonsterSkillView]
    mechanic: MechanicView | None


class RoomSize(TypedDict):
    width: int
    height: int


class GradeView(TypedDict):
    id: str
    name: str
    unlock_level: int


class CodexView(TypedDict):
    face: FaceView
    skills: list[SkillView]
    terms: dict[str, str]
    keywords: dict[str, str]
    helper_states: dict[str, str]  # those that join no combo
    looks: dict[str, LookView]
    combos: list[ComboView]
    wildcards: dict[str, str]
    keyword_elements: dict[str, str]
    monsters: list[MonsterView]
    elements: list[str]
    has_time_cards: bool
    largest_room: RoomSize
    types: list[str]
    grades: list[GradeView]
    rooms: list[RoomSummary]


def codex_view(game: Game, say: Describer) -> CodexView:
    _, world, rooms = say.language, game.pack.world, game.rooms
    terms = (
        *say.rules.vocabulary.element_names,
        *entities.SKILL_TYPES,
        *(keyword.name for keyword in say.rules.vocabulary.keywords),
    )
    return {
        "face": face_view(game, _),
        "skills": [_skill(world, book, say) for book in world.books.values() if book.for_players],
        "terms": {name: say.term(name) for name in terms},
        "keywords": {
            k.name: say.keyword(k.name) for k in say.rules.vocabulary.keywords if k.chains
        },
        "helper_states": {
            k.name: say.keyword(k.name) for k in say.rules.vocabulary.keywords if not k.chains
        },
        "looks": look_views(say),
        "combos": [
            {"from": combo.opener, "to": combo.follower, "effect": say.combo(combo)}
            for combo in say.rules.combos
            if not combo.wildcard
        ],
        # An opener that goes with any effect.
        "wildcards": {c.opener: say.combo(c) for c in say.rules.combos if c.wildcard},
        "keyword_elements": {
            k.name: say.rules.vocabulary.element_names[k.element]
            for k in say.rules.vocabulary.keywords
            if k.chains
        },
        "monsters": [_monster(world, species, say) for species in world.species.values()],
        "elements": list(say.rules.vocabulary.element_names[elements.PHYSICAL :]),
        "has_time_cards": any(book.time_skill for book in world.books.values()),
        "largest_room": {"width": WIDEST, "height": TALLEST},
        "types": list(entities.SKILL_TYPES),
        "grades": [
            {"id": grade.id, "name": _.name(grade.name), "unlock_level": grade.unlock_level}
            for grade in say.rules.grades.values()
        ],
        "rooms": [room_summary(puzzle, say) for puzzle in rooms.by_id.values()],
    }


def _skill(world: World, book: Book, say: Describer) -> SkillView:
    skill = book.skill
    return {
        "id": skill.id,
        "name": say.language.name(skill.name),
        "search": " ".join((skill.name.ko, skill.name.en, *book.labels)),
        "type": skill.type,
        "grade": skill.grade,
        "element": skill.element_or("none"),
        "keywords": [
            name for name in skill.keywords if name not in say.rules.vocabulary.element_names
        ],
        "states": states_of(skill, say),
        "description": say.skill(skill),
        "sources": sorted(book.sources),
        "origins": origins_of(world, book, say),
    }


def states_of(skill: entities.Skill, say: Describer) -> list[str]:
    """Those that a reader of the skill needs explained."""
    vocabulary = say.rules.vocabulary
    carried = [name for name in skill.keywords if name in vocabulary.keyword_by_name]
    actions = (action for row in skill.triggers for action in row.actions)
    applied = [vocabulary.keywords[a.subject].name for a in actions if a.verb == triggers.APPLY]
    return list(dict.fromkeys(carried + applied))


def portrait(species: Species | None) -> Portrait:
    race = RACES.get(species.race) if species else None
    return {"art": species.art if species else "", "race": race or "unknown"}


def _monster(world: World, species: Species, say: Describer) -> MonsterView:
    monster, known = species.monster, world.catalogue.skills
    ids = [*monster.bag, *(id_ for phase in monster.phases for id_ in (phase.skill, *phase.bag))]
    return {
        **portrait(species),
        "id": monster.id,
        "name": say.language.name(monster.name),
        "description": say.language.name(species.flavour),
        "kind": species.kind,
        "level": species.level,
        "elements": [say.rules.vocabulary.element_names[element] for element in monster.elements],
        "weak_to": [
            name
            for element, name in enumerate(say.rules.vocabulary.element_names)
            if say.rules.affinity(element, monster.elements) > 1
        ],
        "dungeons": [say.language.name(world.dungeons[id_].name) for id_ in species.dungeons],
        "places": places_of(world, species, say),
        "drops": [id_ for id_ in species.drops if can_drop(world, species, world.books[id_])],
        "skills": [
            {"name": say.skill_name(id_), "description": say.skill(known[id_])}
            for id_ in dict.fromkeys(ids)
            if id_ in known
        ],
        "mechanic": mechanic_view(world, species.mechanic, say) if species.mechanic else None,
    }
