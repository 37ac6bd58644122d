"""Standings and the cross table, for a terminal and for a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence

from seabattle.contest.standings import Standing
from seabattle.rules.events import FORFEITS, Reason
from seabattle.text.columns import clipped, table, width
from seabattle.text.language import _, ngettext, pgettext
from seabattle.text.rulings import reason_name, warning_text
from seabattle.text.safe import inert

_LINE = 80
_NAME_WIDTH = 22
_FORFEITS = [reason for reason in Reason if reason in FORFEITS]
_FORMULA = re.compile(r"(^|[,;])(?=[\s\"]*[-=+@＝＋－＠])")


def standings_lines(rows: Sequence[Standing]) -> list[str]:
    header = [
        "#",
        _("Bot"),
        pgettext("standings", "Games"),
        pgettext("standings", "Wins"),
        pgettext("standings", "Forfeits"),
        pgettext("standings", "Shots"),
        pgettext("standings", "Max ms"),
        _("Elo, 95%"),
    ]
    body = [
        [
            str(row.place),
            _short_name(row),
            str(row.games),
            str(row.wins),
            str(row.forfeits.total()),
            "-" if row.mean_shots is None else f"{row.mean_shots:.1f}",
            str(row.slowest_ms),
            f"{row.rating.elo} ±{row.rating.margin:>3}",
        ]
        for row in rows
    ]
    return [
        *table([header, *body], right={0, 2, 3, 4, 5, 6, 7}),
        _("Shots: the mean needed to sink a whole fleet. Max ms: the slowest move."),
        *_section(_("Forfeits:"), [line for row in rows for line in _forfeit_lines(row)]),
        *_section(_("Warnings:"), [line for row in rows for line in _warning_lines(row)]),
    ]


def _short_name(row: Standing) -> str:
    return clipped(inert(row.name), _NAME_WIDTH)


def _section(title: str, lines: list[str]) -> list[str]:
    return ["", title, *(f"  {line}" for line in lines)] if lines else []


def _forfeit_lines(row: Standing) -> list[str]:
    counts = [f"{reason_name(reason)} {count}" for reason, count in row.forfeits.most_common()]
    return [f"{inert(row.name)}: {', '.join(counts)}"] if counts else []


def _warning_lines(row: Standing) -> list[str]:
    return [
        ngettext("{who}, {count} game: {warning}", "{who}, {count} games: {warning}", count).format(
            who=inert(row.name), count=count, warning=warning_text(code)
        )
        for code, count in row.warnings.most_common()
    ]


def cross_table_lines(rows: Sequence[Standing]) -> list[str]:
    """In as many blocks of columns as it takes to fit the screen."""
    digits = len(str(len(rows)))
    labels = [f"{number:>{digits}} {_short_name(row)}" for number, row in enumerate(rows, 1)]
    scores = [
        [
            "." if one is other else f"{one.beat[other.entrant]}:{other.beat[one.entrant]}"
            for other in rows
        ]
        for one in rows
    ]
    column = 2 + max(digits, *(len(score) for line in scores for score in line))
    across = max((_LINE - max(map(width, labels))) // column, 1)
    lines = [_("Cross table: the row's wins and losses against the column.")]
    for start in range(0, len(rows), across):
        part = slice(start, start + across)
        block = [["", *map(str, range(1, len(rows) + 1)[part])]]
        block += [[label, *line[part]] for label, line in zip(labels, scores, strict=True)]
        lines += ([""] if start else []) + table(block, right=range(1, across + 1))
    return lines


def standings_csv(rows: Sequence[Standing]) -> bytes:
    """For Excel, which needs the byte-order mark, and the separators of the user's language.

    The last columns are the cross table. They hold wins alone: Excel would make a time of `2:1`.
    """
    point, delimiter = pgettext("decimal point", "."), pgettext("CSV separator", ",")
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=delimiter)
    writer.writerow(
        [
            *(_("Place"), _("Name"), _("Games played"), _("Games won"), _("Games lost")),
            *(_("Mean shots to win"), _("Slowest move, ms"), _("Elo"), _("Elo from"), _("Elo to")),
            *(_("Forfeits: {reason}").format(reason=reason_name(reason)) for reason in _FORFEITS),
            *(_("Wins over {name}").format(name=_as_text(row.name)) for row in rows),
        ]
    )
    for row in rows:
        mean = "" if row.mean_shots is None else f"{row.mean_shots:.1f}".replace(".", point)
        writer.writerow(
            [
                *(row.place, _as_text(row.name), row.games, row.wins, row.losses),
                *(mean, row.slowest_ms, row.rating.elo, *row.rating.interval),
                *(row.forfeits[reason] for reason in _FORFEITS),
                *("" if other is row else row.beat[other.entrant] for other in rows),
            ]
        )
    return buffer.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name, or the part after a separator."""
    return _FORMULA.sub(r"\1'", inert(name))
