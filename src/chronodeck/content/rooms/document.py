"""A room file that is being edited. What an edit does not touch stays, comments too."""

import string
from collections.abc import Iterable, Iterator
from typing import Any

import tomlkit

from chronodeck.errors import N_, InputError
from chronodeck.puzzle import room as model

Cell = tuple[int, int]  # x and y

KINDS = ("sensor", "item", "socket", "enemy", "machine", "zone")
_NAMED_BY_LETTER = KINDS[:4]
_FRAME_CELLS = ("solid", "floor", "hazard", "enables")
_GREEK = "αβγδεζηθικλμνξπρστφχψω"
_LETTERS = (string.ascii_letters + string.digits + _GREEK).replace(model.EXIT, "")


class RoomDocument:
    def __init__(self, text: str) -> None:
        """`text` must have the shape of a room file, though its map and wires may be unfinished."""
        self.top: Any = tomlkit.parse(text)
        self.rows = [list(row.strip()) for row in self.top["map"].splitlines() if row.strip()]
        self._first_rows = [list(row) for row in self.rows]

    def text(self) -> str:
        if self.rows != self._first_rows:
            lines = (tomlkit.string("".join(row)).as_string()[1:-1] for row in self.rows)
            self.top["map"] = tomlkit.value('"""\n{}"""'.format("\n".join(lines)))
            before = {symbol for row in self._first_rows for symbol in row}
            for letter in sorted(before - self._symbols() - set(model.TERRAIN)):
                self._forget(letter)
        return tomlkit.dumps(self.top)

    def _symbols(self) -> set[str]:
        return {symbol for row in self.rows for symbol in row}

    def paint(self, cells: Iterable[Cell], symbol: str) -> None:
        for x, y in cells:
            if y >= len(self.rows) or x >= len(self.rows[y]):
                raise InputError(N_("That cell is outside the room."))
            if self.rows[y][x] != model.START:  # it is moved, never erased
                self.rows[y][x] = symbol

    def replace(self, symbol: str, other: str) -> None:
        self.rows = [[other if each == symbol else each for each in row] for row in self.rows]

    def label(self, cells: Iterable[Cell]) -> str:
        """Gives the cells a letter that is not in use."""
        taken = self._symbols().union(*self._first_rows)
        letter = next((each for each in _LETTERS if each not in taken), None)
        if letter is None:
            raise InputError(N_("The room has no letter left for another object."))
        self.paint(cells, letter)
        if letter not in self._symbols():
            raise InputError(N_("Nothing can be put on the start. Move the start first."))
        return letter

    def objects(self, *kinds: str) -> Iterator[tuple[str, Any]]:
        """Each one's path, such as `sensor.a`, and its table."""
        for kind in kinds or KINDS:
            yield from [(f"{kind}.{name}", table) for name, table in self.top.get(kind, {}).items()]

    def find(self, path: str) -> Any:
        if (table := dict(self.objects()).get(path)) is None:
            raise InputError(N_("The room has no such object."))
        return table

    def add(self, kind: str, name: str, values: dict[str, Any]) -> str:
        """A name that is taken gets a number."""
        if kind not in self.top:
            self.top[kind] = tomlkit.table(is_super_table=True)
        names = (name, *(f"{name}-{n}" for n in range(2, len(self.top[kind]) + 3)))
        name = next(each for each in names if each not in self.top[kind])
        self.top[kind][name] = tomlkit.table()
        for key, value in values.items():
            put(self.top[kind][name], key, value)
        return f"{kind}.{name}"

    def letters_of(self, path: str) -> set[str]:
        frames, (kind, name) = self.find(path).get("frames", []), path.split(".", 1)
        if kind in _NAMED_BY_LETTER:
            return set(name)
        return {c for frame in frames for key in _FRAME_CELLS for c in _letters(frame.get(key, ""))}

    def remove(self, path: str) -> None:
        """With its wires, and the letters that nothing else uses."""
        letters = self.letters_of(path)
        self._drop(path)
        used = set().union(*(self.letters_of(other) for other, _ in self.objects()))
        for letter in letters - used - set(model.TERRAIN):
            self.replace(letter, model.FLOOR)

    def _drop(self, path: str) -> None:
        kind, name = path.split(".", 1)
        flag = self.find(path).get("sets")
        del self.top[kind][name]
        is_unset = all(table.get("sets") != flag for _, table in self.objects("item", "socket"))
        for _, table in self.objects():
            if kind == "sensor":
                put(table, "inputs", [each for each in listed(table, "inputs") if each != name])
                _unname(table, ("enables",), name)
            if flag and is_unset:
                put(table, "if", [each for each in listed(table, "if") if each.lstrip("!") != flag])

    def _forget(self, letter: str) -> None:
        """It has left the map."""
        for path, table in list(self.objects(*_NAMED_BY_LETTER, "machine")):
            if self.letters_of(path) == {letter}:
                self._drop(path)
            else:
                _unname(table, _FRAME_CELLS, letter)
        put(self.top, "pits", _letters(self.top.get("pits", "")).replace(letter, ""))


def _unname(machine: Any, keys: Iterable[str], letter: str) -> None:
    for frame in machine.get("frames", []):
        for key in set(keys) & set(frame):
            put(frame, key, _letters(frame[key]).replace(letter, ""))


def _letters(value: Any) -> str:
    return "".join(map(str, value))


def listed(table: Any, key: str) -> list[Any]:
    """A file may give one value in place of a list."""
    value = table.get(key, [])
    return list(value) if isinstance(value, list) else [value]


def put(table: Any, key: str, value: Any) -> None:
    """An empty value takes the key away, and an unchanged one is left as it was written."""
    if value is None or value is False or value in ("", []):
        table.pop(key, None)
    elif key == "frames":
        table[key] = tomlkit.array()
        for frame in value:
            table[key].append(inline := tomlkit.inline_table())
            inline.update(frame)
    elif table.get(key) != value:
        table[key] = value
