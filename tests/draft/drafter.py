"""A player of a small pack's draft: three battles in the Cellar, a room, and the Attic's boss."""

from pathlib import Path

from chronodeck.game.commands import battles, drafts, puzzles, runs
from chronodeck.game.views.draft import draft_lobby, draft_view
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language
from tests.player import Player

DRAFT_PACK = Path(__file__).parent / "pack"
EMBER, BLAZE, CHILL = 3, 4, 5


class Drafter(Player):
    @property
    def draft(self):
        return self.profile.draft

    @property
    def say(self):
        return Describer(self.game.pack.catalogue, Language("en"), self.game.pack.world.themes)

    @property
    def view(self):
        return draft_view(self.game.pack.world, self.game.look(self.name), self.say)

    @property
    def lobby(self):
        return draft_lobby(self.game, self.name, self.profile, self.say)

    def begin(self, daily=False):
        self.do(drafts.BeginDraft(daily=daily))
        return self

    def move(self, command):
        return self.do(drafts.InDraft(command=command))

    def fight(self):
        return self.move(battles.Finish())

    def walk(self, way=0):
        if self.draft.offer:
            self.move(drafts.SkipCards())
        if self.draft.room_ahead:
            self.move(puzzles.WalkPast())
        return self.move(runs.ChooseWay(way=way))

    def win(self, battles):
        """Up to the fork after so many battles."""
        while self.draft.won < battles:
            if self.draft.ways:
                self.walk()
            self.fight()
        return self
