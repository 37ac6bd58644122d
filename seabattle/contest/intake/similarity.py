"""Finding entries whose sources are alike, as MOSS and JPlag do.

A source is read as tokens, with no comments, layout or brackets. Every run of a few tokens is a
passage, and an entry is the set of its passages, so the order of its functions and files does not
matter. In a passage a name counts only by where it last stood in that passage. Renaming then
changes nothing, while two loops that merely look alike still differ by how they use their names.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from seabattle.contest.intake.source_code import bare_tokens, lexing_deadline, source_text
from seabattle.contest.intake.sources import lexer_name
from seabattle.errors import excerpt

PASSAGE = 10
"""The number of tokens in a passage."""
LEAST_SHARE = 0.4
LEAST_PASSAGES = 60
"""Two entries must have this many passages in common: about ten lines."""
_CROWD = 10
"""What more entries than this have, and most of the class too, is taken for a teacher's sample."""
_MOST_NAMED = 8
"""The most entries, and the most files of each, that are named for one entry. A plan keeps them."""
_WRITTEN_BY_TOOLS = re.compile(r"AssemblyInfo\.cs|.*\.Designer\.cs", re.I)

Passages = dict[str, set[int]]
"""The hashes of the passages in each of an entry's files, by the files' names."""


@dataclass(frozen=True, slots=True)
class Similar:
    """Another entry that has much of its sources in common with this one."""

    folder: str
    share: float
    """The part of the smaller entry's passages that both have. A starter's do not count."""
    files: tuple[str, ...]
    """This entry's files that hold those passages, the one with the most first."""
    their_files: tuple[str, ...]


def similar_entries(
    sources: Mapping[str, Sequence[Path]], starters: Sequence[Path], least: float = LEAST_SHARE
) -> dict[str, tuple[Similar, ...]]:
    """Give for each entry the others that are like it, the most alike first."""
    entries = {key: _passages(paths) for key, paths in sources.items()}
    owners = defaultdict(list)
    for key, files in entries.items():
        for passage in set().union(*files.values()):
            owners[passage].append(key)
    given = _starters_passages(*starters) | {
        each for each, keys in owners.items() if len(keys) > max(_CROWD, len(entries) / 2)
    }
    own = {key: set().union(*files.values()) - given for key, files in entries.items()}

    def like(key: str) -> Iterator[Similar]:
        common = Counter(other for each in own[key] for other in owners[each] if other != key)
        shares = {
            other: count / min(len(own[key]), len(own[other]))
            for other, count in sorted(common.items())
            if count >= LEAST_PASSAGES
        }
        for other in sorted(shares, key=lambda other: -shares[other])[:_MOST_NAMED]:
            if shares[other] >= least:
                files = (_files_with(own[key] & own[other], entries[at]) for at in (key, other))
                yield Similar(other, round(shares[other], 2), *files)

    return {key: tuple(like(key)) for key in entries}


@cache
def _starters_passages(*starters: Path) -> frozenset[int]:
    return frozenset().union(*_passages(starters).values())


def _files_with(common: set[int], files: Passages) -> tuple[str, ...]:
    """Name the files that hold these passages. One that shares only a stray line is left out."""
    counts = Counter({name: len(passages & common) for name, passages in files.items()})
    ranked = counts.most_common(_MOST_NAMED)
    return tuple(
        excerpt(name, 100) for name, count in ranked if count >= min(PASSAGE, ranked[0][1])
    )


def _passages(paths: Sequence[Path]) -> Passages:
    """Read an entry's sources. The small files go first, so that a huge one cannot hide them."""
    top = os.path.commonpath([path.parent for path in paths]) if paths else ""
    deadline, found = lexing_deadline(), {}
    for path in sorted(paths, key=lambda path: (path.stat().st_size, path)):
        if not _WRITTEN_BY_TOOLS.fullmatch(path.name):
            name = os.fsencode(path.relative_to(top).as_posix()).decode(errors="backslashreplace")
            found[name] = set(_hashes(bare_tokens(source_text(path), lexer_name(path), deadline)))
    return found


def _hashes(tokens: Iterator[tuple[str, bool]]) -> Iterator[int]:
    """Hash each passage. A name becomes the distance to its last use, or 0 if it is new there."""
    last_use: dict[str, int] = {}
    passage: list[str | int] = []
    for at, (text, is_name) in enumerate(tokens):
        passage = [*passage[1 - PASSAGE :], at - last_use.get(text, at) if is_name else text]
        last_use[text] = at
        if len(passage) == PASSAGE:
            seen = (
                0 if isinstance(each, int) and each > n else each for n, each in enumerate(passage)
            )
            yield hash(tuple(seen))
