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
    cell: str
    """As typed; empty if only the result was."""
    result: str
    ends: list[str]
    """The sunk ship's, as typed, if they were."""


def read_call(line: str) -> Call:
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
