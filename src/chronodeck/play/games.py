"""A game on a pack and a database."""

import os
from typing import Self
from urllib.parse import unquote

from chronodeck.api.packs import Pack, PathLike, load_pack, tables_of
from chronodeck.errors import InputError
from chronodeck.game import bootstrap, replays, service
from chronodeck.game.views.codex import CodexView, codex_view
from chronodeck.game.views.run import ReplayView, replay_view
from chronodeck.play.players import Player
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language


class Game:
    """Get one from `open_game`. Threads may share it, and processes may share its database."""

    def __init__(self, _service: service.Game) -> None:
        self._service = _service

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._service.close()

    @property
    def pack(self) -> Pack:
        return Pack(self._service.pack)

    def player(self, hero: str | int = service.LOCAL_PLAYER, *, language: str = "en") -> Player:
        """`hero` is an id of yours. A new one begins a hero; the default is `chronodeck play`'s."""
        return Player(self._service, str(hero), self._describer(language))

    def codex(self, *, language: str = "en") -> CodexView:
        """What is the same for every player: skills, keywords, combos, monsters and rooms."""
        return codex_view(self._service, self._describer(language))

    def picture(self, address: str) -> tuple[bytes, str]:
        """One of the pack's own, by its address in the codex's `face`, with its media type."""
        gallery, name = self._service.gallery, unquote(address).partition("/")[2]
        if name not in gallery.files:
            raise InputError("The pack has no such picture.")
        return gallery.read(name)

    def replay(self, token: str, turn: int, *, language: str = "en") -> ReplayView:
        """A finished battle, by its view's `replay`, as it stood after so many turns."""
        pack = self._service.pack
        run, record = replays.read_token(pack, token)
        return replay_view(pack.world, run, record, turn, self._describer(language))

    def _describer(self, language: str) -> Describer:
        return self._service.describer(Language(language))


def open_game(pack: Pack | PathLike | None = None, db: PathLike | None = None) -> Game:
    """`db` is a SQLite file or a database's URL. By default they are `chronodeck play`'s."""
    loaded = tables_of(pack if isinstance(pack, Pack) else load_pack(pack))
    return Game(bootstrap.open_game(loaded, None if db is None else os.fspath(db)))
