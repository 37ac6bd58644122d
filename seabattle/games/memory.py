"""What the computer remembers of a person. It is worked out from their finished games."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from itertools import dropwhile, islice
from typing import NamedTuple

from seabattle.ai.beliefs import images
from seabattle.ai.berths import BERTH_OVER
from seabattle.ai.past_games import REMEMBERED, PastGame
from seabattle.games.outlines import outlines
from seabattle.games.own_games import excluded
from seabattle.games.saved_game import Saved, load_each
from seabattle.rules.chart import Chart
from seabattle.rules.events import GameEnded, GameStarted, Mode, Player, ShipPlaced, Shot
from seabattle.rules.fleet import Fleet
from seabattle.rules.ruleset import RUSSIAN, Rules
from seabattle.store import pass_over
from seabattle.store.database import Store
from seabattle.store.errors import DamagedError
from seabattle.store.json_values import to_json
from seabattle.store.log import Log

_PERSON, _COMPUTER = Player.ONE, Player.TWO
_SEARCHED = 2 * REMEMBERED
"""How many games are replayed at most. Some of them may be damaged, or may teach nothing."""


class Recollection(NamedTuple):
    """The games that the computer remembers of a person, and those in which it met one fleet."""

    past: tuple[PastGame, ...] = ()
    seen_in: tuple[int, ...] = ()
    """The ids of the games with that fleet, as it is or turned or mirrored, oldest first."""


NO_RECOLLECTION = Recollection()


def past_games(store: Store, name: str | None, rules: Rules) -> tuple[PastGame, ...]:
    """Give this person's latest finished games against the computer, oldest first.

    Only games under the same rules count.
    """
    return tuple(_remembered(store, name, rules).values())


def recollection(store: Store, name: str | None, fleet: Fleet) -> Recollection:
    """Give what the computer would remember if this person started a game with this fleet now."""
    return _about(fleet, _remembered(store, name, fleet.rules))


def recollection_in(store: Store, saved: Saved) -> Recollection:
    """Give what the computer remembered when this game began, once the person's fleet is whole."""
    setup, ships = saved.game.setup, saved.game.board(_PERSON).ships
    if not setup.remembered or len(ships) < len(setup.rules.ships):
        return NO_RECOLLECTION
    name, began = setup.seat(_PERSON).name, saved.records[0].at
    games = _remembered(store, name, setup.rules, setup.remembered, began)
    return _about(Fleet(ships, setup.rules), games)


def _about(fleet: Fleet, games: dict[int, PastGame]) -> Recollection:
    forms = images([BERTH_OVER[ship.mask] for ship in fleet.ships], fleet.rules.size)
    known = {at: sum(1 << berth for berth in game.sighting().sunk) for at, game in games.items()}
    seen_in = tuple(at for at, berths in known.items() if berths in forms)
    return Recollection(tuple(games.values()), seen_in) if seen_in else NO_RECOLLECTION


def _remembered(
    store: Store,
    name: str | None,
    rules: Rules,
    most: int = REMEMBERED,
    before: datetime | None = None,
) -> dict[int, PastGame]:
    """Give the latest games that teach something, by their ids, oldest first."""
    try:
        with store.reading() as log:
            found = _finished_against_computer(log, name, rules)
            if before:
                found = dropwhile(lambda game: not _ended_by(log, game, before), found)
            ids = list(islice(found, _SEARCHED))
    except DamagedError:  # Damage to the old games must not stand in the way of a new one.
        pass_over(
            DamagedError("The save file is damaged, so the computer remembers no earlier game.")
        )
        return {}
    sound = (saved for saved in load_each(store, ids) if isinstance(saved, Saved))
    games = ((saved.id, seen) for saved in sound if (seen := _as_seen(saved)))
    return dict(reversed(list(islice(games, most))))


def _ended_by(log: Log, game: int, moment: datetime) -> bool:
    return any(each.last_at <= moment for each in outlines(log, [game]).values())


def _finished_against_computer(log: Log, name: str | None, rules: Rules) -> Iterator[int]:
    """Their ids, the last game to end first. An imported game may be old, whatever its id."""
    # Version 1.0 wrote no rules, since it knew only the Russian ones.
    spellings = [to_json(rules), None] if rules == RUSSIAN else [to_json(rules)]
    first: dict[str, list[object]] = {
        "$.mode": [Mode.HVC],
        "$.seats[0].name": [name],
        "$.rules": spellings,
    }
    ids = log.ids(contest=False, without=excluded(log), by_time=True)
    return log.matching(ids, first, GameEnded.STORED_AS[0])


def remembering(setup: GameStarted, past: tuple[PastGame, ...]) -> GameStarted:
    """Put what the computer learns from these games into the first event of a new one.

    The new game then goes the same way whatever happens to the old ones.
    """
    if not past:
        return setup
    from seabattle.ai.learning import learn  # A first game has no use for these.
    from seabattle.ai.stored_memory import to_record

    memory = learn(past)
    return replace(setup, remembered=len(past), memory=to_record(memory) if memory.habits else None)


def _as_seen(saved: Saved) -> PastGame | None:
    """Give a finished game as the computer saw it, or None if it teaches nothing.

    The end of a game shows both fleets, to the computer as to a person. Ships that were placed for
    the person say nothing of their habits, so they are left out.
    """
    game, rules = saved.game, saved.game.setup.rules
    if game.placing:
        return None
    placed = [e for e in saved.events if isinstance(e, ShipPlaced) and e.player is _PERSON]
    by_hand = {event.ship: event.by_hand for event in placed}
    chosen = [ship for ship in game.board(_PERSON).ships if by_hand[ship]]
    shots = [e.cell for e in saved.events if isinstance(e, Shot) and e.player is _PERSON]
    if not chosen and not shots:
        return None
    wrecks = frozenset(chosen if rules.touching else ())
    chart = Chart(sunk=sum(ship.mask for ship in chosen), rules=rules, wrecks=wrecks)
    return PastGame(chart, own=Fleet(game.board(_COMPUTER).ships, rules), shots=shots)
