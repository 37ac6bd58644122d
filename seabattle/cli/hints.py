"""The `hint` command."""

from math import inf
from pathlib import Path
from typing import Annotated

import typer

from seabattle.analysis.hints import Hint, advise
from seabattle.cli.options import AsJson, EncodingOption, GameOption, PlayerOption, open_session
from seabattle.cli.output import painter, say, say_json
from seabattle.notation.files import parse_file
from seabattle.rules.cells import Letters, naming_cells_in
from seabattle.rules.chart import Chart
from seabattle.text.hints import hint_lines
from seabattle.text.language import N_, _


def hint(
    context: typer.Context,
    chart: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            readable=False,
            help=N_("A game on paper: ten rows of . (unknown), o (miss), x (hit) and # (sunk)."),
        ),
    ] = None,
    letters: Annotated[
        Letters | None,
        typer.Option(metavar="en|ru", help=N_("The columns' alphabet, for --chart.")),
    ] = None,
    exact: Annotated[
        bool, typer.Option("--exact", help=N_("Count every fleet, even if that takes a second."))
    ] = False,
    encoding: EncodingOption = None,
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:

    def advice_on(chart: Chart) -> Hint:
        return advise(chart, work=inf) if exact else advise(chart)

    if chart is not None:
        game, letters = None, letters or Letters.EN
        with naming_cells_in(letters):
            found = parse_file(chart, lambda text: advice_on(Chart.parse(text)), encoding=encoding)
    else:
        if letters:
            raise typer.BadParameter(_("a saved game keeps its own."), param_hint="--letters")
        session = open_session(context, game, player=player)
        found = session.hint(exact=exact)
        game, letters = session.snapshot.id, session.snapshot.setup.letters

    if as_json:
        say_json({"game": game} | _hint_json(found))
        return
    if game is not None:
        say(_("Game {game}: this hint is noted in the protocol.").format(game=game))
    say(*hint_lines(found, letters, painter()))


def _hint_json(hint: Hint) -> dict[str, object]:
    return {
        "exact": hint.exact,
        "layouts": hint.layouts,
        "best": [{"cell": str(cell), "chance": hint.at(cell)} for cell in hint.best],
        "chart": hint.chart.rows(),
        "chances": hint.chances,
    }
