"""Which schema a database has, and bringing it to another."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from chronodeck.errors import InputError

_MIGRATIONS = Path(__file__).parent / "migrations"


def _config(connection: Connection | None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    return config


@cache
def known_revisions() -> frozenset[str]:
    scripts = ScriptDirectory.from_config(_config(None)).walk_revisions()
    return frozenset(script.revision for script in scripts)


def revision_of(connection: Connection) -> str | None:
    """None for an empty database. One that this release cannot read is refused."""
    current = MigrationContext.configure(connection).get_current_revision()
    if current is None and inspect(connection).get_table_names():
        raise InputError("The database holds another program's tables; it was not changed.")
    if current is not None and current not in known_revisions():
        raise InputError("The database is from a newer release of Chronodeck; it was not changed.")
    return current


def migrate(connection: Connection, revision: str = "head") -> None:
    command.upgrade(_config(connection), revision)
