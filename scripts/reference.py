"""Write docs/commands.md from the commands' own help."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from seabattle.cli.app import build_app

PAGE = Path(__file__).resolve().parent.parent / "docs" / "commands.md"
INTRODUCTION = """\
# Commands

<!-- Made by scripts/command_reference.py. Change the help in seabattle/cli/ and run it again. -->

The program is `sb`, also `seabattle` and `python -m seabattle`. `--db`, `--lang`, `--brief`,
`--game`, `--player` and `--json` may stand before or after the command's name.
[formats.md](formats.md) gives the exit statuses, the JSON and the error codes.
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


def page() -> str:
    root = typer.main.get_command(build_app())
    return "\n".join([INTRODUCTION, *(section(*each) for each in commands(root, "sb"))])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
