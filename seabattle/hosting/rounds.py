"""Hosted games in the host's save file: starting them and their rematches, and making moves.

Two players act at once and over a network, so their moves may cross, and one may arrive twice.
"""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from seabattle.errors import IllegalMoveError, SeaBattleError
from seabattle.games import own_games
from seabattle.games.draft import Draft
from seabattle.games.moves import Arrange, PersonMove, draft_move
from seabattle.games.saved_game import Saved, add_game, load, unfinished_ids
from seabattle.games.starting import Options, draft_game, new_setup, rematch_options
from seabattle.hosting.errors import moved_meanwhile, too_many_moves
from seabattle.hosting.register import (
    HostRole,
    Register,
    Round,
    load_register,
    note_round,
    read_register,
)
from seabattle.rules.commands import GiveName, TakeHint
from seabattle.rules.events import Event, GameStarted, Mode, Named, Player
from seabattle.rules.game import replay
from seabattle.store.codec import to_row
from seabattle.store.database import Store
from seabattle.store.log import Log

MOST_ROUNDS = 1000
MOST_EVENTS = 3000
"""A player with this many events in a game may take no more hints, and no more ships back."""
MOST_NAMES = 20


def host_games(store: Store, options: Options, role: HostRole, count: int = 1) -> list[Saved]:
    """Start `count` series, each with its first game, and make the first of them current."""
    drafts = [_draft(options) for _game in range(count)]
    # A game that is added beside a class, and not played here, is most likely for two more pupils.
    for_class = role is HostRole.WATCHES or (
        role is HostRole.SERVES and HostRole.WATCHES in unfinished_games(store).values()
    )
    with store.writing() as log:
        started = [_add(log, draft, None, role) for draft in drafts]
        for saved in started if for_class else ():
            own_games.note_seat(log, saved.game.setup.uuid, None)
        log.choose(started[0].id)
    return started


def unfinished_games(store: Store) -> dict[int, HostRole]:
    """Give the ids of the hosted games that can go on, with the host's role in each.

    The games that `sb exclude` has left out are not among them.
    """
    with store.reading() as log:
        excluded = set(log.ids(among=own_games.excluded(log)))
    wanted = set(unfinished_ids(store)) - excluded
    return {game: role for game, role in latest_games(store).items() if game in wanted}


def latest_games(store: Store) -> dict[int, HostRole]:
    """Give the id of the latest round of each series, oldest first, with the host's role in it."""
    with store.reading() as log:
        register = read_register(log)
        found = [
            (game_id, role)
            for series, role in register.roles.items()
            for latest in register.rounds(series)[-1:]
            if (game_id := log.find(latest.game))
        ]
    return dict(sorted(found))


def role_in(store: Store, game_id: int, setup: GameStarted) -> HostRole:
    """Give the host's role in a game, or refuse a game that this save file does not serve."""
    if role := load_register(store).roles.get(setup.series or setup.uuid):
        return role
    raise SeaBattleError(
        "Game {game} is not hosted from this save file. “sb host” starts one that is.",
        code="not_hosted",
        game=game_id,
    )


def latest_round(store: Store, game_id: int, setup: GameStarted) -> int:
    """Give the id of the game's latest rematch, or its own id if it has none."""
    with store.reading() as log:
        rounds = read_register(log).rounds(setup.series or setup.uuid)
        return (log.find(rounds[-1].game) if rounds else None) or game_id


def next_round(store: Store, saved: Saved, player: Player | None) -> Saved | None:
    """Give the rematch of a finished game, without making it the current one.

    The first player to ask starts it. A watcher cannot, and gets None until a player has asked.
    """
    setup = saved.game.setup
    assert setup.series
    if not saved.game.ending:
        raise IllegalMoveError("Finish this game before a rematch.", code="unfinished")
    with store.writing() as log:
        known = read_register(log)
        if not (started := known.round_after(setup.series, setup.uuid)):
            if not player:
                return None
            if not 0 < len(known.rounds(setup.series)) < MOST_ROUNDS:
                raise IllegalMoveError(
                    "This game's links can have no more games. Start another with “sb host”.",
                    code="too_many_moves",
                )
            added = _add(log, _draft(rematch_options(setup), setup.series), player)
            if setup.uuid in (seats := own_games.seats(log)):
                own_games.note_seat(log, added.game.setup.uuid, seats[setup.uuid])
            return added
        game_id = log.find(started.game)
    return load(store, game_id)


def rematch_in_question(register: Register, setup: GameStarted) -> Round | None:
    """Give the game's rematch if that is the latest round, and so may still await an answer."""
    series = setup.series or setup.uuid
    following = register.round_after(series, setup.uuid)
    return following if following and following == register.rounds(series)[-1] else None


def offer_in(rematch: Round, saved: Saved) -> Player | None:
    """Give the player who waits in this rematch, unless the other has moved there or it is over."""
    movers = {getattr(event, "player", None) for event in saved.events}
    if not rematch.starter or saved.game.ending or rematch.starter.other in movers:
        return None
    return rematch.starter


def _draft(options: Options, series: UUID | None = None) -> Draft:
    options = replace(options, mode=Mode.HVH, manual=True)
    setup = new_setup(options)
    return draft_game(options, replace(setup, series=series or setup.uuid))


def _add(log: Log, draft: Draft, starter: Player | None, role: HostRole | None = None) -> Saved:
    setup = draft.game.setup
    assert setup.series
    game_id = add_game(log, setup, [to_row(record) for record in draft.records])
    note_round(log, setup.series, Round(setup.uuid, starter), role)
    return Saved(game_id, tuple(draft.records), draft.game)


def draft_hosted_move(saved: Saved, move: PersonMove, after: int) -> Draft:
    """Decide the move of a player who had seen the game up to event number `after`.

    It does not matter what the other player has done since: both place at once, and the rules still
    judge the move. If this same player has moved since, there are two cases. Either it was this
    very move, which has been sent again, and the draft is empty; or the move is a conflict.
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


def _was_made(saved: Saved, version: int, move: PersonMove) -> bool:
    """Tell whether the events after that version were caused by this move.

    The move is decided again and the events are compared. That works for a shuffle too, and after
    a restart, because the random choices follow from the game's seed.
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
    """Tell whether the move would let one player make the save file grow without end."""
    match move:
        case GiveName():
            return sum(isinstance(event, Named) for event in own) >= MOST_NAMES
        case Arrange(_, changes) if changes.clear or changes.undo or changes.remove:
            return len(own) >= MOST_EVENTS
    return isinstance(move, TakeHint) and len(own) >= MOST_EVENTS
