"""Starting a game."""

from dataclasses import dataclass, replace
from random import SystemRandom
from typing import TYPE_CHECKING
from uuid import uuid4

from seabattle.errors import SeaBattleError
from seabattle.games.draft import Draft
from seabattle.games.moves import automatic_fleet, generator, let_computers_fire
from seabattle.games.saved_game import Saved
from seabattle.rules.cells import Letters
from seabattle.rules.commands import Confirm, Place
from seabattle.rules.decide import require_human
from seabattle.rules.events import NAME_LIMIT, GameStarted, Mode, Player, Seat
from seabattle.rules.fleet import Fleet
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import RUSSIAN, Rules
from seabattle.store.database import Store

if TYPE_CHECKING:
    from seabattle.ai.past_games import PastGame

_SEED_BITS = 53  # The most that every JSON reader keeps exactly.


class BadOptionsError(SeaBattleError):
    """The options contradict each other."""

    code = "usage"


@dataclass(frozen=True, slots=True)
class Options:
    """Everything that can be chosen for a new game."""

    mode: Mode = Mode.HVC
    manual: bool = False
    fleets: tuple[Fleet | None, Fleet | None] = (None, None)
    first: Player | None = Player.ONE
    """Who fires first. With None it is decided by lot."""
    level: Level = Level.HARD
    level2: Level | None = None
    names: tuple[str | None, str | None] = (None, None)
    letters: Letters = Letters.EN
    seed: int | None = None
    paused: bool = False
    rules: Rules = RUSSIAN
    no_memory: bool = False

    @property
    def memory(self) -> bool:
        """Whether the computer may use earlier games. With a seed it may not, as the game must
        repeat.
        """
        return not self.no_memory and self.seed is None


def new_game(store: Store, options: Options, sitter: Player | None = None) -> Saved:
    """Start a game, make it the current one, and play as far as the computers can.

    `sitter` is a seat that the caller means to take, which must be a person's.
    """
    setup = replace(new_setup(options), manual=options.manual)
    if not (options.memory and setup.mode is Mode.HVC and options.level is Level.HARD):
        return draft_game(options, setup, sitter).save(store)
    from seabattle.games.memory import past_games, remembering  # It loads the computer's tables.

    past = past_games(store, setup.seat(Player.ONE).name, setup.rules)
    return draft_game(options, remembering(setup, past), sitter, past).save(store)


def draft_game(
    options: Options,
    setup: GameStarted,
    sitter: Player | None = None,
    past: tuple["PastGame", ...] = (),
) -> Draft:
    """Place the fleets of a new game and let the computers begin, without saving it yet."""
    _check(options, setup)
    draft = Draft(setup)
    if sitter:
        require_human(draft.game.setup, sitter)
    for player in setup.defenders:
        fleet = options.fleets[player - 1]
        if fleet or not (options.manual and player in setup.humans):
            ships = (fleet or automatic_fleet(setup, player, past)).ships
            draft.play(Place(player, ships, by_hand=fleet is not None and player in setup.humans))
            draft.play(Confirm(player))
    if not options.paused:
        let_computers_fire(draft)
    return draft


def rematch_options(setup: GameStarted, *, manual: bool = False) -> Options:
    """Give the options for a game with the same players and rules, which the other one starts."""
    one, two = setup.seats
    options = Options(
        setup.mode,
        manual,
        names=(one.name, two.name),
        letters=setup.letters,
        rules=setup.rules,
        no_memory=setup.no_memory,
    )
    if setup.mode is Mode.SOLO:
        return options
    options = replace(options, first=setup.first.other, level=one.level or two.level or Level.HARD)
    return replace(options, level2=two.level, paused=True) if setup.mode is Mode.CVC else options


def new_setup(options: Options) -> GameStarted:
    """Make the first event of a game with these options."""
    seed = SystemRandom().getrandbits(_SEED_BITS) if options.seed is None else options.seed
    levels = {
        Mode.HVC: (None, options.level),
        Mode.CVC: (options.level, options.level2 or options.level),
    }.get(options.mode, (None, None))
    one, two = ((name or "").strip() or None for name in options.names)
    return GameStarted(
        uuid4(),
        options.mode,
        (Seat(one, levels[0]), Seat(two, levels[1])),
        options.first or generator(seed, "first").choice(list(Player)),
        options.letters,
        seed,
        rules=options.rules,
        no_memory=options.no_memory,
    )


def _check(options: Options, setup: GameStarted) -> None:
    if any(len(name or "") > NAME_LIMIT for name in options.names):
        raise BadOptionsError("A name can have at most {limit} characters.", limit=NAME_LIMIT)
    if options.mode is Mode.SOLO and options.fleets[0]:
        raise BadOptionsError("In solo play you have no fleet. --fleet2 gives the hidden one.")
    if options.mode is Mode.SOLO and options.first is not Player.ONE:
        raise BadOptionsError("In solo play only you shoot, so --first does not apply.")
    if options.mode is not Mode.CVC and (options.paused or options.level2):
        raise BadOptionsError("--paused and --level2 are for --mode cvc.")
    placers = [each for each in setup.humans if each in setup.defenders]
    if options.manual and all(options.fleets[player - 1] for player in placers):
        raise BadOptionsError("With these options nobody has ships to place: leave out --manual.")
