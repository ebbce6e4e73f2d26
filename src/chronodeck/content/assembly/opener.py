"""Opening each table from the layer that has it, and keeping what was found amiss."""

import hashlib
from collections.abc import Callable
from typing import TypeVar

from chronodeck.content.pack_files import BASE
from chronodeck.content.readers.base_rows import PackRow
from chronodeck.content.snapshot import Snapshot
from chronodeck.tables.findings import Findings
from chronodeck.tables.rows import Table, open_table
from chronodeck.tables.sheets import Sheet

T = TypeVar("T")


class TableOpener:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.findings = Findings()
        self._digest = hashlib.sha256()

    @property
    def fingerprint(self) -> str:
        """Of every cell opened so far."""
        return self._digest.hexdigest()[:16]

    def _open(self, sheet: Sheet, *models: type[PackRow]) -> Table | None:
        grid = self.snapshot.grids.get(sheet)
        if grid is None:
            table = open_table(sheet, self.findings, *models)
        else:
            table = Table(sheet, grid, self.findings)
        if table is not None:
            self.snapshot.grids[sheet] = table.grid
            self.snapshot.models[sheet] = models
            self._digest.update(repr(table.grid.rows).encode())
        return table

    def top(self, name: str, *models: type[PackRow]) -> Table | None:
        """The pack's own table, or else the one that it borrows."""
        sheets = self.snapshot.sheets(name)
        return self._open(sheets[-1], *models) if sheets else None

    def above_base(self, name: str, model: type[PackRow]) -> list[Table]:
        sheets = (each for each in self.snapshot.sheets(name) if each.lender != BASE.name)
        return [table for sheet in sheets if (table := self._open(sheet, model))]

    def merged(self, name: str, model: type[PackRow]) -> list[Table]:
        """Those that make up a merged table, the base's first."""
        return [self.base(name, model), *self.above_base(name, model)]

    def base(self, name: str, model: type[PackRow]) -> Table:
        table = self._open(self.snapshot.layers[0][name], model)
        if table is None:
            self.findings.raise_errors()
        assert table is not None
        return table

    def rule(
        self, name: str, model: type[PackRow], read: Callable[[Table], T], vital: bool = False
    ) -> T:
        """The pack's own table, or else the base's; also in place of a faulty `vital` one."""
        errors = len(self.findings.errors())
        for table in self.above_base(name, model):
            found = read(table)
            if not vital or len(self.findings.errors()) == errors:
                return found
        return self._read_base(name, model, read)

    def _read_base(self, name: str, model: type[PackRow], read: Callable[[Table], T]) -> T:
        """All else leans on it, so a fault in it, which only a sweep can make, ends the load."""
        errors = len(self.findings.errors())
        found = read(self.base(name, model))
        if len(self.findings.errors()) > errors:
            self.findings.raise_errors()
        return found

    def faults_in(self, *tables: str) -> set[str]:
        labels = {sheet.label for table in tables for sheet in self.snapshot.sheets(table)}
        return {finding.kind for finding in self.findings.errors() if finding.file in labels}

    def faulty_ids(self, table: Table | None) -> set[int]:
        """Ids of rows with errors, so that one fault is not also reported wherever it is named."""
        label = table.sheet.label if table else None
        return {f.id for f in self.findings.errors() if f.file == label and f.id is not None}
