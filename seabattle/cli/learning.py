"""The commands for a newcomer: `help` and `rules`."""

from contextlib import suppress
from dataclasses import asdict
from typing import Annotated

import typer

from seabattle.cli.option_groups import with_groups
from seabattle.cli.options import AsJson, open_saves, store_path
from seabattle.cli.output import say, say_json
from seabattle.cli.rule_options import RuleOptions
from seabattle.errors import SeaBattleError
from seabattle.text.language import N_
from seabattle.text.rulebook import rulebook_lines


def show_help(
    context: typer.Context,
    command: Annotated[
        list[str] | None, typer.Argument(metavar="[COMMAND]", help=N_("The command to explain."))
    ] = None,
) -> None:
    root = context.find_root()
    root.command.main([*(command or ()), "--help"], root.info_name, standalone_mode=False)


@with_groups()
def rules(context: typer.Context, chosen: RuleOptions, as_json: AsJson = False) -> None:
    shown = chosen.rules()
    if not chosen.given and store_path(context).exists():
        with suppress(SeaBattleError):  # The rules can be told without the save file.
            if current := open_saves(context).current():
                shown = current.snapshot.setup.rules
    if as_json:
        say_json({"name": shown.name, "rules": asdict(shown)})
    else:
        say(*rulebook_lines(shown))
