"""Where the save file lives unless the user names another."""

from pathlib import Path


def default_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("seabattle", appauthor=False) / "games.db"
