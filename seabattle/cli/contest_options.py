"""The options that the contest's commands share."""

import math
from pathlib import Path
from typing import Annotated, Any

import typer

from seabattle.cli.output import note
from seabattle.contest.terms import Terms
from seabattle.cores import cores
from seabattle.games.editions import LONGEST_SECONDS
from seabattle.text.language import N_, _

USUAL = Terms()


def _a_number(value: float) -> float:
    if math.isnan(value):  # It passes every range check.
        raise typer.BadParameter(_("give a number of seconds, such as 0.5."))
    return value


_SECONDS: dict[str, Any] = {"metavar": "SECONDS", "max": LONGEST_SECONDS, "callback": _a_number}
TimeLimit = Annotated[
    float, typer.Option(min=0.001, help=N_("The time from a launch to its exit."), **_SECONDS)
]
Margin = Annotated[float, typer.Option(min=0, help=N_("Extra time for every launch."), **_SECONDS)]
WarmUp = Annotated[
    float, typer.Option(min=0, help=N_("Extra time for a game's first launch."), **_SECONDS)
]
Strict = Annotated[
    bool, typer.Option("--strict", help=N_("A repeated shot is a forfeit, not a miss."))
]
Sandbox = Annotated[
    bool,
    typer.Option("--sandbox", help=N_("Build and run the bots in a sandbox, or not at all.")),
]
FreshFleets = Annotated[
    bool, typer.Option("--fresh-fleets", help=N_("A fleet used before is a forfeit."))
]
KeepState = Annotated[
    bool, typer.Option("--keep-state", help=N_("Keep each bot's files from game to game."))
]
Logs = Annotated[
    Path | None,
    typer.Option(
        metavar="FOLDER", readable=False, help=N_("Keep each launch's files and output here.")
    ),
]
FOLDER: dict[str, Any] = {"metavar": "DIR", "readable": False}
BotFolder = Annotated[Path, typer.Argument(help=N_("The bot's folder, or its zip."), **FOLDER)]


def note_too_many_jobs(jobs: int) -> None:
    if jobs > cores():
        warning = _("--jobs is more than the number of cores ({cores}), which can cause timeouts.")
        note(warning.format(cores=cores()))
