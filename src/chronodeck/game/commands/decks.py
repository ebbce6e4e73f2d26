"""Building, saving and switching decks."""

import unicodedata
from typing import Annotated, Literal

from pydantic import Field

from chronodeck.battle.model.entities import Name
from chronodeck.content.lookup import require_deck_size
from chronodeck.errors import N_, InputError
from chronodeck.game.commands.play import Command, Play
from chronodeck.progression.profile import LONGEST_DECK_NAME, MOST_SAVED_DECKS
from chronodeck.progression.world import Book


def require_unlocked(play: Play, book: Book) -> None:
    grade = play.pack.rules.grades[book.skill.grade]
    if not play.world.is_unlocked(grade.id, play.profile.level):
        raise InputError(
            N_("Skill {id} is of grade {grade}, which unlocks at level {level}."),
            id=book.skill.id,
            grade=grade.id,
            level=grade.unlock_level,
        )


def _equip(play: Play, deck: list[int]) -> None:
    require_deck_size(len(deck))
    play.require_no_run()
    # What is equipped may stay, even if the pack has since dropped or locked it.
    added = (id_ for id_ in dict.fromkeys(deck) if deck.count(id_) > play.profile.deck.count(id_))
    books = [play.world.books[play.pack.skills.find(id_).id] for id_ in added]
    if lacking := [book.skill for book in books if book.skill.id not in play.profile.books]:
        names = Name(
            ", ".join(f"{skill.name.ko} ({skill.id})" for skill in lacking),
            ", ".join(f"{skill.name.en} ({skill.id})" for skill in lacking),
        )
        raise InputError(N_("You do not have the book of {names}."), names=names)
    for book in books:
        require_unlocked(play, book)
    play.profile.deck = list(deck)


class SetDeck(Command):
    type: Literal["set_deck"] = "set_deck"
    deck: list[int]

    def apply(self, play: Play) -> None:
        _equip(play, self.deck)
        play.tell("equipped")


def plain_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def is_deck_name(name: str) -> bool:
    has_controls = any(unicodedata.category(letter) == "Cc" for letter in name)
    return name == plain_name(name) and 1 <= len(name) <= LONGEST_DECK_NAME and not has_controls


class _NamedDeck(Command):
    name: Annotated[str, Field(max_length=10 * LONGEST_DECK_NAME)]

    @property
    def key(self) -> str:
        return plain_name(self.name)

    def saved(self, play: Play) -> list[int]:
        if self.key not in play.profile.saved_decks:
            raise InputError(N_("No deck is saved as “{name}”."), name=self.key)
        return play.profile.saved_decks[self.key]


class SaveDeck(_NamedDeck):
    """Keeps the equipped deck under a name, in place of one of that name."""

    type: Literal["save_deck"] = "save_deck"

    def apply(self, play: Play) -> None:
        saved = play.profile.saved_decks
        if not is_deck_name(self.key):
            raise InputError(N_("A deck's name has 1 to {most} letters."), most=LONGEST_DECK_NAME)
        if self.key not in saved and len(saved) >= MOST_SAVED_DECKS:
            raise InputError(
                N_("You can keep {most} decks; delete one first."), most=MOST_SAVED_DECKS
            )
        saved[self.key] = list(play.profile.deck)
        play.tell("saved", name=self.key)


class SwitchDeck(_NamedDeck):
    type: Literal["switch_deck"] = "switch_deck"

    def apply(self, play: Play) -> None:
        _equip(play, self.saved(play))
        play.tell("equipped")


class DeleteDeck(_NamedDeck):
    type: Literal["delete_deck"] = "delete_deck"

    def apply(self, play: Play) -> None:
        self.saved(play)
        del play.profile.saved_decks[self.key]


class SetUltimateMode(Command):
    """Takes effect from the next battle."""

    type: Literal["set_ultimate_mode"] = "set_ultimate_mode"
    manual: bool

    def apply(self, play: Play) -> None:
        play.profile.manual_ultimates = self.manual
