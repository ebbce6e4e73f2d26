"""One answer of the lab."""

import json
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

from chronodeck.api.packs import PathLike
from chronodeck.content.pack import LoadedPack
from chronodeck.files import replace_with_backup
from chronodeck.lab.reports import documents, workbooks
from chronodeck.lab.reports.layout import Section
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language

Json = dict[str, Any]
Layout = Callable[[Json, Describer, LoadedPack], tuple[str, list[Section]]]


def as_json(data: object) -> Any:
    """As any JSON reader would get it. JSON has no infinity or NaN, so those become null."""
    return json.loads(json.dumps(data), parse_constant=lambda _: None)


class Report:
    """`data` is what the command prints with `--json`. Get one from a function of the lab."""

    def __init__(self, _data: Json, _layout: Layout, _pack: LoadedPack) -> None:
        self.data: Json = as_json(_data)
        self._data = _data
        self._layout = _layout
        self._pack = _pack

    def save_html(self, path: PathLike, *, language: str = "en") -> None:
        """One file that needs no network. A file that is already there is backed up first."""
        _save(path, documents.page(*laid_out(self, language), language).encode())

    def save_xlsx(self, path: PathLike, *, language: str = "en") -> None:
        """A sheet for each table. A file that is already there is backed up first."""
        _save(path, workbooks.workbook(*laid_out(self, language)))


def laid_out(report: Report, language: str) -> tuple[str, list[Section]]:
    pack = report._pack
    say = Describer(pack.catalogue, Language(language), pack.world.themes)
    title, sections = report._layout(report._data, say, pack)
    return title, [section for section in sections if section.rows or section.note]


def _save(path: PathLike, data: bytes) -> None:
    replace_with_backup(Path(path), data, datetime.now().astimezone())
