"""What the client remembers of a game: a log with a heading, and then a line for each launch.

    game <seed> <mark of the folder> <the fleet's hundred digits>
    turn <cell answered> <answer> <opponent's shots, in order> <fleet files missing> <cell fired at>

A line stands on its own and ends in a field of fixed width. So one that a kill has cut short, or
that has been damaged, is passed over and costs no other line.
"""

import os
import re
import sys
from collections.abc import Iterable
from typing import NamedTuple

from seabattle.contest import file_protocol as protocol
from seabattle.contest.file_protocol import shot_text
from seabattle.rules.cells import CELLS, Cell
from seabattle.rules.chart import Chart, Result

JOURNAL_FILE = "Client.log"
PAST_FILE = "Client.past"
"""The journals of the last games, newest first."""
MEMORY_FILE = "Client.memory"
"""The present game's seed, and the record of what was learnt for it."""
PYTHON_FILE = "Client.python"
"""Where the launcher script finds the Python that served last, which spares it the search."""


def read(folder: str, name: str) -> str | None:
    path = os.path.join(folder, name)
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            data = file.read(protocol.SIZE_LIMIT)
    except OSError:
        return None
    return data.decode("ascii", "ignore")


def write(folder: str, name: str, data: bytes) -> None:
    """A failure must not keep the other files unwritten.

    The file is not emptied first. So the journal's old lines are overwritten with the same bytes,
    and no kill can lose them; and no file system makes us wait for the disk.
    """
    path = os.path.join(folder, name)
    try:
        with open(path, "r+b" if os.path.isfile(path) else "wb") as file:
            file.write(data)
            file.truncate()
    except OSError as error:
        print(error, file=sys.stderr, flush=True)


_UNSURE = "unsure"
_HEADING = re.compile(r"game ([0-9a-f]+) ([0-9a-f]+) ([01]{100})$", re.M)
_TURN = re.compile(
    rf"turn (?:- -|([0-9],[0-9]) ({'|'.join([*Result, _UNSURE])})) "
    r"(-|(?:[0-9]{2})+) ([0-3]) ([0-9],[0-9])$",
    re.M,
)


class Heading(NamedTuple):
    seed: str
    home: str
    """A mark of the folder's path, by which a copy knows that it is one."""
    digits: str
    """The fleet, row by row."""

    @property
    def decks(self) -> int:
        return int(self.digits[::-1], 2)

    def line(self) -> str:
        return f"game {self.seed} {self.home} {self.digits}\n"


class Answer(NamedTuple):
    cell: Cell
    result: Result | None
    """None if the shot may not have been counted."""


class Turn(NamedTuple):
    """What one launch learnt and did."""

    answer: Answer | None
    enemy: tuple[Cell, ...]
    """The opponent's shots in this launch's report."""
    missing: int
    """A bit for each of the two fleet files that was not there."""
    shot: Cell

    def line(self) -> str:
        answer = self.answer
        heard = f"{shot_text(answer.cell)} {answer.result or _UNSURE}" if answer else "- -"
        enemy = "".join(f"{cell.index:02}" for cell in self.enemy) or "-"
        return f"turn {heard} {enemy} {self.missing} {shot_text(self.shot)}\n"


class Journal(NamedTuple):
    heading: Heading
    turns: tuple[Turn, ...] = ()

    @property
    def answers(self) -> list[Answer]:
        return [turn.answer for turn in self.turns if turn.answer]

    def text(self) -> str:
        return self.heading.line() + "".join(turn.line() for turn in self.turns)


def chart_of(answers: Iterable[Answer]) -> tuple[Chart, int]:
    """The chart of the sure answers, and the mask of the cells whose answer was not sure."""
    chart, unsure = Chart(), 0
    for cell, result in answers:
        if result is None and not cell.mask & unsure:
            unsure |= cell.mask
        elif not cell.mask & chart.shot:  # A cell is asked about twice at most.
            chart = chart.after(cell, result or Result.MISS)
    return chart, unsure


def parse_heading(text: str) -> Heading | None:
    found = _HEADING.search(text)
    return Heading(*found.groups()) if found else None


def parse_turns(text: str) -> tuple[Turn, ...]:
    return tuple(
        Turn(
            Answer(_cell(cell), None if word == _UNSURE else Result(word)) if cell else None,
            tuple(CELLS[int(enemy[at : at + 2])] for at in range(0, len(enemy) - 1, 2)),
            int(missing),
            _cell(shot),
        )
        for cell, word, enemy, missing, shot in _TURN.findall(text)
    )


def _cell(text: str) -> Cell:
    return CELLS[int(text[2] + text[0])]
