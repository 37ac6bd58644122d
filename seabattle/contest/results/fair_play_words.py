"""An entrant's warnings in words."""

from seabattle.contest.referee.program import WarningCode
from seabattle.contest.referee.rulings import warning_text
from seabattle.contest.results.fair_play import Finding
from seabattle.contest.results.luck import Luck
from seabattle.text.language import _, ngettext
from seabattle.text.safe import inert

MOST_IDS = 30
_BILLION = 10**9


def finding_text(finding: Finding) -> str:
    """What the bot did, with the figure but without the games."""
    if finding.luck:
        return _luck_text(finding.luck)
    if finding.copies:
        copies = ", ".join(inert(each.label) for each in finding.copies)
        return _("it has the same program or sources as {copies}").format(copies=copies)
    return warning_text(finding.code)


def finding_line(finding: Finding, who: str) -> str:
    text, count = finding_text(finding), len(finding.games)
    if not finding.games:
        return f"{who}: {text}"
    line = ngettext("{who}, {count} game: {warning}", "{who}, {count} games: {warning}", count)
    line = line.format(who=who, count=count, warning=text)
    if finding.code not in (WarningCode.IMPROBABLE_LUCK, WarningCode.SAME_FLEET):
        return line
    ids = ", ".join(map(str, finding.games[:MOST_IDS])) + (", …" if count > MOST_IDS else "")
    games = _("games: {ids}").format(ids=ids)
    return f"{line} ({games})"


def _luck_text(luck: Luck) -> str:
    if luck.expected:
        sentence = _(
            "improbable luck, {shots} shots for a fleet where honest play needs {expected} or "
            "more; the chance of that is below 1 in {times}"
        )
    else:
        sentence = _(
            "improbable luck, {shots} shots for a fleet, and {share}% of its misses were followed "
            "by a hit; the chance of that is below 1 in {times}"
        )
    times = int(1 / max(luck.chance, 1 / _BILLION))
    return sentence.format(
        shots=round(luck.shots),
        expected=round(luck.expected or 0),
        share=round(100 * (luck.hits_after_misses or 0)),
        times=f"{10 ** (len(str(times)) - 1):,}".replace(",", " "),
    )
