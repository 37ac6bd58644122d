"""The `bench` command: how strong the computer players are."""

import os
from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import asdict
from functools import partial
from math import ceil
from pathlib import Path
from typing import Annotated

import typer

from seabattle.ai.styles import STYLES, parse_layouts
from seabattle.cli.option_groups import with_groups
from seabattle.cli.options import AsJson, EncodingOption
from seabattle.cli.output import progress, say, say_json
from seabattle.cli.rule_options import RuleOptions
from seabattle.coach.bench import (
    SHOOTERS,
    BenchGame,
    Mean,
    Score,
    Task,
    by_game,
    own_style,
    score,
    share_won,
)
from seabattle.coach.bench_words import duel_line, footer_line, score_lines, series_lines
from seabattle.coach.parallel import in_parallel
from seabattle.coach.series import Series, play_series
from seabattle.notation.files import SIZE_LIMIT, parse_file
from seabattle.text.language import N_, _
from seabattle.text.safe import inert

_GAMES = 200
_MOST_GAMES = 100_000
_LONGEST_SERIES = 1000


@with_groups()
def bench(
    *,
    level: Annotated[
        str,
        typer.Option(
            metavar="LEVEL",
            help=N_("Who shoots: easy, normal, hard, or greedy, the slow exact baseline."),
        ),
    ] = "hard",
    style: Annotated[
        str | None,
        typer.Option(
            "--style",
            metavar="STYLE",
            help=N_(
                "The fleets to sink: uniform (the default), sequential, centre, rim, packed, "
                "spread, parallel, half, corner, coast, inland, or hard, as that level hides them."
            ),
        ),
    ] = None,
    layouts: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            readable=False,
            help=N_("Sink the fleets in this file: one on each line, as digits or ships."),
        ),
    ] = None,
    versus: Annotated[
        str | None,
        typer.Option(
            metavar="LEVEL", help=N_("Play head to head with this level, each placing its fleet.")
        ),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=_MOST_GAMES,
            help=N_("How many games: by default 200, or one for each fleet in the file."),
        ),
    ] = None,
    series: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=_LONGEST_SERIES,
            help=N_("Play the games in whole series of N, in which hard remembers its opponent."),
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help=N_("The same seed plays the same games."))
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help=N_("How many cores to use: by default, all.")),
    ] = None,
    rule_options: RuleOptions,
    encoding: EncodingOption = None,
    as_json: AsJson = False,
) -> None:
    _check("--level", level, SHOOTERS)
    _check("--versus", versus, SHOOTERS)
    _check("--style", style, STYLES)
    if sum(each is not None for each in (style, layouts, versus)) > 1:
        raise typer.BadParameter(_("choose only one of --style, --layouts and --versus."))
    seed = int.from_bytes(os.urandom(3)) if seed is None else seed
    if versus:
        sides = [(level, own_style(versus)), (versus, own_style(level))]
    else:
        sides = [(level, str(layouts or style or "uniform"))]
    rules, length = rule_options.rules(), series or 1
    parse = partial(parse_layouts, rules=rules)
    fleets = parse_file(layouts, parse, 10 * SIZE_LIMIT, encoding) if layouts else []
    count = length * ceil((games or len(fleets) or _GAMES) / length)
    tasks = [
        [
            Task(shooter, fleets[at % len(fleets)] if fleets else name, seed, first + at, rules)
            for at in range(count)
        ]
        for first, (shooter, name) in zip((0, count), sides, strict=False)
    ]
    results = _play(
        [[side[at : at + length] for side in tasks] for at in range(0, count, length)], jobs
    )
    scores = [
        (score(shooter, played, length), name, by_game(played, series) if series else [])
        for (shooter, name), played in zip(sides, results, strict=True)
    ]
    won = share_won(results[0], results[1], length) if versus else None

    if as_json:
        ours, *theirs = (_score_json(*each) for each in scores)
        duel = {"versus": theirs[0], "won": asdict(won)} if won else {}
        say_json(ours | {"seed": seed, "rules": asdict(rules)} | duel)
        return
    for each, name, means in scores:
        say(*score_lines(each, inert(name)), *series_lines(means))
    if versus and won:
        say(duel_line(level, versus, won))
    say(footer_line(seed))


def _score_json(scored: Score, fleets: str, means: list[Mean]) -> dict[str, object]:
    series = {"series": len(means), "by_game": list(map(asdict, means))} if means else {}
    return asdict(scored) | {"fleets": fleets} | series


def _check(option: str, value: str | None, choices: Collection[str]) -> None:
    if value is not None and value not in choices:
        advice = _("choose one of: {choices}.").format(choices=", ".join(choices))
        raise typer.BadParameter(advice, param_hint=option)


def _play(all_series: Sequence[Series], jobs: int | None) -> list[list[BenchGame]]:
    """Each side's games, series after series."""
    played: list[list[BenchGame]] = [[] for _side in all_series[0]]
    with (
        progress(_("Playing"), len(all_series)) as advance,
        closing(in_parallel(play_series, all_series, jobs)) as results,
    ):
        for result in results:
            for side, games in zip(played, result, strict=True):
                side += games
            advance(1)
    return played
