"""Standings for a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence

from seabattle.contest.referee.rulings import reason_name
from seabattle.contest.results.fair_play_words import finding_line
from seabattle.contest.results.standings import Standing
from seabattle.rules.events import FORFEITS, Reason
from seabattle.text.language import _, pgettext
from seabattle.text.safe import inert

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
