"""One command in progress: the pack, the profile, and a record of what it did."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from pydantic import BaseModel, ConfigDict
from sqlalchemy import Connection

from chronodeck.battle.fight import Fight
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_, InputError
from chronodeck.game.rooms.index import RoomIndex
from chronodeck.progression import loot
from chronodeck.progression.dice import Dice
from chronodeck.progression.hero import Perks, perks_of
from chronodeck.progression.levels import gain_experience, proficiency_at
from chronodeck.progression.profile import MOST_USES, Profile
from chronodeck.progression.world import Book, World
from chronodeck.storage.daily_drafts import DailyDrafts
from chronodeck.storage.raids import Raids

Notice = dict[str, Any]  # `kind` and its values; `notices` words them


class Conflict(InputError):
    """A command that was made from a profile that has since changed."""


class NeedsTransaction(Exception):
    """A command that was tried without one has come to what players share."""


@dataclass
class Play:
    pack: LoadedPack
    rooms: RoomIndex
    user_id: str
    profile: Profile
    connection: Connection | None
    now: datetime
    notices: list[Notice] = field(default_factory=list)
    ledger: list[tuple[int, str]] = field(default_factory=list)
    fight: Fight | None = None
    draft_fight: Fight | None = None
    is_watched: bool = False  # the player has seen that battle up to this command's own events

    @property
    def world(self) -> World:
        return self.pack.world

    @property
    def raids(self) -> Raids:
        return Raids(self._transaction())

    @property
    def daily_drafts(self) -> DailyDrafts:
        return DailyDrafts(self._transaction())

    def _transaction(self) -> Connection:
        if self.connection is None:
            raise NeedsTransaction
        return self.connection

    @cached_property
    def dice(self) -> Dice:
        """Drawn from the stored seed, so a command that is undone by a crash rolls the same."""
        self.profile.rolls += 1
        return Dice(self.profile.seed, self.profile.rolls)

    @cached_property
    def perks(self) -> Perks:
        return perks_of(self.world, self.profile)

    def tell(self, kind: str, **values: int | str) -> None:
        self.notices.append({"kind": kind, **values})

    def note_in_runs(self, before: Profile) -> None:
        """A run or a draft that has moved on keeps what was told of that, and its new books."""
        for run, was in ((self.profile.run, before.run), (self.profile.draft, before.draft)):
            if run is not None and run != was:
                run.news = self.notices
                run.prizes += [each["skill"] for each in self.notices if each["kind"] == "book"]

    def require_no_run(self) -> None:
        if self.profile.active_run is not None:
            raise InputError(N_("That has to wait until the run is over."))

    def earn(self, gold: int, reason: str) -> None:
        if gold > 0:
            self.profile.gold += gold
            self.ledger.append((gold, reason))

    def spend(self, gold: int, reason: str) -> None:
        if gold > self.profile.gold:
            raise InputError(
                N_("That costs {price:,}, and you have {gold:,}."),
                price=gold,
                gold=self.profile.gold,
            )
        if gold > 0:
            self.profile.gold -= gold
            self.ledger.append((-gold, reason))

    def add_materials(self, element: str, count: int) -> None:
        self.profile.materials[element] = self.profile.materials.get(element, 0) + count

    def give_materials(self, element: str, count: int) -> None:
        if count > 0:
            self.add_materials(element, count)
            self.tell("materials", element=element, count=count)

    def give_book(self, book: Book | None) -> None:
        if book is None:
            return
        if book.skill.id in self.profile.books:
            count = loot.duplicate_materials(self.world, book)
            self.add_materials(book.material, count)
            self.tell("duplicate", skill=book.skill.id, element=book.material, count=count)
        else:
            self.profile.books.add(book.skill.id)
            self.tell("book", skill=book.skill.id)

    def give_experience(self, amount: int) -> None:
        profile, before = self.profile, self.profile.level
        profile.level, profile.experience = gain_experience(
            self.world.hero, before, profile.experience, amount
        )
        if amount > 0:
            self.tell("experience", count=amount)
        if profile.level > before:
            self.tell("level", level=profile.level)

    def practise(self, skill_id: int, uses: int) -> None:
        before = self.profile.uses.get(skill_id, 0)
        self.profile.uses[skill_id] = min(before + uses, MOST_USES)
        level = proficiency_at(self.pack.rules, before + uses).level
        if level > proficiency_at(self.pack.rules, before).level:
            self.tell("proficiency", skill=skill_id, rank=level)

    def advance_quests(self, goal: str, count: int) -> None:
        for id_, progress in self.profile.quests.items():
            quest = self.world.quests.get(id_)
            if quest is not None and quest.goal == goal and progress < quest.count:
                self.profile.quests[id_] = min(quest.count, progress + count)
                if progress + count >= quest.count:
                    self.tell("quest_ready", quest=id_)


class Command(BaseModel):
    """Something that a player does. If `apply` raises, nothing is changed."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    def apply(self, play: Play) -> None:
        raise NotImplementedError
