"""The client's journal of a game, and the reading and writing of the files that it keeps.

The journal has a heading, and then one line for each launch:

    game <seed> <mark of the folder> <the fleet's hundred digits>
    doubt <how many of the first turns may belong to the game before> <1 or 0: `Journal.careful`>
    turn <cell answered> <answer> <opponent's shots, in order> <fleet files missing> <cell fired at>

The `doubt` line is there only after `boundaries` has cut an earlier game off. A `+` before the
opponent's shots says that the server listed all the earlier ones too. Each line stands on its own
and ends in a field of fixed width, so a damaged line is passed over, and costs no other line.
"""

# Loading pathlib would add a tenth to every launch.
# ruff: noqa: PTH113, PTH118, PTH123

import os
import re
import sys
from collections.abc import Iterable
from typing import NamedTuple

from seabattle.contest.file_protocol import SIZE_LIMIT, shot_text
from seabattle.rules.cells import CELLS, Cell
from seabattle.rules.chart import Chart, Result

JOURNAL_FILE = "Client.log"
PAST_FILE = "Client.past"
"""This file holds the journals of the last games, newest first."""
MEMORY_FILE = "Client.memory"
"""This file holds the present game's seed, and what was learnt from past games for this game."""
PYTHON_FILE = "Client.python"
"""This file names the Python that ran the client last, so that the launcher need not search."""

_UNSURE = "unsure"
_HEADING = re.compile(r"game ([0-9a-f]+) ([0-9a-f]+) ([01]{100})$", re.M)
_DOUBT = r"doubt ([0-9]{1,4}) ([01])\n"  # It is compiled only in the rare launch that needs it.
_TURN = re.compile(
    rf"turn (?:- -|([0-9],[0-9]) ({'|'.join([*Result, _UNSURE])})) "
    r"(\+?)(-|(?:[0-9]{2})+) ([0-3]) ([0-9],[0-9])$",
    re.M,
)


class Heading(NamedTuple):
    """The facts that stay the same through a whole game."""

    seed: str
    home: str
    """A hash of the folder's path. A copy of the folder sees from it that it is a copy."""
    digits: str
    """Our own fleet as a hundred zeros and ones, row by row."""

    @property
    def decks(self) -> int:
        return int(self.digits[::-1], 2)

    def line(self) -> str:
        return f"game {self.seed} {self.home} {self.digits}\n"


class Answer(NamedTuple):
    """The server's answer to one of our shots."""

    cell: Cell
    result: Result | None
    """This is None if the answer could not be read, or the shot may not have been counted."""


class Turn(NamedTuple):
    """What one launch learnt, and where it fired."""

    answer: Answer | None
    enemy: tuple[Cell, ...]
    """The shots that the opponent has fired since the launch before, repeated ones included."""
    missing: int
    """A bit for each of the two fleet files that was not there."""
    shot: Cell
    listed: bool = False
    """Whether the server's report listed the opponent's earlier shots as well."""

    def line(self) -> str:
        answer = self.answer
        heard = f"{shot_text(answer.cell)} {answer.result or _UNSURE}" if answer else "- -"
        enemy = "+" * self.listed + ("".join(f"{cell.index:02}" for cell in self.enemy) or "-")
        return f"turn {heard} {enemy} {self.missing} {shot_text(self.shot)}\n"


class Journal(NamedTuple):
    """All that the client knows of one game."""

    heading: Heading
    turns: tuple[Turn, ...] = ()
    was_cut: bool = False
    """Whether an earlier game's turns have been cut off its beginning."""
    doubt: int = 0
    """The game may really have begun at any turn up to this index. See `boundaries`."""
    careful: bool = False
    """Whether the opponent never repeats a shot within a game. It matters only with `doubt`."""

    @property
    def answers(self) -> list[Answer]:
        return [turn.answer for turn in self.turns if turn.answer]

    @property
    def enemy(self) -> list[Cell]:
        """The opponent's shots, but for the first launch's, which may be from the game before."""
        return [cell for turn in self.turns[1:] for cell in turn.enemy]

    def text(self) -> str:
        doubt = f"doubt {self.doubt} {self.careful:d}\n" if self.was_cut else ""
        return self.heading.line() + doubt + "".join(turn.line() for turn in self.turns)


def chart_of(answers: Iterable[Answer]) -> tuple[Chart, int]:
    """Return the chart of the sure answers, and the mask of the cells whose answer is not sure.

    A cell that has had two unsure answers is taken for a miss, so that it is not tried for ever.
    """
    chart, unsure = Chart(), 0
    for cell, result in answers:
        if result is None and not cell.mask & unsure:
            unsure |= cell.mask
        elif not cell.mask & chart.shot:
            chart = chart.after(cell, result or Result.MISS)
    return chart, unsure


def parse_journal(text: str) -> Journal | None:
    """Read a journal, leaving out its damaged lines. Return None if it has no sound heading."""
    if not (heading := _HEADING.search(text)):
        return None
    journal = Journal(Heading(*heading.groups()), parse_turns(text))
    if "doubt" in text and (doubt := re.search(_DOUBT, text)):
        return journal._replace(was_cut=True, doubt=int(doubt[1]), careful=doubt[2] == "1")
    return journal


def parse_turns(text: str) -> tuple[Turn, ...]:
    return tuple(
        Turn(
            Answer(_cell(cell), None if word == _UNSURE else Result(word)) if cell else None,
            tuple(CELLS[int(enemy[at : at + 2])] for at in range(0, len(enemy) - 1, 2)),
            int(missing),
            _cell(shot),
            bool(listed),
        )
        for cell, word, listed, enemy, missing, shot in _TURN.findall(text)
    )


def _cell(text: str) -> Cell:
    return CELLS[int(text[2] + text[0])]


def read(folder: str, name: str) -> str | None:
    """Return the ASCII characters of a file, or None if the file cannot be read."""
    path = os.path.join(folder, name)
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            data = file.read(SIZE_LIMIT)
    except OSError:
        return None
    return data.decode("ascii", "ignore")


def write(folder: str, name: str, data: bytes) -> None:
    """Write a file. A failure is only printed, so that the other files are still written.

    The file is not emptied first. So the journal's old lines are overwritten with the same bytes,
    and a kill cannot lose them. Some file systems also wait for the disk when a file is emptied.
    """
    path = os.path.join(folder, name)
    try:
        with open(path, "r+b" if os.path.isfile(path) else "wb") as file:
            file.write(data)
            file.truncate()
    except OSError as error:
        print(error, file=sys.stderr, flush=True)
