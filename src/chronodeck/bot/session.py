"""One player's place at the game, for one interaction. All of it may wait for the database."""

from chronodeck import play
from chronodeck.bot.painting import thumbnail
from chronodeck.game.accounts.service import Accounts
from chronodeck.game.service import Game
from chronodeck.game.views.run import RunView
from chronodeck.play import commands
from chronodeck.text.language import Language

Command = commands.AnyCommand | commands.TakeCard | commands.SkipCards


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
        """`in_draft` makes the draft its run."""
        self.game = game
        self.in_draft = in_draft
        self.accounts = accounts
        self.say = game.describer(language)
        self.language = self.say.language
        self.notices: list[play.NoticeView] = []
        self.has_fought = False
        self.account = accounts.of_discord(user_id, name)
        self.player = play.Game(game).player(self.account.hero_id, language=language.code)
        self._view: play.ProfileView | None = None

    @property
    def view(self) -> play.ProfileView:
        """The same that the web's pages are drawn from."""
        if self._view is None:
            self._view = self.player.look()
        return self._view

    @property
    def version(self) -> int:
        return self.view["version"]

    @property
    def run(self) -> RunView | None:
        return self.view["draft"] if self.in_draft else self.view["run"]

    @property
    def is_in_run(self) -> bool:
        return self.run is not None and self.run["outcome"] is None

    @property
    def books(self) -> set[int]:
        return {book["id"] for book in self.view["books"]}

    def do(self, command: Command, version: int | None = None) -> None:
        given = command.model_dump()
        if self.in_draft and not isinstance(command, commands.BeginDraft):
            given = {"type": "in_draft", "command": given}
        answer = self.player.send(given, version=version)
        self._view = answer.view
        self.notices += answer.notices
        self.has_fought |= isinstance(command, commands.Step | commands.Finish)

    def picture(self, kind: str, *ids: object) -> bytes | None:
        """Of the first of these that the pack has one of."""
        return next(filter(None, (thumbnail(self.game, kind, id_) for id_ in ids)), None)

    def told(self) -> list[str]:
        return [notice["text"] for notice in self.notices]
