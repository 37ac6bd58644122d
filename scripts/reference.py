"""Write the generated pages of the manual, from the commands' help and the events' docstrings."""

import ast
import inspect
from collections.abc import Iterator
from dataclasses import fields
from itertools import pairwise
from pathlib import Path
from typing import Any, get_args

import typer

from seabattle.cli.app import build_app
from seabattle.rules.events import Event

DOCS = Path(__file__).resolve().parent.parent / "docs"
COMMANDS_INTRODUCTION = """\
# Commands

<!-- Made by scripts/reference.py. Change the help in seabattle/cli/ and run it again. -->

The program is `sb`, also `seabattle` and `python -m seabattle`. `--db`, `--lang`, `--brief`,
`--game`, `--player` and `--json` may stand before or after the command's name.
[formats.md](formats.md) gives the exit statuses, the JSON and the error codes.
"""
EVENTS_INTRODUCTION = """\
# Events

<!-- Made by scripts/reference.py. Change seabattle/rules/events.py and run it again. -->

These are the events of a game, as the [save file](saves.md#the-format), an export and
`sb replay --json` hold them. Each has `game`, `seq` (its number in the game), `at` (its time in
UTC), `type` and `version`, and then the fields below. A player is 1 or 2, a cell is written as
`B1`, and a ship as `A1-A4`. A field that is marked as optional is left out while it is empty.
"""


def commands(command: Any, path: str) -> Iterator[tuple[str, Any]]:
    yield path, command
    for name in getattr(command, "commands", ()):
        _name, child, _rest = command.resolve_command(typer.Context(command), [name])
        yield from commands(child, f"{path} {name}")


def section(path: str, command: Any) -> str:
    context = typer.Context(command)
    usage = " ".join([path, *command.collect_usage_pieces(context)])
    records = filter(None, (each.get_help_record(context) for each in command.params))
    rows = ["| `{}` | {} |".format(*(part.replace("|", r"\|") for part in row)) for row in records]
    table = ["", "| Parameter | Meaning |", "|---|---|", *rows] if rows else []
    return "\n".join([f"## {path}", "", command.help, "", f"    {usage}", *table, ""])


def commands_page() -> str:
    root = typer.main.get_command(build_app())
    return "\n".join([COMMANDS_INTRODUCTION, *(section(*each) for each in commands(root, "sb"))])


def field_docs(kind: type) -> dict[str, str]:
    """Read the docstrings under the fields of a dataclass, which Python itself does not keep."""
    (definition,) = ast.parse(inspect.getsource(kind)).body
    assert isinstance(definition, ast.ClassDef)
    found = {}
    for pair in pairwise(definition.body):
        match pair:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str() as text)):
                found[name] = " ".join(text.split())
    return found


def event_section(kind: Any) -> str:
    (name, version), docs = kind.STORED_AS, field_docs(kind)
    lines = [f"## `{name}`", "", f"{inspect.getdoc(kind)} Its version is {version}.", ""]
    for each in fields(kind):
        optional = " (optional)" if each.metadata.get("sparse") else ""
        meaning = f": {docs[each.name]}" if each.name in docs else ""
        lines.append(f"- `{each.name}`{optional}{meaning}")
    return "\n".join([*lines, ""])


def events_page() -> str:
    return "\n".join([EVENTS_INTRODUCTION, *map(event_section, get_args(Event))])


PAGES = {DOCS / "commands.md": commands_page, DOCS / "events.md": events_page}


def main() -> None:
    for path, page in PAGES.items():
        path.write_text(page(), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
