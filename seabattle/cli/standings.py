"""The `standings` command, and a tournament's report in each of its forms."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from seabattle.cli.options import AsJson, open_store
from seabattle.cli.output import note, say, say_json, tracked
from seabattle.cli.output_files import replacing, require_writable
from seabattle.contest.results.forms import tournament_json
from seabattle.contest.results.match_words import first_forfeits_lines, replay_advice
from seabattle.contest.results.spreadsheet import standings_csv
from seabattle.contest.results.standings_words import cross_table_lines, section, standings_lines
from seabattle.contest.results.tally import Results, results_of, tally_of
from seabattle.contest.results.tournament_words import amendment_lines, caveat_lines
from seabattle.contest.tournaments.plans import TournamentPlan, load_plan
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
