"""What the computer believes about the opponent's fleet, and how Bayes' rule changes that in a
game.

The fleet may follow a habit, or it may be a copy of an *image*, which is a past fleet in one of its
eight positions. Each ship of a copy is either kept or moved to any berth.

The past only says how likely each of these is before the first shot. This game's *evidence* for a
habit is a product over the ships:
- for a sunk ship, the chance that it went exactly where it was found;
- for a ship afloat, the chance that it went into any berth that the shots have left free.

So a miss on the rim speaks against the rim, as surely as a ship sunk there speaks for it, and a
habit that the opponent has dropped is soon outweighed.

The ships afloat are taken not to hinder each other (`shares_by_room` allows for that), and a
wounded ship counts as evidence only once it is sunk.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import perm
from typing import NamedTuple

from seabattle.ai.berths import (
    LENGTH,
    LONG,
    SINGLES,
    BerthTables,
    Shares,
    listed,
    members,
    of_lengths,
    turns_of,
)
from seabattle.ai.estimates import shares_by_room
from seabattle.ai.habits import EVEN, Habit, expected_habits, setting_of, singles_decide, weights_of
from seabattle.ai.puzzle import Puzzle

_COPY = 0.55
"""A fleet that shares more than this part of its ships with an image is taken for a copy."""
_FADING = 0.75
"""How much a fleet counts toward the chance of a copy, beside the fleet after it."""


class Repeats(NamedTuple):
    """The opponent's past fleets, and how it has used them again."""

    fleets: tuple[tuple[int, ...], ...] = ()
    """The known berths of each past fleet, oldest first."""
    chance: float = 0
    """The chance that the next fleet is a copy."""
    turning: float = 0
    """The chance that a copy is put in any of its eight positions, and not left as it was."""
    keeping: tuple[float, float] = (0, 0)
    """The chance that a single of a copy stays in its berth, and the same for a long ship."""


def repeats_in(sightings: Sequence[Puzzle]) -> Repeats:
    """Learn how fleets were used again. Each share starts from a guess, worth one observation."""
    rules = sightings[0].tables.rules
    fleets = tuple(tuple(sorted(each.sunk)) for each in sightings if each.sunk)
    chance, copies, turned = 0.1, 0, 0
    kept, ships = [0.8, 0.8], [1, 1]
    earlier: list[list[int]] = []
    for fleet in fleets:
        own = images(fleet, rules.size)
        # Of equally good images, the latest fleet as it was comes first.
        likest = max(
            (image for each in reversed(earlier) for image in each),
            key=lambda image: (image & own[0]).bit_count(),
            default=0,
        )
        is_copy = (likest & own[0]).bit_count() > _COPY * len(rules.ships)
        if earlier:
            chance += (is_copy - chance) * max(1 - _FADING, 1 / (len(earlier) + 1))
        if is_copy:
            copies, turned = copies + 1, turned + all(likest != each[0] for each in earlier)
            for long, kind in enumerate((SINGLES, LONG)):
                kept[long] += (likest & own[0] & kind).bit_count()
                ships[long] += min((likest & kind).bit_count(), (own[0] & kind).bit_count())
        earlier.append(own)
    keeping = (round(kept[0] / ships[0], 3), round(kept[1] / ships[1], 3))
    turning = round((turned + 0.5) / (copies + 1), 3)
    return Repeats(fleets, round(min(0.97, max(0.01, chance)), 3), turning, keeping)


def copies_on(puzzle: Puzzle, repeats: Repeats) -> Iterator[tuple[int, float]]:
    """Pair each image with the chance that the fleet is its copy and gives this chart."""
    tables, sunk = puzzle.tables, sum(1 << berth for berth in puzzle.sunk)
    priors = _priors(repeats, tables.rules.size)
    odds = list(priors.values())
    for length, ships in Counter(tables.rules.ships).items():
        kind, keep = tables.every & of_lengths((length,)), repeats.keeping[length > 1]
        wrecks, free, afloat = sunk & kind, puzzle.free & kind, puzzle.afloat.count(length)
        anywhere = 1 / kind.bit_count()
        unfound = anywhere * free.bit_count()
        for at, image in enumerate(priors):
            found, hidden = (image & wrecks).bit_count(), min(afloat, (image & free).bit_count())
            moved = (image & kind).bit_count() - found - hidden
            odds[at] *= keep ** (found + hidden) * (1 - keep) ** moved / perm(ships, found)
            odds[at] *= anywhere ** (ships - afloat - found) * unfound ** (afloat - hidden)
    return zip(priors, odds, strict=True)


@lru_cache(maxsize=4)
def _priors(repeats: Repeats, size: int) -> dict[int, float]:
    """Return the chance, before the first shot, that the fleet is a copy of each image."""
    priors: dict[int, float] = defaultdict(float)
    for fleet in repeats.fleets:
        positions, share = images(fleet, size), repeats.chance / len(repeats.fleets)
        priors[positions[0]] += share * (1 - repeats.turning)
        for image in positions:
            priors[image] += share * repeats.turning / len(positions)
    return priors


def images(fleet: Iterable[int], size: int) -> list[int]:
    """Return the set of these berths in each of the board's eight positions, first as it is."""
    positions = zip(*(turns_of(berth, size) for berth in fleet), strict=True)
    return [sum(1 << berth for berth in berths) for berths in positions]


_NEGLIGIBLE = 0.002


class Memory(NamedTuple):
    """What the computer has learnt of an opponent's fleets."""

    habits: dict[Habit, float]
    """The habits fitted to the past, each with its chance. The rest goes to a stranger's habits."""
    repeats: Repeats
    boldness: float = 0
    """The chance that a game is played by these beliefs alone, and not by the safe plan."""


NOTHING = Memory({}, Repeats())


def read_shares(puzzle: Puzzle, memory: Memory, bold: bool) -> Shares:
    """Estimate the chance of each free berth for this opponent, as if no ship were wounded."""
    if not (bold or memory.habits) and singles_decide(puzzle.tables.rules):
        return shares_by_room(puzzle)  # The safe plan expects no habit of a stranger.
    odds, repeats = habit_odds(puzzle, memory, bold), memory.repeats
    shares = shares_by_room(puzzle, _leanings(puzzle, odds))
    if not repeats.fleets:
        return shares
    copies = list(copies_on(puzzle, repeats))
    total = (1 - repeats.chance) * sum(odds.values()) + sum(each for _, each in copies)
    likely = [(image, each / total) for image, each in copies if each > _NEGLIGIBLE**2 * total]
    kept: Shares = defaultdict(float)
    for image, belief in likely:
        for berth in members(image & puzzle.free):
            kept[berth] += belief * repeats.keeping[LENGTH[berth] > 1]
    # The ships that no copy accounts for lie as the habits say.
    rest = dict.fromkeys(puzzle.afloat, 1.0)
    for berth, share in kept.items():
        rest[LENGTH[berth]] -= share / puzzle.afloat.count(LENGTH[berth])
    return {
        berth: max(_NEGLIGIBLE, rest[LENGTH[berth]]) * share + kept.get(berth, 0)
        for berth, share in shares.items()
    }


def habit_odds(puzzle: Puzzle, memory: Memory, bold: bool) -> dict[Habit, float]:
    """Return, for each habit, the chance that the opponent has it and that it gives this chart."""
    strange = 1 - sum(memory.habits.values())
    expected = expected_habits(puzzle.tables.rules, bold)
    priors = {habit: strange * prior for habit, prior in expected.items()} | memory.habits
    sunk = _in_order(puzzle)
    setting, odds = setting_of(puzzle.tables, sunk), {}
    for habit, prior in priors.items():
        odds[habit] = prior * _chance_of_wrecks(habit, puzzle.tables, sunk)
        for length in set(puzzle.afloat):
            odds[habit] *= habit.chance(setting, length, puzzle.free) ** puzzle.afloat.count(length)
    return odds


def _leanings(puzzle: Puzzle, odds: dict[Habit, float]) -> dict[int, float]:
    """Return how much more the opponent seems to like each free berth than even placing would."""
    setting, total = setting_of(puzzle.tables, _in_order(puzzle)), sum(odds.values())
    likely = {habit: each / total for habit, each in odds.items() if each > _NEGLIGIBLE * total}
    leanings: dict[int, float] = {}
    for length in set(puzzle.afloat):
        berths = puzzle.free & of_lengths((length,))
        common, extra = 0.0, dict.fromkeys(listed(berths), 0.0)
        for habit, belief in likely.items():
            part, more = habit.shares(setting, length, berths)
            common += belief * part
            for berth, share in more.items():
                extra[berth] += belief * share
        even = weights_of(EVEN, setting, length)
        leanings |= {berth: (common + share) / even[berth] for berth, share in extra.items()}
    return leanings


def _in_order(puzzle: Puzzle) -> tuple[int, ...]:
    """Return the sunk ships longest first, since a chart does not say which was placed first."""
    return tuple(sorted(puzzle.sunk, reverse=True))


@lru_cache(maxsize=512)
def _chance_of_wrecks(habit: Habit, tables: BerthTables, sunk: tuple[int, ...]) -> float:
    """Return the chance that the habit puts its first ships into exactly these berths."""
    if not sunk:
        return 1.0
    before, berth = sunk[:-1], sunk[-1]
    last = habit.chance(setting_of(tables, before), LENGTH[berth], 1 << berth)
    return _chance_of_wrecks(habit, tables, before) * last
