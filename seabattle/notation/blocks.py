"""Choosing a board's rows, its *block*, among the rows of one width."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from seabattle.errors import BadFileError, excerpt
from seabattle.notation.labels import known_headers, label, numberings
from seabattle.notation.rows import MARK, RULE, Row, Sheet, line_headers, words


def blocks(sheet: Sheet, lines: Sequence[str], size: int) -> Iterator[list[Row]]:
    widths = defaultdict(list)
    for row in sheet.rows:
        if len(row.cells) >= size and not any(known_headers(row.cells, size)):
            widths[len(row.cells)].append(row)
    for rows in widths.values():
        if len(rows) >= size:
            yield from numbered(rows, size) or (
                [] if sheet.padded else _unnumbered(rows, lines, size)
            )


def numbered(rows: Sequence[Row], size: int) -> list[list[Row]]:
    """The blocks that a known run of labels marks out, in the first column that has one."""
    known = set(numberings(size))
    for column in zip(*(map(label, row.cells) for row in rows), strict=True):
        labelled = [at for at, name in enumerate(column) if re.fullmatch(r"\d\d|[^\W_]", name)]
        names = tuple(column[at] for at in labelled)
        starts = [at for at in range(len(names)) if names[at : at + size] in known]
        if starts:  # A labelled row outside the blocks belongs to a larger board.
            whole = len(names) == size * len(starts)
            return [[rows[at] for at in labelled[s : s + size]] for s in starts if whole]
    return []


def _unnumbered(rows: list[Row], lines: Sequence[str], size: int) -> list[list[Row]]:
    """One block, whatever stands between its rows, or several with something between them."""
    # A title is as wide as a row only by chance, and has many marks of its own.
    seen = Counter(cell for row in rows for cell in row.cells)
    rows = [
        row for row in rows if sum(seen[cell] == 1 for cell in row.cells) <= max(2, size * 0.45)
    ]
    if block := _without_rules(rows, lines, size):
        return [] if _has_lost_a_row(block, lines) else [block]
    step = min((two.line - one.line for one, two in pairwise(rows)), default=0)
    runs: list[list[Row]] = []
    for row in rows:
        if not runs or row.line - runs[-1][-1].line > step:
            runs.append([])
        runs[-1].append(row)
    runs = [run for run in runs if len(run) > 1 or not _is_rule(run[0], lines)]
    found = [_without_rules(run, lines, size) for run in runs]
    return found if all(found) else []


def _has_lost_a_row(block: list[Row], lines: Sequence[str]) -> bool:
    """Whether a line in the block or next to it is of its marks, and only of the wrong width."""
    size, marks = len(block), {cell for row in block for cell in row.cells}
    near = range(max(block[0].line - 1, 0), min(block[-1].line + 2, len(lines)))
    return len({row.line for row in block}) == size and any(
        sum(mark in marks for mark in MARK.findall(line)) >= size - 1
        for line in (lines[at] for at in set(near) - {row.line for row in block})
        if not RULE.fullmatch(line) and not line_headers(line, size)
    )


def _is_rule(row: Row, lines: Sequence[str]) -> bool:
    return len(set("".join(row.cells)) - set("+:")) == 1 and bool(RULE.fullmatch(lines[row.line]))


def _without_rules(rows: list[Row], lines: Sequence[str], size: int) -> list[Row]:
    """A line of dashes is a row of water or a rule. Its place and the count of rows tell which."""
    if not size <= len(rows) <= 2 * size + 3:
        return []
    rules = [_is_rule(row, lines) for row in rows]
    rest = [row for row, is_rule in zip(rows, rules, strict=True) if not is_rule]
    marks = {cell for row in rest for cell in row.cells}
    first = rows[0]
    above = lines[first.line - 1].strip() if first.line else ""
    underline = rules[0] and bool(above)
    if len(rows) == size:
        titled = underline and not line_headers(above, size) and first.cells[0] in "-–—="
        return [] if titled and rest and first.cells[0] not in marks else rows
    plain = [row for row in rows if row in rest or row.cells[-1] in marks]
    ruled = sum(rules) >= size - 1 and (True, True) not in pairwise(rules)
    choices = (
        plain,
        rest if ruled else [],
        rows[1:] if underline else [],
        *(r[1:-1] for r in (rows, plain) if r and r[0] not in rest and r[0].cells == r[-1].cells),
        rows[2:] if not any(first.cells) and rules[1] else [],  # Markdown's empty header.
    )
    return next((choice for choice in choices if len(choice) == size), [])


def misshapen(lines: Sequence[str], size: int) -> BadFileError | None:
    """What is wrong with a text that is mostly a grid, and has no table of this size."""
    packed = ["".join(words(line)) for line in lines]
    counts = Counter("".join(packed))
    common = [mark for mark, _count in counts.most_common(3)]
    widths = {
        at: len(found) if len(found := words(lines[at])) > size // 2 else max(map(len, found))
        for at, line in enumerate(packed)
        if sum(map(line.count, common)) > max(size, len(line)) * 0.55
    }
    rules = [at for at in widths if RULE.fullmatch(lines[at]) and packed[at][0] != common[0]]
    widths = {at: width for at, width in widths.items() if at not in rules}
    if len(widths) <= size // 2:
        return None
    usual = Counter(widths.values()).most_common(1)[0][0]
    odd = [at for at, width in widths.items() if width != usual]
    if len(widths) - len(odd) > size or (len(widths) != size and not odd):
        return BadFileError(
            "A grid needs {size} rows of {size} marks. Rows found: {count}.",
            size=size,
            count=len(widths) - len(odd),
        )
    at = [*odd, *widths][0]
    return BadFileError(
        "Line {line} is not a row of {size} marks: “{text}”.",
        line=at + 1,
        size=size,
        text=excerpt(lines[at].strip()),
    )
