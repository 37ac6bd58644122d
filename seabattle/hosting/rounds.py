"""Hosted games: starting one and its rematches, and moves that cross or that come twice."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from seabattle.errors import IllegalMoveError, SeaBattleError
from seabattle.games.draft import Draft
from seabattle.games.moves import Arrange, PersonMove, draft_move
from seabattle.games.saved import Saved, add_game, load
from seabattle.games.starting import Options, draft_game, new_setup, rematch_options
from seabattle.hosting.register import Round, note_round, read_register
from seabattle.rules.commands import GiveName, TakeHint
from seabattle.rules.events import Event, GameStarted, Mode, Named, Player
from seabattle.rules.game import replay
from seabattle.store.codec import to_row
from seabattle.store.database import Store
from seabattle.store.errors import ConflictError
from seabattle.store.log import Log

MOST_ROUNDS = 1000
MOST_EVENTS = 3000
"""After so many of one player's in a game, they may take no more hints and no ships back."""
MOST_NAMES = 20


def host_game(store: Store, options: Options) -> Saved:
    """Start a series with its first game, and make that the current one."""
    draft = _draft(options)
    with store.writing() as log:
        saved = _add(log, draft, None)
        log.choose(saved.id)
    return saved


def next_round(store: Store, saved: Saved, player: Player) -> Saved:
    """The rematch of a finished game. Whoever asks first starts it; it is not made current."""
    setup = saved.game.setup
    assert setup.series
    if not saved.game.ending:
        raise unfinished()
    with store.writing() as log:
        known = read_register(log)
        if not (started := known.round_after(setup.series, setup.uuid)):
            if not 0 < len(known.rounds(setup.series)) < MOST_ROUNDS:
                raise IllegalMoveError(
                    "This game's links can have no more games. Start another with “sb host”.",
                    code="too_many_moves",
                )
            return _add(log, _draft(rematch_options(setup), setup.series), player)
        game_id = log.find(started.game)
    return load(store, game_id)


def _draft(options: Options, series: UUID | None = None) -> Draft:
    options = replace(options, mode=Mode.HVH, manual=True)
    setup = new_setup(options)
    return draft_game(options, replace(setup, series=series or setup.uuid))


def _add(log: Log, draft: Draft, starter: Player | None) -> Saved:
    setup = draft.game.setup
    assert setup.series
    game_id = add_game(log, setup, [to_row(record) for record in draft.records])
    note_round(log, setup.series, Round(setup.uuid, starter))
    return Saved(game_id, tuple(draft.records), draft.game)


def draft_hosted_move(saved: Saved, move: PersonMove, after: int) -> Draft:
    """The move of a player who had seen the game up to event `after`.

    What the other player has done since is no obstacle: both place at once, and the rules still
    judge. If this player has moved since, it is either this very move sent again, and the draft is
    empty, or a conflict.
    """
    events = saved.events
    own = [at for at, event in enumerate(events) if getattr(event, "player", None) is move.player]
    since = next((at for at in own if at >= after), None)
    if since and _was_made(saved, since, move):
        return Draft(saved)
    if since or after > saved.version:
        raise moved_meanwhile()
    if _is_one_too_many(move, [events[at] for at in own]):
        raise too_many_moves()
    return draft_move(saved, move)


def unfinished() -> IllegalMoveError:
    return IllegalMoveError("Finish this game before a rematch.", code="unfinished")


def moved_meanwhile() -> ConflictError:
    return ConflictError("You have moved meanwhile, so this move was not made.")


def too_many_moves() -> IllegalMoveError:
    return IllegalMoveError(
        "This game has no room for more take-backs, hints or names of yours. Play on without them.",
        code="too_many_moves",
    )


def _was_made(saved: Saved, version: int, move: PersonMove) -> bool:
    """Whether the events after that version are this move's.

    Deciding it again tells, even after a restart: a shuffle too follows from the game's seed.
    """
    setup, *events = saved.events[:version]
    assert isinstance(setup, GameStarted)
    try:
        draft = draft_move(Saved(saved.id, saved.records[:version], replay(setup, events)), move)
    except SeaBattleError:
        return False
    caused = [record.event for record in draft.records]
    return bool(caused) and caused == saved.events[version : version + len(caused)]


def _is_one_too_many(move: PersonMove, own: Sequence[Event]) -> bool:
    match move:
        case GiveName():
            return sum(isinstance(event, Named) for event in own) >= MOST_NAMES
        case Arrange(_, changes) if changes.clear or changes.undo or changes.remove:
            return len(own) >= MOST_EVENTS
    return isinstance(move, TakeHint) and len(own) >= MOST_EVENTS
