"""Decks, monsters and targets, in words."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from chronodeck.content.pack import LoadedPack
from chronodeck.lab.reports.layout import Section
from chronodeck.lab.runner.scenario import modifiers_of
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language


def measure_name(measure: str, _: Language) -> tuple[str, str]:
    """Its title, and the form of its numbers."""
    return {
        "win_rate": (_("Win rate"), ".2%"),
        "mean_turns": (_("Mean turns"), ".2f"),
        "hp_left": (_("HP left"), ".1%"),
        "progress": (_("Progress"), ".1%"),
        "damage_a_turn": (_("Damage a turn"), ",.1f"),
    }[measure]


def deck_name(code: str, say: Describer, pack: LoadedPack) -> str:
    copies = Counter(slot.skill.id for slot in pack.deck(code) if slot.skill)
    return ", ".join(say.skill_name(id_) + (f" ×{n}" if n > 1 else "") for id_, n in copies.items())


def deck_labels(codes: Sequence[str], _: Language) -> list[str]:
    """Short enough for a chart; `deck_legend` tells what each holds."""
    return [_("Deck {number}", number=number) for number in range(1, len(codes) + 1)]


def deck_legend(codes: Sequence[str], say: Describer, pack: LoadedPack, note: str) -> Section:
    labelled = zip(deck_labels(codes, say.language), codes, strict=True)
    rows = [(label, deck_name(code, say, pack), code) for label, code in labelled]
    return Section(say.language("Decks"), ("", "", ""), rows, note=note)


def foe_name(foe: int | str, say: Describer, pack: LoadedPack) -> str:
    """A monster that is not the pack's is known by its name alone."""
    return foe if isinstance(foe, str) else say.language.name(pack.monsters.find(foe).name)


def monster_name(id_: int, say: Describer, pack: LoadedPack) -> str:
    return f"{say.language.name(pack.monsters.find(id_).name)} ({id_})"


def skill_label(id_: int, say: Describer) -> str:
    return f"{say.skill_name(id_)} ({id_})"


def target_name(data: dict[str, Any], say: Describer, pack: LoadedPack) -> str:
    _ = say.language
    names = [foe_name(foe, say, pack) for foe in data["monsters"]]
    if level := data.get("monster_level"):
        names = [_("{monsters} at level {level}", monsters=", ".join(names), level=level)]
    names += [
        _(
            "{dungeon} at level {level}",
            dungeon=_.name(pack.world.dungeons[each["dungeon"]].name),
            level=each["depth"],
        )
        for each in data["dungeons"]
    ]
    if data.get("modifiers"):
        given = say.modifiers(modifiers_of(pack, data["modifiers"]))
        return _("{foes}, with {modifiers}", foes=", ".join(names), modifiers=given)
    return ", ".join(names)
