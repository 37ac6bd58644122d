"""The secrets of links. Others may read a save file, so these lie in a private folder beside it."""

import os
import tempfile
from pathlib import Path

from seabattle.store.database import Store


def read_secret(store: Store, name: str) -> str | None:
    try:
        return (_folder(store) / name).read_text("utf-8", "replace")
    except FileNotFoundError:
        return None


def write_secret(store: Store, name: str, secret: str) -> None:
    """The file is its owner's alone from the first moment, and is never half written."""
    folder = _folder(store)
    folder.mkdir(0o700, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=folder, delete=False) as file:
        file.write(secret)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(folder / name)


def _folder(store: Store) -> Path:
    path = store.path.resolve()
    return path.with_name(f"{path.name}.links")
