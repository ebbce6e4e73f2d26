"""Run in the browser's Python at publishing time: it compiles the code, and parses the pack."""

import importlib.util
import io
import json
import marshal
import pickle
import sys
import zipfile
from pathlib import Path
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle.model import conditions, keywords, triggers
from chronodeck.content.pack import LoadedPack
from chronodeck.game.rooms.index import RoomIndex
from chronodeck.publish import guest
from chronodeck.publish.guest import ROOT, Guest

# Nothing that a game runs imports these.
_UNUSED_STDLIB = (
    *("pydoc", "pdb", "doctest", "unittest/", "_pyrepl/", "http/", "multiprocessing/", "xmlrpc/"),
    *(f"encodings/{family}" for family in ("cp", "iso", "mac", "koi", "euc")),
)
_READ_AS_SOURCE = "lib/chronodeck/storage/migrations/"  # by Alembic
# Compiled code has to be files, and the game reads files of its own. The rest stays in an archive.
_UNPACKED = ("chronodeck/", "pydantic_core/", "librt/")


# A `vec` does not pickle, and tells its item type only by name.
_ITEM_TYPES = {"i64": i64, "float": float} | {
    name: kind for module in (conditions, keywords, triggers) for name, kind in vars(module).items()
}


def bake(out: Path) -> None:
    pack = guest.parse_pack()
    with guest.PARSED_PACK.open("wb") as file:
        _WholePickler(file).dump((pack, RoomIndex(pack)))
    _rehearse()
    guest.SAVE.unlink()
    (out / "game.zip").write_bytes(_game())
    (out / "python_stdlib.zip").write_bytes(_stdlib())


class _WholePickler(pickle.Pickler):
    """Where nothing is compiled, a pack pickles as it stands, and need not be read again."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, LoadedPack):
            return object.__new__, (LoadedPack,), vars(value)
        if isinstance(value, vec):
            kind = _ITEM_TYPES[repr(value).partition("]")[0].removeprefix("vec[")]
            return guest.vec_of, (kind, list(value))
        return NotImplemented


def _rehearse() -> None:
    """So that a site that cannot start is not published, and all that it imports is known."""
    visitor = Guest()
    for address in ("/api/site", "/api/codex", "/api/profile", "/api/deck/preview", "/api/export"):
        answer = visitor.answer(address, "", "ko", "")
        assert answer.startswith("200 "), answer
    visitor.answer("/api/commands", json.dumps({"command": {"type": "leave"}}), "en", "key")


def _compiled(name: str, source: bytes, optimise: int) -> tuple[str, bytes]:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimise)
    return f"{name}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _zipped(files: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, method, 9)
    return data.getvalue()


def _game() -> bytes:
    files: dict[str, bytes] = {}
    archived: dict[str, bytes] = {}
    for file in ROOT.rglob("*"):
        name = file.relative_to(ROOT).as_posix()
        # The parsed pack stands for the designer's own files.
        if not file.is_file() or "__pycache__" in name or name.startswith("pack/"):
            continue
        content = file.read_bytes()
        if name.endswith(".py") and not name.startswith(_READ_AS_SOURCE):
            name, content = _compiled(name, content, optimise=2)
        inner = name.removeprefix("lib/")
        if inner == name or inner.startswith(_UNPACKED):
            files[name] = content
        else:
            archived[inner] = content
    return _zipped(files | {"lib.zip": _zipped(archived, zipfile.ZIP_STORED)})


def _stdlib() -> bytes:
    """What the game imports is compiled. The rest stays as source, which is smaller."""
    (path,) = (each for each in sys.path if each.startswith("/lib/") and each.endswith(".zip"))
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    files: dict[str, bytes] = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if f"{path}/{name}" in imported:
                files.update([_compiled(name, archive.read(name), optimise=0)])
            elif not name.startswith(_UNUSED_STDLIB):
                files[name] = archive.read(name)
    return _zipped(files)
