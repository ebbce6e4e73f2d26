"""A loaded pack's rows and cells by name, as `sweep` takes them and `diff` lists them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from chronodeck.battle.model.triggers import KEYWORD, SKILL, THEME
from chronodeck.content.loader import reload_pack
from chronodeck.content.mechanics.trigger_table import EVENTS, TriggerEntry
from chronodeck.content.pack import LoadedPack
from chronodeck.content.pack_files import TABLES
from chronodeck.content.snapshot import Snapshot
from chronodeck.errors import N_, InputError
from chronodeck.tables.sheets import Sheet
from chronodeck.tables.words import fold, is_blank, quote

_NUMBER = r"[-+−]?\d+(?:[.,]\d+)*"
_LONE_NUMBER = rf"(?<![\w.])[x×]?({_NUMBER})(?![\w.])"
_ADDRESS = re.compile(
    r"([^:]*):((?:\s*(?:keyword|skill|theme|키워드|스킬|테마)\s*:)?[^:]*):([^:]*):?(.*)", re.DOTALL
)
# The columns whose numbers stand among words.
PHRASES = ("do", "if_", "while_", "per_stack", "modifiers", "buff", "debuff")
_EVENT_NAMES = {event: (name, korean) for name, (event, korean) in EVENTS.items()}
_KOREAN_KINDS = {KEYWORD: "키워드", SKILL: "스킬", THEME: "테마"}


@dataclass(frozen=True)
class _Row:
    sheet: Sheet
    place: int
    key: str  # the same in any version of the pack, however its cells are spelled
    cells: dict[str, str]
    names: tuple[str, ...] = ()  # what else finds it


@dataclass(frozen=True)
class Cell:
    """A cell, and the part of its text that is the number to change."""

    snapshot: Snapshot
    sheet: Sheet
    row: int
    column: int
    text: str
    span: tuple[int, int]

    def text_with(self, value: str) -> str:
        # Where commas are decimal, 1.125 could be read as over a thousand.
        value += "0" * bool(re.fullmatch(r".*\.\d{3}", value))
        is_signed = self.text.startswith(("+", "-", "−"), self.span[0]) and self.span[0] > 0
        sign = "+" * (is_signed and not value.startswith(("+", "-")))
        return self.text[: self.span[0]] + sign + value + self.text[self.span[1] :]

    def with_value(self, value: str) -> Snapshot:
        return self.snapshot.with_text(self.sheet, self.row, self.column, self.text_with(value))


def contents(pack: LoadedPack) -> dict[tuple[str, str], dict[str, str]]:
    """The filled cells of each row that is in force, by table and key."""
    found: dict[tuple[str, str], dict[str, str]] = {}
    for table in pack.snapshot.tables:
        for row in _rows(pack, table):
            under = found.get((table, row.key), {}) if table == "keywords" else {}
            cells = {name.removesuffix("_"): text for name, text in row.cells.items()}
            found[table, row.key] = under | cells
    return found


def split_address(address: str) -> tuple[str, str, str, str]:
    """The table, the row, the column, and what picks one of the cell's numbers."""
    match = _ADDRESS.fullmatch(address)
    table, key, title, within = (part.strip() for part in match.groups()) if match else [""] * 4
    if not (table and key and title):
        raise InputError(N_("Name the cell as table:row:column, such as skills:1101:chance."))
    return TABLES.require(table), key, title, within


def find_cell(pack: LoadedPack, address: str) -> Cell:
    """`table:row:column`, and `:name` or `:2` for one number of a cell that holds several."""
    table, key, title, within = split_address(address)
    return _cell_in(pack, table, _named_rows(pack, table, key), title, within)


def find_column(pack: LoadedPack, address: str) -> dict[str, Cell]:
    """What the address would name in each row that has it, by that row's own address."""
    table, _, title, within = split_address(address)
    layers: dict[str, list[_Row]] = {}
    for row in _rows(pack, table):
        layers.setdefault(row.key, []).insert(0, row)
    found, refusals = {}, []
    for key, rows in layers.items():
        try:
            cell = _cell_in(pack, table, rows, title, within)
        except InputError as error:
            refusals.append(error)
        else:
            found[":".join(filter(None, (table, key, title, within)))] = cell
    if refusals and not found:
        raise refusals[0]
    return found


def with_columns(pack: LoadedPack, addresses: Iterable[str]) -> LoadedPack:
    """With a blank column for each address that names one which its table could have and lacks."""
    snapshot = pack.snapshot
    for table, _, title, _ in map(split_address, addresses):
        for sheet in snapshot.sheets(table)[-1:]:
            held = [name for each in snapshot.sheets(table) for name in snapshot.header(each)]
            if snapshot.column_name(sheet, title) not in held and _can_have(snapshot, sheet, title):
                snapshot = snapshot.with_column(sheet, title)
    return pack if snapshot is pack.snapshot else reload_pack(snapshot)


def _can_have(snapshot: Snapshot, sheet: Sheet, title: str) -> bool:
    return snapshot.model(sheet).columns().get(title) is not None


def _cell_in(pack: LoadedPack, table: str, rows: list[_Row], title: str, within: str) -> Cell:
    snapshot = pack.snapshot
    column = snapshot.column_name(rows[0].sheet, title)
    if table == "keywords":
        # A blank cell keeps the borrowed one.
        layers = [each for each in rows if each.key == rows[0].key]
        layers.sort(key=lambda each: column not in snapshot.header(each.sheet))
        rows = [each for each in layers if column in each.cells] or layers
    row, header = rows[0], snapshot.header(rows[0].sheet)
    if column not in header and _can_have(snapshot, row.sheet, title):
        raise InputError(
            N_("{file} has no column “{column}” yet. Add an empty one, and try again."),
            file=row.sheet.label,
            column=title,
        )
    if column not in header:
        raise InputError(
            N_("{file} has no column “{column}”. It has: {columns}."),
            file=row.sheet.label,
            column=title,
            columns=", ".join(name.removesuffix("_") for name in header if name),
        )
    text = snapshot.text(row.sheet, row.place, header.index(column))
    if table == "triggers":
        _refuse_a_quantity(pack, text, within)
    span = _span(text, within, column in PHRASES)
    return Cell(snapshot, row.sheet, row.place, header.index(column), text, span)


def _named_rows(pack: LoadedPack, table: str, key: str) -> list[_Row]:
    """The pack's own first."""
    sheets, wanted = pack.snapshot.sheets(table), fold(key)
    rows = sorted(_rows(pack, table), key=lambda row: -sheets.index(row.sheet))
    found = [row for row in rows if wanted in (fold(row.key), f"#{row.place + 1}")]
    if not found:
        found = [row for row in rows if wanted in map(fold, row.names)]
        if table == "triggers" and len(found) > 1:
            raise InputError(
                N_("“{row}” has several trigger rows. Name one: {rows}."),
                row=key,
                rows=", ".join(row.key for row in found),
            )
    if not found:
        raise InputError(N_("The {table} table has no row “{row}”."), table=table, row=key)
    return found


def _refuse_a_quantity(pack: LoadedPack, text: str, within: str) -> None:
    """A row only reads it; its number stands in its keyword's row."""
    meant = [within] if within or re.search(_LONE_NUMBER, text) else re.split(r"[\s;]", text)
    vocabulary = pack.rules.vocabulary
    for name in map(pack.words.quantity_name, meant):
        keyword = name.partition(".")[0]
        if name in vocabulary.quantity_by_name and keyword in vocabulary.keyword_by_name:
            raise InputError(
                N_("The row reads {name}. Its number is the cell {address}."),
                name=name,
                address=f"keywords:{keyword}:modifiers:{name}",
            )


def _span(text: str, within: str, is_phrase: bool) -> tuple[int, int]:
    numbers = [match.span(1) for match in re.finditer(_LONE_NUMBER, text)]
    if within.isdecimal() and 1 <= int(within[:9]) <= len(numbers):
        return numbers[int(within[:9]) - 1]
    if within:
        name = rf"(?<![\w.]){re.escape(within)}"
        match = re.search(rf"{name}[\s\"':=]*[x×]?({_NUMBER})", text)
        if is_phrase and not match:
            match = re.search(rf"{name}(?![\w.])[^;\n]*?{_LONE_NUMBER}", text, re.IGNORECASE)
        if not match:
            raise InputError(
                N_("The cell holds no number after “{name}”: {text}"), name=within, text=quote(text)
            )
        return match.span(1)
    if is_phrase and len(numbers) == 1:
        return numbers[0]
    if not is_blank(text) and not re.fullmatch(r"\W*+(\d[\d\W]*+\w*)?", text):
        raise InputError(
            N_("The cell is not one number: {text}. For a number in it, add :name."), text=text
        )
    return 0, len(text.removesuffix("%"))


def _rows(pack: LoadedPack, table: str) -> Iterator[_Row]:
    """The borrowed ones first."""
    if table == "triggers":
        yield from _trigger_rows(pack)
        return
    keywords = (pack.words["state"], pack.words["element"])
    for sheet in pack.snapshot.sheets(table):
        for place, key, cells in pack.snapshot.rows(table, sheet):
            id_, names = key, (key, cells.get("name", ""), cells.get("name_en", ""))
            if table == "quantities":
                id_ = pack.words.quantity_name(key)
            elif table == "keywords":
                id_ = next(filter(None, (each.get(key) for each in keywords)), key)
                spellings = (name for each in keywords for name in each.spellings.get(id_, ()))
                filled = {name: text for name, text in cells.items() if not is_blank(text)}
                yield _Row(sheet, place, id_, filled | {"id": id_}, (*names, *spellings))
                continue
            yield _Row(sheet, place, id_, cells, names)


def _trigger_rows(pack: LoadedPack) -> Iterator[_Row]:
    """`venom+turn`, and `venom+turn+2` for the next. Rows that were replaced are not among them."""
    in_force = {(entry.place.file, entry.place.row): entry for entry in pack.trigger_rows}
    seen: Counter[str] = Counter()
    for sheet in pack.snapshot.sheets("triggers"):
        for place, _, cells in pack.snapshot.rows("triggers", sheet):
            entry = in_force.get((sheet.label, place + 1))
            if entry is None or entry.is_borrowed != bool(sheet.lender):
                continue
            owners, events = _owner_names(pack, entry), _EVENT_NAMES[entry.trigger.event]
            pairs = list(map("+".join, product(owners, events)))
            seen[pairs[0]] += 1
            numbered = [f"{pair}+{seen[pairs[0]]}" for pair in pairs]
            keys = numbered if seen[pairs[0]] > 1 else pairs
            plain = {"owner": owners[0], "on": events[0]}
            yield _Row(sheet, place, keys[0], cells | plain, (*owners, *keys, *numbered))


def _owner_names(pack: LoadedPack, entry: TriggerEntry) -> list[str]:
    kind, names = entry.trigger.owner_kind, [entry.owner]
    if kind == KEYWORD:
        names += pack.words["state"].spellings[entry.owner]
    elif kind == SKILL:
        title = pack.catalogue.skills[int(entry.owner)].name
        names += [title.ko, title.en]
    marked = [f"{mark}:{name}" for mark in (kind, _KOREAN_KINDS[kind]) for name in names]
    # A theme may share its id with a keyword, so its key says what it is.
    return marked + names if kind == THEME else names + marked
