"""A game's review in words."""

from bisect import bisect_left
from collections.abc import Sequence
from math import ceil
from textwrap import wrap

from seabattle.coach.concealment_words import placement_sentences
from seabattle.coach.heat_map import percent
from seabattle.coach.review import PlayerReview, Review, learners
from seabattle.coach.shot_review import WEAK_SHARE, ShotReview
from seabattle.rules.events import GameStarted, Player
from seabattle.text.columns import clipped, table, wrapped
from seabattle.text.ink import Ink, Paint, plain
from seabattle.text.language import _, pgettext
from seabattle.text.naming import cell_name, player_name, player_title, result_name

_NAME_WIDTH = 19
_BLOCKS = " ▁▂▃▄▅▆▇█"


def review_lines(review: Review, paint: Paint = plain) -> list[str]:
    """Return the summary, and then a table of each player's shots."""
    lines = summary_lines(review, paint)
    for each in review.players:
        title = paint(player_title(review.setup, each.player), Ink.STRONG)
        shots = [shot for shot in review.shots if shot.player is each.player]
        lines += ["", title, *_shot_lines(shots, review, paint)]
    return lines


def summary_lines(review: Review, paint: Paint = plain, graph: Sequence[str] = ()) -> list[str]:
    """Return the figures, the turning point, the costliest shots and placements, and the legend."""
    if not review.shots:
        return [_("The game ended before the first shot, so there is nothing to review.")]
    lines = table(figure_rows(review), right=range(1, 7))
    if turning := turning_text(review):
        lines += ["", *graph, *wrapped(turning)]
    for player in Player:
        if remarks := _remarks_on(review, player):
            lines += ["", paint(player_title(review.setup, player), Ink.STRONG), *remarks]
    return [*lines, "", *(line for each in legend_sentences(review) for line in wrapped(each))]


def legend_sentences(review: Review) -> list[str]:
    """Say what the figures mean, which shots they leave out, and what they assume."""
    lines = [_("Accuracy: a shot's chance as a share of the best chance, on average.")]
    if any(each.counted < each.shots for each in review.players):
        counts = (
            _("{player}, {count} of {total}").format(
                player=player_name(review.setup, each.player),
                count=each.shots - each.counted,
                total=each.shots,
            )
            for each in review.players
        )
        words = _("It leaves out the shots that were forced or had all cells alike: {counts}.")
        lines.append(words.format(counts="; ".join(counts)))
    lines.append(_("Luck: hits above the number that those chances promised."))
    if _knew_the_fleet(review):
        lines.append(_("The computer knew the fleet, so its accuracy and luck are not shown."))
    elif review.setup.remembered:
        lines.append(_("The computer's luck includes what it had learnt of your habits."))
    lines += [
        _("Wasted: shots that could not have hit."),
        _("The chances take every legal fleet as equally likely."),
    ]
    if not all(shot.exact for shot in review.shots):
        lines.append(_("Those marked ~ are estimated; the others are exact."))
    if review.winning:
        words = _(
            "The chance of winning is estimated from the shots so far. It takes a person or a bot "
            "to play like level normal, and the computer to remember nothing."
        )
        lines.append(words)
    return lines


def _knew_the_fleet(review: Review) -> bool:
    return any(found.seen_in for found in review.placements.values())


def winning_title(setup: GameStarted) -> str:
    who = clipped(player_name(setup, Player.ONE), _NAME_WIDTH)
    return _("Chance of winning, {player}").format(player=who)


def winning_text(review: Review, seq: int) -> str:
    """Tell player 1's chance of winning after a shot. In solo play there is nothing to tell."""
    if seq not in review.winning:
        return ""
    return f"{winning_title(review.setup)}: {percent(review.winning[seq])}%."


def turning_text(review: Review, number: int | None = None) -> str:
    """Tell of the shot that decided the game most, by its move or else by the `number` given."""
    if not (seq := review.turning_point):
        return ""
    before = review.winning[max(each for each in review.winning if each < seq)]
    words = (
        _("The turning point was shot {seq}: {player}'s chance went from {before}% to {after}%.")
        if number
        else _(
            "The turning point was move {seq}: {player}'s chance went from {before}% to {after}%."
        )
    )
    who = player_name(review.setup, Player.ONE)
    after = percent(review.winning[seq])
    return words.format(seq=number or seq, player=who, before=percent(before), after=after)


def graph_lines(review: Review, columns: int, rows: int, marked: int | None) -> list[str]:
    """Draw player 1's chance of winning as bars, with a pointer under the shot that is `marked`."""
    seqs, columns = list(review.winning), columns - len("100%|")
    columns = min(columns, len(seqs))
    shown = [seqs[(column + 1) * len(seqs) // columns - 1] for column in range(columns)]
    if marked in seqs:
        shown[min(bisect_left(shown, marked), len(shown) - 1)] = marked
    heights = [ceil(8 * rows * review.winning[seq]) for seq in shown]
    labels = {rows - 1: "100%", (rows - 1) // 2: "50%", 0: "0%"}
    lines = [
        f"{labels.get(row, ''):>4}│"
        + "".join(_BLOCKS[min(max(height - 8 * row, 0), 8)] for height in heights)
        for row in reversed(range(rows))
    ]
    return [*lines, "    └" + "".join("^" if seq == marked else "─" for seq in shown)]


def shot_text(shot: ShotReview, setup: GameStarted) -> str:
    """Return the number of a shot's move, and the verdict on it."""
    return _("Move {seq}: {verdict}").format(seq=shot.seq, verdict=shot_verdict(shot, setup))


def shot_verdict(shot: ShotReview, setup: GameStarted) -> str:
    """Compare one shot with the best one, in words that follow a colon."""
    if not shot.could_hit:
        text = _("{cell} could not hit, and {best} had {best_chance}.")
    elif shot.chance == 1:
        text = _("{cell} was a sure hit.")
    elif not shot.counted:
        text = _("{cell} had {chance}, and the cells were alike.")
    elif shot.best == shot.cell:
        text = _("{cell} had {chance}, and no cell had more.")
    elif shot.sound:
        text = _("{cell} had {chance}, and was as good as {best} with {best_chance}.")
    else:
        text = _("{cell} had {chance}, and {best} had {best_chance}.")
    return text.format(
        cell=cell_name(setup, shot.cell),
        chance=_chance(shot.chance, exact=shot.exact),
        best=cell_name(setup, shot.best),
        best_chance=_chance(shot.best_chance, exact=shot.exact),
    )


def _remarks_on(review: Review, player: Player) -> list[str]:
    """Return a player's costliest shots and placement. A person's computer opponent gets none."""
    lines = []
    for each in review.players:
        if each.player is player and player in learners(review.setup) and each.costliest:
            lines.append(_("The costliest shots:"))
            for shot in each.costliest:
                why = wrap(shot.why(review.setup.letters), 74)
                lines += [f"  {shot_text(shot, review.setup)}", *(f"    {line}" for line in why)]
    if found := review.placements.get(player):
        lines += wrapped(" ".join(placement_sentences(found)))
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
        [clipped(player_title(review.setup, each.player), _NAME_WIDTH), *_figures(each, review)]
        for each in review.players
    ]
    return [["", *headings], *rows]


def _figures(player: PlayerReview, review: Review) -> list[str]:
    knew = player.player is Player.TWO and _knew_the_fleet(review)
    return [
        str(player.shots),
        str(player.hits),
        "-" if knew or player.accuracy is None else f"{player.accuracy:.0%}",
        "-" if knew else f"{player.luck:+z.1f}",
        str(player.wasted),
        str(player.hints),
    ]


def _shot_lines(shots: list[ShotReview], review: Review, paint: Paint) -> list[str]:
    setup = review.setup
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
            _chance(shot.chance, exact=shot.exact),
            cell_name(setup, shot.best),
            _chance(shot.best_chance, exact=shot.exact),
        ]
        for shot in shots
    ]
    lines = table([headings, *rows], right={0, 3, 5})
    for at, shot in enumerate(shots, len(lines) - len(shots)):
        if shot.player is Player.ONE or not _knew_the_fleet(review):
            lines[at] += _remark(shot, paint)
    return lines


def _chance(chance: float, *, exact: bool) -> str:
    return f"{'' if exact or chance in (0, 1) else '~'}{percent(chance)}%"


def _remark(shot: ShotReview, paint: Paint) -> str:
    if not shot.could_hit:
        return "  " + paint(_("?? could not hit"), Ink.HIT)
    if not shot.counted:
        return "  " + paint(_("forced") if shot.chance == 1 else _("all alike"), Ink.FAINT)
    if shot.mistake and shot.accuracy < WEAK_SHARE:
        return "  " + paint(_("?  under half of the best"), Ink.STRONG)
    return "  " + paint(_("?  well below the best"), Ink.STRONG) if shot.mistake else ""
