"""Packing the client's code into a zip archive that Python can run."""

import ast
import io
import marshal
from collections.abc import Mapping
from functools import cache
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

import seabattle
from seabattle.contest.client import start
from seabattle.rules.levels import Level

_ROOT = Path(seabattle.__file__).parent.parent
_UNCHECKED_HASH = (1).to_bytes(4, "little")  # PEP 552: use this file without reading its source.
_READERS = ("seabattle/notation/", "seabattle/rules/written_")
"""These modules are left out. They read a user's files, which the client never does."""


def client_sources(level: Level) -> dict[str, bytes]:
    """Return the source of every module that the client can import, by its path in the archive."""
    main = f'from {start.__name__} import start\n\nstart("{level}")\n'.encode()
    # The real `seabattle/__init__.py` offers the library's names, which the client does not need.
    sources = {"__main__.py": main, "seabattle/__init__.py": b""}
    waiting = [main]
    while waiting:
        for name in _imported_files(waiting.pop()):
            if name not in sources and not name.startswith(_READERS):
                sources[name] = (_ROOT / name).read_bytes()
                waiting.append(sources[name])
    return dict(sorted(sources.items()))


@cache
def _imported_files(source: bytes) -> frozenset[str]:
    """Return the files of our own package that the source's import statements can load."""
    found: set[str] = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names):
                modules = [alias.name for alias in names]
            case ast.ImportFrom(module, names):
                modules = [f"{module}.{alias.name}" for alias in names]
            case _:
                continue
        for path in (PurePosixPath(*module.split(".")) for module in modules):
            if path.parts[0] == seabattle.__name__:
                for part in (path, *path.parents[:-1]):
                    files = (f"{part}.py", f"{part}/__init__.py")
                    found.update(name for name in files if (_ROOT / name).is_file())
    return frozenset(found)


def archive(files: Mapping[str, bytes]) -> bytes:
    """Pack the files into a zip archive, with a compiled copy of each module.

    Another version of Python cannot use the compiled copies, and reads the sources instead.
    Nothing is compressed, since the archive is opened at every move and not every Python has zlib.
    """
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as bundle:
        for name, content in files.items():
            bundle.writestr(ZipInfo(name), content)
            if name.endswith(".py"):
                bundle.writestr(ZipInfo(name + "c"), _compiled(name, content))
    return buffer.getvalue()


@cache
def _compiled(name: str, source: bytes) -> bytes:
    """Return a module's `.pyc` file. It is cached, since a tournament packs all three levels."""
    code = marshal.dumps(compile(source, name, "exec", dont_inherit=True))
    return MAGIC_NUMBER + _UNCHECKED_HASH + source_hash(source) + code
