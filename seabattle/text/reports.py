"""A game as the commands print it: what has happened, the boards, and what comes next."""

from collections.abc import Sequence
from itertools import groupby

from seabattle.rules.cells import Cell, cells_in
from seabattle.rules.events import Event, GameEnded, GameStarted, Mode, Reason, Shot
from seabattle.rules.ruleset import RUSSIAN
from seabattle.rules.ships import Ship
from seabattle.rules.view import View
from seabattle.text.boards import boards_lines
from seabattle.text.ink import Ink, Paint, plain
from seabattle.text.language import N_, _, classic
from seabattle.text.names import pairing, player_name
from seabattle.text.protocol import ending_text, event_text

GAME_STARTED = N_("Game started!")
ENTER_CELL = N_("Enter the coordinates of the ship:")
YOU_WIN = N_("You win!")
WHAT_A_SHAME = N_("What a shame…")

_EXAMPLE = Cell(1, 0)


def report(game_id: int, view: View, news: Sequence[Event], paint: Paint = plain) -> list[str]:
    """The game's heading, the news, the boards and the state of play."""
    heading = _("Game {game}: {pairing}").format(game=game_id, pairing=pairing(view.setup))
    told = [event for event in news if not isinstance(event, GameStarted | GameEnded)]
    return [
        paint(heading, Ink.STRONG),
        *(event_text(event, view, paint) for event in told),
        "",
        *boards_lines(view, paint, news),
        "",
        *(paint(line, Ink.STRONG) for line in state_lines(view)),
    ]


def last_shots(events: Sequence[Event], view: View) -> list[Event]:
    """Each side's latest run of shots; in solo play, the latest shot."""
    shots = [event for event in events if isinstance(event, Shot)]
    if view.setup.mode is Mode.SOLO:
        return list(shots[-1:])
    runs = [list(run) for _player, run in groupby(shots, key=lambda shot: shot.player)]
    return [shot for run in runs[-2:] for shot in run]


def state_lines(view: View) -> list[str]:
    """Who is to move, or how the game ended."""
    setup = view.setup
    if ending := view.ending:
        return [*_exclamation(ending, view), ending_text(ending, setup) + "."]
    if view.turn:
        if view.turn is view.viewer:
            return [_("Your turn.")]
        return [_("{who} to move.").format(who=player_name(setup, view.turn))]
    if view.viewer in view.placing:
        return [_("Place your ships.")]
    return [_("{who} is placing ships.").format(who=player_name(setup, view.placing[0]))]


def _exclamation(ending: GameEnded, view: View) -> list[str]:
    translate = classic if view.setup.mode is Mode.SOLO else _
    if ending.reason is Reason.SURRENDER:
        return [translate(WHAT_A_SHAME)]
    return [translate(YOU_WIN)] if view.viewer and ending.winner is view.viewer else []


def next_command(game_id: int, view: View) -> str:
    """What to type next."""
    if view.ending:
        return _("Next: “sb review {game}”, “sb replay {game}” or “sb new”.").format(game=game_id)
    if view.setup.mode is Mode.CVC:
        return _("Next: “sb step”, or “sb step 10” for ten shots.")
    letters = view.setup.letters
    player = view.turn or (view.viewer if view.viewer in view.placing else view.placing[0])
    seat = f" --player {player}" if view.setup.mode is Mode.HVH else ""
    if view.turn:
        unknown = cells_in(view.boards[player.other].chart.unknown)
        cell = (_EXAMPLE if _EXAMPLE in unknown else unknown[0]).name(letters)
        return _("Next: a shot, such as “sb fire {cell}{seat}”.").format(cell=cell, seat=seat)
    if view.boards[player].unplaced != RUSSIAN.ships:
        return _("Next: “sb place” with more ships, or “sb place --auto{seat}”.").format(seat=seat)
    ships = f"{Ship(Cell(0, 0), Cell(0, 3)).name(letters)} {Cell(2, 0).name(letters)}"
    return _("Next: “sb place {ships}{seat}”, or “sb place --auto{seat}”.").format(
        ships=ships, seat=seat
    )
