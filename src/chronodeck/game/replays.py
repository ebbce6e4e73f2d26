"""A finished battle as a token, from which anyone with the same pack can watch it again."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_, InputError
from chronodeck.game.staleness import is_stale
from chronodeck.progression.profile import BattleRecord, Run

_FORMAT = "1."
_LARGEST_RECORD = 64 * 1024
_KEPT = {"dungeon", "depth", "deck", "raid", "battle"}


def replay_token(run: Run) -> str:
    record = run.model_dump_json(include=_KEPT)
    return _FORMAT + urlsafe_b64encode(zlib.compress(record.encode())).decode().rstrip("=")


def read_token(pack: LoadedPack, token: str) -> tuple[Run, BattleRecord]:
    try:
        packed = urlsafe_b64decode(token.removeprefix(_FORMAT) + "==")
        run = Run.model_validate_json(zlib.decompressobj().decompress(packed, _LARGEST_RECORD))
    except (ValueError, zlib.error) as error:
        raise InputError(N_("This replay link is broken.")) from error
    if run.battle is None:
        raise InputError(N_("This replay link is broken."))
    if is_stale(pack, run):
        raise InputError(N_("This replay is of another version of the game."))
    return run, run.battle
