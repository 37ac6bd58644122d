"""`sb hint --chart` and `sb hint --paper`: advice on a game that is played somewhere else."""

import io
import sys
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from seabattle.cli.keyboard import Keyboard
from seabattle.cli.output import note, note_json, painter, say, say_json
from seabattle.coach.advice import Advice, counted_advice, hint_json, private_seed
from seabattle.coach.hint_words import (
    hint_lines,
    meanings_lines,
    paper_ending,
    paper_help,
    sorted_hits_line,
)
from seabattle.coach.paper import Advisor, PaperGame, naming_cells_as, paper_json
from seabattle.errors import (
    BadFileError,
    ImpossibleChartError,
    Phrase,
    SeaBattleError,
)
from seabattle.notation.files import parse_file
from seabattle.notation.labels import Labels
from seabattle.notation.marks import Meaning, read_marks
from seabattle.rules.cells import Letters
from seabattle.rules.chart import Chart
from seabattle.rules.ruleset import Rules
from seabattle.rules.written_chart import written_chart
from seabattle.text.language import _, usual_letters
from seabattle.text.prompts import Word, split_word
from seabattle.text.questions import chart_answer, is_question
from seabattle.text.refusals import refusal_text


class ChartFile(NamedTuple):
    """The options `--chart` and `--marks`."""

    path: Path
    marks: str | None


def hint_on_paper(
    file: ChartFile | None,
    rules: Rules,
    letters: Letters | None,
    encoding: str | None,
    *,
    loop: bool,
    exact: bool,
    as_json: bool,
) -> None:
    """Advise on the file's chart, or on an empty one. With `loop`, go on after each typed shot."""
    # A game that comes one chart at a time keeps its seed for the day, as nothing is saved.
    now = datetime.now(UTC)
    seed = private_seed(now if loop else now.date())
    advisor = partial(counted_advice, seed=seed, exact=exact)
    start = _Start(Chart(rules=rules), None, {}, None)
    if file:
        if file.marks:
            read_marks(file.marks)  # Checked first, so that its refusal does not blame the file.
        stdin = (
            (sys.stdin.buffer if sys.stdin else io.BytesIO()) if file.path == Path("-") else None
        )
        read = partial(
            _read, rules=rules, marks=file.marks, letters=letters, advisor=advisor, quiet=as_json
        )
        start = parse_file(file.path, read, encoding=encoding, stdin=stdin)
    labels = start.labels or Labels.usual(letters or usual_letters(), rules.size)
    if loop:
        game = PaperGame(start.chart, labels, advisor, any_alphabet=not (letters or start.labels))
        _loop(game, Keyboard(encoding), as_json=as_json)
    else:
        about = {"marks": start.meanings} if start.meanings else {}
        print_hint(start.advice or advisor(start.chart), labels, as_json=as_json, **about)


class _Start(NamedTuple):
    """The chart that a game on paper starts from, and how its file was read."""

    chart: Chart
    labels: Labels | None
    """None if the chart has none."""
    meanings: dict[str, Meaning]
    advice: Advice | None
    """None if every ship is sunk."""


def _read(
    text: str,
    rules: Rules,
    marks: str | None,
    letters: Letters | None,
    advisor: Advisor,
    *,
    quiet: bool,
) -> _Start:
    """Read a chart, say how it was read, and work out its hint.

    The hint is worked out here so that the refusal of an impossible chart names the file.
    """
    fields, table, meanings, lucky, hits_were_sorted = written_chart(text, rules, marks)
    if meanings and not quiet:  # Before any refusal, which a misread mark may have caused.
        say(*meanings_lines(meanings))
    if lucky and not quiet:
        note(
            _(
                "The chart has more ships hit than misses. "
                "If its crosses are the misses, add --marks x=miss."
            )
        )
    chart, labels = Chart(*fields), table.labels(letters or usual_letters())
    if letters and labels.letters:  # Between our two alphabets, the option decides.
        labels = Labels.usual(letters, rules.size)
    if hits_were_sorted and not quiet:
        note(sorted_hits_line(chart, labels))
    try:
        with naming_cells_as(labels):
            found = advisor(chart) if chart.afloat else None
    except ImpossibleChartError as error:
        error.phrase = Phrase(
            "{sentence} If the marks mean something else, say so with --marks.",
            sentence=error.phrase,
        )
        raise
    if hits_were_sorted and quiet:  # After any refusal, whose JSON must be alone on stderr.
        note(sorted_hits_line(chart, labels))
    return _Start(chart, labels if table.columns or table.rows else None, meanings, found)


def _loop(game: PaperGame, keyboard: Keyboard, *, as_json: bool) -> None:
    """Advise until the fleet is sunk or the input ends, and then print the chart."""
    if not as_json:
        say(*paper_help(game.labels))
    print_hint(game.advice, game.labels, as_json=as_json)
    try:
        with suppress(EOFError):
            while game.chart.afloat:
                try:
                    if _obey(game, keyboard.read(), as_json=as_json):
                        print_hint(game.advice, game.labels, as_json=as_json)
                except BadFileError:
                    raise
                except SeaBattleError as error:
                    _refuse(keyboard.explained(error), as_json=as_json)
    finally:
        if as_json:
            say_json(paper_json(game))
        else:
            say(*paper_ending(game.chart, game.labels))


def _obey(game: PaperGame, line: str, *, as_json: bool) -> bool:
    """Do what a typed line asks, and return whether the hint should be printed."""
    word = split_word(line)[0]
    match word:
        case Word.QUIT:
            raise EOFError
        case Word.UNDO:
            game.undo()
        case Word.HINT | Word.SHOW:
            pass
        case Word.HELP:
            if not as_json:
                say(*paper_help(game.labels))
        case _ if is_question(line) and game.labels.letters and not as_json:
            say(chart_answer(line, game.chart, Letters(game.labels.letters)))
        case _ if line:
            game.shoot(line)
            return bool(game.chart.afloat)
    return word in (Word.UNDO, Word.HINT, Word.SHOW)


def print_hint(advice: Advice, labels: Labels, *, as_json: bool, **more_json: object) -> None:
    if as_json:
        say_json(hint_json(advice, labels) | more_json)
    else:
        say(*hint_lines(advice, labels, painter()))


def _refuse(error: SeaBattleError, *, as_json: bool) -> None:
    if as_json:
        note_json({"error": error.code, "message": str(error)})
    else:
        note(refusal_text(error))
