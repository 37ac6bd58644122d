"""The commands to run a contest: `tournament` and `standings`."""

import os
import unicodedata
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, replace
from itertools import permutations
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
from seabattle.cli.output import note, progress, say, say_json, tracked
from seabattle.cli.output_files import replacing, require_writable
from seabattle.contest.errors import NoSandboxError
from seabattle.contest.intake.classes import list_class, load_class, require_logs_outside
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.practice.words import broken_lines, passed_over_lines
from seabattle.contest.process.sandbox import require_sandbox
from seabattle.contest.referee.jobs import usual_jobs
from seabattle.contest.referee.refereeing import Referee, make_output_folder
from seabattle.contest.results.forms import tournament_json
from seabattle.contest.results.standings import results_of
from seabattle.contest.results.standings_table import standings_csv
from seabattle.contest.results.words import opening_text, tournament_lines
from seabattle.contest.tournaments.plans import TournamentPlan
from seabattle.contest.tournaments.saved_plans import load_plan
from seabattle.contest.tournaments.schedule import Schedule, read_schedule
from seabattle.contest.tournaments.tournament import (
    USUAL_GAMES,
    Lineup,
    TournamentRequest,
    begun_plan,
    finished_lineup,
    lineup_of,
    open_tournament,
    play_missing,
    terms_of,
)
from seabattle.errors import BadFileError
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
        # A pipe or a device takes one thing after another, and loses none.
        files = [path for path in self.files if path.is_file() or not path.exists()]
        taken = [*files, save_file, Path(f"{save_file}-journal"), *([logs] if logs else [])]
        for one, other in permutations(taken, 2):
            if one is not logs and _is_in_the_way(one, other):
                raise BadFileError(
                    "{one} and {other} lead to the same place, so one would be lost. The results' "
                    "files, the logs and the save file each need a name of their own.",
                    one=one,
                    other=other,
                )

    def give(self, store: Store, plan: TournamentPlan) -> None:
        """Work out the results, and write them in each form."""
        schedule = _schedule(store, plan)
        with tracked(_("Counting"), list(schedule.counting)) as ids:
            results = results_of(store, schedule, ids)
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
            say(*tournament_lines(results))


def _is_in_the_way(file: Path, other: Path) -> bool:
    """Whether a file would stand in the place of the other path, or of a folder above it.

    Many disks ignore the case of letters and how accents are encoded, so this does too.
    """
    one, two = (
        Path(unicodedata.normalize("NFC", os.path.realpath(path)).casefold())
        for path in (file, other)
    )
    with suppress(OSError):  # They need not exist yet.
        if file.samefile(other):
            return True
    return two.is_relative_to(one)


def _schedule(store: Store, plan: TournamentPlan) -> Schedule:
    with store.reading() as log:
        return read_schedule(log, plan)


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
    request = TournamentRequest(folder, given, fresh, update, annul or (), levels, skip_broken)
    outputs = Outputs(csv, html, as_json)
    _check_places(store_path(context), folder, outputs, logs)
    store = open_store(context)
    begun, lineup, sandbox = begun_plan(store, request), None, False
    if begun and terms.sandbox is None and not _sandbox_works():
        lineup = finished_lineup(store, request, begun)  # No bot will run, so we need not ask.
    with ExitStack() as stack:
        if lineup is None:
            sandbox = settle_terms(terms, store.path, folder, logs).sandbox
            memory = request.settings_for(begun).get("memory_limit", terms.memory_limit)
            workshop = stack.enter_context(Workshop(sandbox=sandbox, memory_limit=memory))
            group = load_class(folder, workshop)
            lineup = lineup_of(group, request, begun)
            for line in () if as_json else (*passed_over_lines(group), *broken_lines(group)):
                note(line)
        schedule, is_amended = open_tournament(store, request, lineup, begun)
        news = opening_text(schedule, asked_to_amend=request.amends, is_amended=is_amended)
        if news and not as_json:
            note(news)
        if schedule.games_left and lineup.bots:
            in_force = replace(terms_of(schedule.plan.latest.terms), sandbox=sandbox)
            referee = Referee(in_force, logs, lineup.bots.values())
            _play(store, schedule, lineup, referee, jobs or usual_jobs(), quiet=as_json)
    outputs.give(store, schedule.plan)


def _sandbox_works() -> bool:
    with suppress(NoSandboxError):
        require_sandbox()
        return True
    return False


def _given(context: typer.Context, options: dict[str, object]) -> dict[str, object]:
    """Pick out the options that were typed from those that only have their usual values."""
    sources = {name: context.get_parameter_source(name) for name in options}
    return {name: options[name] for name, by in sources.items() if by and by.name != "DEFAULT"}


def _check_places(save_file: Path, folder: Path, outputs: Outputs, logs: Path | None) -> None:
    """Refuse a bad place for the results or the logs, before any work is done."""
    entries = [path.resolve() for path in list_class(folder)[0].values()]
    for path in outputs.files:
        if any(map(path.resolve().is_relative_to, entries)):
            raise BadFileError(
                "{path} would change an entrant's folder. Put the file elsewhere.", path=path
            )
    require_logs_outside(folder, logs)
    outputs.check(save_file, logs)
    if logs:
        make_output_folder(logs, ())


def _play(
    store: Store, schedule: Schedule, lineup: Lineup, referee: Referee, jobs: int, *, quiet: bool
) -> None:
    total = schedule.plan.latest.size
    if not quiet:
        note_too_many_jobs(jobs)
    try:
        with progress(_("Playing"), total, len(schedule.counting)) as advance:
            play_missing(store, schedule, lineup, referee, jobs, lambda: advance(1))
    except KeyboardInterrupt:
        if not quiet:
            stopped = _("Stopped. Games saved: {done} of {total}. The same command resumes.")
            note(stopped.format(done=len(_schedule(store, schedule.plan).counting), total=total))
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
