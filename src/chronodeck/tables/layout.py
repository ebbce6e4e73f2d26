"""Tables as studios keep them, made plain: decorated headers, and rows that are no data.

A row that could be a record with a slip in it is kept, so that it is reported and not lost.
"""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache

from chronodeck.errors import N_, InputError
from chronodeck.tables.words import Words, is_blank
from chronodeck.tables.workbooks.worksheet import UNCALCULATED

HEADER_WITHIN_ROWS = 20
SPREADSHEET_ERROR = re.compile(r"#(REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|ERROR!)")
_LONGEST_TITLE = 80
PROSE = ("name", "name_en", "description", "description_en", "note")
_HASHED = ("colour", "icon")  # columns in which `#4aa3ff`, or `#` itself, is a value

_NUMERIC_TYPE = (
    r"u?(?:int|long|short|byte|float|double)(?:8|16|32|64)?|[iuf](?:8|16|32|64)|integer"
    r"|(?:big|small|tiny)int|num(?:ber|eric)?|decimal|real|single|정수형?|실수형?|숫자"
)
_PLAIN_TYPE = (
    rf"{_NUMERIC_TYPE}|f?str(?:ing)?|f?text|fname|n?(?:var)?char|bool(?:ean)?|enum|json|list|array"
    r"|map|dict|set|object|ref|percent|문자열?|텍스트|열거형?|불리언|배열|리스트"
)
# As in `list<int>`, `int[]`, `varchar(20)`, `int?`, `enum:Grade` and `(list#sep=/),int`.
_TYPE = re.compile(rf"\(?(?:{_PLAIN_TYPE})(?:[?!*]|\s*[<\[(:#&|].*)?", re.IGNORECASE)
_NUMERIC = re.compile(rf"(?:{_NUMERIC_TYPE})[?!*]?", re.IGNORECASE)
_OWN_TYPE = re.compile(r"\w+(?:Type|Enum|_TYPE|_type|_t)|[Ee](?:num)?[_A-Z][A-Za-z_]+|\w+\.\w+")
# Which build gets the column, and whether it is a key.
_EXPORT = re.compile(
    r"client|server|both|all|common|c|s|cs|c[,/]s|pk|fk|key|required|optional|클라|클라이언트|서버|공통|필수|선택",
    re.IGNORECASE,
)
_COMMENT = ("#", "//")
_HEADING = re.compile(r"\[.*\]|<.*>|【.*】|〈.*〉|(?:[-=*~─━]{2}|[■□▶▷▼●○◆◇★☆※;]).*", re.DOTALL)
_PREFIX = re.compile(r"(?:[nilfdsbeua]|sz|str|int|arr|m)(?:_|(?=[A-Z][a-z]|ID|HP))")
_ANNOTATION = re.compile(r"(.+?)\s*(?:[(\[<]([^()]*)[)\]>]|[:|@\n]\s*(.+)|(%))", re.DOTALL)
_SUBJECT = re.compile(
    r"^(?:skill|monster|dungeon|keyword|theme|quest|스킬|몬스터|던전|키워드|테마|퀘스트)[\s_]*",
    re.IGNORECASE,
)
_PERCENT = ("%", "％", "percent", "pct", "퍼센트")
# Units that the column is in anyway. With any other, such as seconds or thousands, it is not read.
_UNITS = {
    **dict.fromkeys(("turn", "turns", "턴"), ("turns", "duration", "cooldown", "charge", "every")),
    **dict.fromkeys(("g", "gold", "골드", "원"), ("gold", "price", "cost")),
    **dict.fromkeys(("x", "×", "배"), ("multiplier", "hits")),
    **dict.fromkeys(("times", "회", "개"), ("hits", "count", "uses", "stacks", "cap", "limit")),
}
_BARE_NUMBER = re.compile(r"[-+−]?[\d.,]*\d")


@dataclass(frozen=True)
class Column:
    name: str  # the model's
    title: str  # the part of the header that names it
    in_percent: bool = False


@dataclass(frozen=True)
class Layout:
    """The plain table. Every row keeps its place, and one that is no data is empty."""

    rows: list[list[str]]
    header: int
    titles: list[str]  # the header as it was typed
    in_percent: frozenset[int]  # columns whose header says %, which their numbers are given


class Columns:
    """The columns of a table, in any of its formats."""

    def __init__(self, formats: Sequence[Words]) -> None:
        self._formats = formats
        self.find = lru_cache(4096)(self._find)

    def named(self, title: str) -> str | None:
        names = (words.get(title) for words in self._formats)
        return next(filter(None, names), None) if len(title) <= _LONGEST_TITLE else None

    def is_column(self, title: str) -> bool:
        return self.find(title) is not None

    def _find(self, title: str) -> Column | None:
        """`damage_percent`, and also `f_Damage`, `Damage (%)`, `damage:float` or `SkillDamage`."""
        if name := self.named(title):
            return Column(name, title)
        if len(title) > _LONGEST_TITLE:
            return None
        if match := _ANNOTATION.fullmatch(title):
            return self._annotated(match[1], (match[2] or match[3] or match[4] or "").strip())
        shorter = (title.strip("*!"), _SUBJECT.sub("", title), _without_prefix(title))
        return next(filter(None, (self.find(each) for each in shorter if each != title)), None)

    def _annotated(self, title: str, remark: str) -> Column | None:
        column = self.find(title)
        if column is None:
            return self.find(remark) if _TYPE.fullmatch(title) else None
        if remark.casefold() in _PERCENT:
            return Column(column.name, column.title, in_percent=True)
        again = self.find(remark)
        if again and again.name == column.name:
            return Column(column.name, column.title, column.in_percent or again.in_percent)
        is_harmless = column.name in _UNITS.get(remark.casefold(), ()) or _is_declaration(remark)
        return column if is_harmless else None


def _without_prefix(title: str) -> str:
    prefix = _PREFIX.match(title)
    return title[prefix.end() :] if prefix else title


def _is_declaration(cell: str) -> bool:
    return len(cell) <= _LONGEST_TITLE and any(
        kind.fullmatch(cell) for kind in (_TYPE, _OWN_TYPE, _EXPORT)
    )


def lay_out(
    rows: list[list[str]], columns: Columns, banners: Container[int], is_ragged: bool
) -> Layout:
    """`banners` are rows shown as one wide cell. If it `is_ragged`, no row can be too long."""
    header = _find_header(rows, columns)
    titles = rows[header] + [""] * (max(map(len, rows)) - len(rows[header])) * is_ragged
    read = _read_columns(titles, columns)
    plain = [read[at].title if at in read else title for at, title in enumerate(titles)]
    first = min(at for at, title in enumerate(titles) if title)
    remarks = {
        at for at, title in enumerate(titles) if at not in read and title.startswith(_COMMENT)
    }
    in_percent = frozenset(at for at, column in read.items() if column.in_percent)
    asides = {
        at
        for at in range(header + 1, len(rows))
        if any(rows[at])
        and (_is_aside(rows[at], titles, read, first) or _is_banner(rows, at, banners, first))
    }
    asides |= _preamble(rows, header, asides, read, columns)

    def cleared(row: list[str]) -> list[str]:
        if not (remarks or in_percent):
            return row
        return [
            ""
            if at in remarks
            else cell + "%" * bool(at in in_percent and _BARE_NUMBER.fullmatch(cell))
            for at, cell in enumerate(row)
        ]

    plain = ["" if at in remarks else title for at, title in enumerate(plain)]
    filled = _trimmed(titles)
    body = [
        [] if at in asides else plain if row[: len(filled)] == filled else cleared(row)
        for at, row in enumerate(rows[header + 1 :], header + 1)
    ]
    return Layout([*rows[:header], plain, *body], header, titles, in_percent)


def _trimmed(row: list[str]) -> list[str]:
    return row[: max(at for at, cell in enumerate(row) if cell) + 1]


def _find_header(rows: list[list[str]], columns: Columns) -> int:
    """The early row that names the most columns. Of labels and field names, the field names."""

    def score(at: int) -> tuple[bool, int, bool]:
        known = [cell for cell in rows[at] if cell and columns.is_column(cell)]
        is_marked = bool(known) and rows[at][0].casefold() == "##var"
        return is_marked, len(known), all(cell.isascii() for cell in known)

    header = max(range(min(len(rows), HEADER_WITHIN_ROWS)), key=score, default=None)
    if header is None or not score(header)[1]:
        raise InputError(N_("No row of column names was found at the top of the table."))
    return header


def _read_columns(titles: list[str], columns: Columns) -> dict[int, Column]:
    """A decorated title gives way to a plain one that means the same."""
    taken = set(map(columns.named, filter(None, titles)))
    read = {}
    for at, title in enumerate(titles):
        # `#id` opens a header that is written as a comment. Any other `#title` is switched off.
        is_opening = at == 0 and columns.named(title.lstrip("#/ ")) in ("id", "key", "level")
        column = columns.find(title.lstrip("#/ ") if is_opening else title) if title else None
        if column and (column.title == title or column.name not in taken):
            read[at] = column
    return read


def _is_aside(row: list[str], titles: list[str], read: dict[int, Column], first: int) -> bool:
    """A comment, a row that is commented out, or a section's heading."""
    filled = [at for at, cell in enumerate(row) if cell]
    at, cell, is_alone = filled[0], row[filled[0]], len(filled) == 1
    if at > max(first, min(read, default=0)) or _is_error(cell):
        return False
    if at in read and read[at].name in _HASHED and re.fullmatch(r"#\w*", cell):
        return False
    if is_alone and (cell.startswith(_COMMENT) or _HEADING.fullmatch(cell)):
        return True
    if at in read:
        return cell.startswith(_COMMENT) and read[at].name not in PROSE
    is_marker = not titles[at] or titles[at].startswith(_COMMENT)
    return is_marker and cell.startswith(_COMMENT) and not cell[1:].isdecimal()


def _is_error(cell: str) -> bool:
    return bool(SPREADSHEET_ERROR.fullmatch(cell)) or cell == UNCALCULATED


def _is_banner(rows: list[list[str]], at: int, banners: Container[int], first: int) -> bool:
    filled = [cell for cell in rows[at] if cell]
    is_text = len(filled) == 1 and not _BARE_NUMBER.fullmatch(filled[0])
    return at in banners and is_text and any(rows[at][: first + 1])


def _preamble(
    rows: list[list[str]], header: int, asides: set[int], read: dict[int, Column], columns: Columns
) -> set[int]:
    """The rows of types and labels between the header and the first record."""
    early = range(max(0, header - 3), min(len(rows), header + HEADER_WITHIN_ROWS))
    cells = {
        at: {i: rows[at][i] for i in read if i < len(rows[at]) and not is_blank(rows[at][i])}
        for at in early
    }
    typed = [at for at in early if at != header and _are_types(cells[at], read, columns)]
    numeric = {i for at in typed for i, cell in cells[at].items() if _NUMERIC.fullmatch(cell)}
    below = [at for at in early if at > header and cells[at] and at not in asides]
    found = set()
    for at, following in zip(below, [*below[1:], None], strict=False):
        has_number = any(_BARE_NUMBER.fullmatch(cell.rstrip("%")) for cell in cells[at].values())
        is_label = not has_number and (
            following in typed
            or _name_their_columns(cells[at], read, columns)
            or (len(numeric) > 1 and all(_is_wordy(cells[at].get(i, "")) for i in numeric))
        )
        if at not in typed and not is_label:
            break
        found.add(at)
    return found


def _are_types(cells: dict[int, str], read: dict[int, Column], columns: Columns) -> bool:
    """Each is a type, or a studio's own name for one; and most are beyond doubt."""
    sure = [c for c in cells.values() if _is_declaration(c) and not _OWN_TYPE.fullmatch(c)]
    return (
        len(sure) >= max(2, len(cells) / 2)
        and any(_TYPE.fullmatch(cell) for cell in sure) != all(map(_EXPORT.fullmatch, sure))
        and min(read) in cells
        and not any(_BARE_NUMBER.fullmatch(cell) for cell in cells.values())
        and all(_is_declaration(c) or _names(c, read[at], columns) for at, c in cells.items())
    )


def _name_their_columns(cells: dict[int, str], read: dict[int, Column], columns: Columns) -> bool:
    named = sum(_names(cell, read[at], columns) for at, cell in cells.items())
    return named >= max(2, len(cells) / 2)


def _names(cell: str, column: Column, columns: Columns) -> bool:
    words = re.findall(r"\w+", cell[:_LONGEST_TITLE])
    return any(
        (found := columns.find(each)) and found.name == column.name for each in (cell, *words)
    )


def _is_wordy(cell: str) -> bool:
    return cell[:1].isalpha()
