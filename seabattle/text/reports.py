"""A game as the commands print it: what has happened, the boards, and what comes next."""

from collections.abc import Iterator, Sequence

from seabattle.games.snapshot import Action, Snapshot
from seabattle.rules.cells import Cell, cells_in
from seabattle.rules.chart import Result
from seabattle.rules.events import (
    GameEnded,
    GameStarted,
    Mode,
    Player,
    Reason,
    ShipPlaced,
    ShipRemoved,
    Shot,
)
from seabattle.rules.placement import completion
from seabattle.rules.ruleset import RUSSIAN
from seabattle.rules.view import HiddenShip, SeenEvent, View
from seabattle.text.boards import boards_lines
from seabattle.text.brief import count_text, is_brief
from seabattle.text.computer_memory import noticed_lines, remembers_lines
from seabattle.text.ink import Ink, Paint, plain
from seabattle.text.language import N_, _, classic
from seabattle.text.move_log import ending_text, event_text
from seabattle.text.naming import pairing, player_name
from seabattle.text.rulebook import rules_name

GAME_STARTED = N_("Game started!")
ENTER_CELL = N_("Enter the coordinates of the ship:")
YOU_WIN = N_("You win!")
WHAT_A_SHAME = N_("What a shame…")

_EXAMPLE = Cell(1, 0)


def report(
    game: Snapshot, news: Sequence[SeenEvent] | None = None, paint: Paint = plain
) -> list[str]:
    """Give the game's heading, the news, the boards and whose move it is.

    If no news is given, the game's last shots take its place.
    """
    if is_brief() and news:  # Only what has changed, since every line has to be listened to.
        changed = dict.fromkeys(filter(None, map(_fleet_changed, news)))
        counts = [count_text(game.view, owner) for owner in changed]
        noticed = noticed_lines(game.noticed, game.setup.letters)
        return [*news_lines(news, game.view), *counts, *state_lines(game), *noticed]
    news = game.last_shots if news is None else news
    return [
        paint(heading(game), Ink.STRONG),
        *remembers_lines(game),
        *news_lines(news, game.view, paint),
        "",
        *boards_lines(game.view, paint, news),
        "",
        *(paint(line, Ink.STRONG) for line in state_lines(game)),
        *noticed_lines(game.noticed, game.setup.letters),
    ]


def _fleet_changed(event: SeenEvent) -> Player | None:
    match event:
        case Shot(player, result=Result.SUNK):
            return player.other
        case ShipPlaced(player) | ShipRemoved(player) | HiddenShip(player):
            return player
    return None


def heading(game: Snapshot) -> str:
    text = _("Game {game}: {pairing}").format(game=game.id, pairing=pairing(game.setup))
    return text if game.setup.rules == RUSSIAN else f"{text}; {rules_name(game.setup.rules)}"


def news_lines(news: Sequence[SeenEvent], view: View, paint: Paint = plain) -> Iterator[str]:
    for at, event in enumerate(news):
        if not isinstance(event, GameStarted | GameEnded):
            yield event_text(event, view, paint)
        if isinstance(event, Shot) and _was_cleared(event, news[at:], view):
            why = _("No ship could be at {cell}: it is beside a sunk ship, and ships never touch.")
            yield why.format(cell=event.cell.name(view.setup.letters))


def _was_cleared(shot: Shot, onward: Sequence[SeenEvent], view: View) -> bool:
    """Tell whether a person fired beside a ship that they had sunk before."""
    own = [each for each in onward if isinstance(each, Shot) and each.player is shot.player]
    sunk = view.boards[shot.player.other].chart.sunk & ~sum(e.ship.mask for e in own if e.ship)
    return shot.player in view.setup.humans and bool(shot.cell.mask & view.setup.rules.zone(sunk))


def state_lines(game: Snapshot) -> list[str]:
    """Tell who is to move, or how the game ended."""
    view = game.view
    if ending := view.ending:
        return [*_exclamation(ending, view), ending_text(ending, view.setup, view.viewer) + "."]
    assert game.mover
    who, is_viewer = player_name(view.setup, game.mover), game.mover is view.viewer
    if not view.turn:
        return [
            _("Place your ships.") if is_viewer else _("{who} is placing ships.").format(who=who)
        ]
    turn = _("Your turn.") if is_viewer else _("{who} to move.").format(who=who)
    if view.shots_left:
        turn += " " + _("Shots left in this salvo: {count}.").format(count=view.shots_left)
    return [turn]


def _exclamation(ending: GameEnded, view: View) -> list[str]:
    translate = classic if view.setup.mode is Mode.SOLO else _
    if view.viewer and ending.winner is view.viewer:
        return [translate(YOU_WIN)]
    return [translate(WHAT_A_SHAME)] if ending.reason is Reason.SURRENDER else []


def next_command(game: Snapshot) -> str:
    """Tell the user what to type next."""
    view, player, letters = game.view, game.mover, game.setup.letters
    if player is None:
        return _("Next: “sb review {game}”, “sb replay {game}” or “sb new”.").format(game=game.id)
    if game.action is Action.STEP:
        return _("Next: “sb step”, or “sb step 10” for ten shots.")
    seat = _seat_option(player if game.shared or game.seat else None)
    if view.turn:
        unknown = cells_in(view.boards[player.other].chart.unknown)
        cell = (_EXAMPLE if _EXAMPLE in unknown else unknown[0]).name(letters)
        return _("Next: a shot, such as “sb fire {cell}{seat}”.").format(cell=cell, seat=seat)
    if view.boards[player].unplaced != game.setup.rules.ships:
        return _("Next: “sb place” with more ships, or “sb place --auto{seat}”.").format(seat=seat)
    fleet = completion([], rules=game.setup.rules)
    ships = " ".join(ship.name(letters) for ship in dict.fromkeys((fleet[0], fleet[-1])))
    return _("Next: “sb place {ships}{seat}”, or “sb place --auto{seat}”.").format(
        ships=ships, seat=seat
    )


def farewell(game: Snapshot) -> str:
    """Tell a user who leaves how to come back to the game."""
    if game.view.ending:
        over = _("Game {game} is over. See “sb review {game}” or “sb replay {game} --watch”.")
        return over.format(game=game.id)
    return _("Game {game} is saved. Continue with “{command}”.").format(
        game=game.id, command=f"sb play --game {game.id}{_seat_option(game.seat)}"
    )


def _seat_option(seat: Player | None) -> str:
    return f" --player {seat}" if seat else ""
