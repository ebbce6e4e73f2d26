"""What the pages send, and what a refusal is in HTTP, for the server and a published site alike."""

from pydantic import BaseModel

from chronodeck.errors import N_, InputError
from chronodeck.game.commands.play import Conflict
from chronodeck.play.commands import AnyCommand
from chronodeck.play.players import Player
from chronodeck.storage.database import Unavailable


class Guards(BaseModel):
    """The hero, and the version of it, that a change was made for."""

    hero: str | None = None
    version: int | None = None


class CommandBody(Guards):
    command: AnyCommand
    ahead: bool = False
    working: bool = True

    def send(self, player: Player, key: str | None) -> dict[str, object]:
        require_hero(player, self.hero)
        done = player.send(
            self.command, version=self.version, key=key, ahead=self.ahead, working=self.working
        )
        return {"notices": done.notices, "profile": done.view}


def require_hero(player: Player, meant: str | None) -> Player:
    if meant not in (None, player.hero):
        raise Conflict(N_("This browser is now logged in as another hero."))
    return player


def status_of(error: InputError) -> int:
    return 409 if isinstance(error, Conflict) else 503 if isinstance(error, Unavailable) else 422
