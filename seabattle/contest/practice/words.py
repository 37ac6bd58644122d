"""What an entrant reads of a check or a rerun: each launch, and then the verdict."""

import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from seabattle.contest.file_protocol import shot_text
from seabattle.contest.practice.checking import CheckReport, FirstResult
from seabattle.contest.practice.mistakes import Mistake
from seabattle.contest.practice.rerunning import Rerun
from seabattle.contest.practice.trials import CheckedMove
from seabattle.contest.referee.program import printed
from seabattle.contest.referee.rulings import forfeit_text, warning_text
from seabattle.contest.results.words import forfeit_lines, quoted_output
from seabattle.contest.terms import Terms
from seabattle.errors import excerpt
from seabattle.text.language import N_, _
from seabattle.text.names import result_name
from seabattle.text.safe import inert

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
