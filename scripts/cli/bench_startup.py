"""Time `sb show` and `sb fire` against a bare Typer command that reads a row through SQLAlchemy."""

import argparse
import sys
import tempfile
from pathlib import Path

from scripts.measuring import interleaved, missing_shot, prepare, report_ratio, sb, seconds

BARE = """
import sqlalchemy as sa
import typer

def main(db: str) -> None:
    games = sa.Table("games", sa.MetaData(), sa.Column("id", sa.Integer, primary_key=True))
    with sa.create_engine(f"sqlite:///{db}").connect() as connection:
        typer.echo(connection.execute(sa.select(games).limit(1)).one())

typer.run(main)
"""
LIMITS = {"show": 1.25, "fire": 1.5}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=60)
    rounds = parser.parse_args().rounds
    prepare()
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "games.db")
        seconds(sb(db, "new", "--seed", 1))
        cases = {
            "bare": lambda: [sys.executable, "-c", BARE, str(db)],
            "show": lambda: sb(db, "show"),
            "fire": lambda: missing_shot(db),
        }
        times = interleaved(cases, rounds)
    met = [report_ratio(name, times[name], times["bare"], limit) for name, limit in LIMITS.items()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
