"""The user's cache, which keeps what is slow to make and is the same for every bot."""

import hashlib
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from seabattle.contest.process.removal import remove


def made_once(name: str, version: str, make: Callable[[Path], object]) -> Path:
    """Return a folder of the cache, which `make` fills unless this version is there already.

    Of two runs at once, one makes it and the other waits. It gets its name only when it is whole.
    """
    assert sys.platform != "win32"
    import fcntl

    digest = hashlib.sha256(version.encode(errors="replace")).hexdigest()[:12]
    folder = user_cache_path("seabattle").resolve() / f"{name}-{digest}"
    if folder.is_dir():
        return folder
    folder.parent.mkdir(0o700, parents=True, exist_ok=True)
    with (folder.parent / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.is_dir():
            for abandoned in folder.parent.glob(f"{name}.unfinished-*"):
                remove(abandoned)
            unfinished = Path(tempfile.mkdtemp(prefix=f"{name}.unfinished-", dir=folder.parent))
            try:
                make(unfinished)
                unfinished.rename(folder)
            finally:
                remove(unfinished)
    return folder
