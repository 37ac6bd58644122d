"""The `review` command."""

from typing import Annotated

import typer

from seabattle.cli.options import (
    AsJson,
    EncodingOption,
    GameOption,
    GameOrFile,
    open_game_or_file,
    require_terminal,
)
from seabattle.cli.output import painter, say, say_json
from seabattle.coach import review as reviews
from seabattle.coach.review_words import review_lines
from seabattle.coach.reviewing import review_json
from seabattle.text.language import N_, _


def review(
    context: typer.Context,
    game_id: GameOrFile = None,
    watch: Annotated[
        bool, typer.Option("--watch", help=N_("Go through the review on the board, full screen."))
    ] = False,
    game: GameOption = None,
    encoding: EncodingOption = None,
    as_json: AsJson = False,
) -> None:
    saved = open_game_or_file(context, game_id, game, encoding=encoding)
    if watch and not as_json:
        require_terminal("--watch")
        reviews.review_shots(saved.open_events)  # It refuses a game that is not over.
        from seabattle.tui.launch import watch_game  # Textual is slow to load.

        raise typer.Exit(watch_game(saved, review=True))
    found = reviews.review(saved.open_events)
    if as_json:
        say_json(review_json(saved, found))
    else:
        say(_("Review of game {game}").format(game=saved.id), "", *review_lines(found, painter()))
