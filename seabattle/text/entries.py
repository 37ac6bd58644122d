"""What an entrant reads: the note that goes with an entry, and the report of a check."""

import sys
from statistics import median

from seabattle.contest.checking import CheckedMove, CheckReport, FirstResult
from seabattle.contest.protocol import shot_text
from seabattle.contest.terms import Terms
from seabattle.rules.cells import excerpt
from seabattle.rules.levels import Level
from seabattle.text.language import N_, _
from seabattle.text.matches import forfeit_lines, quoted_output
from seabattle.text.names import level_name, result_name
from seabattle.text.rulings import warning_text

_NOTE = N_(
    "A Sea Battle contest entry: the {level} player of seabattle.\n"
    "\n"
    "Language: Python 3.11 or newer, with its standard library only.\n"
    "Compiler: CPython {version}.\n"
    "Sources: the folder “source”.\n"
    "\n"
    "Client.exe holds all the code, and needs only a Python: one on the PATH,\n"
    "or one placed in this folder (python.exe on Windows, python/bin/python3\n"
    "elsewhere). It keeps its game in Client.log.\n"
)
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


def entry_note(level: Level) -> str:
    return _(_NOTE).format(level=level_name(level), version=sys.version.split()[0])


def steps_header() -> str:
    return _step_line(_("Move"), _("ms"), "result.txt", "command.txt", "")


def step_lines(step: CheckedMove) -> list[str]:
    visit, shot = step.visit, step.shot
    given = _("(first launch)") if visit is None else " ".join((visit.report or "-").split())
    line = _step_line(
        str(step.move),
        str(visit.ms) if visit else "",
        excerpt(given, 30),
        shot_text(shot.cell) if shot else "-",
        f"{shot.cell} {result_name(shot.result)}" if shot else "" if step.move else _("placing"),
    )
    return [line, *quoted_output(visit.output if visit else "", 3)]


def _step_line(move: str, ms: str, given: str, written: str, result: str) -> str:
    return f"{move:>4}  {ms:>5}  {given:<30}  {written:<11}  {result}".rstrip()


def report_lines(report: CheckReport, terms: Terms) -> list[str]:
    lines = []
    if times := report.times:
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
    if report.first_result in _FIRST_RESULT:
        lines.append(_(_FIRST_RESULT[report.first_result]))
    lines += [_("Warning: {warning}.").format(warning=warning_text(w)) for w in report.warnings]
    if not report.forfeit:
        return [*lines, _("Passed: the bot played a whole game with no forfeit.")]
    if not report.game.forfeit:
        lines.append(_("In another game, which the opponent started:"))
    return [*lines, *forfeit_lines(report.forfeit, _("The bot")), _("Failed: it would forfeit.")]
