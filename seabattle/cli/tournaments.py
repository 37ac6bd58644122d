"""The `tournament` command: playing with a progress bar, and printing the results."""

from collections.abc import Iterable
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
from seabattle.cli.files import replacing, require_writable
from seabattle.cli.options import AsJson, open_store
from seabattle.cli.output import note, progress, say, say_json, tracked
from seabattle.cli.standings_json import results_json
from seabattle.contest.bots import Bot
from seabattle.contest.schedule import usual_jobs
from seabattle.contest.standings import Outcome, outcome_of, standings
from seabattle.contest.terms import Terms
from seabattle.contest.tournament import (
    Tournament,
    load_entrants,
    open_tournament,
    play_remaining,
    saved_ids,
)
from seabattle.cores import cores
from seabattle.errors import BadFileError
from seabattle.games.saved import Damaged, load_each
from seabattle.rules.levels import Level
from seabattle.store.database import Store
from seabattle.text.language import N_, _
from seabattle.text.matches import first_forfeits_lines, replay_advice
from seabattle.text.refusals import refusal_text
from seabattle.text.standings import cross_table_lines, standings_csv, standings_lines


def tournament(
    context: typer.Context,
    folder: Annotated[
        Path, typer.Argument(help=N_("The folder with a bot in each subfolder."), **FOLDER)
    ],
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=MOST_GAMES, help=N_("Games for each pair."))
    ] = 2,
    jobs: Annotated[
        int | None,
        typer.Option(
            metavar="J",
            min=1,
            max=64,
            help=N_("Games at once; by default half the cores, up to 4."),
        ),
    ] = None,
    levels: Annotated[
        list[Level] | None,
        typer.Option(
            "--level", case_sensitive=False, help=N_("Enter this level of ours too. Repeatable.")
        ),
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help=N_("Start anew, rather than resume."))
    ] = False,
    csv: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", readable=False, help=N_("Also write the standings for a spreadsheet.")
        ),
    ] = None,
    time_limit: TimeLimit = USUAL.time_limit,
    margin: Margin = USUAL.margin,
    warm_up: WarmUp = USUAL.warm_up,
    strict: Strict = False,
    as_json: AsJson = False,
) -> None:

    entrants, store = load_entrants(folder, levels or ()), open_store(context)
    if csv:
        _check_csv(csv, entrants.values())
    terms = Terms(time_limit, margin, warm_up, strict)
    event = open_tournament(store, folder, entrants, games, terms, fresh=fresh)
    _play(store, event, jobs, quiet=as_json)
    _report(store, event, csv, as_json=as_json)


def _check_csv(csv: Path, entrants: Iterable[Bot]) -> None:
    for bot in entrants:
        if isinstance(bot.source, Path) and csv.resolve().is_relative_to(bot.source):
            raise BadFileError(
                "{path} would change an entrant's folder. Put the table elsewhere.", path=csv
            )
    require_writable(csv)


def _play(store: Store, tournament: Tournament, jobs: int | None, *, quiet: bool) -> None:
    def tell(message: str) -> None:
        if not quiet:
            note(message.format(done=len(saved_ids(store, tournament)), total=total, cores=cores()))

    total, done = len(tournament.schedule), len(saved_ids(store, tournament))
    if done == total:
        tell(_("This tournament has been played. --fresh plays it anew."))
        return
    if done:
        tell(_("Resuming. Games played: {done} of {total}."))
    if jobs and jobs > cores():
        tell(_("--jobs is more than the number of cores ({cores}), which can cause timeouts."))
    try:
        with progress(_("Playing"), total, done) as advance:
            play_remaining(store, tournament, jobs or usual_jobs(), lambda: advance(1))
    except KeyboardInterrupt:
        tell(_("Stopped. Games saved: {done} of {total}. The same command resumes."))
        raise


def _report(store: Store, tournament: Tournament, csv: Path | None, *, as_json: bool) -> None:
    outcomes = _outcomes(store, tournament)
    rows = standings(tournament.names, outcomes)
    if as_json:
        say_json(results_json(outcomes, rows))
    else:  # The standings go last, where they stay on the screen.
        say(*first_forfeits_lines(outcomes), *cross_table_lines(rows), "", *standings_lines(rows))
        if outcomes:
            say("", replay_advice(outcomes))
    if csv:
        with replacing(csv) as stream:
            stream.buffer.write(standings_csv(rows))


def _outcomes(store: Store, tournament: Tournament) -> list[Outcome]:
    ids, outcomes = saved_ids(store, tournament), []
    entrants = {ids.get(pairing.number): pairing.entrants for pairing in tournament.schedule}
    with tracked(_("Counting"), list(ids.values())) as each_id:
        for game in load_each(store, each_id):
            if isinstance(game, Damaged):
                note(refusal_text(game.error))
            else:
                outcomes.append(outcome_of(game, entrants[game.id]))
    return outcomes
