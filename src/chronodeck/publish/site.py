"""Writing a site: the pages, the runtime, the game, and what keeps them for offline play."""

import hashlib
import html
import io
import json
import shutil
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from string import Template
from urllib.parse import quote

from chronodeck.content.gallery import FOLDER, read_gallery
from chronodeck.content.pack import LoadedPack
from chronodeck.content.pack_files import PACKS
from chronodeck.errors import N_, InputError
from chronodeck.files import write_whole
from chronodeck.game.views.looks import legible
from chronodeck.publish import downloads
from chronodeck.publish.sources import Files, licences, sources
from chronodeck.tables.findings import Findings

_OWN = Path(__file__).parent / "static"
_PAGES = PACKS.parent / "web" / "static"
_MARK = "offline.js"  # a folder or an archive that has it is a site, and may be replaced


@dataclass(frozen=True)
class Published:
    files: int
    zipped_bytes: int
    uses_cdn: bool
    findings: Findings  # of its pictures


def publish(pack: LoadedPack, out: Path) -> Published:
    """`out` is a folder, or a `.zip`. An earlier site there is replaced, and nothing else."""
    _require_replaceable(out)
    findings, runtime = Findings(), downloads.runtime()
    gallery = read_gallery(pack, findings)
    files = _pages() | _game(pack, runtime)
    files |= {f"{FOLDER}/{name}": gallery.read(name)[0] for name in gallery.files}
    files["licences.txt"] = licences(pack).encode()
    files["index.html"] = _index(pack, gallery.names["pack"].get("icon")).encode()
    settings = {
        "pack": pack.id,
        "runtime": "runtime/" if runtime else downloads.CDN,
        "gameBytes": len(files["game.zip"]),
    }
    files["settings.js"] = f"export default {json.dumps(settings)};\n".encode()
    outside = [] if runtime else [downloads.CDN + name for name in downloads.RUNTIME_FILES]
    files[_MARK] = _offline_script(files, outside).encode()
    archive = _zipped(files)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        if _is_archive(out):
            write_whole(out, archive)
        else:
            _replace_folder(out, archive)
    except OSError as error:
        raise InputError(
            "{folder} cannot be written ({error}).", folder=out, error=error.strerror
        ) from error
    return Published(len(files), len(archive), runtime is None, findings)


def _is_archive(out: Path) -> bool:
    return out.suffix.lower() == ".zip"


def _require_replaceable(out: Path) -> None:
    if _is_archive(out):
        is_free = not out.exists() or (
            zipfile.is_zipfile(out) and zipfile.Path(out, _MARK).exists()
        )
    else:
        is_free = not out.is_file() and (not any(out.glob("*")) or (out / _MARK).is_file())
    if not is_free:
        raise InputError(N_("{out} is there already, and is no published site."), out=out)


def _replace_folder(out: Path, archive: bytes) -> None:
    """What the site does not write stays, such as the `.git` and `CNAME` of GitHub Pages."""
    out.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out) as scratch:
        new, old = Path(scratch) / "new", Path(scratch) / "old"
        zipfile.ZipFile(io.BytesIO(archive)).extractall(new)
        old.mkdir()
        for entry in new.iterdir():
            if (out / entry.name).exists():
                (out / entry.name).rename(old / entry.name)
            entry.rename(out / entry.name)


def _zipped(files: Files) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in sorted(files.items()):
            # With no date, so that the same files give the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _pages() -> Files:
    served = (file for file in _PAGES.rglob("*.*") if file.name != "index.html")
    files = {f"static/{file.relative_to(_PAGES).as_posix()}": file.read_bytes() for file in served}
    files["static/core/transport.js"] = (_OWN / "transport.js").read_bytes()
    return files | {name: (_OWN / name).read_bytes() for name in ("worker.js", "saves.js")}


def _game(pack: LoadedPack, runtime: Path | None) -> Files:
    """With the runtime at hand, Node runs it to do now what every visitor would have to."""
    plain = _zipped(sources(pack))
    if runtime is None:
        return {"game.zip": plain}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "sources.zip").write_bytes(plain)
        downloads.run([str(shutil.which("node")), str(_OWN / "bake.mjs"), str(runtime)], folder)
        files = {
            f"runtime/{name}": (runtime / name).read_bytes() for name in downloads.RUNTIME_FILES
        }
        files[f"runtime/{downloads.STDLIB}"] = (folder / downloads.STDLIB).read_bytes()
        return files | {"game.zip": (folder / "game.zip").read_bytes()}


def _index(pack: LoadedPack, icon: str | None) -> str:
    """The game's own page, with a title screen that needs no script."""
    face = pack.face
    names = {"title": face.title, "tagline": face.tagline}
    words = {
        f"{key}_{code}": getattr(name, code) for key, name in names.items() for code in ("en", "ko")
    }
    words["icon"] = f"{FOLDER}/{quote(icon)}" if icon else "static/art/favicon.svg"
    words["accent"] = legible(face.accent) if face.accent else "var(--accent)"
    screen = Template((_OWN / "title.html").read_text("utf-8"))
    filled = screen.substitute({key: html.escape(text) for key, text in words.items()})
    page = (_PAGES / "index.html").read_text("utf-8")
    for old, new in {
        "<title>Chronodeck</title>": f"<title>{html.escape(face.title.en)}</title>",
        "<script ": '<script type="module" src="static/core/transport.js"></script>\n    <script ',
        '<main id="page">': f'<main id="page">{filled}',
    }.items():
        page = page.replace(old, new)
    return page


def _offline_script(files: Files, outside: list[str]) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + content)
    kept = {"version": digest.hexdigest()[:16], "files": [*map(quote, sorted(files)), *outside]}
    return f"const SITE = {json.dumps(kept)};\n\n" + (_OWN / _MARK).read_text("utf-8")
