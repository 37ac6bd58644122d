"""A shot and its result as they are called out at a table: `e5 miss`, `д6 ранен`."""

import re
from typing import NamedTuple

from seabattle.errors import BadCellError, excerpt
from seabattle.notation import DASHES

_RESULTS = {
    "miss": r"miss(?:ed)?|water|мимо|промах|пусто",
    "hit": r"hit|wounded|ранен[ао]?|ранила?|попала?|попадание|подбит",
    "sunk": r"s[iau]nk|kill(?:ed)?|dead|убит[ао]?|убила?|[пу]о?топлен|[пу]о?топила?",
}
_SHORT = {"miss": "moмо", "hit": "hxрх", "sunk": "sk#у"}
_PUNCTUATION = f" \t,.:;!={DASHES}"


class Call(NamedTuple):
    """A shot with its result, as a player calls it out."""

    cell: str
    """The cell as it was typed. It is empty if only the result was typed."""
    result: str
    ends: list[str]
    """The ends of the sunk ship as they were typed, if the line has them."""


def read_call(line: str) -> Call:
    """Read a line such as `e5 miss`, `д6 ранен` or `e5 sunk e3-e5`."""
    line = line.lower()
    for result, words in _RESULTS.items():
        short = rf"(?<=\d) ++[{_SHORT[result]}]$"
        if found := re.search(rf"(?<![^\W\d])(?:{words})(?![^\W\d])|{short}", line):
            cell, ship = (
                p.strip(_PUNCTUATION) for p in (line[: found.start()], line[found.end() :])
            )
            cell, ship = (cell, ship) if cell else (ship, "")
            if result == "sunk" or not ship:
                return Call(cell, result, re.split(f"[{DASHES}]", ship, maxsplit=1) if ship else [])
    raise BadCellError(
        "“{text}” is not a shot. Type its cell, and then miss, hit or sunk.", text=excerpt(line)
    )
