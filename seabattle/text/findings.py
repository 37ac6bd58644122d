"""An entrant's warnings in words."""

from collections.abc import Sequence

from seabattle.contest.findings import IMPROBABLE_LUCK, SAME_FLEET, Finding
from seabattle.contest.luck import Luck
from seabattle.text.language import _, ngettext
from seabattle.text.rulings import warning_text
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
    grave = finding.code in (IMPROBABLE_LUCK, SAME_FLEET)
    return f"{line} ({games_text(finding.games)})" if grave else line


def games_text(ids: Sequence[int]) -> str:
    listed = ", ".join(map(str, ids[:MOST_IDS])) + (", …" if ids[MOST_IDS:] else "")
    return _("games: {ids}").format(ids=listed)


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
