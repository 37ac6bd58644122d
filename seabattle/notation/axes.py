"""Which of two numbers is the row. A fleet cannot check that, since its mirror image is legal."""

import re
from collections.abc import Sequence

_ROW = r"rows?|стро?к\w*|ряд\w*|filas?|linhas?|lignes?|zeilen?|reihen?|riga|wiersz|行"
_COLUMN = r"col(?:s|um\w*|una|onn\w*)?|столб\w*|стовп\w*|колонк\w*|spalten?|kolumna|列"
_FAMILIES = ((_ROW, _COLUMN), ("y|у", "x|х"), ("r", "c"))
"""The names of a row and of a column that go together."""
_AFFIX = "(?:start|begin|end|from|to|first|last|bow|stern|head|tail|pos|num|index|idx)?"
"""What may be glued to a name in one case of letters. Not any word: an arrow is no row."""
_VALUE = r"""\w{0,12}["']?\s?[:=]\s?["']?(\d+)"""


def _name(row: str, column: str) -> str:
    """Either name, alone or as a part of `start_row` or `x1`. The group is the row's."""
    return rf"(?i)(?<![^\W_]){_AFFIX}(?:({row})|{column}){_AFFIX}(?![^\W\d_])"


def _parted(text: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", "_", text)


def paired(record: str) -> str | None:
    """The record with the numbers that its keys name as `column row` pairs, if it has such keys."""
    text = _parted(record)
    for family in _FAMILIES:
        found = list(re.finditer(_name(*family) + _VALUE, text))
        rows, columns = [key for key in found if key[1]], [key for key in found if not key[1]]
        if rows and len(rows) == len(columns):
            pairs = {x: f"{x[2]} {y[2]}" for x, y in zip(columns, rows, strict=True)}
            for key in reversed(found):
                text = f"{text[: key.start()]} {pairs.get(key, '')} {text[key.end() :]}"
            return text
    return None


def orders(lines: Sequence[str]) -> set[bool]:
    """Whether the row comes first, by each header and note that names both."""
    lines = list(map(_parted, lines))
    for parts in (lines, ["\n".join(lines)]):
        found = [
            [bool(row) for row in re.findall(_name(*family), part)]
            for family in _FAMILIES
            for part in parts
            # Among the ships, an R is a direction and a C is a cruiser.
            if family[0] != "r" or not re.search(r"\b\d", part)
        ]
        if told := {each[0] for each in found if len(set(each)) == 2}:
            return told
    return set()
