"""Keeping the costly parts of a tournament's results in the save file, to work them out only once.

An answer is filed under a hash of all that it depends on: the question, which holds the data that
it was made from, and the files of this package. So a changed game or a new release asks another
question, and no answer can go stale. A second hash seals the answer against damage. Whatever is
missing, or fails its seal, is worked out again.

Answers lie on shelves. Each shelf is a stream of notes, of which only the last one is read.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import seabattle
from seabattle.store.database import Store
from seabattle.store.errors import DamagedError
from seabattle.store.json_values import Json, from_json, to_json
from seabattle.store.log import Log
from seabattle.store.notes import Note

_T = TypeVar("_T")


class Memo:
    """The answers that are kept under one name. With no store, it keeps nothing."""

    def __init__(self, store: Store | None = None, name: str = "") -> None:
        self._store, self._prefix = store, f"worked_out/{name}/"
        self._found: dict[str, Json] = {}
        self._used: defaultdict[str, Json] = defaultdict(dict)

    def recall(self, shelf: str, question: object, kind: type[_T], work: Callable[[], _T]) -> _T:
        """Give the kept answer to this question, or else call `work` for it."""
        if not self._store:
            return work()
        if shelf not in self._found:
            self._found[shelf] = {}
            with suppress(DamagedError), self._store.reading() as log:
                if note := log.notes.last(self._prefix + shelf):
                    self._found[shelf] = note.data
        key = _hash([_package_hash(), question])
        match self._found[shelf].get(key):
            case [seal, data] if seal == _hash([key, data]):
                answer = from_json(kind, data)
            case _:
                data = to_json(answer := work())
        self._used[shelf][key] = [_hash([key, data]), data]
        return answer

    def save(self) -> None:
        """Write the shelves that have new answers, unless the file is busy or read-only."""
        new = {
            name: now
            for name, now in self._used.items()
            if not now.items() <= self._found[name].items()
        }

        def write(log: Log) -> None:
            for shelf, answers in new.items():
                log.notes.append(self._prefix + shelf, [Note("worked_out", answers)])

        if self._store and new:
            self._store.cache(write)


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=repr).encode()).hexdigest()[:24]


@cache
def _package_hash() -> str:
    files = sorted(Path(seabattle.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()
