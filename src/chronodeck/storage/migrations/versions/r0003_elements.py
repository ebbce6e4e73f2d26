"""A skill's element is any id of its pack, and no longer one of seven."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_ELEMENT = sa.String(50)


def upgrade() -> None:
    connection = op.get_bind()
    if connection.dialect.name == "sqlite":
        _rebuild_skills(connection)
    else:
        op.alter_column("Skill", "element", type_=_ELEMENT, postgresql_using="element::text")
        sa.Enum(name="skill_element").drop(connection)
    # Without its fingerprint, the copy of the pack is renewed when the database is next opened.
    meta = sa.table("Meta", sa.column("name"))
    op.execute(meta.delete().where(meta.c.name == "fingerprint"))


def _rebuild_skills(connection: sa.Connection) -> None:
    """SQLite cannot alter a column, and Alembic's way round that breaks the keys and the view."""
    skill = sa.Table("Skill", sa.MetaData(), autoload_with=connection)
    skill.c.element.type = _ELEMENT
    op.execute("PRAGMA defer_foreign_keys = ON")  # until the commit
    op.execute('CREATE TEMPORARY TABLE kept AS SELECT * FROM "Skill"')
    skill.drop(connection)
    skill.create(connection)
    op.execute('INSERT INTO "Skill" SELECT * FROM kept')
    op.execute("DROP TABLE kept")
