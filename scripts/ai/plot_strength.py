"""Draw the pictures of docs/algorithm.md.

It takes the results that `bench_memory.py --keep DIR` has kept. It needs matplotlib:
python3 scripts/environment.py plots
"""

import argparse
from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt

from scripts.ai.bench_memory import GAMES
from scripts.ai.rows import SEED, kept
from seabattle import Chart, Letters, odds
from seabattle.ai.sparring import Mean
from seabattle.ai.styles import generate
from seabattle.rules.cells import CELLS, SIZE, in_rows

IMAGES = Path(__file__).parents[2] / "docs" / "images"
HIDDEN = 500
SERIES = {
    "Our shots, at an opponent who...": {
        "shooting-packed": "packs its long ships",
        "shooting-uniform": "places uniformly",
        "shooting-centre": "keeps its long ships off the rim",
        "shooting-open": "hides its singles in open water",
        "shooting-one-fleet": "uses one fleet, turned or mirrored",
    },
    "Its shots, if the opponent...": {
        "hiding-rows": "searches row by row",
        "hiding-chances": "fires by the chances and never learns",
        "hiding-learner": "learns from every fleet of ours",
    },
}


def heat_map(axes: Any, title: str, shares: Sequence[float]) -> None:
    axes.pcolormesh(in_rows(list(shares)), cmap="YlOrRd", vmin=0, vmax=1)
    for cell in CELLS:
        text = f"{100 * shares[cell.index]:.0f}"
        axes.text(cell.x + 0.5, cell.y + 0.5, text, ha="center", va="center")
    middles = [line + 0.5 for line in range(SIZE)]
    axes.set_xticks(middles, list(Letters.EN.columns))
    axes.set_yticks(middles, map(str, range(1, SIZE + 1)))
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.set(title=title, aspect="equal", ylim=(SIZE, 0))


def save(figure: Any, name: str) -> None:
    figure.savefig(IMAGES / name, bbox_inches="tight", metadata={"Date": None, "Creator": None})


def draw_series(folder: Path) -> None:
    figure, panels = plt.subplots(1, 2, figsize=(9, 4.4))
    for axes, (title, rows) in zip(panels, SERIES.items(), strict=True):
        for row, label in rows.items():
            by_game = list(zip(*kept(folder, row), strict=True))[:GAMES]
            values, errors = zip(*(astuple(Mean.of(each)) for each in by_game), strict=True)
            axes.errorbar(range(1, GAMES + 1), values, errors, label=label, elinewidth=0.6)
        axes.set(title=title, xlabel="Game of the series", xticks=[1, 5, 10, 15, 20])
        axes.grid(alpha=0.3)
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), frameon=False)
    panels[0].set(ylabel="Shots to sink the fleet")
    save(figure, "series.svg")


def draw_chances() -> None:
    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 4.4))
    heat_map(left, "Chance of a deck, %: all legal fleets", odds(Chart()).chances)
    masks = [generate("hard", SEED, number).mask for number in range(HIDDEN)]
    hidden = [sum(bool(cell.mask & mask) for mask in masks) / len(masks) for cell in CELLS]
    heat_map(right, f"{len(masks):,} fleets that hard hid", hidden)
    save(figure, "chances.svg")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kept", type=Path)
    folder = parser.parse_args().kept
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "sb"})
    draw_chances()
    draw_series(folder)


if __name__ == "__main__":
    main()
