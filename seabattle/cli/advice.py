"""The commands that weigh shots: `hint` and `review`."""

from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from seabattle.cli.options import AsJson, GameArgument, GameOption, PlayerOption, open_game, seat
from seabattle.cli.output import painter, say, say_json
from seabattle.rules.cells import Letters, naming_cells_in
from seabattle.rules.chart import Chart
from seabattle.text.language import N_, _

if TYPE_CHECKING:
    from seabattle.analysis.hints import Hint
    from seabattle.analysis.review import Review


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
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    from seabattle.analysis.hints import advise
    from seabattle.text.hints import hint_lines

    def advice_on(chart: Chart) -> "Hint":
        return advise(chart, work=inf) if exact else advise(chart)

    if chart is not None:
        from seabattle.decoding import parse_file

        game, letters = None, letters or Letters.EN
        with naming_cells_in(letters):
            found = parse_file(chart, lambda text: advice_on(Chart.parse(text)))
    else:
        from seabattle.games.moves import chart_for_hint, record_hint

        if letters:
            raise typer.BadParameter(_("a saved game keeps its own."), param_hint="--letters")
        store, saved = open_game(context, game)
        found = advice_on(chart_for_hint(saved, seat(player)))
        record_hint(store, saved, found.best[0], seat(player))
        game, letters = saved.id, saved.game.setup.letters

    if as_json:
        say_json({"game": game} | _hint_json(found))
        return
    if game is not None:
        say(_("Game {game}: this hint is noted in the protocol.").format(game=game))
    say(*hint_lines(found, letters, painter()))


def review(
    context: typer.Context,
    game_id: GameArgument = None,
    game: GameOption = None,
    as_json: AsJson = False,
) -> None:
    from seabattle.analysis import review as reviews
    from seabattle.text.review import review_lines

    _store, saved = open_game(context, game_id, game)
    found = reviews.review(saved.events)
    if as_json:
        say_json({"game": saved.id} | _review_json(found))
    else:
        say(_("Review of game {game}").format(game=saved.id), "", *review_lines(found, painter()))


def _hint_json(hint: "Hint") -> dict[str, object]:
    return {
        "exact": hint.exact,
        "layouts": hint.layouts,
        "best": [{"cell": str(cell), "chance": hint.chances[cell.index]} for cell in hint.best],
        "chart": hint.chart.rows(),
        "chances": hint.chances,
    }


def _review_json(review: "Review") -> dict[str, object]:
    from dataclasses import asdict

    return {
        "players": {each.player: asdict(each) | {"luck": each.luck} for each in review.players},
        "shots": [
            asdict(shot)
            | {"cell": str(shot.cell), "best": str(shot.best), "could_hit": shot.could_hit}
            for shot in review.shots
        ],
    }
