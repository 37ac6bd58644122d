"""The usual mistakes of a first bot. Each is named only when the evidence shows it."""

import re
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path

from seabattle.contest.faults import Fault
from seabattle.contest.intake.bots import Bot
from seabattle.contest.intake.sources import COMPILED, own_files, sources_among
from seabattle.contest.practice.trials import Trial
from seabattle.rules.cells import SIZE, Cell, beside, mask_of
from seabattle.rules.chart import Result
from seabattle.rules.events import Shot

_NO_STATE = (*COMPILED, ".so", ".o", ".ppu", ".toml", ".md")
_MOST_SUSPECTS = 12
_STUCK = 6


class Mistake(StrEnum):
    COUNTS_FROM_ONE = "counts_from_one"
    SWAPPED_XY = "swapped_xy"
    LEFTOVER_STATE = "leftover_state"
    FIRST_RESULT = "first_result"


def counts_from_one(trial: Trial) -> bool:
    """Tell whether the bot has fired at a column or a row 10, and never at a 0."""
    if not trial.forfeit or trial.forfeit.detail != Fault.OFF_BOARD:
        return False
    numbers = [int(each) for each in re.findall(r"-?\d+", trial.forfeit.evidence or "")]
    numbers += [number for shot in trial.shots for number in (shot.cell.x, shot.cell.y)]
    return all(1 <= number <= SIZE for number in numbers)


def swaps_x_and_y(shots: Sequence[Shot]) -> bool:
    """Tell whether the bot writes a shot as x,y but remembers it as y,x.

    A bot that swaps them everywhere plays as well as any, and nothing can show it.
    """
    return _follows_up_in_the_mirror(shots) or _avoids_the_mirror(shots)


def _follows_up_in_the_mirror(shots: Sequence[Shot]) -> bool:
    """Tell whether, after a hit at x,y, the bot looks for the rest of the ship round y,x."""
    here = there = hits = 0
    for at, shot in enumerate(shots, 1):
        if shot.result is not Result.HIT or shot.cell.x == shot.cell.y:
            continue
        if _is_stuck_in_the_mirror(shot, shots[at : at + _STUCK]):
            return True
        near, mirror = beside(shot.cell.mask), beside(_mirrored(shot.cell).mask)
        search = mask_of(each.cell for each in shots[at : at + 4])
        hits += 1
        here += bool(search & near & ~mirror)
        # One such shot can be chance, or a stride across the board. Two are a search.
        there += (search & mirror & ~near).bit_count() >= 2
    return there >= 2 and 2 * there >= hits and there > here


def _is_stuck_in_the_mirror(hit: Shot, following: Sequence[Shot]) -> bool:
    """Tell whether the shots after a hit at x,y all stay round y,x, as if no miss were noted."""
    hits = [each.cell for each in (hit, *following) if each.result is Result.HIT]
    area = mask_of(each.cell for each in following)
    near, mirror = beside(mask_of(hits)), beside(mask_of(map(_mirrored, hits)))
    return len(following) == _STUCK and bool(area & ~near) and not area & ~mirror


def _avoids_the_mirror(shots: Sequence[Shot]) -> bool:
    """Tell whether the bot repeats its shots, but never fires at y,x after it has fired at x,y."""
    cells = [shot.cell for shot in shots if shot.cell.x != shot.cell.y]
    distinct = set(cells)
    has_repeats = len(cells) - len(distinct) >= 5
    on_both_sides = len({cell.x < cell.y for cell in distinct}) == 2
    no_pairs = distinct.isdisjoint(map(_mirrored, distinct))
    return len(distinct) >= 30 and has_repeats and on_both_sides and no_pairs


def _mirrored(cell: Cell) -> Cell:
    return Cell(cell.y, cell.x)


def leftover_state(bot: Bot, attempt: Callable[[Bot], set[Path]]) -> list[Path]:
    """Find the files from an earlier run that a failing bot writes itself, and is better without.

    `attempt` plays a bot, and gives the files that it has left, or none if it has failed.
    """
    if not isinstance(source := bot.source, Path):
        return []
    files = own_files(source) + [path for path in source.glob(".*") if path.is_file()]
    code = {*sources_among(files), *(source / word for word in bot.command)}
    data = [path for path in files if path not in code and path.suffix.lower() not in _NO_STATE]
    suspects = sorted(data, key=lambda path: -path.stat().st_mtime)[:_MOST_SUSPECTS]
    names = [path.relative_to(source) for path in suspects]

    def rewritten_without(deleted: list[Path]) -> list[Path]:
        with tempfile.TemporaryDirectory() as folder:
            bot.install(Path(folder))
            for name in deleted:
                Path(folder, name).unlink(missing_ok=True)
            left = attempt(replace(bot, source=Path(folder).resolve()))
        return sorted(left.intersection(deleted))

    # Try without all of them first. That fails if one of them is data that the bot needs.
    singles = [[name] for name in names]
    choices = [names, *singles] if len(names) > 1 else singles
    return next(filter(None, map(rewritten_without, choices)), [])
