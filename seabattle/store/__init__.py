"""The save file: an append-only log of events in SQLite.

Only `database`, `log`, `migration`, `notes`, `outlines` and `schema` load SQLAlchemy.
"""

from threading import Event

appended = Event()
"""Set once this process has appended anything, so that a later failure does not deny it."""
