"""The `bench` command: how strong the computer players are."""

import os
from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from seabattle.analysis.bench import SHOOTERS, BenchGame, Task, own_style, score, share_won
from seabattle.analysis.bench_pool import play_all
from seabattle.analysis.layouts import STYLES, parse_layouts
from seabattle.cli.options import AsJson, EncodingOption
from seabattle.cli.output import progress, say, say_json
from seabattle.notation.files import SIZE_LIMIT, parse_file
from seabattle.rules.fleet import Fleet
from seabattle.text.bench import duel_line, footer_line, score_lines
from seabattle.text.language import N_, _
from seabattle.text.safe import inert

_GAMES = 200
_MOST_GAMES = 100_000


def bench(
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
            help=N_("Sink the fleets in this file: one on each line, as 100 digits."),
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
    seed: Annotated[
        int | None, typer.Option(metavar="N", help=N_("The same seed plays the same games."))
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help=N_("How many cores to use: by default, all.")),
    ] = None,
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
    fleets = _read_layouts(layouts, encoding) if layouts else []
    count = games or len(fleets) or _GAMES
    tasks = [
        Task(shooter, fleets[number % len(fleets)] if fleets else name, seed, side * count + number)
        for side, (shooter, name) in enumerate(sides)
        for number in range(count)
    ]
    played = _play(tasks, jobs)
    results = played[:count], played[count:]
    scores = [(score(shooter, results[at]), name) for at, (shooter, name) in enumerate(sides)]
    won = share_won(*results) if versus else None

    if as_json:
        ours, *theirs = (asdict(each) | {"fleets": name} for each, name in scores)
        duel = {"versus": theirs[0], "won": asdict(won)} if won else {}
        say_json(ours | {"seed": seed} | duel)
        return
    for each, name in scores:
        say(*score_lines(each, inert(name)))
    if versus and won:
        say(duel_line(level, versus, won))
    say(footer_line(seed))


def _check(option: str, value: str | None, choices: Collection[str]) -> None:
    if value is not None and value not in choices:
        advice = _("choose one of: {choices}.").format(choices=", ".join(choices))
        raise typer.BadParameter(advice, param_hint=option)


def _read_layouts(path: Path, encoding: str | None) -> list[Fleet]:

    return parse_file(path, parse_layouts, 10 * SIZE_LIMIT, encoding)


def _play(tasks: Sequence[Task], jobs: int | None) -> list[BenchGame]:

    played = []
    with progress(_("Playing"), len(tasks)) as advance, closing(play_all(tasks, jobs)) as games:
        for game in games:
            played.append(game)
            advance(1)
    return played
