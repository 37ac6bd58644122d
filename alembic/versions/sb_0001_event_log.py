"""The event log, and the triggers that keep it append-only.

Alembic's batch mode drops triggers silently: a migration that rebuilds a table must make its
triggers again.
"""

import sqlalchemy as sa
from alembic import op

revision = "sb_0001"
down_revision = None

# For each table, the condition under which a new row would take the place of an old one.
KEYS = {
    "games": "id = NEW.id OR uuid = NEW.uuid"
    " OR (tournament = NEW.tournament AND fixture = NEW.fixture)",
    "events": "game = NEW.game AND seq = NEW.seq",
    "choices": "id = NEW.id",
    "tournaments": "id = NEW.id OR uuid = NEW.uuid",
}


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("uuid", sa.Text, nullable=False, unique=True),
        sa.Column("contest", sa.Boolean, nullable=False),
        sa.Column("tournament", sa.Text),
        sa.Column("fixture", sa.Integer),
        sa.UniqueConstraint("tournament", "fixture"),
    )
    op.create_index("games_by_kind", "games", ["contest", "id"])
    op.create_table(
        "events",
        sa.Column("game", sa.Integer, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("at", sa.Text, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "choices",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("game", sa.Integer, sa.ForeignKey("games.id"), nullable=False),
    )
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("uuid", sa.Text, nullable=False, unique=True),
        sa.Column("folder", sa.Text, nullable=False),
        sa.Column("plan", sa.Text, nullable=False),
    )
    for table, key in KEYS.items():
        refuse = f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
        op.execute(f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} {refuse}")
        op.execute(f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} {refuse}")
        # INSERT OR REPLACE deletes a row without firing the delete trigger.
        op.execute(
            f"CREATE TRIGGER {table}_no_replace BEFORE INSERT ON {table} "
            f"WHEN EXISTS (SELECT 1 FROM {table} WHERE {key}) {refuse}"
        )
