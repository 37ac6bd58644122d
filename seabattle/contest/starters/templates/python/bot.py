"""A contest bot to start from. It fires at random, and finishes off a ship that it has hit.

The server launches it once for each shot, so all that it knows is kept in shots.txt.
Its first launch places the fleet and also shoots.
"""

import random
from pathlib import Path

Square = tuple[int, int]

FOLDER = Path(__file__).parent
CELLS = [(x, y) for y in range(10) for x in range(10)]
SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def near(cells: set[Square], steps: list[Square]) -> set[Square]:
    return {(x + dx, y + dy) for x, y in cells for dx, dy in steps}


def place_fleet() -> None:
    decks: set[Square] = set()
    for length in (4, 3, 3, 2, 2, 2, 1, 1, 1, 1):
        free = set(CELLS) - decks - near(decks, SIDES + CORNERS)
        ships = [
            {(x + dx * i, y + dy * i) for i in range(length)}
            for x, y in CELLS
            for dx, dy in ((1, 0), (0, 1))
        ]
        decks |= random.choice([ship for ship in ships if ship <= free])
    rows = ["".join("1" if (x, y) in decks else "0" for x in range(10)) for y in range(10)]
    (FOLDER / "Craft.txt").write_text("\n".join(rows) + "\n")


def choose_shot(shots: dict[Square, str]) -> Square:
    """`shots` holds the result of each shot so far: "0" miss, "1" hit, "2" sunk."""
    hits = {cell for cell, result in shots.items() if result == "1"}
    sunk = {cell for cell, result in shots.items() if result == "2"}
    for _ in range(3):  # The hits that join a sinking shot belong to the sunk ship.
        sunk |= hits & near(sunk, SIDES)
    # Ships never touch, so there is only water round a sunk one, and at the corners of a hit.
    unknown = set(CELLS) - set(shots) - near(sunk, SIDES + CORNERS) - near(hits, CORNERS)
    return random.choice(list(unknown & near(hits, SIDES) or unknown))


def main() -> None:
    memory, command = FOLDER / "shots.txt", FOLDER / "command.txt"
    if (FOLDER / "result.txt").exists():
        # After a miss, the rest of the file lists the opponent's shots. This bot ignores them.
        result = (FOLDER / "result.txt").read_text().split()[0]
        with memory.open("a") as file:
            file.write(f"{command.read_text().strip()},{result}\n")
    else:
        place_fleet()
        memory.write_text("")
    lines = [line.split(",") for line in memory.read_text().split()]
    x, y = choose_shot({(int(x), int(y)): result for x, y, result in lines})
    command.write_text(f"{x},{y}\n")


if __name__ == "__main__":
    main()
