"""The benchmark's results in words, with a histogram."""

from collections import Counter
from typing import TYPE_CHECKING

from seabattle.ai.sparring import GREEDY, Mean
from seabattle.coach.bench import BenchResult, Score, Share
from seabattle.rules.levels import Level
from seabattle.text.columns import table
from seabattle.text.escaping import inert
from seabattle.text.language import _, ngettext
from seabattle.text.naming import level_name

if TYPE_CHECKING:
    from seabattle.coach.exploit import Exploitation

_MOST_BARS = 12
_LONGEST_BAR = 50


def shooter_name(shooter: str) -> str:
    return _("exact-greedy") if shooter == GREEDY else level_name(Level(shooter))


def benchmark_lines(result: BenchResult) -> list[str]:
    """Return each shooter's figures, the share of wins if two played, and the seed."""
    asked, lines = result.benchmark, []
    for side in result.sides:
        lines += [*_score_lines(side.score, inert(side.fleets)), *_series_lines(side.by_game)]
    if asked.versus and result.won:
        lines.append(duel_line(asked.shooter, asked.versus, result.won))
    return [*lines, _footer(asked.seed)]


def exploit_lines(result: "Exploitation") -> list[str]:
    """Return how a level fared against the two informed adversaries, and how to read that."""
    return [
        _("Level: {level}, at a first meeting with adversaries who know its code.").format(
            level=shooter_name(result.shooter)
        ),
        _("Hiding: the informed shooter sinks its fleet in {mean} shots.").format(
            mean=_spelled(result.hiding)
        ),
        _("Shooting: it needs {mean} shots for the informed hider's fleet.").format(
            mean=_spelled(result.shooting)
        ),
        _("That fleet is {ships}.").format(ships=result.fleet),
        _("For a perfectly safe player, the two figures would be equal."),
        _footer(result.seed),
    ]


def _footer(seed: int) -> str:
    return _("± is the standard error. To repeat these games, add --seed {seed}.").format(seed=seed)


def _score_lines(score: Score, fleets: str) -> list[str]:
    title = ngettext(
        "Shooter: {shooter}. Fleets: {fleets}. {count} game.",
        "Shooter: {shooter}. Fleets: {fleets}. {count} games.",
        score.games,
    )
    return [
        title.format(shooter=shooter_name(score.shooter), fleets=fleets, count=score.games),
        _("Shots to sink a fleet: {mean}, from {least} to {most}.").format(
            mean=_spelled(score.shots), least=min(score.histogram), most=max(score.histogram)
        ),
        _("Processor time for a shot: {mean:.1f} ms on average, {worst:.0f} ms at worst.").format(
            mean=score.mean_ms, worst=score.slowest_ms
        ),
        "",
        *_histogram(score.histogram),
        "",
    ]


def _series_lines(means: list[Mean]) -> list[str]:
    """Return a table of the mean shots in each game of a series."""
    rows = [[str(number), _spelled(mean)] for number, mean in enumerate(means, 1)]
    return (
        [*table([[_("Game of the series"), _("Shots")], *rows], right={0, 1}), ""] if rows else []
    )


def duel_line(shooter: str, opponent: str, won: Share) -> str:
    return _(
        "{shooter} against {opponent}, starts alternating: won {share:.1f} % "
        "(95% interval: {low:.1f} to {high:.1f})."
    ).format(
        shooter=shooter_name(shooter),
        opponent=shooter_name(opponent),
        share=100 * won.value,
        low=100 * won.low,
        high=100 * won.high,
    )


def _spelled(mean: Mean) -> str:
    figures = [mean.value] if mean.error is None else [mean.value, mean.error]
    return " ± ".join(f"{figure:.2f}" for figure in figures)


def _histogram(games: dict[int, int]) -> list[str]:
    step = (max(games) - min(games)) // _MOST_BARS + 1
    bars = Counter(dict.fromkeys(range(min(games), max(games) + 1, step), 0))
    for shots, count in games.items():
        bars[shots - (shots - min(games)) % step] += count
    rows = [
        [
            f"{start}-{start + step - 1}" if step > 1 else str(start),
            str(count),
            "█" * -(-count * _LONGEST_BAR // max(bars.values())),
        ]
        for start, count in bars.items()
    ]
    return table(rows, right={0, 1}, headed=False)
