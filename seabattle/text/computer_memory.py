"""The computer's memory in words: that it remembers a person, and what it has noticed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from seabattle.games.snapshot import Snapshot
from seabattle.rules.cells import Letters
from seabattle.rules.events import Player
from seabattle.text.columns import wrapped
from seabattle.text.language import N_, _, ngettext

if TYPE_CHECKING:
    from seabattle.games.noticing import Observation

_CLAIMS = {
    "same_fleet": N_("you repeat one fleet, perhaps turned or mirrored ({count} of {total})"),
    "singles_on_rim": N_("your one-cell ships tend to be on the rim ({count} of {total})"),
    "singles_inland": N_("your one-cell ships tend to keep off the rim ({count} of {total})"),
    "long_on_rim": N_("your long ships tend to touch the rim ({count} of {total})"),
    "long_inland": N_("your long ships tend to keep off the rim ({count} of {total})"),
    "across": N_("your long ships tend to lie across ({count} of {total})"),
    "down": N_("your long ships tend to lie up and down ({count} of {total})"),
    "left": N_("your ships tend to be in the left half ({count} of {total})"),
    "right": N_("your ships tend to be in the right half ({count} of {total})"),
    "top": N_("your ships tend to be in the top half ({count} of {total})"),
    "bottom": N_("your ships tend to be in the bottom half ({count} of {total})"),
    "same_opening": N_("your first shot is often {cell} (in {count} of {total} games)"),
    "rim_first": N_("you search the rim before the middle (in {count} of {total} games)"),
    "rim_last": N_("you search the middle before the rim (in {count} of {total} games)"),
    "left_first": N_("you search the left half first (in {count} of {total} games)"),
    "right_first": N_("you search the right half first (in {count} of {total} games)"),
    "top_first": N_("you search the top half first (in {count} of {total} games)"),
    "bottom_first": N_("you search the bottom half first (in {count} of {total} games)"),
}


def remembers_lines(game: Snapshot) -> list[str]:
    """Tell a person, until their first shot, that the computer remembers earlier games."""
    count = game.setup.remembered
    if not count or game.view.ending or game.view.boards[Player.TWO].shots_taken:
        return []
    said = ngettext(
        "The computer remembers {count} game with you. “sb new --no-memory” turns that off.",
        "The computer remembers {count} games with you. “sb new --no-memory” turns that off.",
        count,
    )
    return wrapped(said.format(count=count))


def noticed_lines(noticed: Sequence["Observation"], letters: Letters = Letters.EN) -> list[str]:
    """Tell each habit that the computer has noticed, in lines that fit a terminal."""
    openings = (_("The computer has noticed that {habit}."), _("Also, {habit}."))
    sentences = [
        openings[bool(at)].format(
            habit=_(_CLAIMS[each.claim]).format(
                count=each.count, total=each.total, cell=each.cell and each.cell.name(letters)
            )
        )
        for at, each in enumerate(noticed)
    ]
    return wrapped(" ".join(sentences))
