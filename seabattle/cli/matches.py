"""The `match` command."""

from pathlib import Path
from typing import Annotated

import typer

from seabattle.cli.contest_options import FOLDER, GAMES, JOBS, Logs, TermOptions, note_too_many_jobs
from seabattle.cli.option_groups import with_groups
from seabattle.cli.options import AsJson, open_store
from seabattle.cli.output import say, say_json
from seabattle.contest.intake.bots import Bot
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.results.forms import results_json
from seabattle.contest.results.match_words import outcome_lines, replay_advice, verdict_text
from seabattle.contest.results.standings import standings
from seabattle.contest.results.standings_words import standings_lines
from seabattle.contest.results.tournament_words import sandbox_line
from seabattle.contest.tournaments.editions import Entrant
from seabattle.contest.tournaments.match import load_pair, load_server, match_games
from seabattle.contest.tournaments.planning import entrant_of
from seabattle.contest.tournaments.sprt import USUAL_LIMIT, SequentialTest
from seabattle.text.language import N_, _


@with_groups()
def match(
    context: typer.Context,
    folder: Annotated[
        Path,
        typer.Argument(
            help=N_("The folder with a bot in its subfolders 1 and 2; or the first of two bots."),
            **FOLDER,
        ),
    ],
    second: Annotated[
        Path | None, typer.Argument(metavar="[DIR2]", readable=False, help=N_("The second bot."))
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            help=N_("How many games to play: 1 by default, or with --sprt at most 1000."), **GAMES
        ),
    ] = None,
    sprt: Annotated[
        bool, typer.Option("--sprt", help=N_("Stop as soon as it is clear which bot is stronger."))
    ] = False,
    jobs: Annotated[int, typer.Option(help=N_("Games at once."), **JOBS)] = 1,
    *,
    terms: TermOptions,
    logs: Logs = None,
    as_json: AsJson = False,
) -> None:
    if terms.keep_state and jobs > 1:
        raise typer.BadParameter(_("--keep-state plays one game at a time, so leave out --jobs."))
    games = games or (USUAL_LIMIT if sprt else 1)
    outcomes, test = [], SequentialTest()
    with Workshop(sandbox=terms.sandbox) as workshop:
        named = load_pair((folder, second), workshop) if second else load_server(folder, workshop)
        bots = list(named.values())
        entrants = [
            entrant_of(key, bot) if second else _seated(key, bot, as_json=as_json)
            for key, bot in named.items()
        ]
        referee = Referee(terms, logs=logs, entries=bots)
        if not as_json:
            note_too_many_jobs(jobs)
        with match_games(open_store(context), bots, referee, games, jobs) as played:
            for outcome in played:
                outcomes.append(outcome)
                if not as_json:
                    say(*outcome_lines(outcome, entrants))
                test.add(outcome.ending.winner)
                if sprt and test.is_over:
                    break
    rows = standings(entrants, outcomes)
    if as_json:
        verdict = {"verdict": test.verdict} if sprt else {}
        say_json(results_json(outcomes, rows, sandbox=terms.sandbox) | verdict)
        return
    say("", *standings_lines(rows), "", sandbox_line(sandboxed=terms.sandbox))
    say(replay_advice(outcomes))
    if sprt:
        say("", verdict_text(test, entrants))


def _seated(key: str, bot: Bot, *, as_json: bool) -> Entrant:
    """A server folder is where a bot plays its own copy, so `same_program` is given no digests."""
    title = key if bot.name or as_json else _("Player {number}").format(number=key)
    return Entrant(title, digest=key, name=bot.name)
