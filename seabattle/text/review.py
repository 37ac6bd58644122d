"""A game's review in words."""

from seabattle.analysis.review import PlayerReview, Review, ShotReview
from seabattle.rules.cells import Letters
from seabattle.text.columns import clipped, table
from seabattle.text.heat import percent
from seabattle.text.ink import Ink, Paint, plain
from seabattle.text.language import _, pgettext
from seabattle.text.names import player_title, result_name

_WEAK = 0.5
"""A shot with less than this share of the best chance is remarked on."""
_NAME_WIDTH = 21


def review_lines(review: Review, paint: Paint = plain) -> list[str]:
    """Each player's shots, and last the summary, so that it stays on the screen."""
    if not review.shots:
        return [_("The game ended before the first shot, so there is nothing to review.")]
    lines = []
    for each in review.players:
        title = paint(player_title(review.setup, each.player), Ink.STRONG)
        shots = [shot for shot in review.shots if shot.player is each.player]
        lines += [title, *_shot_lines(shots, review.setup.letters, paint), ""]
    return lines + summary_lines(review)


def summary_lines(review: Review) -> list[str]:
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
    lines = [
        *table([["", *headings], *rows], right=range(1, 7)),
        "",
        _("Accuracy: a shot's chance as a share of the best chance, on average."),
        _("Luck: hits above the number that those chances promised."),
        _("Wasted: shots that could not have hit."),
        _("The chances take every legal fleet as equally likely."),
    ]
    if not all(shot.exact for shot in review.shots):
        lines.append(_("Those marked ~ are estimated; the others are exact."))
    return lines


def _figures(player: PlayerReview) -> list[str]:
    return [
        str(player.shots),
        str(player.hits),
        f"{player.accuracy:.0%}",
        f"{player.luck:+z.1f}",
        str(player.wasted),
        str(player.hints),
    ]


def _shot_lines(shots: list[ShotReview], letters: Letters, paint: Paint) -> list[str]:
    headings = [
        "",
        pgettext("review", "Shot"),
        pgettext("review", "Result"),
        pgettext("review", "Chance"),
        pgettext("review", "Best"),
        pgettext("review", "Chance"),
    ]
    rows = [
        [
            str(shot.number),
            shot.cell.name(letters),
            result_name(shot.result),
            _chance(shot.chance, exact=shot.exact or not shot.could_hit),
            shot.best.name(letters),
            _chance(shot.best_chance, exact=shot.exact),
        ]
        for shot in shots
    ]
    header, *lines = table([headings, *rows], right={0, 3, 5})
    return [header, *(line + _remark(shot, paint) for line, shot in zip(lines, shots, strict=True))]


def _chance(chance: float, *, exact: bool) -> str:
    return f"{'' if exact else '~'}{percent(chance)}%"


def _remark(shot: ShotReview, paint: Paint) -> str:
    if not shot.could_hit:
        return "  " + paint(_("?? could not hit"), Ink.HIT)
    return "  " + paint(_("?  under half of the best"), Ink.STRONG) if shot.accuracy < _WEAK else ""
