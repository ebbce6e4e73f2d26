"""A pack's own pictures: the files in its `art` folder that its tables name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from chronodeck.content.pack import LoadedPack
from chronodeck.content.pack_files import PICTURE_TYPES, is_picture, own_folder
from chronodeck.errors import N_, InputError, message_of
from chronodeck.tables import cells
from chronodeck.tables.findings import Finding, Findings
from chronodeck.tables.words import fold, quote, suggestion

FOLDER = "art"
LARGEST_KB = 1024
KINDS = ("monsters", "skills", "keywords", "dungeons", "pack")

_SIGNATURES = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
_ACTIVE_ELEMENTS = ("script", "foreignobject", "iframe", "embed", "object", "handler", "listener")
_INSIDE = r"""\s*["']?\s*(?:#|data:image/(?:png|jpeg|webp))"""
_REACHES_OUT = re.compile(rf"@import|\\|url\((?!{_INSIDE})", re.IGNORECASE)


@dataclass(frozen=True)
class Gallery:
    folder: Path
    # By kind and then by id: a row's, or for the pack `icon` and `hero_art`.
    names: dict[str, dict[str, str]] = field(default_factory=lambda: {kind: {} for kind in KINDS})

    @property
    def files(self) -> set[str]:
        return {name for named in self.names.values() for name in named.values()}

    def read(self, name: str) -> tuple[bytes, str]:
        """With its media type. It is checked each time, since the file may have changed."""
        file = self.folder / name
        if not is_picture(name):
            raise InputError(N_("{name} is no PNG, WebP, JPEG or SVG file."), name=quote(name))
        try:
            # Against the pack's folder, so that `art` itself cannot be a link that leads out.
            is_inside = file.resolve().is_relative_to(self.folder.parent.resolve() / FOLDER)
            if not is_inside or Path(name).is_absolute() or ".." in Path(name).parts:
                raise InputError(N_("{name} lies outside the pack's art folder."), name=quote(name))
            if file.stat().st_size > LARGEST_KB * 1024:
                raise InputError(
                    N_("{name} is larger than {limit:,} KB."), name=quote(name), limit=LARGEST_KB
                )
            data = file.read_bytes()
        except OSError as error:
            hint = suggestion(name, [each.name for each in self.folder.glob("*")])
            raise InputError(
                N_("The art folder has no {name}.{hint}"), name=quote(name), hint=hint
            ) from error
        if file.suffix.lower() == ".svg":
            data = _inert_svg(name, data)
        elif not _SIGNATURES.match(data):
            raise InputError(N_("{name} is no PNG, WebP, JPEG or SVG file."), name=quote(name))
        return data, PICTURE_TYPES[file.suffix.lower()]


def read_gallery(pack: LoadedPack, findings: Findings) -> Gallery:
    """A picture that cannot be used is a warning, and the usual art stands in for it."""
    gallery = Gallery(own_folder(pack.snapshot.path) / FOLDER)
    for kind, id_, name, file, row in _named_pictures(pack):
        try:
            gallery.read(name)
        except InputError as error:
            findings.append(
                Finding(
                    severity="warning",
                    kind="bad-picture",
                    file=file,
                    row=row,
                    column="value" if kind == "pack" else "art",
                    id=int(id_) if id_.isdecimal() else None,
                    message=message_of(error),
                )
            )
        else:
            gallery.names[kind][id_] = name
    return gallery


def _named_pictures(pack: LoadedPack) -> Iterator[tuple[str, str, str, str, int]]:
    """Each one's kind, id and name, and the file and row that name it."""
    snapshot, face = pack.snapshot, pack.face
    vocabulary = pack.rules.vocabulary
    ids = {fold(name): name for name in (*vocabulary.element_names, *vocabulary.keyword_by_name)}
    for kind in KINDS:
        sheet = snapshot.layers[-1].get(kind)
        if sheet is None or sheet not in snapshot.grids:
            continue
        for row, key, named in snapshot.rows(kind, sheet):
            name = named.get("art", "")
            if kind == "pack":
                own = {"icon": face.icon, "hero_art": face.hero_art}
                found = [(id_, n) for id_, n in own.items() if n and n == named.get("value")]
            elif kind == "monsters" and not is_picture(name):
                found = []  # none, or one of the bundled portraits
            else:
                found = [(ids.get(fold(key)) or _plain_id(key), name)] if name else []
            yield from ((kind, id_, each, sheet.label, row + 1) for id_, each in found)


def _plain_id(text: str) -> str:
    try:
        return str(int(cells.number(text, whole=True)))
    except ValueError:
        return text


def _inert_svg(name: str, data: bytes) -> bytes:
    """Written out afresh, which leaves out any document type and processing instruction."""
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(
            N_("{name} is no valid SVG ({error})."), name=quote(name), error=str(error)
        ) from error
    if any(map(_is_active, root.iter())):
        raise InputError(
            N_("{name} holds a script, or refers to another file. Save it as a plain SVG."),
            name=quote(name),
        )
    written: bytes = ElementTree.tostring(root)
    return written


def _is_active(element: ElementTree.Element) -> bool:
    space, _, tag = element.tag.lower().rpartition("}")
    is_style = tag == "style" and _REACHES_OUT.search("".join(element.itertext()))
    if tag in _ACTIVE_ELEMENTS or "xhtml" in space or is_style:
        return True
    for key, value in element.attrib.items():
        is_foreign, name = key.startswith("{"), key.rpartition("}")[2].lower()
        if name == "href" and not re.match(_INSIDE, value):
            return True
        # An animation could set a link or a handler. An editor's own notes do nothing.
        is_handler = name.startswith("on") or (
            name == "attributename" and re.search("href|^on", value)
        )
        if not is_foreign and (is_handler or _REACHES_OUT.search(value)):
            return True
    return False
