"""Cutting a list of ships into a record for each ship, and the words that a record may hold."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from seabattle.notation.axes import paired
from seabattle.notation.names import LETTER, Point

Atom = int | str
"""A number, a capital letter, or the English word for a direction."""

_MOST_RECORDS, _MOST_ATOMS = 100, 250
_BULLET_OR_COMMENT = re.compile(r"^\s*+(?:[0-9]{1,2}[.)]|[-*•])\s|(?:#|//).*|^```.*")
_TOKEN = re.compile(r"\d+(?:\.0+\b)?|\b[xyху][0-2]\b|[^\W\d_]+|[→←↑↓]")
_DIRECTIONS = {
    # The pattern of its words, its letters, and its step.
    "right": (r"(?:is)?hor\w*|across|right|east|гор(?:из\w*)?|в?право|направо|→", "HREГП", (1, 0)),
    "down": (r"(?:is)?ver(?:t\w*)?|down|south|вер(?:т\w*)?|вниз|↓", "VDSВН", (0, 1)),
    "left": (r"left|west|в?лево|налево|←", "LWЛ", (-1, 0)),
    "up": (r"up|north|вверх|↑", "UN", (0, -1)),
}
STEPS: dict[Atom, Point] = {
    atom: step for word, (_, letters, step) in _DIRECTIONS.items() for atom in (word, *letters)
}
_TRUTHS = {"true": 1, "false": 0}
_CLASSES = (
    # A ship's length by its name: in the fleets of Russia, of Hasbro and of Milton Bradley.
    ("carrier|авианос|пяти", (5, 5, 5)),
    ("battleship|линкор|четыр", (4, 4, 4)),
    ("cruiser|крейсер|тр[её]х", (3, 3, 3)),
    ("destroyer|эсмин|двух", (2, 2, 3)),
    ("submarine|подлод|подвод", (1, 3, 3)),
    ("boat|patrol|катер", (1, 2, 2)),
    ("одно", (1, 1, 1)),
)


class ShipRecord(NamedTuple):
    line: int
    text: str
    atoms: list[Atom]
    is_prose: bool
    """Whether it could be a title, a header or a note, rather than a ship gone wrong."""
    is_keyed: bool
    """Whether keys named its coordinates, which are then in the atoms with the column first."""

    @classmethod
    def of(cls, line: int, text: str) -> "ShipRecord":
        keyed = paired(text)
        atoms = _atoms(keyed or text)
        numbers = sum(isinstance(atom, int) for atom in atoms)
        worded = re.search(r"[^\W\d]{3}", text) and not re.search(rf"\b{LETTER}\d", text)
        prose = (
            numbers == 0
            or numbers == len(atoms) == 1
            or bool(worded and (numbers < 4 or line == 0))
        )
        return cls(line, text, atoms, prose, bool(keyed))


def uncommented(line: str) -> str:
    return _BULLET_OR_COMMENT.sub("", line)


def recordings(lines: Sequence[str], size: int, count: int) -> Iterator[list[ShipRecord]]:
    """The text cut at its lines, at its punctuation, at each depth of brackets, and evenly."""
    lines = list(map(uncommented, lines))
    cuts = [
        [(at, part) for at, line in enumerate(lines) for part in re.split(breaks, line)]
        for breaks in ("\n", ";", "[;,]", r"\s+")
    ]
    whole, seen = "\n".join(lines), []
    for parts in (*cuts, *_bracketed(whole), [(0, whole)]):
        parts = [(at, text) for at, text in parts if re.search(r"\w", text)]
        if not 0 < len(parts) <= _MOST_RECORDS or parts in seen:
            continue
        seen.append(parts)
        records = [ShipRecord.of(at, text) for at, text in parts]
        if sum(len(record.atoms) for record in records) > _MOST_ATOMS:
            continue
        yield records
        full = [record for record in records if not record.is_prose or len(record.atoms) > 1]
        if full and set(full[0].atoms) == {size}:  # It may give the board's size.
            yield full[1:]
        if len(full) == 1 and not len(atoms := full[0].atoms) % count:
            each = len(atoms) // count
            starts = range(0, len(atoms), each)
            yield [
                full[0]._replace(text="", is_prose=False, atoms=atoms[at : at + each])
                for at in starts
            ]


def _bracketed(text: str) -> list[list[tuple[int, str]]]:
    """For each depth, what its brackets hold, with the key before them."""
    depths: dict[int, list[tuple[int, str]]] = defaultdict(list)
    opened: list[int] = []
    last = 0
    for found in re.finditer(r"[\[\](){}]", text):
        if found[0] in "[({":
            key = re.search(
                r"[^\W\d]{3,}[^\w,]*$", text[max(last, found.start() - 30) : found.start()]
            )
            opened.append(found.start() - len(key[0] if key else ""))
        elif opened and len(depths[len(opened)]) <= _MOST_RECORDS and len(opened) < 6:
            start = opened[-1]
            depths[len(opened)].append((text.count("\n", 0, start), text[start : found.start()]))
        if found[0] in "])}" and opened:
            opened.pop()
        last = found.end()
    return list(depths.values())


def _atoms(text: str) -> list[Atom]:
    atoms: list[Atom] = []
    for token in _TOKEN.findall(text.lower())[: 4 * _MOST_ATOMS]:
        if token[0].isdecimal():
            atoms.append(int(token.partition(".")[0][:4]))
        elif token in _TRUTHS and atoms[-1:] in (["right"], ["down"]):  # "horizontal": false
            atoms[-1] = "right" if (atoms[-1] == "right") == _TRUTHS[token] else "down"
        elif token in _TRUTHS:
            atoms.append(_TRUTHS[token])
        elif len(token) == 1 and token.isalpha():
            atoms += [] if token in "xyху" else [token.upper()]
        else:
            atoms += [word for word, each in _DIRECTIONS.items() if re.fullmatch(each[0], token)]
    return atoms


def named_lengths(records: Sequence[ShipRecord]) -> set[tuple[int, ...]]:
    """The records' lengths by the ships' names, in each tradition; 1 where there is no name."""
    lengths = [
        next((each for name, each in _CLASSES if re.search(name, record.text.lower())), (1, 1, 1))
        for record in records
    ]
    return set(zip(*lengths, strict=True))
