"""The text that `sb bot` prints: checks of one bot or of a class, reruns and benchmarks."""

import re
import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median

from seabattle.ai.sparring import Mean
from seabattle.contest.entry.bundle import System
from seabattle.contest.file_protocol import shot_text
from seabattle.contest.intake.bots import Bot
from seabattle.contest.intake.classes import ClassFolder, shown, student_of
from seabattle.contest.practice.checking import CheckReport, FirstResult
from seabattle.contest.practice.mistakes import Mistake
from seabattle.contest.practice.rerunning import Rerun
from seabattle.contest.practice.skill import SkillReport
from seabattle.contest.practice.trials import CheckedMove
from seabattle.contest.referee.program import printed
from seabattle.contest.referee.rulings import (
    cause_text,
    forfeit_text,
    output_tail,
    warning_text,
)
from seabattle.contest.results.words import forfeit_lines, quoted_output
from seabattle.contest.terms import Terms
from seabattle.errors import excerpt
from seabattle.rules.levels import Level
from seabattle.text.columns import table
from seabattle.text.escaping import inert
from seabattle.text.language import N_, _
from seabattle.text.naming import level_name, reason_name, result_name
from seabattle.text.refusals import phrase_text, refusal_text

_MISTAKES = {
    Mistake.COUNTS_FROM_ONE: N_(
        "It seems to count from 1: it fired at a 10 and never at a 0. The top left cell is 0,0."
    ),
    Mistake.SWAPPED_XY: N_(
        "It seems to have x and y swapped: it plays on as if it had fired at y,x. "
        "The column comes first, then the row."
    ),
    Mistake.LEFTOVER_STATE: N_(
        "Files are left over from an earlier run, and it plays well without them: {files}. "
        "Delete them before you hand it in."
    ),
}
_FIRST_RESULT = {
    FirstResult.UNUSED: N_(
        "Its first launch also shoots, so first_result in bot.toml is not used."
    ),
    FirstResult.EITHER: N_(
        "Its first launch only places. It works with or without a result.txt before\n"
        "its first shot, so either value of first_result in bot.toml suits it."
    ),
    FirstResult.WRITTEN: N_(
        "Its first launch only places, and it needs a result.txt before its first shot:\n"
        "first_result = true in bot.toml suits it, which is the default."
    ),
    FirstResult.LEFT_OUT: N_(
        "Its first launch only places, and it needs no result.txt to be there before\n"
        "its first shot: put first_result = false in bot.toml."
    ),
}


def moves_header() -> str:
    return _move_line(_("Move"), _("ms"), "result.txt", "command.txt", "")


def move_lines(move: CheckedMove) -> list[str]:
    launch, shot = move.launch, move.shot
    given = _("(first launch)") if launch is None else " ".join((move.given or "-").split())
    line = _move_line(
        str(move.number),
        str(launch.ms) if launch else "",
        excerpt(given, 30),
        shot_text(shot.cell) if shot else "-",
        f"{shot.cell} {result_name(shot.result)}" if shot else "" if move.number else _("placing"),
    )
    return [line, *quoted_output(printed(launch) if launch else "", 3)]


def _move_line(move: str, ms: str, given: str, written: str, result: str) -> str:
    return f"{move:>4}  {ms:>5}  {given:<30}  {written:<11}  {result}".rstrip()


def report_lines(report: CheckReport, terms: Terms) -> list[str]:
    lines = []
    if times := report.game.times:
        lines.append(
            _(
                "Launches: {count}; median {median} ms, slowest {slowest} ms, limit {limit} ms."
            ).format(
                count=len(times),
                median=round(median(times)),
                slowest=max(times),
                limit=round(terms.allowed(first=False) * 1000),
            )
        )
        if terms.allowed(first=False) < times[0] / 1000 <= terms.allowed(first=True):
            lines.append(_("The first launch needed --warm-up, which other servers may not give."))
    if report.first_result in _FIRST_RESULT and not report.forfeit:
        lines.append(_(_FIRST_RESULT[report.first_result]))
    lines += warning_lines(report)
    if not report.forfeit:
        passed = _("Passed: the bot played a whole game with no forfeit.")
        return [*lines, *mistake_texts(report), passed]
    if not report.game.forfeit:
        lines.append(_("In another game, which the opponent started:"))
    lines += forfeit_lines(report.forfeit, _("The bot"))
    return [*lines, *mistake_texts(report), _("Failed: it would forfeit.")]


def warning_lines(report: CheckReport) -> list[str]:
    return [_("Warning: {warning}.").format(warning=warning_text(w)) for w in report.warnings]


def mistake_texts(report: CheckReport) -> list[str]:
    """Describe each mistake that the check has found, on one line."""
    files = ", ".join(inert(path.as_posix()) for path in report.leftovers)
    return [
        _(_FIRST_RESULT[report.first_result]).replace("\n", " ")
        if mistake is Mistake.FIRST_RESULT
        else _(_MISTAKES[mistake]).format(files=files)
        for mistake in report.mistakes
    ]


def rerun_lines(rerun: Rerun) -> list[str]:
    forfeit, recorded, who = rerun.trial.forfeit, rerun.recorded_forfeit, _("The bot")
    lines = forfeit_lines(forfeit, who) if forfeit else [_("It played to the end with no forfeit.")]
    if recorded:
        lines.append(_("In the saved game: {forfeit}.").format(forfeit=forfeit_text(recorded, who)))
    if rerun.differs_at:
        sentence = _(
            "From move {move} on it fired elsewhere than in the saved game. If it plays at "
            "random, only the --logs of that game hold the very files."
        )
        lines.append(sentence.format(move=rerun.differs_at))
    return lines


def kept_lines(folder: Path, command: Sequence[str]) -> list[str]:
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    sentence = _("{path} holds its files as its last launch found them. To repeat it, run there:")
    return [sentence.format(path=inert(str(folder))), f"  {inert(join(command))}"]


_NOTE = N_(
    "A Sea Battle contest entry: the {level} player of seabattle.\n"
    "\n"
    "Language: Python 3.11 or newer, with its standard library only.\n"
    "Compiler: CPython {version}.\n"
    "Sources: the folder “source”.\n"
    "\n"
)
_NEEDS_PYTHON = N_(
    "Client.exe holds all the code, and needs only a Python: one on the PATH,\n"
    "or one placed in this folder (python.exe on Windows, python/bin/python3\n"
    "elsewhere). It keeps its game in Client.log.\n"
)
_CARRIES_PYTHON = N_(
    "Client.exe runs on the Python that lies beside it, so keep this folder whole.\n"
    "Nothing needs to be installed.\n"
)


def entry_note(level: Level, *, has_runtime: bool) -> str:
    about = _(_NOTE).format(level=level_name(level), version=sys.version.split()[0])
    return about + _(_CARRIES_PYTHON if has_runtime else _NEEDS_PYTHON)


def runtime_line(system: System, *, has_runtime: bool) -> str:
    """Say what our entry needs on the machine where it will run."""
    if has_runtime:
        return _("It carries its own Python, so hand in the whole folder.")
    if system is System.WINDOWS:
        return _(
            "It needs Python 3.11 or newer on the Windows where it runs, and will not start "
            "without. To put one into the entry, download the “embeddable package” from "
            "python.org, and name that zip with --runtime."
        )
    return _("It needs Python 3.11 or newer where it runs.")


def passed_over_lines(group: ClassFolder) -> list[str]:
    return [
        _("Passed over {name}: {reason}.").format(name=inert(name), reason=phrase_text(reason))
        for name, reason in group.passed_over.items()
    ]


def broken_lines(group: ClassFolder) -> list[str]:
    return [f"{inert(shown(key))}: {refusal_text(error)}" for key, error in group.broken.items()]


def program_lines(bot: Bot) -> list[str]:
    """Say which program was found in the entry, so that a wrong choice is noticed."""
    sentence = _("Program: {program}. Language: {language}. Sources: {sources}.")
    line = sentence.format(
        program=inert(bot.program),
        language=inert(bot.language or "-"),
        sources=_yes_or_no(bot.has_sources),
    )
    return [line, phrase_text(bot.note)] if bot.note else [line]


def class_check_lines(group: ClassFolder, reports: Mapping[str, CheckReport]) -> list[str]:
    """Make the table of a class's check, with a line below it for each thing that is wrong."""
    rows = [[_("Entry"), _("Language"), _("Sources"), _("Program"), _("Max ms"), _("Check")]]
    for key in sorted([*reports, *group.broken]):
        if key in reports:
            rows.append(_row(key, group.bots[key], reports[key]))
        else:
            language, has_sources = group.written_in[key]
            about = [inert(language or "-"), _yes_or_no(has_sources)]
            rows.append([inert(shown(key)), *about, "-", "-", _("cannot run")])
    remarks = broken_lines(group) + [
        f"{inert(shown(key))}: {remark}"
        for key, report in reports.items()
        for remark in _remarks(group.bots[key], report)
    ]
    passed = sum(not report.forfeit for report in reports.values())
    total = _("Entries that passed: {passed} of {total}.").format(
        passed=passed, total=len(rows) - 1
    )
    remarks += passed_over_lines(group)
    return [*table(rows, right={4}), *([""] if remarks else []), *remarks, "", total]


def _row(key: str, bot: Bot, report: CheckReport) -> list[str]:
    forfeit = report.forfeit
    verdict = _("failed: {reason}").format(reason=reason_name(forfeit.reason)) if forfeit else None
    return [
        inert(f"{key} “{bot.name}”" if bot.name and not student_of(key).id else shown(key)),
        inert(bot.language or "-"),
        _yes_or_no(bot.has_sources),
        inert(excerpt(bot.program)),
        str(max(report.game.times, default=0)),
        verdict or _("passed"),
    ]


def _remarks(bot: Bot, report: CheckReport) -> list[str]:
    remarks = [phrase_text(bot.note)] if bot.note else []
    if forfeit := report.forfeit:
        output = output_tail(forfeit.output, 30)
        # Java and Node print a stack after the line that says what went wrong.
        telling = [line for line in output if re.search("Error|Exception", line)] or output
        parts = [forfeit_text(forfeit, _("The bot")), cause_text(forfeit), *telling[-1:]]
        remarks.append("; ".join(filter(None, parts)) + ".")
    remarks += mistake_texts(report) + warning_lines(report)
    if not bot.has_sources:
        remarks.append(_("No sources came with it, and the contest requires them."))
    return remarks


def _yes_or_no(answer: bool) -> str:
    return _("yes") if answer else _("no")


def bench_lines(name: str, report: SkillReport) -> list[str]:
    players = [(inert(name), report.skill)]
    players += [(f"sb-{level}", skill) for level, skill in report.levels.items()]
    rows = [[who, _figure(each.shooting), _figure(each.hiding)] for who, each in players]
    lines = [
        *table([[_("Bot"), _("Shooting"), _("Hiding")], *rows], right={1, 2}),
        "",
        _("Shooting: the shots that it needs to sink a random fleet. Fewer is better."),
        _("Hiding: the shots that sb-normal needs to sink its fleet. More is better."),
        _(
            "Games: {games}. ± is the standard error. For the same fleets again, add --seed {seed}."
        ).format(games=report.games, seed=report.seed),
    ]
    if (different := len({fleet.mask for fleet in report.fleets})) < len(report.fleets):
        sentence = _("Its fleets repeat (different ones: {count}), so its hiding is less certain.")
        lines.append(sentence.format(count=different))
    if report.forfeits:
        sentence = _("Games forfeited, which its shooting leaves out: {count}. The first:")
        lines += ["", sentence.format(count=len(report.forfeits))]
        lines += forfeit_lines(report.forfeits[0], _("The bot"))
    return lines


def _figure(mean: Mean | None) -> str:
    figures = [mean.value, mean.error] if mean else []
    return " ± ".join(f"{figure:.1f}" for figure in figures if figure is not None) or "-"
