"""What a server's routes share, and how they learn who is asking."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from pydantic_core import to_json
from starlette.requests import HTTPConnection

from chronodeck import play
from chronodeck.content.pack_files import is_bundled
from chronodeck.game.accounts.service import Accounts
from chronodeck.game.live_pack import LivePack
from chronodeck.game.service import LOCAL_PLAYER, Game
from chronodeck.play.requests import require_hero
from chronodeck.text.language import LANGUAGES, Language
from chronodeck.web.gate import Gate
from chronodeck.web.jobs import JobQueue
from chronodeck.web.lab.bench import Bench

SESSION_COOKIE = "chronodeck"
# More threads would only take turns at the interpreter.
THREADS, MOST_WAITING = 2, 100


@dataclass
class Host:
    """With no `accounts`, there is one local player."""

    first_game: Game
    accounts: Accounts | None = None
    live: LivePack | None = None
    reloads: bool = field(init=False)  # whether `live` is read again unasked
    jobs: JobQueue = field(init=False)
    lab: Bench = field(init=False)
    # Apart, so that hashing passwords holds up no battle, and a full queue no health check.
    for_play: Gate = field(default_factory=lambda: Gate(THREADS, MOST_WAITING))
    for_logins: Gate = field(default_factory=lambda: Gate(1, 30))
    for_health: Gate = field(default_factory=lambda: Gate(1, 4))

    def __post_init__(self) -> None:
        self.jobs = JobQueue(is_shared=self.accounts is not None)
        self.lab = Bench(self.first_game.pack)
        self.reloads = self.live is not None
        if self.live is None and self.accounts is None:
            self.live = LivePack(self.first_game, self.first_game.pack.snapshot.path)

    @property
    def game(self) -> Game:
        return self.first_game if self.live is None else self.live.game

    @property
    def owns_pack(self) -> bool:
        """Whether the one local player may write into the pack's files."""
        return self.accounts is None and not is_bundled(self.game.pack.snapshot.path)

    def close(self) -> None:
        for part in (self.jobs, self.lab, self.for_play, self.for_logins, self.for_health):
            part.close()


class RequestContext:
    """One request's view of the server."""

    def __init__(self, connection: HTTPConnection) -> None:
        self._connection = connection
        self.host: Host = connection.app.state.host
        self.game = self.host.game
        self.language = language_of(connection)
        self.say = self.game.describer(self.language)
        self.session = connection.cookies.get(SESSION_COOKIE, "")

    def player(self, meant: str | None = None) -> play.Player:
        """The session's, who must be the hero that the request is `meant` for. It waits."""
        hero = LOCAL_PLAYER
        if self.host.accounts is not None:
            account = self.host.accounts.holder(self.session)
            self._connection.scope["account"], hero = account.id, account.hero_id  # for the log
        return require_hero(play.Game(self.game).player(hero, language=self.language.code), meant)

    async def hero(self) -> str:
        return (await self.host.for_play.run(self.player)).hero

    async def respond(self, work: Callable[[], Any]) -> Response:
        return await self.host.for_play.run(lambda: answer(work()))


def language_of(connection: HTTPConnection) -> Language:
    code = connection.headers.get("accept-language", "")[:2].lower()
    return Language(code if code in LANGUAGES else "en")


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


async def _context(request: Request) -> RequestContext:
    return RequestContext(request)


Context = Annotated[RequestContext, Depends(_context)]


def answer(data: Any) -> Response:
    """FastAPI's own encoder would take longer than the command did."""
    return Response(to_json(data, inf_nan_mode="null"), media_type="application/json")
