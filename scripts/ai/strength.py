"""Measure the computer players: their first meetings in docs/figures.md.

    python -m scripts.ai.strength uniform.txt packed.txt ... --keep DIR

Each file holds one layout a line. Everything is seeded, so only the times differ between runs.
The whole takes hours of one core, most of it exact-greedy's: see --only, --keep and --games.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from seabattle.ai.berths import BERTH_OVER, DECKS, decks_of
from seabattle.ai.hiding import fleet_in
from seabattle.ai.sparring import GREEDY, BenchGame, Mean, Task, play
from seabattle.ai.styles import STYLES, generate, parse_layouts
from seabattle.coach.bench import Share, score, share_won
from seabattle.coach.parallel import in_parallel
from seabattle.notation.files import parse_file
from seabattle.rules.cells import CELLS, Cell, around
from seabattle.rules.fleet import Fleet

SEED = 1


@dataclass(frozen=True)
class Lab:
    files: Sequence[Path]
    games: int
    greedy_games: int
    jobs: int | None
    keep: Path | None

    def play(self, shooter: str, name: str, targets: Sequence[Fleet | str]) -> list[BenchGame]:
        """One game against each target. Games that an earlier run has kept are not played again."""
        path = self.keep / f"{shooter}-{name}.jsonl" if self.keep else Path(os.devnull)
        games = read_games(path)[: len(targets)] if path.exists() else []
        tasks = [Task(shooter, target, SEED, number) for number, target in enumerate(targets)]
        with path.open("a", buffering=1) as file:
            for game in in_parallel(play, tasks[len(games) :], self.jobs):
                games.append(game)
                shots = [cell.index for cell in game.shots]
                print(json.dumps([str(game.fleet), shots, game.seconds, game.slowest]), file=file)
        return games

    def against(self, shooter: str, style: str, games: int | None = None) -> list[BenchGame]:
        return self.play(shooter, style, [style] * (games or self.games))

    def on_file(self, shooter: str, file: Path) -> list[BenchGame]:
        return self.play(shooter, file.name, parse_file(file, parse_layouts))


def read_games(path: Path) -> list[BenchGame]:
    return [
        BenchGame(Fleet.parse(fleet), tuple(CELLS[index] for index in shots), seconds, slowest)
        for fleet, shots, seconds, slowest in map(json.loads, path.read_text().splitlines())
    ]


def spelled(mean: Mean | Share, scale: float = 1) -> str:
    return f"{scale * mean.value:.2f} ± {scale * (mean.error or 0):.2f}"


def shots(games: Sequence[BenchGame]) -> str:
    return f"{spelled(Mean.of([len(game.shots) for game in games]))} ({len(games)} games)"


def files(lab: Lab) -> Iterator[str]:
    for file in lab.files:
        yield f"hard on {file.name}: {shots(lab.on_file('hard', file))}"


def levels(lab: Lab) -> Iterator[str]:
    """The other levels, on the first file."""
    for level in ("easy", "normal"):
        games = lab.on_file(level, lab.files[0]) if lab.files else lab.against(level, "uniform")
        timed = score(level, games)
        yield f"{level}: {shots(games)}; {timed.mean_ms:.2f} ms, worst {timed.slowest_ms:.1f} ms"


def styles(lab: Lab) -> Iterator[str]:
    """Generated styles that no file stands for. Exact-greedy gets the first of the same fleets."""
    for style in STYLES:
        if style not in ("hard", *(file.stem for file in lab.files)):
            ours, theirs = lab.against("hard", style), lab.against(GREEDY, style, lab.greedy_games)
            yield f"{style}: hard {shots(ours)}, exact-greedy {shots(theirs)}"


def hiding(lab: Lab) -> Iterator[str]:
    for shooter in (GREEDY, "hard"):
        yield f"our fleets under {shooter} fire: {shots(lab.against(shooter, 'hard'))}"


def duel(lab: Lab) -> Iterator[str]:
    won = share_won(lab.against("hard", "uniform"), lab.against(GREEDY, "hard"))
    yield f"won against exact-greedy with uniform fleets: {spelled(won, 100)} %"


def watcher(lab: Lab) -> Iterator[str]:
    """Someone watches `hard` play, and then puts the singles where it fired last."""
    lateness: Counter[Cell] = Counter()
    for game in lab.against("hard", "uniform"):
        order = {cell: number for number, cell in enumerate(game.shots)}
        lateness.update({cell: order.get(cell, len(order)) for cell in CELLS})
    latest = [cell for cell, _ in lateness.most_common()]
    fleets = [generate("uniform", SEED + 1, number) for number in range(lab.games)]
    games = lab.play("hard", "watched", [with_singles_at(each, latest) for each in fleets])
    yield f"singles where hard fired last over all games: {shots(games)}"

    # Stronger: the watcher saw the very same long ships being hunted, under another seed.
    seen = reversed(lab.against("hard", "uniform"))
    fleets = [with_singles_at(game.fleet, game.shots[::-1]) for game in seen]
    games = lab.play("hard", "rematch", fleets)
    yield f"singles where hard fired last at the same long ships: {shots(games)}"


def with_singles_at(fleet: Fleet, cells: Sequence[Cell]) -> Fleet:
    """The same long ships, and the singles on the first of these cells that are legal."""
    berths = [BERTH_OVER[ship.mask] for ship in fleet.ships if ship.length > 1]
    taken = around(decks_of(berths))
    for cell in cells:
        if len(berths) < len(fleet.ships) and not cell.mask & taken:
            berths.append(BERTH_OVER[cell.mask])
            taken |= around(DECKS[berths[-1]])
    return fleet_in(berths) if len(berths) == len(fleet.ships) else fleet


def variety(lab: Lab) -> Iterator[str]:
    games = lab.play("hard", "one-fleet", [generate("uniform", SEED, 0)] * lab.games)
    openings = Counter(game.shots[0] for game in games)
    yield (
        f"against one fleet: {len({game.shots for game in games})} different of {len(games)}; "
        f"{len(openings)} opening cells, the commonest in {max(openings.values()) / len(games):.1%}"
    )


def speed(lab: Lab) -> Iterator[str]:
    """Processor times, taken in turns so that a busy moment falls on both alike."""
    imports: list[float] = []
    games: list[BenchGame] = []
    for turn in range(20):
        before = sum(os.times()[2:4])
        alone = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        subprocess.run([sys.executable, "-c", "import numpy"], env=alone, check=True)
        imports.append(1000 * (sum(os.times()[2:4]) - before))
        games += in_parallel(
            play, [Task("hard", "uniform", turn, number) for number in range(5)], jobs=1
        )
    timed, base = score("hard", games), statistics.fmean(imports)
    yield (
        f"a shot: mean {timed.mean_ms:.2f} ms, worst {timed.slowest_ms:.1f} ms; as shares of "
        f"importing numpy ({base:.0f} ms), {timed.mean_ms / base:.3f} and "
        f"{timed.slowest_ms / base:.3f}"
    )


PARTS: dict[str, Callable[[Lab], Iterator[str]]] = {
    part.__name__: part for part in (files, levels, styles, hiding, duel, watcher, variety, speed)
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="*", type=Path, help="layout files, the uniform one first")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="parts to measure")
    parser.add_argument("--games", type=int, default=1000, help="games for a row with no file")
    parser.add_argument("--greedy-games", type=int, default=150, help="exact-greedy's, by style")
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    parser.add_argument("--keep", type=Path, help="a folder of played games, to resume from")
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    lab = Lab(options.files, options.games, options.greedy_games, options.jobs, options.keep)
    for name in options.only:
        for line in PARTS[name](lab):
            print(line, flush=True)


if __name__ == "__main__":
    main()
