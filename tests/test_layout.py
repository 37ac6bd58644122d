"""One name means one thing: no two files of the package share a name, and no two types do."""

import ast
from collections import defaultdict
from pathlib import Path

import seabattle

PACKAGE = Path(seabattle.__file__).parent
SOURCES = sorted(PACKAGE.rglob("*.py"))
SAME_JOB = {"__init__", "errors", "forms", "page", "words"}
"""The names of the files that do the same job for different features."""


def shared(named):
    """The names that stand more than once among these pairs of a name and a file."""
    places = defaultdict(list)
    for name, path in named:
        places[name].append(path.relative_to(PACKAGE).as_posix())
    return {name: paths for name, paths in places.items() if len(paths) > 1}


def type_names(path):
    """The classes and the type aliases of a file."""
    for node in ast.parse(path.read_text("utf-8")).body:
        match node:
            case ast.ClassDef(name):
                yield name
            case ast.Assign([ast.Name(name)]) if name[0].isupper() and not name.isupper():
                yield name


def test_no_two_files_share_a_name():
    assert shared((path.stem, path) for path in SOURCES if path.stem not in SAME_JOB) == {}


def test_no_two_types_share_a_name():
    named = ((name, path) for path in SOURCES for name in type_names(path))
    assert shared(named).keys() == {"ProcessTree"}  # Each system has its own, and loads only that.
