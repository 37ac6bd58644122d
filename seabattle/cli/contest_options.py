"""The options that the contest's commands share."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from seabattle.cli.output import note
from seabattle.contest.referee.jobs import MOST_JOBS
from seabattle.contest.terms import Terms
from seabattle.contest.tournaments.editions import LONGEST_SECONDS, MOST_GAMES
from seabattle.cores import cores
from seabattle.text.language import N_, _


def _a_number(value: float) -> float:
    if math.isnan(value):  # It passes every range check.
        raise typer.BadParameter(_("give a number of seconds, such as 0.5."))
    return value


_USUAL = Terms()
_SECONDS: dict[str, Any] = {"metavar": "SECONDS", "max": LONGEST_SECONDS, "callback": _a_number}


@dataclass(frozen=True)
class TermOptions(Terms):
    """The terms as options, for `with_groups`."""

    time_limit: Annotated[
        float, typer.Option(min=0.001, help=N_("The time from a launch to its exit."), **_SECONDS)
    ] = _USUAL.time_limit
    margin: Annotated[
        float, typer.Option(min=0, help=N_("Extra time for every launch."), **_SECONDS)
    ] = _USUAL.margin
    warm_up: Annotated[
        float, typer.Option(min=0, help=N_("Extra time for a game's first launch."), **_SECONDS)
    ] = _USUAL.warm_up
    strict: Annotated[
        bool, typer.Option("--strict", help=N_("A repeated shot is a forfeit, not a miss."))
    ] = False
    sandbox: Annotated[
        bool,
        typer.Option("--sandbox", help=N_("Build and run the bots in a sandbox, or not at all.")),
    ] = False
    fresh_fleets: Annotated[
        bool, typer.Option("--fresh-fleets", help=N_("A fleet used before is a forfeit."))
    ] = False
    keep_state: Annotated[
        bool, typer.Option("--keep-state", help=N_("Keep each bot's files from game to game."))
    ] = False


MATCH_ONLY = ("keep_state",)
NOT_FOR_PRACTICE = ("strict", "fresh_fleets", *MATCH_ONLY)
"""The terms that `bot bench` and `bot rerun` do not offer."""
JOBS: dict[str, Any] = {"metavar": "J", "min": 1, "max": MOST_JOBS}
GAMES: dict[str, Any] = {"metavar": "N", "min": 1, "max": MOST_GAMES}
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
