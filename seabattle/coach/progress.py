"""One person's progress, as a front end shows it. It is of finished games, so it has no secret."""

from collections.abc import Mapping
from typing import Any

from seabattle.coach.accuracy import noted_accuracies, work_out
from seabattle.coach.sides import Side, read_sides
from seabattle.coach.stats import Period, Stats, Tally, grouped
from seabattle.games.noticing import Observation, noticed_in
from seabattle.games.saves import Saves
from seabattle.rules.events import Mode
from seabattle.rules.ruleset import RUSSIAN, Rules
from seabattle.store.json_values import Json, timestamp, to_json

_LISTED = 20
"""How many of the latest games the JSON gives one by one."""


class Progress:
    def __init__(self, saves: Saves, name: str | None = None, *, quick: bool = False) -> None:
        """The games of the person of this name, "" being no name; with None, of our own seat.

        With `quick`, the hosts of joined games are asked for news only if such a game is current.
        """
        saves.catch_up(if_current=quick)
        store = saves.store
        everybody, self.damaged = read_sides(store)
        self.name = name and name.strip()
        self.everybody = sorted({side.name for side in everybody if side.name})
        """Every name that has a finished game."""
        self._sides = _chosen(everybody, self.name)
        self._store, self._accuracies = store, noted_accuracies(store)
        self._by_rules = grouped(self._sides, lambda side: side.setup.rules)

    @property
    def names(self) -> list[str | None]:
        """The names under which the counted games were played, in the order of their first."""
        return list(dict.fromkeys(side.name for side in self._sides))

    @property
    def rule_sets(self) -> list[Rules]:
        """Those that were played: the Russian first, and then the most played."""
        played = self._by_rules
        return sorted(played, key=lambda rules: (rules != RUSSIAN, -len(played[rules])))

    def stats(self, rules: Rules | None = None) -> Stats:
        """By default, under the first of the rule sets."""
        rules = rules or next(iter(self.rule_sets), RUSSIAN)
        return Stats(rules, self._by_rules.get(rules, []), self._accuracies)

    def noticed(self, stats: Stats) -> tuple[Observation, ...]:
        """What the computer has noticed. It keeps names apart: of several, this is for no name."""
        names = {side.name for side in stats.sides if side.setup.mode is Mode.HVC}
        if len(names) > 1:
            names &= {None}
        return noticed_in(self._store, names.pop(), stats.rules) if names else ()

    def review(self, side: Side) -> None:
        """Work out the accuracy of one of `Stats.unreviewed`, which takes a second or so."""
        self._accuracies.update(work_out(self._store, side))


def _chosen(sides: list[Side], name: str | None) -> list[Side]:
    if not name:  # Two people without a name are not one person, so only ours counts.
        return [side for side in sides if side.ours and (name is None or not side.name)]
    return [
        side for side in sides if side.name == name and (side.ours or not _plays_a_namesake(side))
    ]


def _plays_a_namesake(side: Side) -> bool:
    other = side.player.other
    return other in side.setup.humans and side.setup.seat(other).name == side.name


def progress_json(progress: Progress, stats: Stats) -> Json:
    shares, size, best = [round(share, 4) for share in stats.habits], stats.rules.size, stats.best
    overall = stats.period(stats.unaided) if stats.unaided else None
    return {
        **stats.total._asdict(),
        "levels": _tallies_json(stats.by_level),
        "modes": _tallies_json(stats.by_mode),
        "fleets": stats.fleets,
        "heat": [shares[start : start + size] for start in range(0, len(shares), size)],
        "damaged": progress.damaged,
        "names": progress.names,
        "rules": to_json(stats.rules),
        "rule_sets": [
            {"rules": to_json(rules), **progress.stats(rules).total._asdict()}
            for rules in progress.rule_sets
        ],
        **_tallies_json({"with_hints": stats.with_hints, "without_hints": stats.without_hints}),
        "accuracy": overall and overall.accuracy,
        "best": best and _side_json(stats, best),
        "streak": stats.streak._asdict(),
        "trend": [_period_json(period) for period in stats.trend],
        "recent": [_side_json(stats, side) for side in stats.sides[-_LISTED:]],
        "scores": [score._asdict() for score in stats.scores],
        "noticed": [
            {"claim": e.claim, "count": e.count, "total": e.total, "cell": e.cell and str(e.cell)}
            for e in progress.noticed(stats)
        ],
    }


def _tallies_json(tallies: Mapping[Any, Tally]) -> Json:
    return {key: tally._asdict() for key, tally in tallies.items()}


def _period_json(period: Period) -> Json:
    return {
        "from": timestamp(period.first.ended),
        "to": timestamp(period.last.ended),
        **period.tally._asdict(),
        "accuracy": period.accuracy,
        "reviewed": period.reviewed,
    }


def _side_json(stats: Stats, side: Side) -> Json:
    return {
        "id": side.game,
        "ended": timestamp(side.ended),
        **{key: getattr(side, key) for key in ("player", "won", "shots", "hints")},
        "accuracy": stats.accuracy(side),
    }
