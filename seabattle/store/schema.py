"""The tables as they stand at `REVISION`. The migrations in `alembic/` create them."""

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

REVISION = "sb_0002"

LACKING = {"sb_0001": ("notes",)}
"""Older formats that can be read as they are, each with the tables that it does not have."""

metadata = MetaData()

# An index of the games' first events, which remain the truth.
games = Table(
    "games",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("uuid", Text, nullable=False, unique=True),
    Column("contest", Boolean, nullable=False),
    Column("tournament", Text),
    Column("fixture", Integer),
    UniqueConstraint("tournament", "fixture"),
    Index("games_by_kind", "contest", "id"),
)

events = Table(
    "events",
    metadata,
    Column("game", Integer, ForeignKey("games.id"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("type", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("at", Text, nullable=False),
    Column("data", Text, nullable=False),
    sqlite_with_rowid=False,
)

# The last row names the current game.
choices = Table(
    "choices",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game", Integer, ForeignKey("games.id"), nullable=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("uuid", Text, nullable=False, unique=True),
    Column("folder", Text, nullable=False),
    Column("plan", Text, nullable=False),
)

notes = Table(
    "notes",
    metadata,
    Column("stream", Text, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("type", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("at", Text, nullable=False),
    Column("data", Text, nullable=False),
    sqlite_with_rowid=False,
)


def guards(table: str) -> set[str]:
    """The triggers that keep a table append-only."""
    return {f"{table}_no_{change}" for change in ("update", "delete", "replace")}
