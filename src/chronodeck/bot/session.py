"""One player's place at the game, for one interaction. All of it may wait for the database."""

from functools import cached_property

from chronodeck.game.accounts.service import Accounts
from chronodeck.game.commands import drafts
from chronodeck.game.commands.play import Command, Notice
from chronodeck.game.service import Game, Result
from chronodeck.game.views.notices import NoticeView, notice_views
from chronodeck.game.views.profile import ProfileView, profile_view
from chronodeck.game.views.run import RunView, run_view
from chronodeck.storage.accounts import Account
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language


class Session:
    def __init__(
        self,
        game: Game,
        accounts: Accounts,
        user_id: int,
        name: str,
        language: Language,
        in_draft: bool = False,
    ) -> None:
        """`in_draft` makes the draft its run, and the draft's hero that of its `result`."""
        self.game = game
        self.in_draft = in_draft
        self.accounts = accounts
        self.language = language
        self.say = Describer(game.pack.catalogue, language, game.pack.world.themes)
        self.notices: list[NoticeView] = []
        self._user = user_id, name
        self._result: Result | None = None
        self._view: ProfileView | None = None
        self._run: RunView | None = None

    @cached_property
    def account(self) -> Account:
        return self.accounts.of_discord(*self._user)

    @property
    def result(self) -> Result:
        return self.own_result.in_draft(self.game.pack.world) if self.in_draft else self.own_result

    @property
    def own_result(self) -> Result:
        if self._result is None:
            self._result = self.game.look(self.account.hero_id)
        return self._result

    @property
    def view(self) -> ProfileView:
        """The same that the web's pages are drawn from."""
        if self._view is None:
            self._view = profile_view(self.game, self.account.hero_id, self.own_result, self.say)
        return self._view

    @property
    def run(self) -> RunView | None:
        """The part of `view` that a battle's edits need."""
        if self._run is None:
            self._run = run_view(self.game.pack.world, self.result, self.say)
        return self._run

    def do(self, command: Command, version: int | None = None) -> None:
        if self.in_draft and not isinstance(command, drafts.BeginDraft):
            command = drafts.in_draft(command)
        self._result = self.game.execute(self.account.hero_id, command, version=version)
        self._view = self._run = None
        self.hear(self._result.notices)

    def hear(self, notices: list[Notice]) -> None:
        self.notices += notice_views(notices, self.game.pack.world, self.say)

    def told(self) -> list[str]:
        return [notice["text"] for notice in self.notices]
