"""New values for a worksheet's cells, spliced into its XML."""

import re
from collections.abc import Iterable, Mapping
from xml.sax.saxutils import escape

from chronodeck.errors import Message
from chronodeck.tables.workbooks.formulas import results_area
from chronodeck.tables.workbooks.worksheet import At, Formula, Worksheet, cell_name, shown_number

_TAG = re.compile(rb"""<(?P<prefix>[^\s/>:]+:)?[^\s/>]+(?:"[^"]*"|'[^']*'|[^>"'])*+>""")
_NUMBER = re.compile(r"(-?(?:0|[1-9]\d*)(?:\.\d+)?)(%?)")
_NOT_FOR_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")

Splice = tuple[int, int, bytes]


def obstacles(sheet: Worksheet, texts: Mapping[At, str]) -> dict[At, str]:
    """Why some of the cells cannot be set."""
    results = [results_area(at, cell.formula) for at, cell in sheet.cells.items() if cell.formula]
    spread = [area for area in results if area[:2] != area[2:]]
    found: dict[At, str] = {}
    for at, text in texts.items():
        merged = [area for area in sheet.merged if area.holds(at)]
        together = [(row, a.left) for a in merged for row in range(a.top, a.bottom + 1)]
        if (at in sheet.cells and sheet.cells[at].formula) or any(a.holds(at) for a in spread):
            found[at] = Message("it is a formula")
        elif merged and (at not in together or any(texts.get(each) != text for each in together)):
            found[at] = Message("it is merged with other cells")
        elif sheet.is_protected and sheet.book.style(sheet.style_index(at)).is_locked:
            found[at] = Message("its sheet is protected")
    return found


def spliced(sheet: Worksheet, texts: Mapping[At, str], stale: Iterable[Formula]) -> bytes:
    """The part with those cells set, and those formulas marked to be worked out on opening."""
    splices = [
        _cell(sheet, at, text)
        for at, text in sorted(texts.items())
        if not any(area.holds(at) and at != area[:2] for area in sheet.merged)
    ]
    for formula in stale:
        if "ca" not in formula.attributes:
            at = formula.start + len(re.split(rb"[\s/>]", _tag(sheet, formula.start)[0])[0])
            splices.append((at, at, b' ca="1"'))
    pieces, done = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [sheet.data[done:start], new]
        done = end
    return b"".join([*pieces, sheet.data[done:]])


def _tag(sheet: Worksheet, start: int) -> re.Match[bytes]:
    tag = _TAG.match(sheet.data, start)
    if tag is None:
        raise ValueError(Message("its sheets are not in UTF-8"))
    return tag


def _cell(sheet: Worksheet, at: At, text: str) -> Splice:
    in_row = sorted(place for place in sheet.cells if place[0] == at[0])
    if at in sheet.cells:
        cell = sheet.cells[at]
        start, tag = cell.start, _tag(sheet, cell.start)
        end = tag.end() if tag[0].endswith(b"/>") else sheet.data.index(b">", cell.closing) + 1
    else:
        later = (sheet.cells[place].start for place in in_row if place > at)
        start = end = next(later, sheet.row_ends[at[0]])
    x = (_tag(sheet, sheet.cells[in_row[0]].start)["prefix"] or b"").decode()
    style = sheet.style_index(at)
    opening = f'<{x}c r="{cell_name(at)}"' + (f' s="{style}"' if style else "")
    if not text:
        return start, end, f"{opening}/>".encode()
    if (number := _as_number(sheet, at, text)) is not None:
        return start, end, f"{opening}><{x}v>{number:.15g}</{x}v></{x}c>".encode()
    safe = escape(_NOT_FOR_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text))
    inline = f'<{x}is><{x}t xml:space="preserve">{safe}</{x}t></{x}is>'
    return start, end, f'{opening} t="inlineStr">{inline}</{x}c>'.encode()


def _as_number(sheet: Worksheet, at: At, text: str) -> float | None:
    """What to store, if the cell's format would show it as that text."""
    match, style = _NUMBER.fullmatch(text), sheet.book.style(sheet.style_index(at))
    if match is None or style.number_format == "@":
        return None
    number = float(match[1]) / (100 if match[2] else 1)
    return number if shown_number(number, style, sheet.book) == text else None
