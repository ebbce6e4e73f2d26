"""Writing users' files so that nothing is lost."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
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


def write_whole(path: Path, data: bytes) -> None:
    """No reader ever finds a part of it."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        _write_new(Path(folder) / path.name, data)
        (Path(folder) / path.name).replace(path)


def replace_with_backup(path: Path, data: bytes, now: datetime) -> Path | None:
    """Write all of the file or none of it, and return the backup of what was there."""
    return next(iter(replace_all({path: data}, now)), None)


def replace_all(files: Mapping[Path, bytes], now: datetime) -> list[Path]:
    """Write all of the files or none of them, and return the backups of those that were there."""
    backups: dict[Path, Path] = {}
    drafts: dict[Path, Path] = {}
    replaced: list[Path] = []
    with ExitStack() as folders:
        try:
            for given, data in files.items():
                path = given.resolve()
                folder = folders.enter_context(tempfile.TemporaryDirectory(dir=path.parent))
                drafts[path] = Path(folder) / path.name
                _write_new(drafts[path], data)
                if path.exists():
                    shutil.copymode(path, drafts[path])
                    backups[path] = write_backup(path, path.read_bytes(), now)
                    shutil.copymode(path, backups[path])
            for path, draft in drafts.items():
                draft.replace(path)
                replaced.append(path)
        except OSError as error:
            _undo(replaced, backups)
            raise InputError(
                "{file} cannot be written ({error}); it is unchanged.",
                file=path,
                error=error.strerror,
            ) from error
    return list(backups.values())


def _undo(replaced: list[Path], backups: dict[Path, Path]) -> None:
    """By renaming, which needs no room on a full disk."""
    for path in replaced:
        if path in backups:
            backups.pop(path).replace(path)
        else:
            path.unlink()
    for backup in backups.values():
        with suppress(OSError):
            backup.unlink()


def _write_new(path: Path, data: bytes) -> None:
    with path.open("xb") as file:
        try:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        except OSError:
            with suppress(OSError):
                file.close()
            path.unlink()
            raise
