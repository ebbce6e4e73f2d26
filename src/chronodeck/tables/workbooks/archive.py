"""The parts of a workbook: its sheets, strings, styles and names.

Tags are matched without their namespace, so Strict Open XML reads as the usual kind does.
"""

import io
import posixpath
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from chronodeck.errors import N_, InputError, Message

MOST_UNPACKED_BYTES = 128 * 1024 * 1024
_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"
_ESCAPED = re.compile(r"_x(?![Dd][89A-Fa-f])([0-9A-Fa-f]{4})_")
# What the zip, deflate and XML readers raise, and a value that is not of its stated kind.
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ExpatError, SyntaxError, LookupError, ValueError, OverflowError),
)


@contextmanager
def open_workbook(name: str, data: bytes) -> Iterator["Workbook"]:
    """Damage shows only as parts are read, and becomes a message anywhere in the block."""
    if data.startswith(_OLD_OR_ENCRYPTED):
        raise InputError(
            N_("{file} has a password, or is an old .xls file; save it as a plain .xlsx."),
            file=name,
        )
    try:
        yield Workbook(name, ZipFile(io.BytesIO(data)))
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            N_("{file} is no readable workbook: {error}."), file=name, error=error
        ) from error


@dataclass(frozen=True)
class Style:
    number_format: str = "General"
    is_locked: bool = True  # in effect only on a protected sheet

    @property
    def is_percent(self) -> bool:
        return "%" in re.sub(r'"[^"]*"|[\\_*].', "", self.number_format)


class Workbook:
    def __init__(self, name: str, archive: ZipFile) -> None:
        self.name = name
        self._archive = archive
        self._members = {
            member.filename.replace("\\", "/").casefold(): member for member in archive.infolist()
        }
        self._main = next(iter(self.related("", "officeDocument").values()), "xl/workbook.xml")
        self.root = self.xml(self._main)

    def read(self, part: str) -> bytes:
        member = self._members.get(part.casefold())
        if member is None:
            raise ValueError(Message("its part {part} is missing", part=part))
        if member.file_size > MOST_UNPACKED_BYTES:
            raise InputError(
                N_("{file} unpacks to more than {limit} MB."),
                file=self.name,
                limit=MOST_UNPACKED_BYTES >> 20,
            )
        return self._archive.read(member)

    def xml(self, part: str) -> Element:
        return fromstring(self.read(part))

    def related(self, part: str, kind: str) -> dict[str, str]:
        """By id, the parts or outside files of that kind to which `part` points."""
        folder, file = posixpath.split(part)
        index = posixpath.join(folder, "_rels", f"{file}.rels")
        return {
            link.attrib["Id"]: posixpath.normpath(
                posixpath.join(folder, unquote(link.attrib["Target"]).replace("\\", "/"))
            ).lstrip("/")
            for link in (self.xml(index) if index.casefold() in self._members else ())
            if link.get("Type", "").endswith(f"/{kind}")
        }

    @cached_property
    def sheets(self) -> dict[str, str]:
        """Each worksheet's part, by name. A chart on a sheet of its own is no worksheet."""
        parts = self.related(self._main, "worksheet")
        sheets = {
            sheet.attrib["name"]: parts[_link_of(sheet)]
            for sheet in self.root.iterfind("{*}sheets/{*}sheet")
            if _link_of(sheet) in parts
        }
        if not sheets:
            raise InputError(N_("{file} has no sheet with cells."), file=self.name)
        return sheets

    @cached_property
    def strings(self) -> list[str]:
        return [
            unescaped(
                "".join(t.text or "" for t in (*item.findall("{*}t"), *item.findall("{*}r/{*}t")))
            )
            for part in self.related(self._main, "sharedStrings").values()
            for item in self.xml(part).iterfind("{*}si")
        ]

    def style(self, index: int) -> Style:
        """Spreadsheet programs show a cell plainly if its style is missing."""
        return self._styles[index] if 0 <= index < len(self._styles) else Style()

    @cached_property
    def _styles(self) -> list[Style]:
        from openpyxl.styles.numbers import BUILTIN_FORMATS

        styles = []
        for root in map(self.xml, self.related(self._main, "styles").values()):
            formats = BUILTIN_FORMATS | {
                int(each.attrib["numFmtId"]): each.get("formatCode", "")
                for each in root.iterfind("{*}numFmts/{*}numFmt")
            }
            for each in root.iterfind("{*}cellXfs/{*}xf"):
                locks = [guard.get("locked", "1") for guard in each.iterfind("{*}protection")]
                number_format = formats.get(int(each.get("numFmtId", 0)), "General")
                styles.append(Style(number_format, all(map(is_true, locks))))
        return styles

    def setting(self, tag: str, name: str) -> bool:
        return any(is_true(each.get(name)) for each in self.root.iterfind(f"{{*}}{tag}"))

    @cached_property
    def linked_files(self) -> list[str]:
        """The names of the files that formulas call `[1]`, `[2]` and so on."""
        parts = self.related(self._main, "externalLink")
        return [
            posixpath.basename(
                next(iter(self.related(parts[_link_of(link)], "externalLinkPath").values()), "")
            )
            for link in self.root.iterfind("{*}externalReferences/{*}externalReference")
        ]

    def with_parts(self, parts: Mapping[str, bytes]) -> bytes:
        """The file, with every other part as it was."""
        changed = {self._members[part.casefold()]: data for part, data in parts.items()}
        saved = io.BytesIO()
        with ZipFile(saved, "w") as archive:
            archive.comment = self._archive.comment
            for name, member in self._members.items():
                archive.writestr(copy(member), changed.get(member) or self.read(name))
        return saved.getvalue()


def _link_of(element: Element) -> str:
    return next((value for name, value in element.items() if name.endswith("}id")), "")


def is_true(value: str | None) -> bool:
    return value in ("1", "true")


def unescaped(text: str) -> str:
    """A character that XML cannot hold is stored as `_x000D_`."""
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text
