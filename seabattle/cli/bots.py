"""The commands for one entry: `bot build` and `bot check`."""

from pathlib import Path
from typing import Annotated

import typer

from seabattle.cli.contest_options import FOLDER, MATCH_ONLY, BotFolder, Logs, TermOptions
from seabattle.cli.option_groups import with_groups
from seabattle.cli.options import AsJson
from seabattle.cli.output import progress, say, say_json
from seabattle.contest.entry.building import build_entry
from seabattle.contest.entry.systems import System
from seabattle.contest.intake.classes import load_class, require_logs_outside
from seabattle.contest.intake.loading import load_bot
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.practice.check_words import move_lines, moves_header, report_lines
from seabattle.contest.practice.checking import check_bot, check_class
from seabattle.contest.practice.entry_words import class_check_lines, entry_note, program_line
from seabattle.contest.practice.forms import check_json, class_check_json
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.terms import Terms
from seabattle.rules.levels import Level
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


@with_groups(without=MATCH_ONLY)
def check(
    folder: BotFolder,
    whole_class: Annotated[
        bool, typer.Option("--all", help=N_("DIR holds a class's entries: check them all."))
    ] = False,
    *,
    terms: TermOptions,
    logs: Logs = None,
    as_json: AsJson = False,
) -> None:
    with Workshop(sandbox=terms.sandbox) as workshop:
        passes = _check_class if whole_class else _check_one
        if not passes(folder, workshop, terms, logs, as_json=as_json):
            raise typer.Exit(1)


def _check_one(
    path: Path, workshop: Workshop, terms: Terms, logs: Path | None, *, as_json: bool
) -> bool:
    bot = load_bot(path, workshop)
    referee = Referee(terms, logs, [bot])
    if as_json:
        report = check_bot(bot, referee)
        say_json(check_json(bot, report))
    else:
        say(program_line(bot), "", moves_header())
        report = check_bot(bot, referee, lambda move: say(*move_lines(move)))
        say("", *report_lines(report, terms))
    return not report.forfeit


def _check_class(
    folder: Path, workshop: Workshop, terms: Terms, logs: Path | None, *, as_json: bool
) -> bool:
    require_logs_outside(folder, logs)
    with progress(_("Building"), None):
        group = load_class(folder, workshop)
    referee = Referee(terms, logs, group.bots.values())
    with progress(_("Checking"), len(group.bots)) as advance:
        reports = check_class(group, referee, lambda: advance(1))
    if as_json:
        say_json(class_check_json(group, reports))
    else:
        say(*class_check_lines(group, reports))
    return not group.broken and not any(report.forfeit for report in reports.values())
