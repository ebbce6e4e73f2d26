"""The game in the browser's Python. It answers the pages as a server's routes would."""

import json
import os
import pickle
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast
from urllib.parse import parse_qs, urlsplit

from librt.vecs import vec
from pydantic import ValidationError
from pydantic_core import to_json
from sqlalchemy import URL

from chronodeck import play
from chronodeck.content.loader import load_pack
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import InputError
from chronodeck.game import service
from chronodeck.game.rooms.index import RoomIndex
from chronodeck.game.rooms.maps import FOLDER_SETTING
from chronodeck.play.live_room import LiveRoom, Message, Opening
from chronodeck.play.players import faults_of
from chronodeck.play.requests import CommandBody, status_of
from chronodeck.storage.database import Database
from chronodeck.text.language import Language, catalogue

ROOT = Path("/game")
PARSED_PACK = ROOT / "pack.pickle"
SAVE = ROOT / "save.db"  # the worker copies it to and from the browser's storage


def parse_pack() -> LoadedPack:
    return load_pack(ROOT / (ROOT / "pack-path").read_text("utf-8"))


def vec_of(kind: Any, items: list[Any]) -> Any:
    """For unpickling the parsed pack."""
    return cast(Any, vec)[kind](items)


class Guest:
    def __init__(self) -> None:
        os.environ[FOLDER_SETTING] = str(ROOT / "maps")
        if PARSED_PACK.exists():
            self._pack, self._rooms = pickle.loads(PARSED_PACK.read_bytes())
        else:
            self._pack = parse_pack()
            self._rooms = RoomIndex(self._pack)
        self._game: service.Game | None = None

    def close(self) -> None:
        """Before the save is replaced."""
        if self._game is not None:
            self._game.close()
        self._game = None

    def _opened(self) -> service.Game:
        if self._game is None:
            if not SAVE.exists():
                shutil.copyfile(ROOT / "new.db", SAVE)
            database = Database(URL.create("sqlite", database=str(SAVE)), self._pack)
            self._game = service.Game(self._pack, database, rooms=self._rooms)
            # The pictures are the site's own files, and were checked when it was published.
            self._game.gallery.names.update(json.loads((ROOT / "pictures.json").read_bytes()))
        return self._game

    def answer(self, address: str, body: str, language: str, key: str) -> str:
        """The status and the JSON, with a space between."""
        try:
            status, data = 200, self._route(address, body, language, key or None)
        except InputError as error:
            status, data = status_of(error), {"detail": Language(language).error(error)}
        except ValidationError as error:
            status, data = 422, {"detail": faults_of(error)}
        return f"{status} {to_json(data, inf_nan_mode='null').decode()}"

    def _route(self, address: str, body: str, language: str, key: str | None) -> object:
        game, parts = play.Game(self._opened()), urlsplit(address)
        player, query = game.player(language=language), parse_qs(parts.query, True)
        one = {name: values[0] for name, values in query.items()}
        routes: dict[str, Callable[[], object]] = {
            "/api/site": lambda: _site(language),
            "/api/codex": lambda: game.codex(language=language),
            "/api/profile": lambda: player.look(ahead=True, working="working" not in one),
            "/api/commands": lambda: CommandBody.model_validate_json(body).send(player, key),
            "/api/draft": player.draft_lobby,
            "/api/deck/preview": lambda: player.preview(
                one.get("code", [*map(int, query.get("skill", ()))])
            ),
            "/api/replay": lambda: game.replay(one["token"], int(one["turn"]), language=language),
            "/api/export": lambda: {"text": player.export()},
            "/api/import": lambda: player.import_(json.loads(body)["text"]),
        }
        return routes[parts.path]()

    def visit(self) -> "Visit":
        return Visit(self._opened())


def _site(language: str) -> dict[str, object]:
    return {"shared": False, "published": True, "reloads": False, "messages": catalogue(language)}


class Visit:
    """A room's socket. Each call gives the messages for the page, as lines of JSON."""

    def __init__(self, game: service.Game) -> None:
        self._game = game
        self._room: LiveRoom | None = None
        self._language = Language("en")
        self.tick_ms = 0  # until a room is open

    def hear(self, text: str) -> str:
        try:
            if self._room is not None:
                return self._news() if self._room.hear(Message.model_validate_json(text)) else ""
            opening = Opening.model_validate_json(text)
            self._language = Language(opening.language)
            self._room = LiveRoom(self._game, service.LOCAL_PLAYER, opening, None)
            layout = self._room.layout()
            self.tick_ms = layout["tick_ms"]
            return f"{to_json({'layout': layout}).decode()}\n{self._news()}"
        except InputError as error:
            return json.dumps({"error": self._language.error(error)})

    def tick(self) -> str:
        assert self._room is not None
        self._room.tick()
        try:
            return self._news()
        except InputError as error:
            return json.dumps({"error": self._language.error(error)})

    def _news(self) -> str:
        moment = self._room.news() if self._room else None
        return "" if moment is None else to_json({"moment": moment}).decode()
