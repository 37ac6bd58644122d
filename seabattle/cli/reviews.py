"""The `review` command."""

from dataclasses import asdict
from typing import Annotated

import typer

from seabattle.analysis import review as reviews
from seabattle.analysis.review import PlayerReview, Review, ShotReview
from seabattle.cli.options import (
    AsJson,
    EncodingOption,
    GameOption,
    GameOrFile,
    open_game_or_file,
    require_terminal,
)
from seabattle.cli.output import painter, say, say_json
from seabattle.text.language import N_, _
from seabattle.text.review import review_lines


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
        say_json({"game": saved.id} | _review_json(found))
    else:
        say(_("Review of game {game}").format(game=saved.id), "", *review_lines(found, painter()))


def _review_json(review: Review) -> dict[str, object]:
    return {
        "players": {each.player: _player_json(each) for each in review.players},
        "placements": {
            player: asdict(found) | {"grade": found.grade}
            for player, found in review.placements.items()
        },
        "shots": [_shot_json(shot) for shot in review.shots],
    }


def _player_json(player: PlayerReview) -> dict[str, object]:
    keys = ("player", "shots", "hits", "expected_hits", "accuracy", "luck", "wasted", "hints")
    costliest = [_shot_json(shot) for shot in player.costliest]
    return {key: getattr(player, key) for key in keys} | {"costliest": costliest}


def _shot_json(shot: ShotReview) -> dict[str, object]:
    return {
        "seq": shot.seq,
        "number": shot.number,
        "player": shot.player,
        "cell": str(shot.cell),
        "result": shot.result,
        "chance": shot.chance,
        "best": str(shot.best),
        "best_chance": shot.best_chance,
        "exact": shot.exact,
        "could_hit": shot.could_hit,
        "mistake": shot.mistake,
    }
