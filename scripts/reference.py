"""Write the generated pages of the manual, from the commands' help and the events' docstrings."""

import ast
import inspect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, get_args

import typer

from seabattle.cli.app import build_app
from seabattle.cli.help_pages import ARGUMENTS, OPTION_GROUPS, OPTIONS, heading_of
from seabattle.rules.events import Event

DOCS = Path(__file__).resolve().parent.parent / "docs"
COMMANDS_INTRODUCTION = """\
# Commands

<!-- Made by scripts/reference.py. Change the help in seabattle/cli/ and run it again. -->

The program is `sb`, and also `seabattle` or `python -m seabattle`. `--db`, `--lang`, `--brief`,
`--game`, `--player` and `--json` may stand before or after the command's name. The options that
several commands share are explained once, [at the end](#shared-options). A note such as
`[env var: SB_DB]` names an environment variable that does the same, and `[1<=x<=2]` gives the
allowed numbers. [Formats for scripts](formats.md) has the exit statuses and the JSON.
"""
EVENTS_INTRODUCTION = """\
# Events

<!-- Made by scripts/reference.py. Change seabattle/rules/events.py and run it again. -->

These are the events of a game, as the [save file](saves.md#the-format), an export and
`sb replay --json` hold them. Each has `game`, `seq` (its number in the game), `at` (its time in
UTC), `type` and `version`, and then the fields below. The version is 1 unless another is given.
A player is 1 or 2, a cell is written as `B1`, and a ship as `A1-A4`. A field that is marked as
optional is left out while it is empty.
"""


class Row(NamedTuple):
    """An argument or an option, as a command's help lists it."""

    heading: str
    flag: str
    names: str
    meaning: str


def commands(command: Any, path: str) -> Iterator[tuple[str, Any]]:
    yield path, command
    for name in getattr(command, "commands", ()):
        _name, child, _rest = command.resolve_command(typer.Context(command), [name])
        yield from commands(child, f"{path} {name}")


def rows_of(command: Any) -> list[Row]:
    context = typer.Context(command)
    return [
        Row(heading_of(each), each.opts[0], *each.get_help_record(context))
        for each in command.params
    ]


def shared_options(rows: Iterable[Row]) -> dict[str, list[Row]]:
    """Find the options that mean the same in several commands, and group them by their headings.

    If one flag has several meanings, only the commonest is shared, so that the flag alone names it.
    """
    counts = Counter(row for row in rows if row.heading != ARGUMENTS)
    commonest = {row.flag: row for row, _count in reversed(counts.most_common())}
    groups: dict[str, list[Row]] = {heading: [] for heading in (OPTIONS, *OPTION_GROUPS)}
    for row, count in counts.items():
        if count > 1 and commonest[row.flag] == row:
            groups[row.heading].append(row)
    return {heading: group for heading, group in groups.items() if group}


def table(rows: Sequence[Row]) -> list[str]:
    cells = [[text.replace("|", r"\|") for text in (row.names, row.meaning)] for row in rows]
    lines = [f"| `{names}` | {meaning} |" for names, meaning in cells]
    return ["| Parameter | Meaning |", "|---|---|", *lines, ""] if rows else []


def command_section(path: str, command: Any, shared: dict[str, list[Row]]) -> list[str]:
    """Describe a command with its own parameters, and only name the shared ones that it takes."""
    rows = rows_of(command)
    named = []
    for heading, group in shared.items():
        flags = [f"`{row.flag}`" for row in group if row in rows]
        if heading != OPTIONS and len(flags) == len(group):
            named.append(f"the [{heading.lower()}](#{heading.lower().replace(' ', '-')})")
        else:
            named += flags
    own = [row for row in rows if row not in shared.get(row.heading, ())]
    lines = [f"## {path}", "", command.help, "", f"    {command.example}", "", *table(own)]
    return [*lines, f"Shared options: {', '.join(named)}.", ""] if named else lines


def commands_page() -> str:
    found = list(commands(typer.main.get_command(build_app()), "sb"))
    shared = shared_options(row for _path, command in found for row in rows_of(command))
    lines = [COMMANDS_INTRODUCTION]
    for path, command in found:
        lines += command_section(path, command, shared)
    for heading, group in shared.items():
        lines += [
            "## Shared options" if heading == OPTIONS else f"### {heading}",
            "",
            *table(group),
        ]
    return "\n".join(lines)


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
    newer = f" Its version is {version}." if version > 1 else ""
    lines = [f"## `{name}`", "", f"{inspect.getdoc(kind)}{newer}", ""]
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
