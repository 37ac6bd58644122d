"""The page of one game, to step through with its review."""

from seabattle.coach.concealment_words import placement_sentences
from seabattle.coach.heat_map import percent
from seabattle.coach.review import Review, learners
from seabattle.coach.review_words import (
    figure_rows,
    legend_sentences,
    shot_verdict,
    turning_text,
    winning_title,
)
from seabattle.coach.shot_review import ShotReview
from seabattle.games.snapshot import Snapshot
from seabattle.pages.rendering import render
from seabattle.pages.stepping import game_data
from seabattle.store.json_values import Json
from seabattle.text.move_log import ending_text
from seabattle.text.naming import local_time, player_title
from seabattle.text.reports import heading


def replay_page(game: Snapshot, review: Review | None, until: int | None = None) -> str:
    """Return the page's HTML, which opens after event `until`. A game in play has no `review`."""
    return render(
        "coach/web/replay.html",
        ["pages/web/stepper.js", "coach/web/replay.js", "coach/web/replay.css"],
        heading=heading(game),
        state=ending_text(game.view.ending, game.setup) + "." if game.view.ending else None,
        started=local_time(game.entries[0].at, seconds=False),
        summary=_summary(review) if review and review.shots else None,
        data={
            "game": game_data(game),
            "position": sum(seq <= (until or 0) for seq in game.shots),
            "shots": [_shot_data(shot, review) for shot in review.shots] if review else [],
        },
    )


def _summary(review: Review) -> Json:
    setup, costliest = review.setup, {each.player: each.costliest for each in review.players}
    positions = {shot.seq: position for position, shot in enumerate(review.shots, 1)}
    return {
        "names": [player_title(setup, each.player) for each in review.players],
        "figures": list(zip(*figure_rows(review), strict=True))[1:],  # Turned, to fit a phone.
        "legend": legend_sentences(review),
        "graph": _graph(review, positions),
        "players": [
            {
                "name": player_title(setup, player),
                "costliest": [
                    (positions[shot.seq], shot_verdict(shot, setup), shot.why(setup.letters))
                    for shot in costliest.get(player, ())
                ],
                "placement": (found := review.placements.get(player))
                and " ".join(placement_sentences(found)),
            }
            for player in setup.humans or costliest
        ],
    }


def _graph(review: Review, positions: dict[int, int]) -> Json | None:
    """Return the line of player 1's chance of winning. Across go the shots, and down per cents."""
    if not (turning := review.turning_point):
        return None
    points = (f"{positions[seq]},{100 - 100 * each:.1f}" for seq, each in review.winning.items())
    return {
        "title": winning_title(review.setup),
        "shots": len(positions),
        "points": " ".join(points),
        "turning": positions[turning],
        "text": turning_text(review, positions[turning]),
    }


def _shot_data(shot: ShotReview, review: Review) -> Json:
    setup, chances = review.setup, map(shot.hint.of_hit, review.setup.rules.cells)
    verdict = shot_verdict(shot, setup)
    return {
        "text": f"{verdict[0].upper()}{verdict[1:]} {shot.why(setup.letters)}",
        "winning": percent(review.winning[shot.seq]) if shot.seq in review.winning else None,
        "mistake": shot.mistake and shot.player in learners(setup),
        "best": shot.best.index,
        "chances": [int(percent(chance).removeprefix("<")) for chance in chances],
    }
