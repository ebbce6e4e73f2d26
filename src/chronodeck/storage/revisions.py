"""Which schema a database has, and bringing it to another."""

import pkgutil
from functools import cache
from pathlib import Path

from sqlalchemy import Connection, String, column, inspect, select, table

from chronodeck.errors import InputError

VERSION_TABLE = "alembic_version"
_MIGRATIONS = Path(__file__).parent / "migrations"


@cache
def known_revisions() -> frozenset[str]:
    """From the names of the files, such as `r0002_accounts.py`."""
    modules = pkgutil.iter_modules([str(_MIGRATIONS / "versions")])
    return frozenset(module.name[1:].partition("_")[0] for module in modules)


def revision_of(connection: Connection) -> str | None:
    """None for an empty database. One that this release cannot read is refused."""
    tables = inspect(connection).get_table_names()
    stamped = select(column("version_num", String)).select_from(table(VERSION_TABLE))
    current: str | None = connection.scalar(stamped) if VERSION_TABLE in tables else None
    if current is None and tables:
        raise InputError("The database holds another program's tables; it was not changed.")
    if current is not None and current not in known_revisions():
        raise InputError("The database is from a newer release of Chronodeck; it was not changed.")
    return current


def migrate(connection: Connection, revision: str | None = None) -> None:
    """By default to the latest."""
    revision = revision or max(known_revisions())
    if revision_of(connection) == revision:
        return
    # Alembic takes long to load, and most starts have nothing for it to do.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
