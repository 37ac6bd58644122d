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

REVISION = "sb_0001"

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

GUARDS = frozenset(
    f"{table}_no_{change}"
    for table in metadata.tables
    for change in ("update", "delete", "replace")
)
"""The triggers that keep every table append-only."""
