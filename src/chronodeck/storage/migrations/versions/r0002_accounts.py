"""Accounts, their tokens, archived heroes, and rooms played in Discord."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_OPTIONS: dict[str, Any] = {"mysql_charset": "utf8mb4", "mysql_collate": "utf8mb4_bin"}


def _refers(table: str, column: str, to: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [to], name=op.f(f"fk_{table}_{column}"))


def upgrade() -> None:
    op.create_index("ix_Raid_Damage_owed", "Raid_Damage", ["user_id", "owed"])
    op.create_table(
        "User_Room_Attempt",
        sa.Column("user_id", sa.String(50), nullable=False),
        sa.Column("room_id", sa.String(50), nullable=False),
        sa.Column("variant", sa.BigInteger(), nullable=False),
        sa.Column("actions", sa.JSON(), nullable=False),
        sa.Column("serial", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "room_id", name=op.f("pk_User_Room_Attempt")),
        _refers("User_Room_Attempt", "user_id", "UserSpec.id"),
        **_OPTIONS,
    )
    op.create_table(
        "Account",
        sa.Column("id", sa.String(50), nullable=False),
        sa.Column("name", sa.String(50), nullable=False),
        sa.Column("login", sa.String(200)),
        sa.Column("password_hash", sa.String(200)),
        sa.Column("discord_id", sa.String(50)),
        sa.Column("hero_id", sa.String(50), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_Account")),
        sa.UniqueConstraint("login", name=op.f("uq_Account_login")),
        sa.UniqueConstraint("discord_id", name=op.f("uq_Account_discord_id")),
        sa.UniqueConstraint("hero_id", name=op.f("uq_Account_hero_id")),
        **_OPTIONS,
    )
    op.create_table(
        "Account_Token",
        sa.Column("hash", sa.String(64), nullable=False),
        sa.Column("account_id", sa.String(50), nullable=False),
        sa.Column("kind", sa.String(50), nullable=False),
        sa.Column("expires", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("hash", name=op.f("pk_Account_Token")),
        _refers("Account_Token", "account_id", "Account.id"),
        sa.Index(op.f("ix_Account_Token_account_id"), "account_id"),
        **_OPTIONS,
    )
    op.create_table(
        "Archived_Hero",
        sa.Column("user_id", sa.String(50), nullable=False),
        sa.Column("account_id", sa.String(50), nullable=False),
        sa.Column("archived", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name=op.f("pk_Archived_Hero")),
        _refers("Archived_Hero", "user_id", "UserSpec.id"),
        _refers("Archived_Hero", "account_id", "Account.id"),
        sa.Index(op.f("ix_Archived_Hero_account_id"), "account_id"),
        **_OPTIONS,
    )
    op.create_table(
        "Account_Attempt",
        sa.Column("subject", sa.String(64), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("expires", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("subject", name=op.f("pk_Account_Attempt")),
        **_OPTIONS,
    )
