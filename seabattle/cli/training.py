"""The `train` command: a prompt loop of positions, or one answer a command."""

from contextlib import suppress
from typing import Annotated

import typer

from seabattle.cli.keyboard import Keyboard
from seabattle.cli.moves import typed_cell
from seabattle.cli.option_groups import with_groups
from seabattle.cli.options import AsJson, open_saves
from seabattle.cli.output import painter, say, say_json
from seabattle.cli.rule_options import RuleOptions
from seabattle.coach.training import Attempt, Position, Training, answer_json, position_json
from seabattle.coach.training_words import asked_lines, position_lines, score_lines, sitting_text
from seabattle.errors import AlreadyShotError, BadCellError
from seabattle.rules.cells import Letters, naming_cells_in
from seabattle.text.language import N_, _, spoken
from seabattle.text.prompts import Word, split_word
from seabattle.text.refusals import refusal_text


@with_groups()
def train(
    context: typer.Context,
    chosen: RuleOptions,
    cell: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CELL]", help=N_("Answer the position that is waiting, and stop.")),
    ] = None,
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help=N_("Train on this person's games."))
    ] = None,
    letters: Annotated[
        Letters | None,
        typer.Option(help=N_("The columns' letters in the positions that are made up.")),
    ] = None,
    as_json: AsJson = False,
) -> None:
    rules = chosen.rules() if chosen.given else None
    training = open_saves(context).training(name, rules, letters or Letters(spoken()))
    if not (cell or as_json):
        _loop(training)
        return
    position = training.position()
    answer = _answer(training, position, " ".join(cell), as_json=as_json) if cell else None
    following = training.position() if answer else position
    if as_json:
        say_json({"answer": answer and answer_json(answer), "position": position_json(following)})
    elif answer:
        say(*score_lines(answer, painter()), "", *position_lines(following, painter()))
        say(_("Next: “sb train” with the cell that is likeliest to hit."))


def _answer(training: Training, position: Position, line: str, *, as_json: bool = False) -> Attempt:
    if split_word(line)[0] in (Word.HINT, Word.SURRENDER):
        return training.answer(position, None)
    with naming_cells_in(position.letters):
        cell = typed_cell(line, position.letters, position.chart.rules, as_json=as_json)
        return training.answer(position, cell)


def _loop(training: Training) -> None:
    keyboard = Keyboard()
    with suppress(EOFError):
        while True:
            position = training.position()
            say(*position_lines(position, painter()))
            say(*score_lines(_ask(training, position, keyboard), painter()), "")
            if keyboard.is_terminal:  # The next board would push this one off a small screen.
                say(_("Press Enter for the next position (or quit):"))
                _read(keyboard)
    if training.answers:
        say(sitting_text(training.answers))


def _ask(training: Training, position: Position, keyboard: Keyboard) -> Attempt:
    while True:
        say(_("Which cell is likeliest to hit? (or hint, quit):"))
        line = _read(keyboard)
        try:
            if not (told := asked_lines(line, position, painter())):
                return _answer(training, position, line)
            say(*told)
        except (BadCellError, AlreadyShotError) as error:
            say(refusal_text(error))


def _read(keyboard: Keyboard) -> str:
    if split_word(line := keyboard.read())[0] is Word.QUIT:
        raise EOFError
    return line
