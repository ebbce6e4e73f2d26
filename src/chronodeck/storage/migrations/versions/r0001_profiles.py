"""Profiles, skills, the ledger and raids."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_OPTIONS: dict[str, Any] = {"mysql_charset": "utf8mb4", "mysql_collate": "utf8mb4_bin"}


def upgrade() -> None:
    op.create_table(
        "Grade",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=200), nullable=False),
        sa.Column("multiplier", sa.Float(), nullable=False),
        sa.Column("drop_weight", sa.Float(), nullable=False),
        sa.Column("unlock_level", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_Grade")),
        **_OPTIONS,
    )
    op.create_table(
        "Meta",
        sa.Column("name", sa.String(length=50), autoincrement=False, nullable=False),
        sa.Column("value", sa.String(length=200), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_Meta")),
        **_OPTIONS,
    )
    op.create_table(
        "Raid",
        sa.Column("dungeon_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("cycle", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("dungeon_id", name=op.f("pk_Raid")),
        **_OPTIONS,
    )
    op.create_table(
        "UserSpec",
        sa.Column("id", sa.String(length=50), autoincrement=False, nullable=False),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("experience", sa.BigInteger(), nullable=False),
        sa.Column("gold", sa.BigInteger(), nullable=False),
        sa.Column("hero_grade", sa.Integer(), nullable=False),
        sa.Column("manual_ultimates", sa.Boolean(), nullable=False),
        sa.Column("difficulty", sa.String(length=50), nullable=False),
        sa.Column("seed", sa.BigInteger(), nullable=False),
        sa.Column("rolls", sa.BigInteger(), nullable=False),
        sa.Column("raid_day", sa.String(length=50), nullable=False),
        sa.Column("raid_attempts", sa.Integer(), nullable=False),
        sa.Column("run", sa.JSON(none_as_null=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_UserSpec")),
        **_OPTIONS,
    )
    op.create_table(
        "Gold_Ledger",
        sa.Column("user_id", sa.String(length=50), nullable=False),
        sa.Column("version", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("entry", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("reason", sa.String(length=50), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["UserSpec.id"], name=op.f("fk_Gold_Ledger_user_id")),
        sa.PrimaryKeyConstraint("user_id", "version", "entry", name=op.f("pk_Gold_Ledger")),
        **_OPTIONS,
    )
    op.create_table(
        "Raid_Damage",
        sa.Column("dungeon_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("cycle", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.String(length=50), nullable=False),
        sa.Column("damage", sa.BigInteger(), nullable=False),
        sa.Column("owed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["UserSpec.id"], name=op.f("fk_Raid_Damage_user_id")),
        sa.PrimaryKeyConstraint("dungeon_id", "cycle", "user_id", name=op.f("pk_Raid_Damage")),
        **_OPTIONS,
    )
    op.create_table(
        "Skill",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=50), nullable=False),
        sa.Column("description", sa.Text(), nullable=True),
        sa.Column(
            "type",
            sa.Enum("attack", "heal", "buff", "debuff", "ultimate", "passive", name="skill_type"),
            nullable=True,
        ),
        sa.Column(
            "element",
            sa.Enum(
                "none", "fire", "ice", "lightning", "water", "holy", "dark", name="skill_element"
            ),
            nullable=True,
        ),
        sa.Column("grade_id", sa.Integer(), nullable=True),
        sa.Column("damage_percent", sa.Integer(), server_default="100", nullable=True),
        sa.Column("effect_json", sa.JSON(), nullable=True),
        sa.Column("skill_book_item_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["grade_id"], ["Grade.id"], name=op.f("fk_Skill_grade_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_Skill")),
        **_OPTIONS,
    )
    op.create_table(
        "User_Command",
        sa.Column("user_id", sa.String(length=50), nullable=False),
        sa.Column("idempotency_key", sa.String(length=100), autoincrement=False, nullable=False),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("digest", sa.String(length=64), nullable=False),
        sa.Column("notices", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["UserSpec.id"], name=op.f("fk_User_Command_user_id")),
        sa.PrimaryKeyConstraint("user_id", "idempotency_key", name=op.f("pk_User_Command")),
        **_OPTIONS,
    )
    op.create_table(
        "User_Dungeon",
        sa.Column("user_id", sa.String(length=50), nullable=False),
        sa.Column("dungeon_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("deepest_level", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["UserSpec.id"], name=op.f("fk_User_Dungeon_user_id")),
        sa.PrimaryKeyConstraint("user_id", "dungeon_id", name=op.f("pk_User_Dungeon")),
        **_OPTIONS,
    )
    op.create_table(
        "User_Mastery",
        sa.Column("user_id", sa.String(length=50), nullable=False),
        sa.Column("node_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("grade", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["UserSpec.id"], name=op.f("fk_User_Mastery_user_id")),
        sa.PrimaryKeyConstraint("user_id", "node_id", name=op.f("pk_User_Mastery")),
        **_OPTIONS,
    )
    op.create_table(
        "User_Material",
        sa.Column("user_id", sa.String(length=50), nullable=False),
        sa.Column("element", sa.String(length=50), autoincrement=False, nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["UserSpec.id"], name=op.f("fk_User_Material_user_id")
        ),
        sa.PrimaryKeyConstraint("user_id", "element", name=op.f("pk_User_Material")),
        **_OPTIONS,
    )
    op.create_table(
        "User_Quest",
        sa.Column("user_id", sa.String(length=50), nullable=False),
        sa.Column("quest_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("progress", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["UserSpec.id"], name=op.f("fk_User_Quest_user_id")),
        sa.PrimaryKeyConstraint("user_id", "quest_id", name=op.f("pk_User_Quest")),
        **_OPTIONS,
    )
    op.create_table(
        "User_Saved_Deck",
        sa.Column("user_id", sa.String(length=50), nullable=False),
        sa.Column("name", sa.String(length=50), autoincrement=False, nullable=False),
        sa.Column("skill_ids", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["UserSpec.id"], name=op.f("fk_User_Saved_Deck_user_id")
        ),
        sa.PrimaryKeyConstraint("user_id", "name", name=op.f("pk_User_Saved_Deck")),
        **_OPTIONS,
    )
    op.create_table(
        "User_Skill_Book",
        sa.Column("user_id", sa.String(length=50), nullable=False),
        sa.Column("skill_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["skill_id"], ["Skill.id"], name=op.f("fk_User_Skill_Book_skill_id")
        ),
        sa.ForeignKeyConstraint(
            ["user_id"], ["UserSpec.id"], name=op.f("fk_User_Skill_Book_user_id")
        ),
        sa.PrimaryKeyConstraint("user_id", "skill_id", name=op.f("pk_User_Skill_Book")),
        **_OPTIONS,
    )
    op.create_table(
        "User_Skill_Deck",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.String(length=50), nullable=False),
        sa.Column("slot_index", sa.Integer(), nullable=False),
        sa.Column("skill_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["skill_id"], ["Skill.id"], name=op.f("fk_User_Skill_Deck_skill_id")
        ),
        sa.ForeignKeyConstraint(
            ["user_id"], ["UserSpec.id"], name=op.f("fk_User_Skill_Deck_user_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_User_Skill_Deck")),
        sa.UniqueConstraint(
            "user_id", "slot_index", name=op.f("uq_User_Skill_Deck_user_id_slot_index")
        ),
        **_OPTIONS,
    )
    op.create_table(
        "User_Skill_Proficiency",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.String(length=50), nullable=False),
        sa.Column("skill_id", sa.Integer(), nullable=False),
        sa.Column("use_count", sa.Integer(), server_default="0", nullable=True),
        sa.Column("proficiency_level", sa.Integer(), server_default="1", nullable=True),
        sa.ForeignKeyConstraint(
            ["skill_id"], ["Skill.id"], name=op.f("fk_User_Skill_Proficiency_skill_id")
        ),
        sa.ForeignKeyConstraint(
            ["user_id"], ["UserSpec.id"], name=op.f("fk_User_Skill_Proficiency_user_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_User_Skill_Proficiency")),
        sa.UniqueConstraint(
            "user_id", "skill_id", name=op.f("uq_User_Skill_Proficiency_user_id_skill_id")
        ),
        **_OPTIONS,
    )
    op.create_table(
        "User_Room",
        sa.Column("user_id", sa.String(length=50), nullable=False),
        sa.Column("room_id", sa.String(length=50), autoincrement=False, nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["UserSpec.id"], name=op.f("fk_User_Room_user_id")),
        sa.PrimaryKeyConstraint("user_id", "room_id", name=op.f("pk_User_Room")),
        **_OPTIONS,
    )
    quote = op.get_bind().dialect.identifier_preparer.quote
    op.execute(
        f"CREATE VIEW {quote('User_Passive_Skill')} AS "
        "SELECT deck.id, deck.user_id, deck.slot_index, deck.skill_id "
        f"FROM {quote('User_Skill_Deck')} deck JOIN {quote('Skill')} skill "
        "ON skill.id = deck.skill_id WHERE skill.type = 'passive'"
    )
