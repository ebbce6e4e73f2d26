"""The files that the browser's Python sees, before they are compiled."""

import json
import pickle
import sysconfig
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing
from importlib.metadata import distribution
from pathlib import Path

from chronodeck.content.pack import LoadedPack
from chronodeck.content.pack_files import KEEP_BUNDLED, PACKS, own_folder
from chronodeck.game.bootstrap import open_game
from chronodeck.game.rooms.maps import map_file, map_of
from chronodeck.publish import downloads
from chronodeck.text.language import LANGUAGES, catalogue

Files = dict[str, bytes]  # by path

_PACKAGE = PACKS.parent
_COMPILED = ("pydantic-core", "librt")
# These are plain Python, or have a plain form, and go as they are installed here.
_PLAIN = (
    *("pydantic", "annotated-types", "typing-extensions", "typing-inspection", "mypy-extensions"),
    *("sqlalchemy", "charset-normalizer", "platformdirs"),
    *("alembic", "mako", "markupsafe"),  # for a save that a later version must migrate
)
_ROOM_FILES = ("rooms/*.toml", f"rooms/{KEEP_BUNDLED}")
_FOR_WORKBOOKS = ("openpyxl", "et-xmlfile")
_UNUSED = (
    *(f"chronodeck/{name}/" for name in ("bot", "cli", "lab", "web", "content/export")),
    *(f"sqlalchemy/{name}" for name in ("orm/", "testing/", "ext/asyncio/", "ext/declarative/")),
    *("sqlalchemy/dialects/oracle/", "sqlalchemy/dialects/mssql/", "pydantic/mypy."),
    *("pydantic/v1/", "alembic/testing/", "alembic/templates/", "mako/testing/"),
)
_RUNTIME_NOTICE = f"""Pyodide {downloads.PYODIDE} is under the Mozilla Public License 2.0.
The licence: https://www.mozilla.org/MPL/2.0/
Its source: https://github.com/pyodide/pyodide
It holds CPython, which is under the licence at https://docs.python.org/3/license.html"""


def sources(pack: LoadedPack) -> Files:
    code = {f"chronodeck/{path}": data for path, data in _own_code()}
    for name in _plain_packages(pack):
        files = (file for file in distribution(name).files or () if file.suffix == ".py")
        code |= {file.as_posix(): file.read_binary() for file in files}
    for name in _COMPILED:
        with zipfile.ZipFile(downloads.wheel(name)) as wheel:
            kept = (each for each in wheel.namelist() if each.endswith((".py", ".so")))
            code |= {each: wheel.read(each) for each in kept}
    used = {f"lib/{path}": data for path, data in code.items() if not path.startswith(_UNUSED)}
    return used | {f"lib/chronodeck/{path}": data for path, data in _own_data()} | dict(_game(pack))


def licences(pack: LoadedPack) -> str:
    texts = {"Pyodide": _RUNTIME_NOTICE}
    if (python := Path(sysconfig.get_path("stdlib")) / "LICENSE.txt").is_file():
        texts["Python"] = python.read_text("utf-8", "replace")
    for name in ("chronodeck", *_plain_packages(pack), *_COMPILED):
        package = distribution(name)
        files = [f for f in package.files or () if f.name.upper().startswith(("LICEN", "COPYING"))]
        (named, *_) = package.metadata.get_all("License-Expression") or ["See its page on PyPI."]
        texts[f"{name} {package.version}"] = "\n".join(f.read_text("utf-8") for f in files) or named
    return "\n\n".join(
        f"{name}\n{'=' * len(name)}\n\n{text.strip()}" for name, text in texts.items()
    )


def _plain_packages(pack: LoadedPack) -> tuple[str, ...]:
    has_workbook = any(sheet.in_workbook for sheet in pack.snapshot.layers[-1].values())
    return _PLAIN + _FOR_WORKBOOKS * has_workbook


def _under(folder: Path, *patterns: str) -> Iterator[tuple[str, bytes]]:
    for file in (file for pattern in patterns for file in sorted(folder.glob(pattern))):
        yield file.relative_to(folder).as_posix(), file.read_bytes()


def _own_code() -> Iterator[tuple[str, bytes]]:
    return _under(_PACKAGE, "**/*.py")


def _own_data() -> Iterator[tuple[str, bytes]]:
    yield from _under(_PACKAGE, "content/*.json", "packs/**/*.csv", "packs/**/rooms/*")
    yield from _under(_PACKAGE, "web/static/art/*.svg")
    for code in LANGUAGES:
        yield f"locale/{code}.json", json.dumps(catalogue(code), ensure_ascii=False).encode()


def _game(pack: LoadedPack) -> Iterator[tuple[str, bytes]]:
    """The pack in a folder of its own name, its rooms' maps, and a database with no hero."""
    path = pack.snapshot.path.resolve()
    folder = own_folder(path)
    inside = f"pack/{folder.name or 'pack'}"
    yield "pack-path", (inside if path.is_dir() else f"{inside}/{path.name}").encode()
    for sheet in pack.snapshot.layers[-1].values():
        yield f"{inside}/{sheet.path.name}", sheet.path.read_bytes()
    if (folder / "rooms").is_dir():
        yield f"{inside}/rooms/.keep", b""  # an empty one says that the pack has no rooms
    yield from ((f"{inside}/{name}", data) for name, data in _under(folder, *_ROOM_FILES))
    with tempfile.TemporaryDirectory() as scratch:
        database = Path(scratch) / "new.db"
        with closing(open_game(pack, str(database))) as game:
            yield "pictures.json", json.dumps(game.gallery.names).encode()
            for puzzle in game.rooms.by_id.values():
                for variant in range(len(puzzle.variants)):
                    yield (
                        f"maps/{map_file(puzzle, variant).name}",
                        pickle.dumps(map_of(puzzle, variant)),
                    )
        yield database.name, database.read_bytes()
