"""A pack's own title, words and pictures, and which parts of the game it has."""

from typing import TypedDict
from urllib.parse import quote

from chronodeck.content.gallery import FOLDER
from chronodeck.game.service import Game
from chronodeck.game.views.looks import legible
from chronodeck.progression.encounters import is_enterable
from chronodeck.progression.world import CRAFT, RARE_SHOP, SHOP
from chronodeck.text.language import Language


class FaceView(TypedDict):
    title: str
    tagline: str
    currency: str
    hero: str
    accent: str  # empty for the usual one
    pictures: dict[str, dict[str, str]]  # their addresses, by kind and then by id
    has: dict[str, bool]


def face_view(game: Game, _: Language) -> FaceView:
    face, world = game.pack.face, game.pack.world
    return {
        "title": _.name(face.title),
        "tagline": _.name(face.tagline),
        "currency": _.currency,
        "hero": _.hero,
        "accent": face.accent and legible(face.accent),
        "pictures": {
            kind: {id_: f"{FOLDER}/{quote(name)}" for id_, name in named.items()}
            for kind, named in game.gallery.names.items()
        },
        "has": {
            "draft": bool(world.draft.battles),
            "rooms": bool(game.rooms.by_id),
            "rooms_in_runs": not all(room.optional for room in game.rooms.by_id.values()),
            "shop": any(map(world.books_from, (SHOP, RARE_SHOP)))
            or world.economy.material_price > 0,
            "craft": bool(world.books_from(CRAFT)),
            "mastery": bool(world.mastery.steps),
            "quests": bool(world.quests and world.economy.quest_slots),
            "raid": any(is_enterable(world, id_, raid=True) for id_ in world.dungeons),
        },
    }
