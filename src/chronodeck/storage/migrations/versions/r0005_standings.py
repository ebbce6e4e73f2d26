"""Sums that were worked out for every page, now kept in the rows: ranks, and a raid's damage."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _table(name: str, *columns: str) -> sa.TableClause:
    return sa.table(name, *map(sa.column, columns))


def upgrade() -> None:
    op.add_column(
        "UserSpec", sa.Column("deepest", sa.Integer(), nullable=False, server_default="0")
    )
    op.add_column(
        "UserSpec", sa.Column("is_ranked", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    user = _table("UserSpec", "id", "deepest", "is_ranked")
    cleared = _table("User_Dungeon", "user_id", "deepest_level")
    account = _table("Account", "hero_id")
    deepest = sa.select(sa.func.max(cleared.c.deepest_level)).where(cleared.c.user_id == user.c.id)
    op.execute(
        user.update().values(
            deepest=sa.func.coalesce(deepest.scalar_subquery(), 0),
            is_ranked=sa.exists().where(account.c.hero_id == user.c.id),
        )
    )
    for name, order in (("depth", ["deepest", "level"]), ("level", ["level", "deepest"])):
        op.create_index(f"ix_UserSpec_by_{name}", "UserSpec", ["is_ranked", *order, "experience"])

    op.add_column("Raid", sa.Column("dealt", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("Raid", sa.Column("players", sa.Integer(), nullable=False, server_default="0"))
    raid = _table("Raid", "dungeon_id", "cycle", "dealt", "players")
    blows = _table("Raid_Damage", "dungeon_id", "cycle", "damage")
    is_current = (blows.c.dungeon_id == raid.c.dungeon_id) & (blows.c.cycle == raid.c.cycle)
    dealt = sa.select(sa.func.coalesce(sa.func.sum(blows.c.damage), 0)).where(is_current)
    players = sa.select(sa.func.count(blows.c.damage)).where(is_current)
    op.execute(
        raid.update().values(dealt=dealt.scalar_subquery(), players=players.scalar_subquery())
    )

    op.create_index("ix_Account_Attempt_expires", "Account_Attempt", ["expires"])
