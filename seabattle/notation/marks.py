"""What a table's marks mean. A fleet checks a guess, so all are offered; a chart does not."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import combinations

from seabattle.errors import BadArgumentError, BadFileError, excerpt
from seabattle.notation.rows import MARK, clean_lines


class Meaning(StrEnum):
    UNKNOWN = "unknown"
    MISS = "miss"
    HIT = "hit"
    SUNK = "sunk"
    WATER = "water"
    """Known to be empty, with or without a shot."""


OUR_MARKS = dict(zip(".ox#-", Meaning, strict=True))
INTACT = frozenset("Ss■█🚢")
"""Marks that show a ship which nobody has hit, as no chart can."""

_LOOKALIKES = str.maketrans("оОхХмМ–—−", "oOxXmM---")
_DOTS = {".", "·"}
_WAVES = {*"~≈🌊🔵"}
_WATER = {"", *"0.·_~-oOоО–—"}
_SHOTS = {*"*•∙°mMмМ"}
_DECKS = {*"1XxХх×#", *INTACT}
_PLAIN = {
    mark: meaning
    for meaning, marks in {
        Meaning.UNKNOWN: ("", *".·_~≈?□☐▢░⬜🟦🌊🔵❓❔"),
        Meaning.MISS: "oO*•∙°◦○◯øØmM⚪💧💦",
        Meaning.HIT: "xX×✕✖✗✘╳❌H💥🔥",
        Meaning.SUNK: "#☠💀",
        Meaning.WATER: "-",
    }.items()
    for mark in marks
}
_WORDS = {
    Meaning.UNKNOWN: r"unknown|неизвестн\w+",
    Meaning.MISS: r"miss(?:e[sd])?|мимо|промахи?",
    Meaning.HIT: r"hits?|ранен\w*|попа[дл]\w*",
    Meaning.SUNK: r"sunk|убит\w*|потоплен\w*",
}
# A digit needs its equals sign, since “1: miss” is a line of a protocol.
_LEGEND = r"""(?<![^\s,;(])["'“«]?(\d(?= ?=)|[^\d\s])["'”»]? ?[=:–—-] ?(\w++)(?! ?[=:])"""


def deck_marks(counts: Counter[str], decks: int) -> Iterator[set[str]]:
    """The sets of marks that could stand for so many decks. The first is the likeliest, if wrong.

    The commonest mark is water, and a board in mid-game has a mark or two for its misses.
    """
    commonest = counts.most_common(1)[0][0]
    others = set(counts) - {commonest}
    usual = set(counts) & _DECKS
    if set(counts) <= _DECKS | _WATER | {"*"} and sum(counts[mark] for mark in usual) == decks:
        yield usual
        return
    if others & (INTACT | {"1", "#"}) and others <= _DECKS | _WATER | _SHOTS:
        others -= _WATER  # Beside these, an o or a dash is no deck.
    if counts[commonest] <= decks and commonest not in _WATER:  # The board is crowded.
        others.add(commonest)
    choices = []
    for count in range(4):
        for misses in map(set, combinations(sorted(others - _DECKS), count)):
            strange = misses - _WATER - _SHOTS
            # Where each ship has a mark of its own, a strange mark is one more ship.
            if len(strange) <= (2 if len(others - misses) <= 3 else 0):
                choices.append(others - misses)
    choices.sort(key=lambda marks: abs(sum(counts[mark] for mark in marks) - decks))
    yield choices[0]
    yield from (marks for marks in choices[1:] if sum(counts[mark] for mark in marks) == decks)


def read_marks(text: str) -> dict[str, Meaning]:
    """Read `~=unknown,.=miss,*=hit`. A blank cell is called `blank`."""
    words = "|".join(Meaning)
    pair = rf"\s*({MARK.pattern}|[^\s,=]+|)\s*=\s*({words})\s*(?:[,;]|$)"
    line = "".join(clean_lines(text))
    if len(line) > 500 or not re.fullmatch(f"(?:{pair})+", line):
        raise BadArgumentError(
            "“{text}” does not say what the marks are. Write them as in ~=unknown,.=miss,*=hit; "
            "the meanings are {meanings}.",
            code="usage",
            text=excerpt(text),
            meanings=list(Meaning),
        )
    found = re.findall(pair, line)
    return {"" if mark == "blank" else mark.strip(): Meaning(word) for mark, word in found}


def _named(word: str) -> Meaning | None:
    return next((each for each in _WORDS if re.fullmatch(_WORDS[each], word.lower())), None)


def legend(lines: Sequence[str]) -> dict[str, Meaning]:
    """What notes such as `x = miss, o = hit` say of the marks, unless they only repeat our own."""
    said = {(mark, _named(word)) for mark, word in re.findall(_LEGEND, "\n".join(lines))}
    pairs = [(mark, meaning) for mark, meaning in said if meaning]
    times = Counter(mark for mark, _ in pairs)
    found = {mark: meaning for mark, meaning in pairs if times[mark] == 1}
    return {} if found.items() <= OUR_MARKS.items() else found


def chart_meanings(
    counts: Counter[str], given: Mapping[str, Meaning], decks: int
) -> dict[str, Meaning]:
    """The meaning of each mark, or a refusal that names those in doubt."""
    dashed = counts["-"] > counts["."] and not counts["#"]  # Ours stand only beside a sunk ship.
    if set(counts) <= set(OUR_MARKS) and not given and not dashed:
        return {mark: OUR_MARKS[mark] for mark in counts}
    plain = {
        mark: _PLAIN.get(mark.translate(_LOOKALIKES)) or _named(mark)
        for mark, _ in counts.most_common()
    }
    meanings = {mark: given.get(mark, meaning) for mark, meaning in plain.items()}
    open_marks = [mark for mark in meanings if mark not in given]
    doubts = _settle_unknown(meanings, open_marks, counts, decks)
    for mark in open_marks:
        alike = {
            other.translate(_LOOKALIKES)
            for other in open_marks
            if meanings[other] == meanings[mark]
        }
        if meanings[mark] is None or len(alike) > 1:
            doubts.add(mark)
    # With nothing to set them against, a star and a red cross are as often one thing as the other.
    shown = set(meanings.values())
    if "*" in open_marks and meanings["*"] is Meaning.MISS and counts["*"] <= decks:
        doubts |= set() if Meaning.HIT in shown else {"*"}
    doubts |= {"❌", "✖"} & set(open_marks) if Meaning.MISS not in shown else set()
    if doubts:
        raise doubt([mark for mark in meanings if mark in doubts], meanings, given)
    return {mark: meaning for mark, meaning in meanings.items() if meaning}


def _settle_unknown(
    meanings: dict[str, Meaning | None], open_marks: list[str], counts: Counter[str], decks: int
) -> set[str]:
    """Find the mark of unknown water, which every chart needs. The marks left in doubt."""

    def count(*wanted: Meaning) -> int:
        return sum(counts[mark] for mark in meanings if meanings[mark] in wanted)

    commonest, total, sunk = next(iter(meanings)), counts.total(), count(Meaning.SUNK)
    unknown = {mark for mark in meanings if meanings[mark] is Meaning.UNKNOWN}
    dots, others = unknown & _DOTS & set(open_marks), unknown - _DOTS
    if commonest in open_marks and commonest not in unknown and sunk != decks:
        # A hit and the water around it make a few misses, so late in a game they are the most.
        shots = 8 * count(Meaning.HIT, Meaning.SUNK) if meanings[commonest] is Meaning.MISS else 0
        if not unknown and counts[commonest] > max(total // 2, decks, shots):
            meanings[commonest] = Meaning.UNKNOWN
        elif not unknown or sunk > decks or (dots and not sunk and counts[commonest] > total * 0.6):
            return {commonest, *dots}
    if len(dots) == len(others) == 1:
        # On Russian paper a dot is a miss. But among dots, a few waves may be the misses, and a
        # few blanks may be slips, unless so much has been hit that there must have been misses.
        (dot,), (other,) = dots, others
        played = max(counts[other], count(Meaning.HIT, Meaning.SUNK)) ** 2 >= total
        played = played and not count(Meaning.MISS)
        if (
            counts[other] > counts[dot]
            or other not in open_marks
            or (played and other not in _WAVES)
        ):
            # Beside marks for both a miss and a ship, it is the water around the sunk ones.
            spare = count(Meaning.MISS) and count(Meaning.HIT, Meaning.SUNK)
            meanings[dot] = Meaning.WATER if spare else Meaning.MISS
    return set()


def spelled(mark: str) -> str:
    return excerpt(mark, 12) or "blank"


def doubt(
    marks: list[str], meanings: dict[str, Meaning | None], given: Mapping[str, Meaning]
) -> BadFileError:
    """The example keeps the likeliest meaning of each mark, and gives no meaning twice."""
    free = [
        each for each in Meaning if each not in {meanings[m] for m in meanings if m not in marks}
    ]
    example = dict(given)
    for mark in marks:
        spare = free or [Meaning.MISS]
        example[mark] = meaning if (meaning := meanings[mark]) and meaning in free else spare[0]
        free = [each for each in free if each is not example[mark]]
    return BadFileError(
        "The meaning of these marks is in doubt: {marks}. Say what each is, for example with "
        "--marks '{example}'. The meanings are {meanings}.",
        marks=[f"“{spelled(mark)}”" for mark in marks],
        example=",".join(f"{spelled(mark)}={meaning}" for mark, meaning in example.items()),
        meanings=list(Meaning),
    )
