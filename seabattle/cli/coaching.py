"""The `hint` command."""

import io
import sys
from functools import partial
from math import inf
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from seabattle.cli.keyboard import Keyboard
from seabattle.cli.option_groups import with_groups
from seabattle.cli.options import AsJson, EncodingOption, GameOption, PlayerOption, open_session
from seabattle.cli.output import note, say
from seabattle.cli.paper import Advisor, PaperLoop, naming_cells_as, print_hint
from seabattle.cli.rule_options import RuleOptions
from seabattle.coach.hint_words import meanings_lines
from seabattle.coach.hints import Hint, advise
from seabattle.errors import ImpossibleChartError, Phrase
from seabattle.games.session import Session
from seabattle.notation.files import parse_file
from seabattle.notation.labels import Labels
from seabattle.notation.marks import Meaning, read_marks
from seabattle.rules.cells import Letters
from seabattle.rules.chart import Chart
from seabattle.rules.ruleset import Rules
from seabattle.rules.written_chart import written_chart
from seabattle.text.language import N_, _

_STDIN = Path("-")


@with_groups()
def hint(
    context: typer.Context,
    rule_options: RuleOptions,
    chart: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            readable=False,
            allow_dash=True,
            help=N_(
                "A game on paper: rows of . (unknown), o (miss), x (hit) and # (sunk). "
                "- reads stdin."
            ),
        ),
    ] = None,
    paper: Annotated[
        bool,
        typer.Option("--paper", help=N_("Advise after each shot of a game on paper, as e5 miss.")),
    ] = False,
    marks: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT", help=N_("What the chart's marks are, as in '~=unknown,.=miss,*=hit'.")
        ),
    ] = None,
    letters: Annotated[
        Letters | None,
        typer.Option(metavar="en|ru", help=N_("The columns' alphabet, for a game on paper.")),
    ] = None,
    exact: Annotated[
        bool,
        typer.Option("--exact", help=N_("Count every fleet, even if that takes some seconds.")),
    ] = False,
    encoding: EncodingOption = None,
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    if marks and not chart:
        raise typer.BadParameter(_("it goes with --chart."), param_hint="--marks")
    if marks:
        read_marks(marks)  # Its refusal is not about the file.
    if paper and chart == _STDIN:
        raise typer.BadParameter(_("--paper reads the shots from stdin."), param_hint="--chart -")
    if not (chart or paper):
        if letters or rule_options.given:
            option = "--letters" if letters else "--rules"
            raise typer.BadParameter(_("a saved game keeps its own."), param_hint=option)
        _hint_in_game(open_session(context, game, player=player), exact=exact, as_json=as_json)
        return

    rules = rule_options.rules()
    advisor: Advisor = partial(advise, work=inf) if exact else advise
    start = _Start(Chart(rules=rules), None, {}, None)
    if chart:
        stdin = (sys.stdin.buffer if sys.stdin else io.BytesIO()) if chart == _STDIN else None
        read = partial(
            _read, rules=rules, marks=marks, letters=letters, advisor=advisor, quiet=as_json
        )
        start = parse_file(chart, read, encoding=encoding, stdin=stdin)
    labels = start.labels or Labels.usual(letters or Letters.EN, rules.size)
    if paper:
        loop = PaperLoop(start.chart, labels, advisor, as_json=as_json)
        loop.run(Keyboard(encoding), any_alphabet=not (letters or start.labels))
    else:
        about = {"game": None} | ({"marks": start.meanings} if start.meanings else {})
        print_hint(start.hint or advisor(start.chart), labels, about, as_json=as_json)


def _hint_in_game(session: Session, *, exact: bool, as_json: bool) -> None:
    found, game = session.hint(exact=exact), session.snapshot
    if not as_json:
        say(_("Game {game}: this hint is noted in the protocol.").format(game=game.id))
    labels = Labels.usual(game.setup.letters, game.setup.rules.size)
    print_hint(found, labels, {"game": game.id}, as_json=as_json)


class _Start(NamedTuple):
    chart: Chart
    labels: Labels | None
    """None if the chart has none."""
    meanings: dict[str, Meaning]
    hint: Hint | None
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
    """The hint is worked out here, so that the refusal of an impossible chart names the file."""
    fields, table, meanings, lucky = written_chart(text, rules, marks)
    if meanings and not quiet:  # Before any refusal, which a misread mark may have caused.
        say(*meanings_lines(meanings))
    if lucky and not quiet:
        note(
            _(
                "The chart has more ships hit than misses. "
                "If its crosses are the misses, add --marks x=miss."
            )
        )
    chart, labels = Chart(*fields), table.labels(letters or Letters.EN)
    if letters and labels.letters:  # Between our two alphabets, the option decides.
        labels = Labels.usual(letters, rules.size)
    try:
        with naming_cells_as(labels):
            found = advisor(chart) if chart.afloat else None
    except ImpossibleChartError as error:
        error.phrase = Phrase(
            "{sentence} If the marks mean something else, say so with --marks.",
            sentence=error.phrase,
        )
        raise
    return _Start(chart, labels if table.columns or table.rows else None, meanings, found)
