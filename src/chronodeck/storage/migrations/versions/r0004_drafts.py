"""A player's draft, and the seeds and scores of the daily one."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("UserSpec", sa.Column("draft", sa.JSON(none_as_null=True)))
    for name in ("drafts_begun", "drafts_won"):
        op.add_column("UserSpec", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    op.create_table(
        "Draft_Day",
        sa.Column("day", sa.String(50), nullable=False),
        sa.Column("seed", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("day", name=op.f("pk_Draft_Day")),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "Draft_Score",
        sa.Column("user_id", sa.String(50), nullable=False),
        sa.Column("day", sa.String(50), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.Column("turns", sa.Integer(), nullable=False),
        sa.Column("score", sa.BigInteger(), nullable=False),
        sa.Column("is_over", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "day", name=op.f("pk_Draft_Score")),
        sa.ForeignKeyConstraint(["user_id"], ["UserSpec.id"], name=op.f("fk_Draft_Score_user_id")),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index("ix_Draft_Score_day", "Draft_Score", ["day", "score", "user_id"])
    op.create_table(
        "Draft_Room_Attempt",
        sa.Column("user_id", sa.String(50), nullable=False),
        sa.Column("room_id", sa.String(50), nullable=False),
        sa.Column("variant", sa.BigInteger(), nullable=False),
        sa.Column("actions", sa.JSON(), nullable=False),
        sa.Column("serial", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "room_id", name=op.f("pk_Draft_Room_Attempt")),
        sa.ForeignKeyConstraint(
            ["user_id"], ["UserSpec.id"], name=op.f("fk_Draft_Room_Attempt_user_id")
        ),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
