"""Decks, monsters and targets, in words."""

from collections import Counter
from typing import Any

from chronodeck.content.pack import LoadedPack
from chronodeck.text.describe import Describer


def deck_name(code: str, say: Describer, pack: LoadedPack) -> str:
    copies = Counter(slot.skill.id for slot in pack.deck(code) if slot.skill)
    return ", ".join(say.skill_name(id_) + (f" ×{n}" if n > 1 else "") for id_, n in copies.items())


def monster_name(id_: int, say: Describer, pack: LoadedPack) -> str:
    return f"{say.language.name(pack.monsters.find(id_).name)} ({id_})"


def skill_label(id_: int, say: Describer) -> str:
    return f"{say.skill_name(id_)} ({id_})"


def target_name(data: dict[str, Any], say: Describer, pack: LoadedPack) -> str:
    _ = say.language
    names = [_.name(pack.monsters.find(id_).name) for id_ in data["monsters"]]
    names += [
        _(
            "{dungeon} at level {level}",
            dungeon=_.name(pack.world.dungeons[each["dungeon"]].name),
            level=each["depth"],
        )
        for each in data["dungeons"]
    ]
    return ", ".join(names)
