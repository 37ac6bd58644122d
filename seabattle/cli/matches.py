"""The `match` command."""

from pathlib import Path
from typing import Annotated

import typer

from seabattle.cli.contest_options import (
    FOLDER,
    MOST_GAMES,
    USUAL,
    Margin,
    Strict,
    TimeLimit,
    WarmUp,
)
from seabattle.cli.options import AsJson, open_store
from seabattle.cli.output import say, say_json
from seabattle.cli.standings_json import results_json
from seabattle.contest.match import load_pair, match_games
from seabattle.contest.standings import outcome_of, standings
from seabattle.contest.terms import Terms
from seabattle.rules.events import Player
from seabattle.text.language import N_, _
from seabattle.text.matches import outcome_lines, replay_advice
from seabattle.text.standings import standings_lines


def match(
    context: typer.Context,
    folder: Annotated[
        Path, typer.Argument(help=N_("The folder with a bot in its subfolders 1 and 2."), **FOLDER)
    ],
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=MOST_GAMES, help=N_("How many games to play."))
    ] = 1,
    time_limit: TimeLimit = USUAL.time_limit,
    margin: Margin = USUAL.margin,
    warm_up: WarmUp = USUAL.warm_up,
    strict: Strict = False,
    as_json: AsJson = False,
) -> None:

    bots, store, outcomes = load_pair(folder), open_store(context), []
    with match_games(bots, games, Terms(time_limit, margin, warm_up, strict)) as drafts:
        for draft in drafts:
            outcomes.append(outcome_of(draft.save(store)))
            if not as_json:
                say(*outcome_lines(outcomes[-1]))
    unnamed = "{number}" if as_json else _("Player {number}")
    names = [bot.name or unnamed.format(number=at) for at, bot in zip(Player, bots, strict=True)]
    rows = standings(names, outcomes)
    if as_json:
        say_json(results_json(outcomes, rows))
    else:
        say("", *standings_lines(rows), "", replay_advice(outcomes))
