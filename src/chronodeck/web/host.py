"""What a server's routes share, and how they learn who is asking."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from pydantic_core import to_json
from starlette.requests import HTTPConnection

from chronodeck.game.accounts.service import Accounts
from chronodeck.game.commands.play import Command
from chronodeck.game.live_pack import LivePack
from chronodeck.game.service import LOCAL_PLAYER, Game, Order, Result
from chronodeck.storage.accounts import Account
from chronodeck.text.describe import Describer
from chronodeck.text.language import LANGUAGES, Language
from chronodeck.web.jobs import JobQueue
from chronodeck.web.lab.bench import Bench

SESSION_COOKIE = "chronodeck"
# For commands, and as many for other requests. More would only take turns at the interpreter.
THREADS = 2


@dataclass
class Host:
    """With no `accounts`, there is one local player."""

    first_game: Game
    accounts: Accounts | None = None
    live: LivePack | None = None
    reloads: bool = field(init=False)  # whether `live` is read again unasked
    jobs: JobQueue = field(init=False)
    lab: Bench = field(init=False)
    threads: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(THREADS))

    def __post_init__(self) -> None:
        self.jobs = JobQueue(has_quota=self.accounts is not None)
        self.lab = Bench(self.first_game.pack)
        self.reloads = self.live is not None
        if self.live is None and self.accounts is None:
            self.live = LivePack(self.first_game, self.first_game.pack.snapshot.path)

    @property
    def game(self) -> Game:
        return self.first_game if self.live is None else self.live.game


class RequestContext:
    """One request's view of the server."""

    def __init__(self, connection: HTTPConnection) -> None:
        self._connection = connection
        self.host: Host = connection.app.state.host
        self.game = self.host.game
        self.language = language_of(connection)
        self.say = Describer(self.game.pack.catalogue, self.language, self.game.pack.world.themes)
        self.session = connection.cookies.get(SESSION_COOKIE, "")

    def player(self) -> str:
        """The hero's id, which comes from the session alone. It waits for the database."""
        if self.host.accounts is None:
            return LOCAL_PLAYER
        return self._hero_of(self.host.accounts.holder(self.session))

    def execute(self, command: Command, key: str | None, version: int | None) -> tuple[str, Result]:
        """The hero's id, and the result. Where it can, one statement checks the session too."""
        accounts = self.host.accounts
        if presumed := accounts and accounts.presumed_holder(self.session):
            account, guard = presumed
            order = Order(account.hero_id, command, key, version)
            if result := self.game.try_at_once(order, guard):
                return self._hero_of(account), result
        player = self.player()
        return player, self.game.execute(player, command, key, version)

    def _hero_of(self, account: Account) -> str:
        self._connection.scope["account"] = account.id  # for the log
        return account.hero_id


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
