"""`sb train` at the prompt: a position, the typed answer, its score, and the next position."""

from contextlib import suppress

from seabattle.cli.keyboard import Keyboard
from seabattle.cli.output import painter, say
from seabattle.cli.typed import typed_cell
from seabattle.coach.training import Attempt, Position, Training
from seabattle.coach.training_words import asked_lines, position_lines, score_lines, sitting_text
from seabattle.errors import (
    AlreadyShotError,
    BadCellError,
)
from seabattle.rules.cells import naming_cells_in
from seabattle.text.language import _
from seabattle.text.prompts import Word, split_word
from seabattle.text.refusals import refusal_text


def answer_typed(
    training: Training, position: Position, line: str, *, as_json: bool = False
) -> Attempt:
    """Answer the position with a typed cell, or give it up if the line asks for a hint."""
    if split_word(line)[0] in (Word.HINT, Word.SURRENDER):
        return training.answer(position, None)
    with naming_cells_in(position.letters):
        cell = typed_cell(line, position.letters, position.chart.rules, as_json=as_json)
        return training.answer(position, cell)


def training_loop(training: Training) -> None:
    """Deal positions until the person quits, and then sum up the sitting."""
    keyboard = Keyboard()
    with suppress(EOFError):
        while True:
            position = training.position()
            say(*position_lines(position, painter()))
            say(*score_lines(_ask(training, position, keyboard), painter()), "")
            if keyboard.is_terminal:  # The next board would push this one off a small screen.
                say(_("Press Enter for the next position (or quit):"))
                _typed_line(keyboard)
    if training.answers:
        say(sitting_text(training.answers))


def _ask(training: Training, position: Position, keyboard: Keyboard) -> Attempt:
    while True:
        say(_("Which cell is likeliest to hit? (or hint, quit):"))
        line = _typed_line(keyboard)
        try:
            if not (told := asked_lines(line, position, painter())):
                return answer_typed(training, position, line)
            say(*told)
        except (BadCellError, AlreadyShotError) as error:
            say(refusal_text(error))


def _typed_line(keyboard: Keyboard) -> str:
    if split_word(line := keyboard.read())[0] is Word.QUIT:
        raise EOFError
    return line
