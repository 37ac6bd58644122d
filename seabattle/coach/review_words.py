"""A game's review in words."""

from seabattle.coach.concealment import Concealment, Grade
from seabattle.coach.heat_map import percent
from seabattle.coach.review import WEAK_SHARE, PlayerReview, Review, ShotReview, learners
from seabattle.rules.events import GameStarted, Player
from seabattle.text.columns import clipped, table, wrapped
from seabattle.text.ink import Ink, Paint, plain
from seabattle.text.language import N_, _, pgettext
from seabattle.text.naming import cell_name, player_title, result_name

_NAME_WIDTH = 21
_GRADES = {
    Grade.WEAK: N_("This fleet is easier to find than a random one."),
    Grade.FAIR: N_("This fleet is about as hard to find as a random one."),
    Grade.GOOD: N_("This fleet is hidden better than a random one, but worse than at level hard."),
    Grade.STRONG: N_("This fleet is hidden at least as well as at level hard."),
}


def review_lines(review: Review, paint: Paint = plain) -> list[str]:
    """Return the summary, and then a table of each player's shots."""
    lines = summary_lines(review, paint)
    for each in review.players:
        title = paint(player_title(review.setup, each.player), Ink.STRONG)
        shots = [shot for shot in review.shots if shot.player is each.player]
        lines += ["", title, *_shot_lines(shots, review.setup, paint)]
    return lines


def summary_lines(review: Review, paint: Paint = plain) -> list[str]:
    """Return the figures, each player's costliest shots and placement, and the legend."""
    if not review.shots:
        return [_("The game ended before the first shot, so there is nothing to review.")]
    lines = table(figure_rows(review), right=range(1, 7))
    for player in Player:
        if remarks := _remarks_on(review, player):
            lines += ["", paint(player_title(review.setup, player), Ink.STRONG), *remarks]
    return [*lines, "", *legend_lines(review)]


def legend_lines(review: Review) -> list[str]:
    lines = [
        _("Accuracy: a shot's chance as a share of the best chance, on average."),
        _("Luck: hits above the number that those chances promised."),
        _("Wasted: shots that could not have hit."),
        _("The chances take every legal fleet as equally likely."),
    ]
    if not all(shot.exact for shot in review.shots):
        lines.append(_("Those marked ~ are estimated; the others are exact."))
    return lines


def shot_text(shot: ShotReview, setup: GameStarted) -> str:
    """Return a sentence that compares one shot with the best one."""
    if not shot.could_hit:
        text = _("Move {seq}: {cell} could not hit, and {best} had {best_chance}.")
    elif shot.best == shot.cell:
        text = _("Move {seq}: {cell} had {chance}, and no cell had more.")
    else:
        text = _("Move {seq}: {cell} had {chance}, and {best} had {best_chance}.")
    return text.format(
        seq=shot.seq,
        cell=cell_name(setup, shot.cell),
        chance=_chance(shot.chance, exact=shot.exact),
        best=cell_name(setup, shot.best),
        best_chance=_chance(shot.best_chance, exact=shot.exact),
    )


def placement_text(found: Concealment) -> str:
    """Return the verdict on a fleet, and the figures behind it."""
    figures = _(
        "Shots to sink it, on average: {shots:.0f}, against {random:.0f} for a random fleet "
        "and {hard:.0f} for a fleet of level hard."
    )
    filled = figures.format(shots=found.shots, random=found.random, hard=found.hard)
    return f"{_(_GRADES[found.grade])} {filled}"


def _remarks_on(review: Review, player: Player) -> list[str]:
    """Return a player's costliest shots and placement. A person's computer opponent gets none."""
    lines = []
    for each in review.players:
        if each.player is player and player in learners(review.setup) and each.costliest:
            shots = (shot_text(shot, review.setup) for shot in each.costliest)
            lines += [_("The costliest shots:"), *(f"  {text}" for text in shots)]
    if found := review.placements.get(player):
        lines += wrapped(placement_text(found))
    return lines


def figure_rows(review: Review) -> list[list[str]]:
    """Return the table of figures: the headings, and a row for each player."""
    headings = [
        pgettext("review", "Shots"),
        pgettext("review", "Hits"),
        pgettext("review", "Accuracy"),
        pgettext("review", "Luck"),
        pgettext("review", "Wasted"),
        pgettext("review", "Hints"),
    ]
    rows = [
        [clipped(player_title(review.setup, each.player), _NAME_WIDTH), *_figures(each)]
        for each in review.players
    ]
    return [["", *headings], *rows]


def _figures(player: PlayerReview) -> list[str]:
    return [
        str(player.shots),
        str(player.hits),
        f"{player.accuracy:.0%}",
        f"{player.luck:+z.1f}",
        str(player.wasted),
        str(player.hints),
    ]


def _shot_lines(shots: list[ShotReview], setup: GameStarted, paint: Paint) -> list[str]:
    headings = [
        pgettext("review", "Move"),
        pgettext("review", "Shot"),
        pgettext("review", "Result"),
        pgettext("review", "Chance"),
        pgettext("review", "Best"),
        pgettext("review", "Chance"),
    ]
    rows = [
        [
            str(shot.seq),
            cell_name(setup, shot.cell),
            result_name(shot.result),
            _chance(shot.chance, exact=shot.exact or not shot.could_hit),
            cell_name(setup, shot.best),
            _chance(shot.best_chance, exact=shot.exact),
        ]
        for shot in shots
    ]
    lines = table([headings, *rows], right={0, 3, 5})
    for at, shot in enumerate(shots, len(lines) - len(shots)):
        lines[at] += _remark(shot, paint)
    return lines


def _chance(chance: float, *, exact: bool) -> str:
    return f"{'' if exact else '~'}{percent(chance)}%"


def _remark(shot: ShotReview, paint: Paint) -> str:
    if not shot.could_hit:
        return "  " + paint(_("?? could not hit"), Ink.HIT)
    if shot.accuracy < WEAK_SHARE:
        return "  " + paint(_("?  under half of the best"), Ink.STRONG)
    return "  " + paint(_("?  well below the best"), Ink.STRONG) if shot.mistake else ""
