"""Warnings about fair play, and their words.

Most are seen only in all the games together. None of them costs a bot a game.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap

from seabattle.contest.intake.similarity import Similar
from seabattle.contest.referee.program import WarningCode
from seabattle.contest.referee.rulings import warning_text
from seabattle.contest.results.luck import Attack, Luck, hard_needs, improbable_luck
from seabattle.contest.results.memo import Memo
from seabattle.contest.results.outcomes import Outcome
from seabattle.contest.tournaments.plans import Entrant
from seabattle.text.escaping import inert
from seabattle.text.language import _, ngettext


@dataclass(frozen=True, slots=True)
class Finding:
    """One kind of warning for one entrant."""

    code: str
    count: int
    games: Sequence[int] = ()
    """The ids of the games that show it."""
    copies: Sequence[Entrant] = ()
    luck: Luck | None = None
    similar: Sequence[tuple[Entrant, Similar]] = ()


def findings(
    entrants: Sequence[Entrant], outcomes: Sequence[Outcome], memo: Memo
) -> list[list[Finding]]:
    """List each entrant's warnings, the gravest first, with those given during the games."""
    found: list[list[Finding]] = [[] for _ in entrants]
    for entrant, finding in (
        *_lucky(outcomes, memo),
        *_same_programs(entrants),
        *_similar_programs(entrants),
        *_same_fleets(outcomes),
        *_referees(outcomes),
    ):
        found[entrant].append(finding)
    return found


def _lucky(outcomes: Sequence[Outcome], memo: Memo) -> Iterator[tuple[int, Finding]]:
    attacks = [
        Attack(each.id, own.entrant, foe.entrant, foe.decks, own.results, own.needed)
        for each in outcomes
        for own, foe in each.attacks
    ]

    def control(decks: int, seen: Sequence[int]) -> int:
        return memo.recall("luck", (decks, seen), int, lambda: hard_needs(decks, seen))

    for entrant, luck in improbable_luck(attacks, control).items():
        yield entrant, Finding(WarningCode.IMPROBABLE_LUCK, len(luck.games), luck.games, luck=luck)


def _same_programs(entrants: Sequence[Entrant]) -> Iterator[tuple[int, Finding]]:
    """Find the entries that are copies of each other. The count is of an entry's copies."""
    marks = [{e.whole_digest or e.digest, *e.likeness} if e.folder else set() for e in entrants]
    for place, own in enumerate(marks):
        if copies := [entrants[at] for at, its in enumerate(marks) if at != place and own & its]:
            yield place, Finding(WarningCode.SAME_PROGRAM, len(copies), copies=copies)


def _similar_programs(entrants: Sequence[Entrant]) -> Iterator[tuple[int, Finding]]:
    """Give what the plan says of sources that are alike, leaving out entries that have left."""
    here = {entrant.key: entrant for entrant in entrants}
    for place, entrant in enumerate(entrants):
        if found := [(here[e.folder], e) for e in entrant.similar_to or () if e.folder in here]:
            yield place, Finding("similar_program", len(found), similar=found)


def _same_fleets(outcomes: Sequence[Outcome]) -> Iterator[tuple[int, Finding]]:
    """Find the bots that used a fleet again. The count leaves out each fleet's first use."""
    uses = defaultdict(list)
    for outcome in outcomes:
        for side in outcome.sides.values():
            if side.decks:
                uses[side.entrant, side.decks].append((outcome.id, side.placed))
    repeats = defaultdict(list)
    for (entrant, _decks), games in uses.items():
        ids, seconds = zip(*games, strict=True)
        # A bot that is seeded by the clock makes the same fleet all through one second.
        if len(ids) > 1 and max(first for first, _ in seconds) > min(last for _, last in seconds):
            repeats[entrant].append(ids)
    for entrant, groups in repeats.items():
        named = sorted(game for group in groups for game in group)
        yield entrant, Finding(WarningCode.SAME_FLEET, len(named) - len(groups), named)


def _referees(outcomes: Sequence[Outcome]) -> Iterator[tuple[int, Finding]]:
    """Gather the warnings that the referee gave during the games."""
    games = defaultdict(list)
    for outcome in outcomes:
        for side in outcome.sides.values():
            for code in side.warnings:
                games[side.entrant, code].append(outcome.id)
    for (entrant, code), ids in games.items():
        yield entrant, Finding(code, len(ids), ids)


MOST_IDS = 30
_BILLION = 10**9


def finding_text(finding: Finding) -> str:
    """Say what the bot did, without naming the games."""
    if finding.luck:
        return _luck_text(finding.luck)
    if finding.copies:
        copies = ", ".join(inert(each.label) for each in finding.copies)
        return _("it has the same program or sources as {copies}").format(copies=copies)
    if finding.similar:
        return "; ".join(starmap(_similar_text, finding.similar))
    return warning_text(finding.code)


def _similar_text(other: Entrant, similar: Similar) -> str:
    return _("it shares {share}% of the code with {other} ({files} and their {theirs})").format(
        share=round(100 * similar.share),
        other=inert(other.label),
        files=inert(", ".join(similar.files)),
        theirs=inert(", ".join(similar.their_files)),
    )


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
