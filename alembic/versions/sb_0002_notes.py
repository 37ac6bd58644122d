"""Notes: events that belong to no game, in named streams that are append-only like the log."""

import sqlalchemy as sa
from alembic import op

revision = "sb_0002"
down_revision = "sb_0001"


def upgrade() -> None:
    op.create_table(
        "notes",
        sa.Column("stream", sa.Text, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("at", sa.Text, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    refuse = "BEGIN SELECT RAISE(ABORT, 'notes is append-only'); END"
    op.execute(f"CREATE TRIGGER notes_no_update BEFORE UPDATE ON notes {refuse}")
    op.execute(f"CREATE TRIGGER notes_no_delete BEFORE DELETE ON notes {refuse}")
    op.execute(
        "CREATE TRIGGER notes_no_replace BEFORE INSERT ON notes "
        f"WHEN EXISTS (SELECT 1 FROM notes WHERE stream = NEW.stream AND seq = NEW.seq) {refuse}"
    )
