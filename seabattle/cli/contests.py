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
from seabattle.cli.options import AsJson, open_store, store_path
from seabattle.cli.output import note, progress, say, say_json
from seabattle.cli.output_files import replacing, require_writable
from seabattle.contest.intake.classes import open_class
from seabattle.contest.practice.words import broken_lines, passed_over_lines
from seabattle.contest.referee.jobs import usual_jobs
from seabattle.contest.referee.refereeing import make_output_folder
from seabattle.contest.results.forms import tournament_json
from seabattle.contest.results.places import require_apart, require_outside_entries
from seabattle.contest.results.standings import results_of
from seabattle.contest.results.standings_table import standings_csv
from seabattle.contest.results.words import opening_text, tournament_lines
from seabattle.contest.tournaments.plans import TournamentPlan
from seabattle.contest.tournaments.saved_plans import load_plan
from seabattle.contest.tournaments.schedule import load_schedule
from seabattle.contest.tournaments.tournament import (
    USUAL_GAMES,
    OpenTournament,
    TournamentRequest,
    open_tournament,
)
from seabattle.rules.levels import Level
from seabattle.store.database import Store
from seabattle.text.language import N_, _
from seabattle.text.refusals import refusal_text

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

    def check(self, save_file: Path, logs: Path | None = None) -> None:
        """Refuse files that cannot be written, or that would take each other's place."""
        for path in self.files:
            require_writable(path)
        require_apart(self.files, save_file, logs)

    def give(self, store: Store, plan: TournamentPlan) -> None:
        """Work out the results, and write them in each form."""
        schedule = load_schedule(store, plan)
        with progress(_("Counting"), len(schedule.counting)) as advance:
            results = results_of(store, schedule, lambda: advance(1))
        for game in results.damaged:
            note(refusal_text(game.error))
        if self.csv:  # The files come first: whoever reads the output may stop half way.
            with replacing(self.csv) as stream:
                stream.buffer.write(standings_csv(results.rows, plan.latest.skipped))
        if self.html:
            from seabattle.contest.results.page import tournament_page

            with replacing(self.html) as stream:
                stream.write(tournament_page(store, results))
        if self.as_json:
            say_json(tournament_json(results))
        else:
            say(*tournament_lines(results))


@with_groups(without=MATCH_ONLY)
def tournament(
    context: typer.Context,
    folder: Annotated[
        Path, typer.Argument(help=N_("The class's folder or archive, with its entries."), **FOLDER)
    ],
    games: Annotated[
        int, typer.Option(help=N_("How many games each pair of bots plays."), **GAMES)
    ] = USUAL_GAMES,
    jobs: Annotated[
        int | None,
        typer.Option(
            help=N_("How many games to play at once; by default half the cores, up to 4."), **JOBS
        ),
    ] = None,
    levels: Annotated[
        list[Level] | None,
        typer.Option(
            "--level",
            case_sensitive=False,
            help=N_("Let this level of our computer play too. It may be given several times."),
        ),
    ] = None,
    no_level: Annotated[
        bool, typer.Option("--no-level", help=N_("With --update, withdraw our levels."))
    ] = False,
    fresh: Annotated[
        bool,
        typer.Option(
            "--fresh", help=N_("Start a new tournament, and do not go on with the saved one.")
        ),
    ] = False,
    update: Annotated[
        bool,
        typer.Option(
            "--update", help=N_("Accept new, changed and withdrawn entries, and a higher --games.")
        ),
    ] = False,
    annul: Annotated[
        list[int] | None,
        typer.Option(
            metavar="ID",
            help=N_("Strike out this game and play it again. It may be given several times."),
        ),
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
    handin = context.with_resource(open_class(folder))
    request = TournamentRequest(handin, given, fresh, update, annul or (), levels, skip_broken)
    outputs = Outputs(csv, html, as_json)
    require_outside_entries(handin, outputs.files, logs)
    outputs.check(store_path(context), logs)
    if logs:
        make_output_folder(logs, ())
    store = open_store(context)

    def tell(*lines: str | None) -> None:
        for line in () if as_json else filter(None, lines):
            note(line)

    with open_tournament(
        store,
        request,
        choose_sandbox=lambda: settle_terms(terms, store.path, folder, logs).sandbox,
        on_loaded=lambda group: tell(*passed_over_lines(group), *broken_lines(group)),
    ) as opened:
        tell(opening_text(opened, asked_to_amend=request.amends))
        if opened.schedule.games_left and opened.bots:
            _play(opened, logs, jobs or usual_jobs(), quiet=as_json)
    outputs.give(store, opened.schedule.plan)


def _given(context: typer.Context, options: dict[str, object]) -> dict[str, object]:
    """Pick out the options that were typed from those that only have their usual values."""
    sources = {name: context.get_parameter_source(name) for name in options}
    return {name: options[name] for name, by in sources.items() if by and by.name != "DEFAULT"}


def _play(opened: OpenTournament, logs: Path | None, jobs: int, *, quiet: bool) -> None:
    plan = opened.schedule.plan
    if not quiet:
        note_too_many_jobs(jobs)
    try:
        with progress(_("Playing"), plan.latest.size, len(opened.schedule.counting)) as advance:
            opened.play(logs, jobs, lambda: advance(1))
    except KeyboardInterrupt:
        if not quiet:
            done = len(load_schedule(opened.store, plan).counting)
            stopped = _("Stopped. Games saved: {done} of {total}. The same command resumes.")
            note(stopped.format(done=done, total=plan.latest.size))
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
    outputs.check(store.path)
    outputs.give(store, plan)
