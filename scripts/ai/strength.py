"""Measure the levels at a first meeting: the mean shots to sink a fleet, under each rule set.

    python -m scripts.ai.strength uniform.txt packed.txt ... --people people.txt --keep DIR

Each file holds one Russian layout a line, and stands in for the generated style of the same name.
`--people` gives, for each cell of the western board, the percentage of people's fleets on it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from math import prod
from pathlib import Path
from random import Random
from statistics import fmean

from scripts.ai.rows import SEED, Row, is_wanted, parser_for, results, spelled
from seabattle import Cell, Chart, Fleet, Level, Rules, computer
from seabattle.ai.berths import by_cell, cells_of, decks_of, members, of_lengths, tables_for
from seabattle.ai.hiding import fleet_in
from seabattle.ai.sparring import GREEDY, Task, clear, play
from seabattle.ai.styles import STYLES, generate, parse_layouts
from seabattle.rules.cells import cells_in
from seabattle.rules.ruleset import RUSSIAN

WESTERN = Rules.named("western")
OTHER_RULES = {
    "western": WESTERN,
    "apart": Rules(ships=WESTERN.ships),
    "quick": Rules.named("quick"),
    "6x6": Rules(size=6, ships=(3, 2, 2, 1, 1, 1, 1)),
    "8x8": Rules(size=8, ships=(4, 3, 2, 1, 1), touching=True),
}


def shots(shooter: str, fleets: Sequence[Fleet] | str, rules: Rules, number: int) -> list[int]:
    """Play one game against a fleet of the list, or of the style."""
    target = fleets if isinstance(fleets, str) else fleets[number]
    return [len(play(Task(shooter, target, SEED, number, rules)).shots)]


def ending_at_random(style: str, number: int) -> list[int]:
    """Play a shooter that finds the long ships by their chances, and then fires at random."""
    player, rng = computer("hard", f"{SEED}/{number}"), Random(f"{SEED}/{number}")
    player = replace(player, memory=player.memory._replace(boldness=1))

    def aim(chart: Chart) -> Cell:
        return player.aim(chart) if max(chart.afloat) > 1 else rng.choice(cells_in(chart.unknown))

    return [len(clear(generate(style, SEED, number), aim).shots)]


def matching(percentages: list[float]) -> Iterator[Fleet]:
    """Draw western fleets that cover each cell so often, by tuning a weight for each cell."""
    kinds = [list(members(tables_for(WESTERN).every & of_lengths((n,)))) for n in WESTERN.ships]
    pulls = [1.0] * len(percentages)
    for _round in range(100):
        weights = [[prod(pulls[cell] for cell in cells_of(b)) for b in kind] for kind in kinds]
        covered = [0.0] * len(pulls)
        for kind, each in zip(kinds, weights, strict=True):
            chances, total = by_cell(dict(zip(kind, each, strict=True))), sum(each)
            covered = [a + 100 * b / total for a, b in zip(covered, chances, strict=True)]
        pulls = [p * (a / b) ** 0.2 for p, a, b in zip(pulls, percentages, covered, strict=True)]
    rng = Random(SEED)
    while True:
        berths = [rng.choices(kind, each)[0] for kind, each in zip(kinds, weights, strict=True)]
        if decks_of(berths).bit_count() == sum(WESTERN.ships):
            yield fleet_in(berths, WESTERN)


def rows(files: Sequence[Path], people: Path | None, games: int) -> dict[str, tuple[Row, int]]:
    """Return each row by its name, with its number of games."""
    styles: dict[str, Sequence[Fleet] | str] = {style: style for style in STYLES}
    styles |= {file.stem: parse_layouts(file.read_text()) for file in files}
    found: dict[str, tuple[Row, int]] = {}

    def add(name: str, shooter: str, fleets: Sequence[Fleet] | str, rules: Rules = RUSSIAN) -> None:
        count = games if isinstance(fleets, str) else min(games, len(fleets))
        found[f"{name}-{shooter}"] = partial(shots, shooter, fleets, rules), count

    for style, fleets in styles.items():
        add(f"russian-{style}", Level.HARD, fleets)
    for level in (Level.EASY, Level.NORMAL):
        add("russian-uniform", level, styles["uniform"])
    add("russian-hard", GREEDY, "hard")
    for style in ("hard", "open"):
        found[f"random-ending-{style}"] = partial(ending_at_random, style), games
    for name, rules in OTHER_RULES.items():
        for level in Level:
            add(f"{name}-uniform", level, "uniform", rules)
        add(f"{name}-hard", Level.NORMAL, "hard", rules)
    if people:
        fleets = list(islice(matching(list(map(float, people.read_text().split()))), games))
        for level in (Level.NORMAL, Level.HARD):
            add("western-people", level, fleets, WESTERN)
    return found


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="files of layouts")
    parser.add_argument("--people", type=Path, help="100 percentages, row by row")
    parser.add_argument("--games", type=int, default=200, help="for each row")
    options = parser.parse_args()
    played = {}
    for name, (row, count) in rows(options.files, options.people, options.games).items():
        if is_wanted(name, options):  # A name is the rules, the fleets and the shooter.
            played[name] = [length for [length] in results(name, row, count, options)]
            print(f"{name}: {spelled(played[name])}", flush=True)
    ours, theirs = played.get("russian-uniform-hard"), played.get("russian-hard-greedy")
    if ours and theirs:  # A hit keeps the turn, so fewer shots win, and the starter wins a tie.
        won = [100 * fmean((own < other) + (own == other) / 2 for own in ours) for other in theirs]
        print(f"% won against exact-greedy, which places uniformly: {spelled(won)}")


if __name__ == "__main__":
    main()
