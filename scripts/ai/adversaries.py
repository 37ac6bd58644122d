"""Run the two adversaries of `seabattle.coach.exploit` at full strength against `hard`.

    python -m scripts.ai.adversaries --keep DIR

The rows are:
- `bound`: the fewest shots that any shooter can need on average for `hard`'s first fleet.
- `hiding`: the shots that the informed shooter needs for it.
- `breaker`: 40 games against that shooter, when it shows a habit and breaks it whenever that pays.
- `quick`, `western`, `salvo`: that shooter against `hard`'s fleets and uniform ones, by each.
- `shooting`: the shots that `hard` needs for the worst fleet that the informed hider finds.
- `check`: the informed shooter against singles in open water, which it should sink in about 44.
"""

from argparse import Namespace
from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import product
from math import comb
from random import Random
from statistics import fmean

from scripts.ai.bench_memory import LONG_SERIES, by_tens
from scripts.ai.rows import SEED, is_wanted, parser_for, results, spelled
from seabattle import Fleet, Rules
from seabattle.ai.berths import LENGTH, members, tables_for
from seabattle.ai.hiding import hide, water_beside
from seabattle.ai.past_games import REMEMBERED, PastGame
from seabattle.ai.styles import generate
from seabattle.ai.watching import watcher_of
from seabattle.coach.bench import remembered
from seabattle.coach.exploit import InformedHider, InformedShooter, Leanings, berths_of
from seabattle.rules.ruleset import RUSSIAN

SINGLES, LONG_DECKS = 4, 16
PATIENCES = (0, 1, 3, 10, 25)
"""The breaker shows its habit until `hard`'s account holds so many shots, and then takes them."""
TRIES = 3
"""How many times each game against the breaker is played."""


def studied(style: str, rules: Rules, number: int) -> list[int]:
    """Return the berths of a fleet to study. Its seed is not one of those that are measured."""
    return list(berths_of(generate(style, SEED + 1, number, rules)))


def informed(style: str, rules: Rules, count: int, options: Namespace) -> InformedShooter:
    name = f"fleets-{rules.name}-{style}"
    fleets = results(name, partial(studied, style, rules), count, options)
    return InformedShooter(list(map(tuple, fleets)), rules)


def lasting(shooter: InformedShooter, style: str, rules: Rules, games: int) -> str:
    """Return how long new fleets of a style last against the shooter."""
    fleets = (generate(style, SEED, number, rules) for number in range(games))
    return spelled([len(shooter.sink(fleet).shots) for fleet in fleets])


@cache
def placings(water: int, singles: int) -> int:
    """Count the ways to put so many singles into this water, with no two touching."""
    if singles == 1:
        return water.bit_count()
    zone = tables_for(RUSSIAN).zone
    return sum(placings(water >> at << at & ~zone[at], singles - 1) for at in members(water))


def least_shots(fleet: Fleet) -> float:
    """Return a bound on the mean shots of a shooter who is shown the long ships for nothing.

    Each placing of the singles gives its own row of hits and misses, and only `comb(shots, 4)` rows
    have four hits in so many shots. So no more placings than that can be sunk by then.
    """
    long = [berth for berth in berths_of(fleet) if LENGTH[berth] > 1]
    ways = placings(water_beside(long, RUSSIAN), SINGLES)
    return LONG_DECKS + sum(max(0, 1 - comb(shots, SINGLES) / ways) for shots in range(100))


def narrow_water_first(water: int) -> Mapping[int, float]:
    """Return the habit that the breaker shows, which is that of a shooter by the chances."""
    zone = tables_for(RUSSIAN).zone
    return {cell: -(zone[cell] & water).bit_count() for cell in members(water)}


def breaker(shooter: InformedShooter, patience: float, series: int) -> list[float]:
    """Play a series against a shooter who knows `hard`'s account, and follows its pulls if it pays.

    Each game is played several times with new fleets, to average its luck out. The series goes on
    from the first of them.
    """
    rng, past, lengths = Random(f"{SEED}/{patience}/{series}"), list[PastGame](), []
    for _game in range(LONG_SERIES):
        watcher = watcher_of(past[-REMEMBERED:], RUSSIAN)
        pulls_on = cache(watcher.pulls_on)
        showing = patience and watcher.account <= patience
        leanings = narrow_water_first if showing else partial(following, pulls_on)
        played = [shooter.sink(hide(rng, RUSSIAN, pulls_on), leanings) for _try in range(TRIES)]
        past.append(remembered(theirs=played[0]))
        lengths.append(fmean(len(game.shots) for game in played))
    return lengths


def following(pulls_on: Leanings, water: int) -> Mapping[int, float]:
    return pulls_on(water) or dict.fromkeys(members(water), 0)


def report(options: Namespace) -> Iterator[str]:
    games = options.games
    against_hard = cache(lambda: informed("hard", RUSSIAN, options.fleets, options))
    if is_wanted("bound", options):
        bounds = [least_shots(generate("hard", SEED, number)) for number in range(games // 3)]
        yield f"bound: {spelled(bounds)}; at most {max(bounds):.2f}"
    if is_wanted("hiding", options):
        yield f"hiding: {lasting(against_hard(), 'hard', RUSSIAN, games)}"
    for patience in (each for each in PATIENCES if is_wanted(f"breaker-{each}:", options)):
        played = [breaker(against_hard(), patience, series) for series in range(options.series)]
        yield f"breaker-{patience}: {by_tens(played)}"
    for name, style in product(("quick", "western", "salvo"), ("hard", "uniform")):
        if is_wanted(f"{name}-{style}", options):
            rules = Rules.named(name)
            shooter_there = informed(style, rules, options.fleets // 10, options)
            yield f"{name}-{style}: {lasting(shooter_there, style, rules, games // 3)}"
    if is_wanted("check", options):
        checker = informed("open", RUSSIAN, options.fleets // 40, options)
        yield f"check: {lasting(checker, 'open', RUSSIAN, games // 10)}"
    if is_wanted("shooting", options):
        hider = InformedHider("hard", RUSSIAN, SEED, options.jobs)
        fleets = hider.first_guesses()
        for _generation in range(options.generations):
            fleets = hider.improve(fleets, games // 20)
        [played_out] = hider.watch(fleets[:1], games // 4)
        ships = " ".join(map(str, fleets[0].ships))
        yield f"shooting: {spelled([len(game.shots) for game in played_out])} for {ships}"


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--fleets", type=int, default=100_000, help="for the shooter to study")
    parser.add_argument("--games", type=int, default=3000, help="slower rows play a part of them")
    parser.add_argument("--series", type=int, default=20, help="against each breaker")
    parser.add_argument("--generations", type=int, default=2, help="of the hider's search")
    for line in report(parser.parse_args()):
        print(line, flush=True)


if __name__ == "__main__":
    main()
