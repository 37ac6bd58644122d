"""The benchmark's results in words, with a histogram."""

from collections import Counter

from seabattle.analysis.bench import GREEDY, Mean, Score
from seabattle.rules.levels import Level
from seabattle.text.columns import table
from seabattle.text.language import _, ngettext
from seabattle.text.names import level_name

_MOST_BARS = 12
_LONGEST_BAR = 50


def shooter_name(shooter: str) -> str:
    return _("exact-greedy") if shooter == GREEDY else level_name(Level(shooter))


def score_lines(score: Score, fleets: str) -> list[str]:
    """`fleets` names what was fired at: a style or a file."""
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


def duel_line(shooter: str, opponent: str, won: Mean) -> str:
    return _("{shooter} against {opponent}, starts alternating: won {share} %.").format(
        shooter=shooter_name(shooter), opponent=shooter_name(opponent), share=_spelled(won, 100, 1)
    )


def footer_line(seed: int) -> str:
    return _("± is the standard error. To repeat these games, add --seed {seed}.").format(seed=seed)


def _spelled(mean: Mean, scale: int = 1, places: int = 2) -> str:
    figures = [mean.value] if mean.error is None else [mean.value, mean.error]
    return " ± ".join(f"{scale * figure:.{places}f}" for figure in figures)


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
    return table(rows, right={0, 1})
