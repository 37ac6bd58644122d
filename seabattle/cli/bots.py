"""The commands for one entry: `bot build` and `bot check`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from seabattle.cli.contest_options import FOLDER, USUAL, Margin, Strict, TimeLimit, WarmUp
from seabattle.cli.options import AsJson
from seabattle.cli.output import say, say_json
from seabattle.contest.bots import load_bot
from seabattle.contest.checking import CheckedMove, CheckReport, check_bot
from seabattle.contest.entry.building import build_entry
from seabattle.contest.entry.systems import System
from seabattle.contest.terms import Terms
from seabattle.rules.levels import Level
from seabattle.store.codec import Json
from seabattle.text.entries import entry_note, report_lines, step_lines, steps_header
from seabattle.text.language import N_, _
from seabattle.text.safe import inert


def build(
    folder: Annotated[Path, typer.Argument(help=N_("The entry's folder."), **FOLDER)],
    level: Annotated[
        Level, typer.Option(case_sensitive=False, help=N_("How well it plays."))
    ] = Level.HARD,
    system: Annotated[
        System | None,
        typer.Option(
            "--for", case_sensitive=False, help=N_("The system it will run on, if not this one.")
        ),
    ] = None,
    python: Annotated[
        str | None,
        typer.Option(
            metavar="PATH",
            help=N_("The Python it should use there: a name, a path, or a path inside DIR."),
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:

    system = system or System.here()
    program, *others = build_entry(folder, level, system, entry_note(level), python)
    if as_json:
        files = [str(path) for path in (program, *others)]
        say_json({"folder": str(folder), "level": level, "for": system, "files": files})
        return
    say(_("Built {path}, with a note and the sources.").format(path=inert(str(program))))
    if (system is System.WINDOWS) == (System.here() is System.WINDOWS):
        say(_("Next: “sb bot check” with the same folder plays it through a game."))


def check(
    folder: Annotated[Path, typer.Argument(help=N_("The bot's folder."), **FOLDER)],
    time_limit: TimeLimit = USUAL.time_limit,
    margin: Margin = USUAL.margin,
    warm_up: WarmUp = USUAL.warm_up,
    strict: Strict = False,
    as_json: AsJson = False,
) -> None:

    bot, terms = load_bot(folder), Terms(time_limit, margin, warm_up, strict)
    if as_json:
        report = check_bot(bot, terms, lambda step: None)
        say_json(_report_json(report))
    else:
        say(steps_header())
        report = check_bot(bot, terms, lambda step: say(*step_lines(step)))
        say("", *report_lines(report, terms))
    if report.forfeit:
        raise typer.Exit(1)


def _report_json(report: CheckReport) -> Json:
    return {
        "ok": report.forfeit is None,
        "forfeit": report.forfeit and asdict(report.forfeit),
        "warnings": report.warnings,
        "first_result": report.first_result,
        "slowest_ms": max(report.times, default=0),
        "steps": [_step_json(step) for step in report.game.steps],
    }


def _step_json(step: CheckedMove) -> Json:
    visit, shot = step.visit, step.shot
    return {
        "move": step.move,
        "ms": visit and visit.ms,
        "given": visit and visit.report,
        "cell": shot and str(shot.cell),
        "result": shot and shot.result,
        "output": visit.output if visit else "",
    }
