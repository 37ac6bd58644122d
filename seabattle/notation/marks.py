"""What the marks of a grid mean.

The rules can check a fleet, so every set of marks that could be its decks is offered to them.
Nothing can check a chart, so a mark that is in any doubt is refused until the user explains it.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import combinations

from seabattle.errors import BadArgumentError, BadFileError, excerpt
from seabattle.notation.tokens import MARK, clean_lines


class Meaning(StrEnum):
    """What a mark on a chart stands for."""

    UNKNOWN = "unknown"
    MISS = "miss"
    HIT = "hit"
    SUNK = "sunk"
    WATER = "water"
    """The cell is known to be empty, with or without a shot."""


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
    """Yield each set of marks that could stand for this many decks.

    The commonest mark is water, and a board in mid-game has a mark or two for its misses. The
    closest set always comes first, even if its count is wrong, so that its faults can be reported.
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
    pair = rf"\s*({MARK.pattern}|[^\s,=]+|)\s*=\s*({'|'.join(Meaning)})\s*(?:[,;]|$)"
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


def legend(lines: Sequence[str]) -> dict[str, Meaning]:
    """Read notes such as `x = miss, o = hit`. Notes that only repeat our own marks are ignored."""
    said = re.findall(_LEGEND, "\n".join(lines))
    pairs = {(mark, meaning) for mark, word in said if (meaning := meaning_of(word))}
    times = Counter(mark for mark, _ in pairs)
    found = {mark: meaning for mark, meaning in pairs if times[mark] == 1}
    return {} if found.items() <= OUR_MARKS.items() else found


def meaning_of(word: str) -> Meaning | None:
    return next((each for each in _WORDS if re.fullmatch(_WORDS[each], word.lower())), None)


class Key:
    """The meaning of each of a chart's marks, as far as it is plain or was given."""

    def __init__(self, counts: Counter[str], given: Mapping[str, Meaning]) -> None:
        self.counts, self.given = counts, given
        self.meanings = {
            mark: given.get(mark) or _PLAIN.get(mark.translate(_LOOKALIKES)) or meaning_of(mark)
            for mark, _ in counts.most_common()
        }

    def marks(self, *wanted: Meaning | None) -> list[str]:
        """Return the marks that have any of these meanings, the commonest first."""
        return [mark for mark, meaning in self.meanings.items() if meaning in wanted]

    def count(self, *wanted: Meaning) -> int:
        return sum(self.counts[mark] for mark in self.marks(*wanted))

    def settle(self, decks: int, scattered: Collection[str]) -> None:
        """Find the mark of unknown water, and refuse if any mark is still in doubt.

        The `scattered` marks are those found away from every hit. Such a mark cannot be just the
        water that is drawn around a ship.
        """
        counts = self.counts
        dashed = counts["-"] > counts["."] and not counts["#"]  # Ours stand beside a sunk ship.
        if set(counts) <= set(OUR_MARKS) and not self.given and not dashed:
            return
        if not (doubts := self._settle_commonest(decks, scattered)):
            self._settle_dot(decks, scattered)
        self.refuse({*doubts, *self._alike(), *self.marks(None)})

    def _settle_commonest(self, decks: int, scattered: Collection[str]) -> list[str]:
        """Take a mark that covers most of the chart for unknown water, or return it as a doubt."""
        mark, unknown = next(iter(self.meanings)), self.marks(Meaning.UNKNOWN)
        count, total = self.counts[mark], self.counts.total()
        sunk, struck = self.count(Meaning.SUNK), self.count(Meaning.HIT, Meaning.SUNK)
        if mark in self.given or mark in unknown or sunk == decks:
            return []
        # Late in a game the misses are the most: a hit makes a few, and dashes may hide the rest.
        dashes = self.counts["-"] * ("-" in scattered and "-" not in self.given)
        late = self.meanings[mark] is Meaning.MISS and (
            count <= 8 * struck or dashes + struck >= decks
        )
        if not unknown and count > max(total // 2, decks) and not late:
            self.meanings[mark] = Meaning.UNKNOWN
            return []
        dots = [each for each in unknown if each in _DOTS]
        doubtful = not unknown or sunk > decks or (dots and not sunk and count > total * 0.6)
        return [mark, *dots] if doubtful else []

    def _settle_dot(self, decks: int, scattered: Collection[str]) -> None:
        """Decide what a dot is, if another mark is unknown water too.

        On Russian paper a dot is a miss, or the water around a sunk ship.
        """
        unknown = self.marks(Meaning.UNKNOWN)
        if (
            len(unknown) != 2
            or len(dots := _DOTS.intersection(unknown)) != 1
            or dots <= set(self.given)
        ):
            return
        other, dot = sorted(unknown, key=_DOTS.__contains__)
        count, struck = self.counts[other], self.count(Meaning.HIT, Meaning.SUNK)
        # Among dots, a few waves may be the misses and a few blanks may be slips, unless so much
        # has been hit that there must have been misses.
        played = max(count, struck) ** 2 >= self.counts.total() and count + struck >= decks
        outnumbered = count > self.counts[dot] or other in self.given
        if not self.count(Meaning.MISS) and (outnumbered or (played and other not in _WAVES)):
            self.meanings[dot] = Meaning.MISS
        elif outnumbered and dot not in scattered:
            self.meanings[dot] = Meaning.WATER

    def _alike(self) -> Iterator[str]:
        """Yield the marks that share a meaning, if one of them could have a meaning still free."""
        missed, hit, sunk = map(self.count, (Meaning.MISS, Meaning.HIT, Meaning.SUNK))
        for meaning in Meaning:
            marks = [mark for mark in self.marks(meaning) if mark not in self.given]
            looks = {mark.translate(_LOOKALIKES) for mark in marks}
            if looks == {".", ""} or (looks == {"o", "O"} and (hit or sunk)):
                continue
            full = missed and (hit or sunk if meaning is Meaning.UNKNOWN else hit and sunk)
            if len(looks) > 1 and not full:
                yield from marks
        if not missed:  # With nothing to set it against, a red cross is as often a miss.
            yield from {"❌", "✖"} & set(self.counts)

    def refuse(self, doubts: Collection[str]) -> None:
        """Refuse the chart if `--marks` or a legend does not explain one of these marks."""
        if not (marks := [m for m in self.meanings if m in doubts and m not in self.given]):
            return
        taken = {meaning for mark, meaning in self.meanings.items() if mark not in marks}
        example = dict(self.given)
        for mark in marks:
            choices = (self.meanings[mark], *Meaning)
            example[mark] = next((m for m in choices if m and m not in taken), Meaning.MISS)
            taken.add(example[mark])
        spelled = {mark: excerpt(mark, 12) or "blank" for mark in example}
        raise BadFileError(
            "The meaning of these marks is in doubt: {marks}. Say what each is, for example with "
            "--marks '{example}'. The meanings are {meanings}.",
            marks=[f"“{spelled[mark]}”" for mark in marks],
            example=",".join(f"{spelled[mark]}={meaning}" for mark, meaning in example.items()),
            meanings=list(Meaning),
        )
