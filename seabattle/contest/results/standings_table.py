"""Standings and the cross table, for a terminal."""

import csv
import io
import re
from collections.abc import Callable, Sequence

from seabattle.contest.referee.rulings import reason_name
from seabattle.contest.results.efficiency import Needed
from seabattle.contest.results.fair_play import finding_line
from seabattle.contest.results.standings import Standing
from seabattle.rules.events import FORFEITS, Reason
from seabattle.text.brief import is_brief
from seabattle.text.columns import clipped, table, width
from seabattle.text.language import _, pgettext
from seabattle.text.safe import inert

_LINE = 80
_NARROWEST_LABEL, _CROSS_LABEL = 16, 30


def standings_lines(rows: Sequence[Standing]) -> list[str]:
    def ranking(row: Standing) -> list[str]:
        rating = row.rating
        figures = (row.games, row.wins, _value(row.shooting), _value(row.hiding), rating.elo)
        return [*map(str, figures), f"{rating.low}..{rating.high}"]

    def conduct(row: Standing) -> list[str]:
        shots = "-" if row.mean_shots is None else f"{row.mean_shots:.1f}"
        return [str(row.forfeits.total()), shots, str(row.slowest_ms)]

    ranking_titles = [
        pgettext("standings", "Games"),
        pgettext("standings", "Wins"),
        pgettext("standings", "Shoots"),
        pgettext("standings", "Hides"),
        _("Elo"),
        "95%",
    ]
    conduct_titles = [
        pgettext("standings", "Forfeits"),
        pgettext("standings", "Shots"),
        pgettext("standings", "Max ms"),
    ]
    warnings = [finding_line(each, inert(r.entrant.label)) for r in rows for each in r.findings]
    forfeits = [f"{inert(r.entrant.label)}: {_forfeits_text(r)}" for r in rows if r.forfeits]
    return [
        *_table(rows, conduct_titles, conduct),
        _("Shots: the mean in the games that it won by sinking. Max ms: the slowest move."),
        "",
        *_table(rows, ranking_titles, ranking),
        *legend_lines(),
        *section(_("Forfeits:"), forfeits),
        *section(_("Warnings:"), warnings),
    ]


def legend_lines() -> list[str]:
    return [
        _("Shoots: its shots for a whole fleet, lost games included. Fewer is better."),
        _("Hides: the shots that a standard shooter needs for its fleets. More is better."),
    ]


def _forfeits_text(row: Standing) -> str:
    return ", ".join(f"{reason_name(reason)} {n}" for reason, n in row.forfeits.most_common())


def section(title: str, lines: Sequence[str]) -> list[str]:
    return ["", title, *(f"  {line}" for line in lines)] if lines else []


def _table(
    rows: Sequence[Standing], titles: list[str], figures: Callable[[Standing], list[str]]
) -> list[str]:
    """The names get the room that the figures leave."""

    def lines(room: int) -> list[str]:
        body = [[str(row.place), _label(row, room), *figures(row)] for row in rows]
        return table([["#", _("Bot"), *titles], *body], right={0, *range(2, 2 + len(titles))})

    spare = _LINE - max(map(width, lines(_NARROWEST_LABEL)))
    return lines(_NARROWEST_LABEL + max(spare, 0))


def _value(needed: Needed | None) -> str:
    return f"{needed.value:.1f}" if needed else "-"


def _label(row: Standing, room: int) -> str:
    return clipped(inert(row.entrant.label), room)


def cross_table_lines(rows: Sequence[Standing]) -> list[str]:
    """In as many blocks of columns as it takes to fit the screen."""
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


_FORFEITS = [reason for reason in Reason if reason in FORFEITS]
_FORMULA = re.compile(r"(^|[,;])(?=[\s\"]*[-=+@＝＋－＠])")


def standings_csv(rows: Sequence[Standing]) -> bytes:
    """For Excel, which needs the byte-order mark, and the separators of the user's language.

    The cross table's columns hold wins alone: Excel would make a time of `2:1`. People's formulas
    refer to columns by their places, so a new column goes last.
    """
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=pgettext("CSV separator", ","))
    writer.writerow(
        [
            *(_("Place"), _("Name"), _("Games played"), _("Games won"), _("Games lost")),
            *(_("Mean shots to win"), _("Slowest move, ms"), _("Elo"), _("Elo from"), _("Elo to")),
            *(_("Forfeits: {reason}").format(reason=reason_name(reason)) for reason in _FORFEITS),
            *(_("Wins over {name}").format(name=_as_text(row.entrant.title)) for row in rows),
            *(_("Folder"), _("Shooting"), _("Hiding"), _("Warnings")),
        ]
    )
    for row in rows:
        rating, warnings = row.rating, [finding_line(each, each.code) for each in row.findings]
        writer.writerow(
            [
                *(row.place, _as_text(row.entrant.title), row.games, row.wins, row.losses),
                *(_decimal(row.mean_shots), row.slowest_ms, rating.elo, rating.low, rating.high),
                *(row.forfeits[reason] for reason in _FORFEITS),
                *("" if other is row else row.beat[other.index] for other in rows),
                _as_text(row.entrant.folder or ""),
                *(_decimal(each.value if each else None) for each in (row.shooting, row.hiding)),
                _as_text(" | ".join(warnings)),
            ]
        )
    return buffer.getvalue().encode("utf-8-sig")


def _decimal(number: float | None) -> str:
    return "" if number is None else f"{number:.1f}".replace(".", pgettext("decimal point", "."))


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name, or the part after a separator."""
    return _FORMULA.sub(r"\1'", inert(name))
