"""The columns of the standings, and the terminal's tables, the CSV and the JSON made of them.

`columns` is the only list of them, and the page uses it too. To add a column, give `Standing` a
field, and add a line at the end of that list.
"""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from seabattle.ai.sparring import Mean
from seabattle.contest.results.fair_play import finding_line
from seabattle.contest.results.standings import Standing
from seabattle.contest.tournaments.plans import Entrant
from seabattle.rules.events import FORFEITS, Reason
from seabattle.store.json_values import Json, to_json
from seabattle.text.brief import is_brief
from seabattle.text.columns import clipped, table, width
from seabattle.text.escaping import inert
from seabattle.text.language import _, pgettext
from seabattle.text.naming import reason_name

_LINE = 80
_NARROWEST_LABEL, _CROSS_LABEL = 16, 30
_FORMULA = re.compile(r"(^|[,;])(?=[\s\"]*[-=+@＝＋－＠])")


@dataclass(frozen=True, slots=True)
class StandingsColumn:
    """One thing that is told of every entrant. It appears in each form for which it has a name."""

    value: Callable[[Standing], Any]
    key: str = ""
    """Its key in the JSON."""
    heading: str = ""
    """Its heading in the CSV."""
    title: str = ""
    """Its short heading in the terminal and on the page."""
    _: KW_ONLY
    legend: str = ""
    """The sentence that explains it under the table."""
    ranking: int = 0
    """Its place in the terminal's table of the ranking. With 0 it is in the table above that."""
    page: Literal["always", "alarm", "wide", "details"] = "wide"
    """Whether the page's table has it always, only on a wide screen, or never.

    An alarm is always there, and stands out unless it is 0.
    """
    aside: Callable[[Standing], str] = lambda row: ""
    """Small print that the page puts after the value."""
    of_skipped: Callable[[Entrant], Any] = lambda entrant: None
    """Its value in the CSV for a student whose entry could not play."""

    def text(self, row: Standing, *, nothing: str = "-", point: str = ".") -> str:
        """Write its value for a person to read."""
        return _written(self.value(row), nothing, point)

    def error_text(self, row: Standing, point: str = ".") -> str:
        """Write the standard error that follows its value, if it has one."""
        error = _error_of(self.value(row))
        return "" if error is None else f" ±{error:.1f}".replace(".", point)


def _written(value: object, nothing: str, point: str) -> str:
    match value:
        case None:
            return nothing
        case Mean(value=number) | float(number):
            return f"{number:.1f}".replace(".", point)
    return str(value)


def _error_of(value: object) -> float | None:
    return value.error if isinstance(value, Mean) else None


def columns(rows: Sequence[Standing]) -> list[StandingsColumn]:
    """List the columns, in the current language and in the CSV's order.

    People's formulas refer to the CSV's columns by their places, so a new column goes last.
    """
    column = StandingsColumn

    def personal(value: Callable[[Entrant], Any], key: str, heading: str) -> StandingsColumn:
        """Make a column that needs no games, so that every student has a value in it."""
        return column(lambda row: value(row.entrant), key, heading, of_skipped=value)

    def forfeits_for(reason: Reason) -> StandingsColumn:
        heading = _("Forfeits: {reason}").format(reason=reason_name(reason))
        return column(lambda row: row.forfeits[reason], heading=heading)

    def wins_over(other: Standing) -> StandingsColumn:
        """The CSV gives the wins alone, since Excel would read a score such as `2:1` as a time."""
        heading = _("Wins over {name}").format(name=other.entrant.title)
        return column(lambda row: None if row is other else row.beat[other.index], heading=heading)

    by_index = {row.index: row for row in rows}

    def tied_with(row: Standing) -> list[Standing]:
        return sorted((by_index[at] for at in row.tied_with), key=lambda other: other.place)

    def places(row: Standing) -> str | None:
        """The places of the row and of those tied with it. Those who share a place fill several."""
        tied = [row, *tied_with(row)]
        first, last = min(each.place for each in tied), max(each.place for each in tied)
        last += sum(each.place == last for each in tied) - 1
        return f"{first}..{last}" if row.tied_with else None

    return [
        column(lambda row: row.place, "place", _("Place")),
        column(lambda row: row.entrant.title, "name", _("Name"), of_skipped=lambda e: e.label),
        column(
            lambda row: row.games,
            "games",
            _("Games played"),
            pgettext("standings", "Games"),
            ranking=1,
            page="details",
        ),
        column(
            lambda row: row.wins,
            "wins",
            _("Games won"),
            pgettext("standings", "Wins"),
            ranking=2,
            page="always",
            aside=lambda row: f"/{row.games}",
        ),
        column(lambda row: row.losses, "losses", _("Games lost")),
        column(lambda row: row.mean_shots, "mean_shots", _("Mean shots to win")),
        column(
            lambda row: row.slowest_ms,
            "slowest_ms",
            _("Slowest move, ms"),
            pgettext("standings", "Max ms"),
            legend=_("Max ms: the slowest move."),
            page="details",
        ),
        column(lambda row: row.rating.elo, "elo", _("Elo"), _("Elo")),
        column(lambda row: row.rating.low, "elo_low"),
        column(lambda row: row.rating.high, "elo_high"),
        column(lambda row: row.rating.interval and row.rating.low, heading=_("Elo from")),
        column(lambda row: row.rating.interval and row.rating.high, heading=_("Elo to")),
        column(
            lambda row: row.rating.interval and f"{row.rating.low}..{row.rating.high}",
            title="95%" if any(row.rating.interval for row in rows) else "",
            legend=_("95%: where its true Elo lies, if the games are enough to say."),
        ),
        column(lambda row: row.forfeits, "forfeits"),
        column(
            lambda row: row.forfeits.total(), title=pgettext("standings", "Forfeits"), page="alarm"
        ),
        *(forfeits_for(each) for each in Reason if each in FORFEITS - {Reason.OVER_LIMIT}),
        column(
            lambda row: {e.entrant.title: row.beat[e.index] for e in rows if e is not row},
            "wins_over",
        ),
        *map(wins_over, rows),
        personal(lambda each: each.folder, "folder", _("Folder")),
        column(
            lambda row: row.shooting,
            "shooting",
            _("Shooting"),
            pgettext("standings", "Shoots"),
            legend=_(
                "Shoots: its shots for a whole fleet, with lost games played on. Fewer is better."
            ),
            ranking=3,
            page="always",
        ),
        column(
            lambda row: row.hiding,
            "hiding",
            _("Hiding"),
            pgettext("standings", "Hides"),
            legend=_(
                "Hides: the shots that a standard shooter needs for its fleets. More is better."
            ),
            ranking=4,
            page="always",
        ),
        column(
            lambda row: " | ".join(finding_line(each, each.code) for each in row.findings),
            heading=_("Warnings"),
        ),
        column(lambda row: {each.code: each.count for each in row.findings}, "warnings"),
        column(lambda row: {e.code: e.games for e in row.findings if e.games}, "warning_games"),
        column(lambda row: next((each.luck for each in row.findings if each.luck), None), "luck"),
        column(lambda row: [copy.key for each in row.findings for copy in each.copies], "same_as"),
        forfeits_for(Reason.OVER_LIMIT),
        column(lambda row: _error_of(row.shooting), heading=_("Shooting, error")),
        column(lambda row: _error_of(row.hiding), heading=_("Hiding, error")),
        column(lambda row: [other.entrant.title for other in tied_with(row)], "tied_with"),
        column(
            places,
            heading=_("Tied places"),
            title=pgettext("standings", "Tied"),
            legend=_("Tied: the places that these games cannot tell from its own."),
            ranking=5,
        ),
        column(
            lambda row: row.games_needed,
            "games_needed",
            _("Games a pair needed"),
            pgettext("standings", "Needs"),
            legend=_("Needs: the games a pair to tell it from the next bot, if its lead is real."),
            ranking=6,
        ),
        column(
            lambda row: [like for e in row.findings for _other, like in e.similar], "similar_to"
        ),
        personal(lambda each: each.student and each.student.name, "", _("Student")),
        personal(lambda each: each.student and each.student.id, "", _("Student's number")),
        personal(status_text, "", _("Status")),
        personal(lambda each: each.message, "", _("Cause or note")),
    ]


def status_text(entrant: Entrant) -> str:
    return pgettext("status", "played") if entrant.digest else pgettext("status", "cannot run")


def shown_columns(rows: Sequence[Standing]) -> tuple[list[StandingsColumn], list[StandingsColumn]]:
    """Give the columns that have titles, in two tables: the ranking, and the rest."""
    shown = [column for column in columns(rows) if column.title]
    shown.sort(key=lambda column: column.ranking)
    return [each for each in shown if each.ranking], [each for each in shown if not each.ranking]


def standings_json(rows: Sequence[Standing]) -> list[Json]:
    keyed = [column for column in columns(rows) if column.key]
    return [{each.key: to_json(_rounded(each.value(row))) for each in keyed} for row in rows]


def _rounded(value: Any) -> Any:
    if isinstance(value, Mean):
        return Mean(_rounded(value.value), _rounded(value.error))
    return round(value, 2) if isinstance(value, float) else value


def standings_csv(rows: Sequence[Standing], skipped: Sequence[Entrant] = ()) -> bytes:
    """Write a file for Excel, which needs a byte-order mark and the language's own separators."""
    headed = [column for column in columns(rows) if column.heading]
    buffer, point = io.StringIO(), pgettext("decimal point", ".")

    def cell(value: object) -> str:
        return _as_text(value) if isinstance(value, str) else _written(value, "", point)

    writer = csv.writer(buffer, delimiter=pgettext("CSV separator", ","))
    writer.writerow(_as_text(column.heading) for column in headed)
    writer.writerows([cell(column.value(row)) for column in headed] for row in rows)
    writer.writerows([cell(column.of_skipped(each)) for column in headed] for each in skipped)
    return buffer.getvalue().encode("utf-8-sig")


def _as_text(text: str) -> str:
    """Put an apostrophe before anything that a spreadsheet could run as a formula."""
    return _FORMULA.sub(r"\1'", inert(text))


def standings_lines(rows: Sequence[Standing]) -> list[str]:
    """Give the standings for a terminal, with each entrant's forfeits and warnings under them."""
    ranking, others = shown_columns(rows)
    warnings = [finding_line(each, inert(r.entrant.label)) for r in rows for each in r.findings]
    forfeits = [f"{inert(r.entrant.label)}: {_forfeits_text(r)}" for r in rows if r.forfeits]
    notes = [f"{inert(r.entrant.label)}: {text}" for r in rows for text in notes_on(r)]
    return [
        *_table(rows, others),
        "",
        *_table(rows, ranking),
        *section(_("Forfeits:"), forfeits),
        *section(_("Warnings:"), warnings),
        *section(_("Notes:"), notes),
    ]


def notes_on(row: Standing) -> Iterator[str]:
    """Say what a reader must know of one entrant."""
    if row.entrant.message:
        yield inert(row.entrant.message)
    if row.stops:
        yield _(
            "Lost games in which it failed while it played on: {count}. In those, Shoots counts "
            "every cell that it had not tried."
        ).format(count=row.stops)
    if not row.shooting and row.losses > row.forfeits.total():
        yield _("Shoots could not be measured, since it did not play on after its lost games.")


def _forfeits_text(row: Standing) -> str:
    return ", ".join(f"{reason_name(reason)} {n}" for reason, n in row.forfeits.most_common())


def section(title: str, lines: Sequence[str]) -> list[str]:
    """Put lines under a title, indented. With no lines there is no title either."""
    return ["", title, *(f"  {line}" for line in lines)] if lines else []


def _table(rows: Sequence[Standing], shown: Sequence[StandingsColumn]) -> list[str]:
    """Lay out a table and its legend. The names get the room that the figures leave."""

    def lines(room: int) -> list[str]:
        head = ["#", _("Bot"), *(column.title for column in shown)]
        body = [
            [str(r.place), _label(r, room), *(inert(c.text(r) + c.error_text(r)) for c in shown)]
            for r in rows
        ]
        return table([head, *body], right={0, *range(2, len(head))})

    spare = _LINE - max(map(width, lines(_NARROWEST_LABEL)))
    return lines(_NARROWEST_LABEL + max(spare, 0)) + [each.legend for each in shown if each.legend]


def _label(row: Standing, room: int) -> str:
    return clipped(inert(row.entrant.label), room)


def cross_table_lines(rows: Sequence[Standing]) -> list[str]:
    """Give the cross table, in as many blocks of columns as it takes to fit the screen."""
    digits = len(str(len(rows)))
    labels = [f"{at:>{digits}} {_label(row, _CROSS_LABEL)}" for at, row in enumerate(rows, 1)]
    headings = [label.strip() if is_brief() else label.split()[0] for label in labels]
    scores = [
        ["." if a is b else f"{a.beat[b.index]}:{b.beat[a.index]}" for b in rows] for a in rows
    ]
    column = 2 + max(digits, *(len(score) for line in scores for score in line))
    across = max((_LINE - max(map(width, labels))) // column, 1)
    lines = [_("Cross table: the row's wins and losses against the column.")]
    for start in range(0, len(rows), across):
        part = slice(start, start + across)
        block = [["", *headings[part]]]
        block += [[label, *line[part]] for label, line in zip(labels, scores, strict=True)]
        lines += ([""] if start else []) + table(block, right=range(1, across + 1))
    return lines
