"""A tournament's own story in words: its amendments, and who was left out."""

from collections.abc import Iterator, Sequence

from seabattle.contest.results.tally import ContestTally, Results
from seabattle.contest.tournaments.amendments import Amendment
from seabattle.contest.tournaments.planning import Request
from seabattle.text.language import _
from seabattle.text.names import local_time
from seabattle.text.safe import inert


def opening_text(so_far: ContestTally, request: Request, *, is_amended: bool) -> str | None:
    """What the command has found or changed, before it plays. A new tournament needs no words."""
    done, total = len(so_far.counting), so_far.plan.latest.size
    if done < total:
        if is_amended:
            sentence = _("The tournament is amended. Games that stand: {done}. To play: {left}.")
            return sentence.format(done=done, left=total - done)
        sentence = _("Resuming. Games played: {done} of {total}.")
        return sentence.format(done=done, total=total) if done else None
    if is_amended:
        return _("The tournament is amended, and that needs no new games.")
    if request.amends:
        return _("There is nothing to amend, so no games are played.")
    return _("This tournament has been played. --fresh plays it anew.")


def amendment_lines(results: Results) -> list[str]:
    lines = []
    for change in results.amendments:
        when = f"{local_time(change.at, seconds=False)}: " if change.at else ""
        lines.append(when + "; ".join(_changes(change, results.annulled_ids(change))))
    return lines


def _changes(change: Amendment, annulled: Sequence[int]) -> Iterator[str]:
    for template, entrants in (
        (_("entered late: {names}"), change.entered),
        (_("resubmitted: {names}"), change.resubmitted),
        (_("withdrawn: {names}"), change.withdrawn),
    ):
        if entrants:
            yield template.format(names=", ".join(inert(each.label) for each in entrants))
    if change.games:
        yield _("games for each pair: now {count}").format(count=change.games)
    if change.annulled:
        ids = ", ".join(map(str, annulled)) or "?"
        yield _("games annulled, to be played again: {ids}").format(ids=ids)
    if change.moved:
        yield _("the class's folder was moved or renamed")


def caveat_lines(results: Results) -> list[str]:
    """What a reader must know before trusting the standings."""
    edition, lines = results.plan.latest, []
    if len(results.outcomes) < edition.size:
        unfinished = _("The tournament is not complete. Games counted: {done} of {total}.")
        lines.append(unfinished.format(done=len(results.outcomes), total=edition.size))
    if results.damaged:
        damaged = _("Damaged games are not counted, and --annul plays them again: {ids}.")
        lines.append(damaged.format(ids=", ".join(str(game.id) for game in results.damaged)))
    for template, names in (
        (_("Left out, since they cannot run: {names}."), edition.skipped),
        (_("Not taken as entries: {names}."), edition.passed_over),
    ):
        if names:
            lines.append(template.format(names=", ".join(map(inert, names))))
    return [*lines, sandbox_line(sandboxed=results.sandboxed)]


def sandbox_line(*, sandboxed: bool) -> str:
    if sandboxed:
        return _("The bots ran in a sandbox.")
    return _("The bots ran with no sandbox, so one could have read another's fleet.")
