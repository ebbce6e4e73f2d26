"""How a pack presents itself: its title, its colour, and its own words."""

from dataclasses import dataclass

from chronodeck.battle.model.entities import Name
from chronodeck.content.readers.settings_table import PackEntries


@dataclass(frozen=True)
class Face:
    title: Name
    tagline: Name
    currency: Name
    hero: Name  # empty: the usual word
    accent: str  # a colour, or empty
    icon: str  # a picture's file name, or empty
    hero_art: str


def face_of(entries: PackEntries, pack_id: str) -> Face:
    def name(korean: str, english: str, usual: str = "") -> Name:
        return Name(korean or english or usual, english or korean or usual)

    return Face(
        title=name(entries.title, entries.title_en, pack_id),
        tagline=name(entries.tagline, entries.tagline_en),
        currency=name(entries.currency, entries.currency_en, "G"),
        hero=name(entries.hero, entries.hero_en),
        accent=entries.accent,
        icon=entries.icon,
        hero_art=entries.hero_art,
    )
