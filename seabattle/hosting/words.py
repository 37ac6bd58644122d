"""What a host says: the links, their QR code, and how to stop and go on."""

import io
from collections.abc import Mapping, Sequence

from seabattle.games.snapshot import Snapshot
from seabattle.hosting.links import Link
from seabattle.rules.events import Player
from seabattle.text.language import _
from seabattle.text.reports import heading

_QR_MARGIN = 2


def qr_lines(link: Link) -> list[str]:
    """Two modules to a character. The blocks are the light ones, so draw it white on black."""
    import segno

    drawing = io.StringIO()
    segno.make_qr(link.url, error="l").terminal(drawing, border=_QR_MARGIN, compact=True)
    return drawing.getvalue().splitlines()


def link_lines(game: Snapshot, links: Mapping[Player | None, Link]) -> list[str]:
    return [
        heading(game),
        _("Player 1's link, for a phone or another machine:"),
        f"  {links[Player.ONE].url}",
        _("To watch:"),
        f"  {links[None].url}",
        _("Send this link to player 2, for a browser or for “sb join LINK”:"),
        f"  {links[Player.TWO].url}",
    ]


def other_addresses(bases: Sequence[str]) -> str:
    advice = _("If a link does not open, put one of these in place of {base}: {others}")
    return advice.format(base=bases[0], others=", ".join(bases[1:]))


def serving_line() -> str:
    return _("Serving every hosted game of this save file. Ctrl+C stops it.")


def stopped_line(game_id: int, options: str) -> str:
    return _("The host has stopped. “{command}” starts it again, with the same links.").format(
        command=f"sb host --game {game_id}{options}"
    )
