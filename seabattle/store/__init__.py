"""The save file: an append-only log of events in SQLite.

Only `database`, `log`, `migration`, `notes` and `schema` load SQLAlchemy.
"""
