"""What `sb host` and `sb links` print: the links, their QR code, and how to stop and go on."""

import io
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from functools import partial

from seabattle.games.presence import Presence, Sighting
from seabattle.games.snapshot import Action, Snapshot
from seabattle.hosting import attendance as clock
from seabattle.hosting.links import Link
from seabattle.rules.events import Player
from seabattle.text.language import _, ngettext
from seabattle.text.naming import player_name
from seabattle.text.reports import heading

_QR_MARGIN = 2


def qr_lines(link: Link) -> list[str]:
    """Draw the link as a QR code. Its blocks are the light squares, so show it white on black."""
    import segno

    drawing = io.StringIO()
    segno.make_qr(link.url, error="l").terminal(drawing, border=_QR_MARGIN, compact=True)
    return drawing.getvalue().splitlines()


def link_lines(game: Snapshot, links: Mapping[Player | None, Link]) -> list[str]:
    return [
        heading(game),
        _("Player 1's link, for a phone or another machine:")
        if game.view.viewer
        else _("Send this link to player 1:"),
        f"  {links[Player.ONE].url}",
        _("To watch:"),
        f"  {links[None].url}",
        _("Send this link to player 2, for a browser or for “sb join LINK”:"),
        f"  {links[Player.TWO].url}",
    ]


def other_addresses(bases: Sequence[str]) -> str:
    advice = _("If a link does not open, put one of these in place of {base}: {others}")
    return advice.format(base=bases[0], others=", ".join(bases[1:]))


def unfinished_line(ids: Sequence[int]) -> str:
    words = ngettext(
        "{count} hosted game is unfinished: {games}.",
        "{count} hosted games are unfinished: {games}.",
        len(ids),
    )
    return words.format(count=len(ids), games=_numbers(ids))


def going_on_question(ids: Sequence[int]) -> str:
    if ids[1:]:
        question = _("Go on with games {games}, instead of starting new ones? [Y/n]")
    else:
        question = _("Go on with game {games}, instead of starting a new one? [Y/n]")
    return question.format(games=_numbers(ids))


def way_back_line(game_id: int, options: str) -> str:
    advice = _(
        "The old links still work. “sb resume {game}” goes back to that game now, and "
        "“{command}” serves it next time without starting a new one."
    )
    return advice.format(game=game_id, command=_host_again(game_id, options))


def serving_line() -> str:
    return _("Serving every hosted game of this save file. Ctrl+C stops it.")


def stopped_line(game_id: int, options: str) -> str:
    return _("The host has stopped. “{command}” starts it again, with the same links.").format(
        command=_host_again(game_id, options)
    )


def _host_again(game_id: int, options: str) -> str:
    return f"sb host --game {game_id}{options}"


def _numbers(ids: Sequence[int]) -> str:
    return ", ".join(map(str, ids))


def presence_lines(game: Snapshot, name: Callable[[Player], str] | None = None) -> list[str]:
    """Tell whether the opponent is connected or when they were last seen, and of their offer.

    A watcher is told of both players. `name` gives what to call a player, if not the whole name.
    """
    presence, name = game.presence or Presence(), name or partial(player_name, game.setup)
    others = {who: seen for who, seen in presence.players.items() if who is not game.view.viewer}
    lines = [_sighting_text(name(player), seen) for player, seen in others.items()]
    if presence.rematch_offered and (viewer := game.view.viewer):
        lines.append(_("{who} offers a rematch.").format(who=name(viewer.other)))
    elif presence.rematch_offered:
        lines.append(_("A rematch is offered."))
    return lines


def _sighting_text(who: str, seen: Sighting) -> str:
    if seen.connected:
        return _("{who} is connected.").format(who=who)
    if not seen.last_seen:
        return _("{who} has not joined yet.").format(who=who)
    return _("{who} was last seen {ago}.").format(who=who, ago=_ago(clock.now() - seen.last_seen))


def _ago(passed: timedelta) -> str:
    if (count := passed.days) > 1:
        words = ngettext("{count} day ago", "{count} days ago", count)
    elif (count := passed // timedelta(hours=1)) > 0:
        words = ngettext("{count} hour ago", "{count} hours ago", count)
    elif (count := passed // timedelta(minutes=1)) > 0:
        words = ngettext("{count} minute ago", "{count} minutes ago", count)
    else:
        return _("less than a minute ago")
    return words.format(count=count)


def has_deserter(game: Snapshot) -> bool:
    """Tell whether the viewer's opponent has been away so long that the battle may be abandoned."""
    return bool(game.presence and game.presence.may_abandon and game.view.viewer and game.shots)


def ended_alone_line() -> str:
    return _(
        "The host does not answer, so the game has ended on this machine alone. If the host comes "
        "back, “sb join” with the link takes the game up again."
    )


def waiting_for_guests_line() -> str:
    return _("Waiting a moment, so that the other side gets the end of the game…")


def end_not_seen_line(game_id: int) -> str:
    words = _("A player has not seen how game {game} ended, and will when the host runs again.")
    return words.format(game=game_id)


def hosted_next_command(game: Snapshot) -> str | None:
    """Tell what to type next, where that differs from a game on one machine."""
    if game.view.ending:
        words = _("Next: “sb review {game}”, “sb replay {game}” or “sb rematch”.")
        return words.format(game=game.id)
    if has_deserter(game):
        return _("Next: “sb play” to wait, or “sb abandon” to end the game with no winner.")
    if game.action is Action.WAIT:
        return _("Next: “sb show” to look again, or “sb play” to wait.")
    return None
