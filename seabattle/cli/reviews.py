"""The `review` command."""

from dataclasses import asdict

import typer

from seabattle.analysis import review as reviews
from seabattle.analysis.review import Review
from seabattle.cli.options import AsJson, GameArgument, GameOption, open_game
from seabattle.cli.output import painter, say, say_json
from seabattle.text.language import _
from seabattle.text.review import review_lines


def review(
    context: typer.Context,
    game_id: GameArgument = None,
    game: GameOption = None,
    as_json: AsJson = False,
) -> None:

    _store, saved = open_game(context, game_id, game)
    found = reviews.review(saved.events)
    if as_json:
        say_json({"game": saved.id} | _review_json(found))
    else:
        say(_("Review of game {game}").format(game=saved.id), "", *review_lines(found, painter()))


def _review_json(review: Review) -> dict[str, object]:

    return {
        "players": {each.player: asdict(each) | {"luck": each.luck} for each in review.players},
        "shots": [
            asdict(shot)
            | {"cell": str(shot.cell), "best": str(shot.best), "could_hit": shot.could_hit}
            for shot in review.shots
        ],
    }
