"""A training position, and the score of its answer, in words."""

from collections.abc import Sequence
from statistics import fmean

from seabattle.coach.heat_map import heat_lines, percent
from seabattle.coach.training import Attempt, Position
from seabattle.rules.cells import Cell, in_rows
from seabattle.rules.ruleset import RUSSIAN
from seabattle.text.boards import afloat_text, board_lines
from seabattle.text.brief import is_brief, line_text
from seabattle.text.columns import wrapped
from seabattle.text.ink import Ink, Paint, plain
from seabattle.text.language import _
from seabattle.text.prompts import Word, split_word
from seabattle.text.questions import chart_answer, is_question
from seabattle.text.rulebook import rules_name


def position_title(position: Position) -> str:
    if position.game is None:
        title = _("A position for practice")
    else:
        title = _("Your game {game}, before move {seq}").format(
            game=position.game, seq=position.seq
        )
    if position.chart.rules != RUSSIAN:
        title += f"; {rules_name(position.chart.rules)}"
    return _("{position}, once more").format(position=title) if position.again else title


def position_lines(position: Position, paint: Paint = plain) -> list[str]:
    chart, letters = position.chart, position.letters
    if is_brief():
        board = [line_text(chart.rows(), row, letters) for row in in_rows(chart.rules.cells)]
    else:
        board = board_lines(chart.rows(), letters, paint)
    return [paint(position_title(position), Ink.STRONG), *board, afloat_text(chart)]


def asked_lines(line: str, position: Position, paint: Paint = plain) -> list[str]:
    """Return the reply to a question about the position, or nothing if the line is no question."""
    if is_question(line):
        return [chart_answer(line, position.chart, position.letters)]
    match split_word(line)[0]:
        case Word.SHOW:
            return position_lines(position, paint)
        case Word.HELP:
            return [_("Type a cell, or ask about the position: row 5, column C, cell C5, show.")]
    return []


def score_sentences(answer: Attempt) -> list[str]:
    hint, position = answer.hint, answer.position

    def figures(cell: Cell) -> dict[str, str]:
        return {"cell": cell.name(position.letters), "chance": percent(hint.of_hit(cell))}

    sentences = []
    if answer.cell:
        verdict = _("Right: {cell} has {chance}%.") if answer.right else _("{cell} has {chance}%.")
        score = _("Score: {score} of 100.").format(score=round(100 * answer.accuracy))
        sentences.append(f"{verdict.format(**figures(answer.cell))} {score}")
    if answer.accuracy < 1:
        sentences.append(_("The best is {cell}, with {chance}%.").format(**figures(hint.best[0])))
    if position.played:
        in_game = _("In the game you fired at {cell}, with {chance}%.")
        sentences.append(in_game.format(**figures(position.played)))
    sentences.append(answer.why)
    return sentences if answer.right else [*sentences, _("This position will come back.")]


def score_lines(answer: Attempt, paint: Paint = plain) -> list[str]:
    hint, letters = answer.hint, answer.position.letters
    heat = [] if is_brief() else heat_lines(hint.chances, letters, paint, hint.chart, hint.best[:1])
    return [*heat, *(line for each in score_sentences(answer) for line in wrapped(each))]


def sitting_text(answers: Sequence[Attempt]) -> str:
    return _("Right answers: {right} of {count}. Mean score: {score}.").format(
        right=sum(answer.right for answer in answers),
        count=len(answers),
        score=round(100 * fmean(answer.accuracy for answer in answers)),
    )
