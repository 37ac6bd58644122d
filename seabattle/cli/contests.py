"""The commands to run a contest: `tournament` and `standings`."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

import typer

from seabattle.cli.contest_options import (
    FOLDER,
    GAMES,
    JOBS,
    MATCH_ONLY,
    Logs,
    TermOptions,
    note_too_many_jobs,
    settle_terms,
)
from seabattle.cli.option_groups import with_groups
from seabattle.cli.options import AsJson, open_store
from seabattle.cli.output import note, progress, say, say_json, tracked
from seabattle.cli.output_files import replacing, require_writable
from seabattle.contest.intake.classes import entry_paths, load_class, require_logs_outside
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.practice.entry_words import broken_lines, passed_over_lines
from seabattle.contest.referee.jobs import usual_jobs
from seabattle.contest.referee.refereeing import Referee, make_output_folder
from seabattle.contest.results.forms import tournament_json
from seabattle.contest.results.standings import ContestTally, Results, results_of, tally_of
from seabattle.contest.results.standings_table import (
    cross_table_lines,
    section,
    standings_csv,
    standings_lines,
)
from seabattle.contest.results.words import (
    amendment_lines,
    caveat_lines,
    first_forfeits_lines,
    opening_text,
    replay_advice,
)
from seabattle.contest.tournaments.planning import (
    USUAL_GAMES,
    Field,
    Request,
    begun_plan,
    open_plan,
    terms_of,
)
from seabattle.contest.tournaments.saved_plans import TournamentPlan, load_plan
from seabattle.contest.tournaments.tournament import field_of, play_remaining
from seabattle.errors import BadFileError
from seabattle.rules.levels import Level
from seabattle.store.database import Store
from seabattle.text.language import N_, _
from seabattle.text.refusals import refusal_text
from seabattle.text.safe import inert

Csv = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", readable=False, help=N_("Also write the standings for a spreadsheet.")
    ),
]
Html = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", readable=False, help=N_("Also write the results and games as one page.")
    ),
]


@dataclass(frozen=True, slots=True)
class Outputs:
    """The forms in which the results are wanted."""

    csv: Path | None
    html: Path | None
    as_json: bool

    @property
    def files(self) -> list[Path]:
        return [path for path in (self.csv, self.html) if path]

    def require_writable(self) -> None:
        for path in self.files:
            require_writable(path)

    def give(self, store: Store, plan: TournamentPlan) -> None:
        tally = tally_of(store, plan)
        with tracked(_("Counting"), list(tally.counting)) as ids:
            results = results_of(store, tally, ids)
        for game in results.damaged:
            note(refusal_text(game.error))
        if self.csv:  # The files come first: whoever reads the output may stop half way.
            with replacing(self.csv) as stream:
                stream.buffer.write(standings_csv(results.rows))
        if self.html:
            from seabattle.contest.results.page import tournament_page

            with replacing(self.html) as stream:
                stream.write(tournament_page(store, results))
        if self.as_json:
            say_json(tournament_json(results))
        else:
            say(*_lines(results))


@with_groups(without=MATCH_ONLY)
def tournament(
    context: typer.Context,
    folder: Annotated[
        Path, typer.Argument(help=N_("The folder with a bot in each subfolder or zip."), **FOLDER)
    ],
    games: Annotated[int, typer.Option(help=N_("Games for each pair."), **GAMES)] = USUAL_GAMES,
    jobs: Annotated[
        int | None,
        typer.Option(help=N_("Games at once; by default half the cores, up to 4."), **JOBS),
    ] = None,
    levels: Annotated[
        list[Level] | None,
        typer.Option(
            "--level", case_sensitive=False, help=N_("Enter this level of ours too. Repeatable.")
        ),
    ] = None,
    no_level: Annotated[
        bool, typer.Option("--no-level", help=N_("With --update, withdraw our levels."))
    ] = False,
    fresh: Annotated[
        bool, typer.Option("--fresh", help=N_("Start anew, rather than resume."))
    ] = False,
    update: Annotated[
        bool,
        typer.Option(
            "--update", help=N_("Accept new, changed and withdrawn entries, and a higher --games.")
        ),
    ] = False,
    annul: Annotated[
        list[int] | None,
        typer.Option(metavar="ID", help=N_("Strike out this game and play it again. Repeatable.")),
    ] = None,
    skip_broken: Annotated[
        bool, typer.Option("--skip-broken", help=N_("Leave out the entries that cannot run."))
    ] = False,
    csv: Csv = None,
    html: Html = None,
    *,
    terms: TermOptions,
    logs: Logs = None,
    as_json: AsJson = False,
) -> None:
    if fresh and (update or annul):
        raise typer.BadParameter(
            _("--fresh starts anew, so it cannot go with --update or --annul.")
        )
    levels = levels or ([] if no_level else None)
    given = _given(context, asdict(terms) | {"games": games})
    given["sandbox"] = settle_terms(terms).sandbox
    request = Request(folder, given, fresh, update, annul or (), levels, skip_broken)
    store, outputs = open_store(context), Outputs(csv, html, as_json)
    _check_outputs(folder, outputs, logs)
    begun = begun_plan(store, request)
    sandbox = request.settled(begun)[1].sandbox
    zips = request.takes_zips(begun)  # Version 1.0 took no zips, but did take any link.
    with Workshop(sandbox=sandbox, takes_links=not zips) as workshop:
        group = load_class(folder, workshop, wanted=lambda path: zips or path.is_dir())
        now = field_of(group, request, begun)
        if not as_json:
            late = _("{name} is not taken in: the tournament began without zips. Use --update.")
            unwanted = [late.format(name=inert(name)) for name in group.unwanted]
            for line in (*passed_over_lines(group), *unwanted, *broken_lines(group)):
                note(line)
        plan, is_amended = open_plan(store, request, now, begun)
        so_far = tally_of(store, plan)
        if not as_json and (news := opening_text(so_far, request, is_amended=is_amended)):
            note(news)
        if len(so_far.counting) < plan.latest.size:
            _play(store, so_far, now, jobs or usual_jobs(), logs, quiet=as_json)
    outputs.give(store, plan)


def _given(context: typer.Context, options: dict[str, object]) -> dict[str, object]:
    """The options that were typed, as against those that have their usual values."""
    sources = {name: context.get_parameter_source(name) for name in options}
    return {name: options[name] for name, by in sources.items() if by and by.name != "DEFAULT"}


def _check_outputs(folder: Path, outputs: Outputs, logs: Path | None) -> None:
    entries = [path.resolve() for path in entry_paths(folder)]
    for path in outputs.files:
        if any(map(path.resolve().is_relative_to, entries)):
            raise BadFileError(
                "{path} would change an entrant's folder. Put the file elsewhere.", path=path
            )
    require_logs_outside(folder, logs)
    outputs.require_writable()
    if logs:
        make_output_folder(logs, ())


def _play(
    store: Store, so_far: ContestTally, now: Field, jobs: int, logs: Path | None, *, quiet: bool
) -> None:
    edition = so_far.plan.latest
    if not quiet:
        note_too_many_jobs(jobs)
    referee = Referee(terms_of(edition.terms), logs, now.bots.values())
    try:
        with progress(_("Playing"), edition.size, len(so_far.counting)) as advance:
            play_remaining(store, so_far, now, referee, jobs, lambda: advance(1))
    except KeyboardInterrupt:
        if not quiet:
            stopped = _("Stopped. Games saved: {done} of {total}. The same command resumes.")
            done = len(tally_of(store, so_far.plan).counting)
            note(stopped.format(done=done, total=edition.size))
        raise


def standings(
    context: typer.Context,
    number: Annotated[
        int | None,
        typer.Argument(metavar="[ID]", help=N_("The tournament's number; by default the latest.")),
    ] = None,
    csv: Csv = None,
    html: Html = None,
    as_json: AsJson = False,
) -> None:

    store, outputs = open_store(context), Outputs(csv, html, as_json)
    plan = load_plan(store, number)
    outputs.require_writable()
    outputs.give(store, plan)


def _lines(results: Results) -> list[str]:
    """The standings go near the end, where they stay on the screen."""
    again = _("This is tournament {number}: “sb standings {number}” shows it again.")
    return [
        *first_forfeits_lines(results.outcomes, results.entrants),
        *cross_table_lines(results.rows),
        "",
        *standings_lines(results.rows),
        *section(_("Amendments:"), amendment_lines(results)),
        "",
        *caveat_lines(results),
        again.format(number=results.plan.id),
        *([replay_advice(results.outcomes)] if results.outcomes else []),
    ]
