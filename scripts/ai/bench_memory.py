"""Measure what `hard` gains by memory: series of 20 games against opponents with habits.

    python -m scripts.ai.bench_memory --keep DIR

Each side fires until the fleet is sunk. A figure is over games 6 to 20, and its error is taken
across the series. Everything is seeded. The whole takes about half an hour of one core; with --keep
it can be stopped and resumed, and plot_strength.py draws what it has played.
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

from seabattle import Cell, Chart, Fleet, PastGame, computer
from seabattle.ai.beliefs import images
from seabattle.ai.berths import BERTH_OVER, LENGTH, by_cell, cells_of, members
from seabattle.ai.estimates import shares_by_room
from seabattle.ai.hiding import fleet_in
from seabattle.ai.puzzle import could_hit, puzzle_of
from seabattle.ai.sparring import BenchGame, Mean, clear
from seabattle.ai.styles import generate
from seabattle.coach.bench import remembered, share_won
from seabattle.coach.parallel import in_parallel
from seabattle.rules.cells import CELLS, SIZE, beside, cells_in

GAMES, COUNTED, CHANGED = 20, range(5, 20), range(10, 15)
SEED = 1

Hider = Callable[[int, int], Fleet]
"""The opponent's fleet, by the number of the series and of the game."""
Shooter = Callable[[int, list[PastGame]], Callable[[Chart], Cell]]
"""The opponent's aim in one game, by the number of the series and what it has seen."""


def in_style(style: str) -> Hider:
    return lambda series, game: generate(style, SEED, GAMES * series + game)


def one_fleet(series: int, game: int) -> Fleet:
    berths = [BERTH_OVER[ship.mask] for ship in generate("uniform", SEED, series).ships]
    return fleet_in(members(Random(f"{series}/{game}").choice(images(berths, SIZE))))


def shooting(hider: Hider, series: int, *, unfinished: bool = False) -> list[BenchGame]:
    """With `unfinished`, we remember only our chart after 45 shots, as in a lost contest game."""
    games: list[BenchGame] = []
    past: list[PastGame] = []
    for number in range(GAMES):
        fleet = hider(series, number)
        games.append(clear(fleet, computer("hard", f"{series}/{number}", past=past).aim))
        chart = Chart()
        for cell in games[-1].shots[:45]:
            chart = chart.after(cell, fleet.answer(chart, cell))
        past.append(PastGame(chart, None if unfinished else fleet))
    return games


def changing(before: str, after: str, series: int) -> list[BenchGame]:
    """Games 11 to 15 of three series, and then the same games with no memory."""
    games: dict[bool, list[BenchGame]] = {True: [], False: []}
    for each in range(3 * series, 3 * series + 3):
        styles = [after if number in CHANGED else before for number in range(CHANGED.stop)]
        fleets = [in_style(style)(each, number) for number, style in enumerate(styles)]
        for number in CHANGED:
            for remembers, played in games.items():
                past = [PastGame(Chart(), fleet) for fleet in fleets[:number] if remembers]
                played.append(
                    clear(fleets[number], computer("hard", f"{each}/{number}", past=past).aim)
                )
    return games[True] + games[False]


def learner(series: int, past: list[PastGame]) -> Callable[[Chart], Cell]:
    """The strongest learner that we know is our own."""
    return computer("hard", f"learner/{series}/{len(past)}", past=past).aim


def counter(series: int, past: list[PastGame]) -> Callable[[Chart], Cell]:
    """A learner of another kind, as public bots are: it counts the decks seen in each cell."""
    ships = [ship for game in past if game.fleet for ship in game.fleet.ships]
    seen = Counter((ship.length > 1, cell.index) for ship in ships for cell in ship.cells)
    leanings = {
        berth: fmean(1 + seen[length > 1, cell] for cell in cells_of(berth))
        for berth, length in LENGTH.items()
    }
    rng = Random(f"counter/{series}/{len(past)}")

    def aim(chart: Chart) -> Cell:
        puzzle = puzzle_of(chart)
        shares = shares_by_room(puzzle, leanings)
        berths = members(puzzle.wounds[0]) if puzzle.wounds else shares
        chances = by_cell({berth: shares[berth] for berth in berths})
        return max(cells_in(chart.unknown), key=lambda cell: (chances[cell.index], rng.random()))

    return aim


def forgetful(series: int, past: list[PastGame]) -> Callable[[Chart], Cell]:
    return computer("hard", f"forgetful/{series}/{len(past)}").aim


def in_order(series: int, _past: list[PastGame], *, shuffled: bool) -> Callable[[Chart], Cell]:
    order = Random(series).sample(CELLS, len(CELLS)) if shuffled else CELLS

    def aim(chart: Chart) -> Cell:
        wanted = chart.unknown & beside(chart.hits) if chart.hits else chart.unknown
        cells = (cell for cell in order if cell.mask & wanted)
        return next(cell for cell in cells if not chart.hits or could_hit(chart, cell))

    return aim


def hiding(shooter: Shooter, series: int) -> list[BenchGame]:
    games: list[BenchGame] = []
    for number in range(GAMES):
        ours = tuple(remembered(theirs=game) for game in games)
        fleet = computer("hard", f"{series}/{number}", past=ours).place()
        games.append(clear(fleet, shooter(series, [remembered(game) for game in games])))
    return games


def hiding_and_first_games(shooter: Shooter, series: int) -> list[BenchGame]:
    """The series, and then as many games as are counted in it, each of them a first game."""
    firsts = [clear(in_style("hard")(series, game), shooter(series, [])) for game in COUNTED]
    return hiding(shooter, series) + firsts


ROWS: dict[str, Callable[[int], list[BenchGame]]] = {
    **{
        f"shooting-{style}": partial(shooting, in_style(style))
        for style in ("hard", "centre", "uniform", "packed")
    },
    "shooting-one-fleet": partial(shooting, one_fleet),
    "shooting-hard-unfinished": partial(shooting, in_style("hard"), unfinished=True),
    "change-hard-uniform": partial(changing, "hard", "uniform"),
    "change-centre-rim": partial(changing, "centre", "rim"),
    "hiding-learner": partial(hiding, learner),
    "hiding-counter": partial(hiding, counter),
    "hiding-odds": partial(hiding, forgetful),
    "order-rows": partial(hiding_and_first_games, partial(in_order, shuffled=False)),
    "order-shuffled": partial(hiding_and_first_games, partial(in_order, shuffled=True)),
}


def play(task: tuple[str, int]) -> list[BenchGame]:
    row, series = task
    return ROWS[row](series)


def read_series(path: Path) -> list[list[BenchGame]]:
    return [
        [
            BenchGame(Fleet.over(decks), tuple(CELLS[index] for index in shots), 0, 0)
            for decks, shots in json.loads(line)
        ]
        for line in (path.read_text().splitlines() if path.exists() else [])
    ]


def shots(all_series: list[list[BenchGame]], games: Sequence[int], less: Sequence[int] = ()) -> str:
    """The mean over these games of each series, less that over some others."""
    lengths = [[len(game.shots) for game in series] for series in all_series]
    mean = Mean.of(
        [
            (sum(each[at] for at in games) - sum(each[at] for at in less)) / len(games)
            for each in lengths
        ]
    )
    return f"{mean.value:{'+' if less else ''}.2f} ± {mean.error or 0:.2f}"


def report(played: dict[str, list[list[BenchGame]]]) -> Iterator[str]:
    count = len(COUNTED)
    for row, series in played.items():
        if row.startswith("change"):
            games, others = range(count), range(count, 2 * count)
            figure = f"{shots(series, games)}; {shots(series, games, others)} beside no memory"
        elif row.startswith("order"):
            firsts = range(GAMES, GAMES + count)
            figure = f"{shots(series, COUNTED)}; {shots(series, COUNTED, firsts)} beside game 1"
        else:
            figure = shots(series, COUNTED)
        yield f"{row}: {figure} ({len(series)} series)"
    # Neither side's shots depend on the other's, so these two rows together are one opponent.
    pairs = list(
        zip(played.get("shooting-hard", []), played.get("hiding-learner", []), strict=False)
    )
    if pairs:
        ours, theirs = ([pair[side][at] for pair in pairs for at in COUNTED] for side in (0, 1))
        won = share_won(ours, theirs, count)
        yield f"won against a learner that hides as hard: {won.value:.1%} ± {won.error or 0:.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", nargs="+", choices=ROWS, default=ROWS, help="rows to measure")
    parser.add_argument("--series", type=int, default=40, help="for each row")
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    parser.add_argument("--keep", type=Path, help="a folder of played games, to resume from")
    options = parser.parse_args()
    played: dict[str, list[list[BenchGame]]] = {row: [] for row in options.only}
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
        played = {row: read_series(options.keep / f"{row}.jsonl") for row in played}
    tasks = [(row, at) for at in range(options.series) for row in played if at >= len(played[row])]
    for (row, _series), games in zip(tasks, in_parallel(play, tasks, options.jobs), strict=True):
        played[row].append(games)
        if options.keep:
            with (options.keep / f"{row}.jsonl").open("a") as file:
                kept = [[game.fleet.mask, [cell.index for cell in game.shots]] for game in games]
                print(json.dumps(kept), file=file)
    print(*report({row: series for row, series in played.items() if series}), sep="\n")


if __name__ == "__main__":
    main()
