"""The tables. A change here needs a migration; a test compares the two."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Enum,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
    false,
)
from sqlalchemy.schema import SchemaItem

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

SKILL_TYPES = ("attack", "heal", "buff", "debuff", "ultimate", "passive")
LONGEST_NAME = 50


def _table(name: str, *items: SchemaItem) -> Table:
    return Table(name, metadata, *items, mysql_charset="utf8mb4", mysql_collate="utf8mb4_bin")


def _key(name: str, kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _serial() -> Column[int]:
    return Column("id", Integer, primary_key=True)


def _needed(name: str, kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _count(name: str, kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, nullable=False, server_default="0")


def _user(key: bool = True) -> Column[str]:
    return Column("user_id", String(50), ForeignKey("UserSpec.id"), nullable=False, primary_key=key)


def _skill(key: bool = False) -> Column[int]:
    return Column("skill_id", Integer, ForeignKey("Skill.id"), nullable=False, primary_key=key)


meta = _table("Meta", _key("name", String(50)), _needed("value", String(200)))

grade = _table(
    "Grade",
    _key("id"),
    _needed("name", String(200)),
    _needed("multiplier", Float),
    _needed("drop_weight", Float),
    _needed("unlock_level"),
)

# A copy of the pack's skills, for keys and for queries. Rows stay when the pack drops a skill.
skill = _table(
    "Skill",
    _key("id"),
    _needed("name", String(LONGEST_NAME)),
    Column("description", Text),
    Column("type", Enum(*SKILL_TYPES, name="skill_type")),
    Column("element", String(50)),
    Column("grade_id", Integer, ForeignKey("Grade.id")),
    Column("damage_percent", Integer, server_default="100"),
    Column("effect_json", JSON),
    Column("skill_book_item_id", Integer),
)

user = _table(
    "UserSpec",
    _key("id", String(50)),
    _needed("version", BigInteger),
    _needed("level"),
    _needed("experience", BigInteger),
    _needed("gold", BigInteger),
    _needed("hero_grade"),
    _needed("manual_ultimates", Boolean),
    _needed("difficulty", String(50)),
    _needed("seed", BigInteger),
    _needed("rolls", BigInteger),
    _needed("raid_day", String(50)),
    _needed("raid_attempts"),
    Column("run", JSON(none_as_null=True)),
    Column("draft", JSON(none_as_null=True)),
    _count("drafts_begun"),
    _count("drafts_won"),
    # For the leaderboard: the deepest clear, and whether an account holds the hero.
    _count("deepest"),
    Column("is_ranked", Boolean, nullable=False, server_default=false()),
    Index("ix_UserSpec_by_depth", "is_ranked", "deepest", "level", "experience"),
    Index("ix_UserSpec_by_level", "is_ranked", "level", "deepest", "experience"),
)

deck = _table(
    "User_Skill_Deck",
    _serial(),
    _user(key=False),
    _needed("slot_index"),
    _skill(),
    UniqueConstraint("user_id", "slot_index"),
)

proficiency = _table(
    "User_Skill_Proficiency",
    _serial(),
    _user(key=False),
    _skill(),
    Column("use_count", Integer, server_default="0"),
    Column("proficiency_level", Integer, server_default="1"),
    UniqueConstraint("user_id", "skill_id"),
)

book = _table("User_Skill_Book", _user(), _skill(key=True))
material = _table(
    "User_Material", _user(), _key("element", String(50)), _needed("amount", BigInteger)
)
mastery = _table("User_Mastery", _user(), _key("node_id"), _needed("grade"))
cleared = _table("User_Dungeon", _user(), _key("dungeon_id"), _needed("deepest_level"))
room = _table("User_Room", _user(), _key("room_id", String(50)), _needed("moves"))
quest = _table("User_Quest", _user(), _key("quest_id"), _needed("progress", BigInteger))
saved_deck = _table(
    "User_Saved_Deck", _user(), _key("name", String(50)), _needed("skill_ids", JSON)
)

ledger = _table(
    "Gold_Ledger",
    _user(),
    _key("version", BigInteger),
    _key("entry"),
    _needed("amount", BigInteger),
    _needed("reason", String(50)),
)

command = _table(
    "User_Command",
    _user(),
    _key("idempotency_key", String(100)),
    _needed("version", BigInteger),
    _needed("digest", String(64)),
    _needed("notices", JSON),
)

# `dealt` and `players` sum up the damage of this cycle.
raid = _table(
    "Raid", _key("dungeon_id"), _needed("cycle"), _count("dealt", BigInteger), _count("players")
)

raid_damage = _table(
    "Raid_Damage",
    _key("dungeon_id"),
    _key("cycle"),
    _user(),
    _needed("damage", BigInteger),
    _needed("owed", Boolean),
    Index("ix_Raid_Damage_owed", "user_id", "owed"),
)

draft_day = _table("Draft_Day", _key("day", String(50)), _needed("seed", BigInteger))

# The row is the day's one attempt. `score` orders it by `won` and `turns`, for the index.
draft_score = _table(
    "Draft_Score",
    _user(),
    _key("day", String(50)),
    _needed("won"),
    _needed("turns"),
    _needed("score", BigInteger),
    _needed("is_over", Boolean),
    Index("ix_Draft_Score_day", "day", "score", "user_id"),
)


def _room_attempts(name: str) -> Table:
    """Rooms that are played one press at a time, as in Discord."""
    return _table(
        name,
        _user(),
        _key("room_id", String(50)),
        _needed("variant", BigInteger),
        _needed("actions", JSON),
        _needed("serial", BigInteger),
    )


room_attempt = _room_attempts("User_Room_Attempt")
draft_room_attempt = _room_attempts("Draft_Room_Attempt")

# `login` and `password_hash` are empty for a player who is only in Discord.
account = _table(
    "Account",
    _key("id", String(50)),
    _needed("name", String(LONGEST_NAME)),
    Column("login", String(200), unique=True),
    Column("password_hash", String(200)),
    Column("discord_id", String(50), unique=True),
    Column("hero_id", String(50), nullable=False, unique=True),
)


def _account() -> Column[str]:
    return Column("account_id", String(50), ForeignKey("Account.id"), nullable=False, index=True)


# Sessions and one-time codes. Only a hash is kept, so a copy of the database opens nothing.
token = _table(
    "Account_Token",
    _key("hash", String(64)),
    _account(),
    _needed("kind", String(50)),
    _needed("expires", BigInteger),
)

archive = _table("Archived_Hero", _user(), _account(), _needed("archived", BigInteger))

attempt = _table(
    "Account_Attempt",
    _key("subject", String(64)),
    _needed("count"),
    Column("expires", BigInteger, nullable=False, index=True),
)
