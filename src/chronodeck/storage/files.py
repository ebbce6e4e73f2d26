"""Writing users' files so that nothing is lost."""

import os
import shutil
import tempfile
from datetime import datetime
from pathlib import Path

from chronodeck.errors import InputError


def write_backup(original: Path, data: bytes, now: datetime) -> Path:
    """Write `NAME.bak_YYYYMMDD_HHMM.EXT` beside the original, never over an earlier backup."""
    attempt = 1
    while True:
        serial = f"_{attempt}" if attempt > 1 else ""
        backup = original.with_name(
            f"{original.name}.bak_{now:%Y%m%d_%H%M}{serial}{original.suffix}"
        )
        try:
            _write_new(backup, data)
        except FileExistsError:
            attempt += 1
        else:
            return backup


def replace_with_backup(path: Path, data: bytes, now: datetime) -> Path | None:
    """Write all of the file or none of it, and return the backup of what was there."""
    path = path.resolve()
    try:
        backup = write_backup(path, path.read_bytes(), now) if path.exists() else None
        _replace(path, data)
    except OSError as error:
        raise InputError(
            "{file} cannot be written ({error}); it is unchanged.", file=path, error=error.strerror
        ) from error
    return backup


def _replace(path: Path, data: bytes) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        _write_new(draft, data)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def _write_new(path: Path, data: bytes) -> None:
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
