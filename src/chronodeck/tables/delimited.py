"""CSV and TSV: bytes to rows, and new values spliced into the same bytes."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping

from charset_normalizer import CharsetMatch, from_bytes

from chronodeck.errors import N_, InputError

_DELIMITERS = (",", "\t", ";", "|")
_OPENING = 20_000  # characters in which to look for the header


def decode(data: bytes) -> CharsetMatch:
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp949", "cp1252"]).best()
    if match is None:
        raise InputError(N_("The file is not text in UTF-8, UTF-16, CP949 or CP1252."))
    return match


def find_delimiter(text: str, is_column: Callable[[str], bool], within_rows: int) -> str:
    """The one under which an early line names the most columns."""
    lines = text[:_OPENING].splitlines()[:within_rows]

    def score(delimiter: str) -> int:
        rows = ([cell.strip(' "') for cell in line.split(delimiter)] for line in lines)
        return max((sum(map(is_column, filter(None, row))) for row in rows), default=0)

    return max(_DELIMITERS, key=score)


def text_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    # Strict, so that an open quote cannot swallow rows; a space after a closing one is let pass.
    text = re.sub(rf'" ++(?={re.escape(delimiter)}|\r|$)', '"', text, flags=re.MULTILINE)
    lines = io.StringIO(text.rstrip(f"{delimiter} \r\n"), newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    last_whole_line = 0
    try:
        for row in reader:
            last_whole_line = reader.line_num
            yield row
    except csv.Error as error:
        raise InputError(
            N_("Line {line} cannot be read ({error}); is a quote left open?"),
            line=last_whole_line + 1,
            error=error,
        ) from error


def spliced(data: bytes, delimiter: str, texts: Mapping[tuple[int, int], str]) -> bytes:
    """The file with those cells (row and column, from 0) set, and every other byte as it was."""
    match = decode(data)
    codec, text = match.encoding, str(match)
    if codec == "utf_16":
        codec = "utf_16_be" if data.startswith(b"\xfe\xff") else "utf_16_le"
    old = text.encode(codec)
    if not data.endswith(old):
        raise InputError(N_("its other text would not survive"))
    try:
        return data.removesuffix(old) + "".join(_pieces(text, delimiter, texts)).encode(codec)
    except UnicodeEncodeError as error:
        raise InputError(
            N_("its encoding, {codec}, lacks {letter!r}"),
            codec=codec.upper(),
            letter=error.object[error.start],
        ) from error


def _pieces(text: str, delimiter: str, texts: Mapping[tuple[int, int], str]) -> Iterator[str]:
    mark = re.escape(delimiter)
    fields = rf'( *+)("(?:[^"]++|"")*+" *+|[^{mark}\r\n]*+)({mark}|\r\n?|\n|\Z)'
    widths = {row: column + 1 for row, column in sorted(texts)}
    row = column = 0
    for field in re.finditer(fields, text):
        before, cell, after = field.groups()
        if (row, column) in texts:
            padding = cell[len(cell.rstrip(" ")) :]
            cell = _written(texts[row, column], delimiter, cell.startswith('"')) + padding
        yield before + cell
        column += 1
        if after != delimiter:
            for added in range(column, widths.get(row, 0)):
                yield delimiter + _written(texts.get((row, added), ""), delimiter, False)
            row, column = row + 1, 0
        yield after


def _written(text: str, delimiter: str, is_quoted: bool) -> str:
    if is_quoted or any(mark in text for mark in f'{delimiter}"\r\n'):
        return '"' + text.replace('"', '""') + '"'
    return text
