"""Measure what `hard` gains by memory, in series of games against opponents with habits.

    python -m scripts.ai.bench_memory --keep DIR

Each side fires until the fleet is sunk. A figure is over games 6 to 20 of each series, and its
error is taken across the series. A series against the learner has 40 games, reported by tens.
"""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from statistics import fmean

from scripts.ai.rows import SEED, Row, is_wanted, parser_for, results, spelled
from seabattle import Cell, Chart, Fleet, PastGame, computer
from seabattle.ai.beliefs import images
from seabattle.ai.berths import members
from seabattle.ai.hiding import fleet_in
from seabattle.ai.puzzle import could_hit
from seabattle.ai.sparring import BOLD, BenchGame, Task, clear, play
from seabattle.ai.styles import generate
from seabattle.coach.bench import remembered
from seabattle.coach.exploit import berths_of
from seabattle.rules.cells import CELLS, SIZE, beside

GAMES, LONG_SERIES = 20, 40
COUNTED, CHANGED = slice(5, 20), range(10, 15)
UNFINISHED = 45

Hider = Callable[[int, int], Fleet]
"""A function that gives the opponent's fleet, by the number of the series and of the game."""
Shooter = Callable[[Fleet, int, list[BenchGame]], BenchGame]
"""A function that plays the opponent's shots at a fleet, given the series and its games so far."""


def in_style(style: str, series: int, game: int) -> Fleet:
    return generate(style, SEED, GAMES * series + game)


def one_fleet(series: int, game: int) -> Fleet:
    """Return the same fleet in every game of a series, turned or mirrored at random."""
    positions = images(berths_of(generate("uniform", SEED, series)), SIZE)
    return fleet_in(members(Random(f"{series}/{game}").choice(positions)))


def our_shots(hider: Hider, series: int, *, unfinished: bool = False) -> list[int]:
    """Fire at a series of fleets. With `unfinished`, remember only the first shots of each game."""
    lengths: list[int] = []
    past: list[PastGame] = []
    for number in range(GAMES):
        game = play(Task("hard", hider(series, number), SEED, GAMES * series + number), past)
        chart = Chart()
        for cell in game.shots[:UNFINISHED]:
            chart = chart.after(cell, game.fleet.answer(chart, cell))
        past.append(PastGame(chart) if unfinished else remembered(game))
        lengths.append(len(game.shots))
    return lengths


def cost_of_change(before: str, after: str, series: int) -> list[int]:
    """Return the shots that memory costs in the five games after the opponent changes its style."""
    styles = [after if number in CHANGED else before for number in range(CHANGED.stop)]
    past = [PastGame(Chart(), in_style(style, series, at)) for at, style in enumerate(styles)]
    tasks = {at: Task("hard", after, SEED, GAMES * series + at) for at in CHANGED}
    return [len(play(task, past[:at]).shots) - len(play(task).shots) for at, task in tasks.items()]


def learner(fleet: Fleet, series: int, games: list[BenchGame]) -> BenchGame:
    """Fire as `hard` does, learning from every fleet of the series."""
    task = Task("hard", fleet, SEED, LONG_SERIES * series + len(games))
    return play(task, [remembered(game) for game in games])


def by_the_chances(fleet: Fleet, series: int, games: list[BenchGame]) -> BenchGame:
    """Fire at the likeliest cells to the end, and never learn."""
    return play(Task(BOLD, fleet, SEED, LONG_SERIES * series + len(games)))


def in_order(fleet: Fleet, series: int, _games: list[BenchGame], *, shuffled: bool) -> BenchGame:
    """Search in the same order in every game, and finish each ship that is hit."""
    order = Random(series).sample(CELLS, len(CELLS)) if shuffled else CELLS

    def aim(chart: Chart) -> Cell:
        wanted = chart.unknown & beside(chart.hits) if chart.hits else chart.unknown
        cells = (cell for cell in order if cell.mask & wanted)
        return next(cell for cell in cells if not chart.hits or could_hit(chart, cell))

    return clear(fleet, aim)


def their_shots(shooter: Shooter, series: int, length: int = GAMES) -> list[int]:
    """Hide a series of fleets from a shooter, and return the shots that each lasted."""
    games: list[BenchGame] = []
    past: list[PastGame] = []
    for number in range(length):
        fleet = computer("hard", f"{SEED}/{series}/{number}", past=past).place()
        games.append(shooter(fleet, series, games))
        past.append(remembered(theirs=games[-1]))
    return [len(game.shots) for game in games]


def by_tens(played: Sequence[Sequence[float]]) -> str:
    """Return the mean of each ten games of these long series, and of all their games."""
    tens = [spelled([fmean(each[at : at + 10]) for each in played]) for at in range(0, 40, 10)]
    return f"{spelled(list(map(fmean, played)))}; by tens {', '.join(tens)}"


ROWS: dict[str, Row] = {
    **{
        f"shooting-{style}": partial(our_shots, partial(in_style, style))
        for style in ("open", "centre", "uniform", "packed", "hard")
    },
    "shooting-one-fleet": partial(our_shots, one_fleet),
    "shooting-unfinished": partial(our_shots, partial(in_style, "open"), unfinished=True),
    "change-open-uniform": partial(cost_of_change, "open", "uniform"),
    "change-centre-rim": partial(cost_of_change, "centre", "rim"),
    "hiding-learner": partial(their_shots, learner, length=LONG_SERIES),
    "hiding-chances": partial(their_shots, by_the_chances),
    "hiding-rows": partial(their_shots, partial(in_order, shuffled=False)),
    "hiding-shuffled": partial(their_shots, partial(in_order, shuffled=True)),
}


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--series", type=int, default=20, help="for each row")
    options = parser.parse_args()
    for name, row in ROWS.items():
        if is_wanted(name, options):
            played = results(name, row, options.series, options)
            counted = slice(None) if name.startswith("change") else COUNTED
            print(f"{name}: {spelled([fmean(each[counted]) for each in played])}", flush=True)
            if len(played[0]) == LONG_SERIES:
                print(f"    all 40 games: {by_tens(played)}")


if __name__ == "__main__":
    main()
