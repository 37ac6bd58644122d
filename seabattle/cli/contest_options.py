"""The options that the contest's commands share."""

import math
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from seabattle.cli.output import note
from seabattle.contest.errors import NoSandboxError
from seabattle.contest.process.sandbox import keep_private, require_sandbox
from seabattle.contest.referee.jobs import MOST_JOBS
from seabattle.contest.terms import Terms
from seabattle.contest.tournaments.plans import LONGEST_SECONDS, MOST_GAMES
from seabattle.cores import cores
from seabattle.text.language import N_, _
from seabattle.text.refusals import refusal_text


def _a_number(value: float) -> float:
    if math.isnan(value):  # NaN would pass every range check.
        raise typer.BadParameter(_("give a number of seconds, such as 0.5."))
    return value


_USUAL = Terms()
_SECONDS: dict[str, Any] = {"metavar": "SECONDS", "max": LONGEST_SECONDS, "callback": _a_number}


@dataclass(frozen=True)
class TermOptions:
    """The options that set the terms of a contest. `settle_terms` turns them into `Terms`."""

    time_limit: Annotated[
        float,
        typer.Option(
            min=0.001, help=N_("How long a bot may run each time that it is launched."), **_SECONDS
        ),
    ] = _USUAL.time_limit
    margin: Annotated[
        float, typer.Option(min=0, help=N_("Extra time for every launch."), **_SECONDS)
    ] = _USUAL.margin
    warm_up: Annotated[
        float, typer.Option(min=0, help=N_("Extra time for a game's first launch."), **_SECONDS)
    ] = _USUAL.warm_up
    strict: Annotated[
        bool,
        typer.Option(
            "--strict",
            help=N_("A bot that repeats a shot loses the game. By default that is a miss."),
        ),
    ] = False
    sandbox: Annotated[
        bool | None,
        typer.Option(
            "--sandbox/--no-sandbox",
            envvar="SB_SANDBOX",
            show_envvar=False,
            show_default=False,
            help=N_("Insist on the sandbox, or do without it. By default it is used if it works."),
        ),
    ] = None
    memory_limit: Annotated[
        int,
        typer.Option(
            metavar="MB", min=1, max=2**20, help=N_("The memory that a bot may use in the sandbox.")
        ),
    ] = _USUAL.memory_limit
    fresh_fleets: Annotated[
        bool,
        typer.Option(
            "--fresh-fleets", help=N_("A bot that uses one of its fleets again loses the game.")
        ),
    ] = False
    keep_state: Annotated[
        bool, typer.Option("--keep-state", help=N_("Keep each bot's files from game to game."))
    ] = False


def settle_terms(
    options: TermOptions, *private: Path | None, one_bot: bool = False, quiet: bool = False
) -> Terms:
    """Turn the options into terms, deciding whether the bots run in the sandbox.

    Call it once, before anything is built. If the user said nothing and the sandbox does not work
    here, a command on `one_bot` goes on without it, and says so unless it is `quiet`. Any other
    command asks on a terminal, and otherwise refuses. The `private` paths, such as the save file
    and the entries, stay hidden from the bots wherever they lie.
    """
    keep_private(filter(None, private))
    sandbox = options.sandbox is not False
    try:
        if sandbox:
            require_sandbox()
    except NoSandboxError as error:
        if options.sandbox:
            raise
        if one_bot:
            if not quiet:
                unconfined = _("The bot runs with your rights, unconfined. {cause}")
                note(unconfined.format(cause=refusal_text(error)))
        elif not _agrees_to_no_sandbox(error):
            raise NoSandboxError(
                "{cause} To run the bots with your own rights instead, give --no-sandbox.",
                cause=error.phrase,
            ) from None
        sandbox = False
    return Terms(**asdict(options) | {"sandbox": sandbox})


def _agrees_to_no_sandbox(error: NoSandboxError) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    note(refusal_text(error))
    note(_("Without it, a bot can read and delete your files and those of its rivals."))
    question = _("Run the bots without the sandbox? [y/N]")
    typer.echo(f"{question} ", nl=False, err=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes", "д", "да")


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
BotFolder = Annotated[
    Path, typer.Argument(help=N_("The bot's folder, archive or source file."), **FOLDER)
]


def note_too_many_jobs(jobs: int) -> None:
    if jobs > cores():
        warning = _("--jobs is more than the number of cores ({cores}), which can cause timeouts.")
        note(warning.format(cores=cores()))
