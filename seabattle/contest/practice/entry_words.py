"""Entries in words: the note that goes with ours, and what was found in a class's folder."""

import re
import sys
from collections.abc import Mapping

from seabattle.contest.intake.bots import Bot
from seabattle.contest.intake.classes import ClassFolder
from seabattle.contest.practice.checking import CheckReport
from seabattle.contest.practice.words import mistake_texts, warning_lines
from seabattle.contest.referee.rulings import cause_text, forfeit_text, output_tail, reason_name
from seabattle.errors import excerpt
from seabattle.rules.levels import Level
from seabattle.text.columns import table
from seabattle.text.language import N_, _
from seabattle.text.names import level_name
from seabattle.text.refusals import phrase_text, refusal_text
from seabattle.text.safe import inert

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


def entry_note(level: Level) -> str:
    return _(_NOTE).format(level=level_name(level), version=sys.version.split()[0])


def passed_over_lines(group: ClassFolder) -> list[str]:
    return [
        _("Passed over {name}: {reason}.").format(name=inert(name), reason=phrase_text(reason))
        for name, reason in group.passed_over.items()
    ]


def broken_lines(group: ClassFolder) -> list[str]:
    return [f"{inert(name)}: {refusal_text(error)}" for name, error in group.broken.items()]


def program_line(bot: Bot) -> str:
    """Say which program was found in the entry, so that a wrong choice is noticed."""
    sentence = _("Program: {program}. Language: {language}. Sources: {sources}.")
    return sentence.format(
        program=inert(bot.program),
        language=_language(bot),
        sources=_yes_or_no(bot.has_sources),
    )


def class_check_lines(group: ClassFolder, reports: Mapping[str, CheckReport]) -> list[str]:
    """Make the table of a class's check, with a line below it for each thing that is wrong."""
    rows = [[_("Entry"), _("Language"), _("Sources"), _("Program"), _("Max ms"), _("Check")]]
    for key in sorted([*reports, *group.broken]):
        if key in reports:
            rows.append(_row(key, group.bots[key], reports[key]))
        else:
            language, has_sources = group.written_in[key]
            about = [inert(language or "-"), _yes_or_no(has_sources)]
            rows.append([inert(key), *about, "-", "-", _("cannot run")])
    remarks = broken_lines(group) + [
        f"{inert(key)}: {remark}"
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
        inert(f"{key} “{bot.name}”" if bot.name else key),
        _language(bot),
        _yes_or_no(bot.has_sources),
        inert(excerpt(bot.program)),
        str(max(report.game.times, default=0)),
        verdict or _("passed"),
    ]


def _remarks(bot: Bot, report: CheckReport) -> list[str]:
    remarks = []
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


def _language(bot: Bot) -> str:
    return inert(bot.language or "-")


def _yes_or_no(answer: bool) -> str:
    return _("yes") if answer else _("no")
