"""Games between two machines, with a session that stands in for the network."""

from datetime import timedelta
from threading import Event

import pytest

from seabattle.errors import SeaBattleError
from seabattle.games.saved_game import load
from seabattle.games.session import LocalSession, Placement
from seabattle.games.starting import Options
from seabattle.hosting import attendance
from seabattle.hosting.attendance import FrontDesk
from seabattle.hosting.hosted_saves import HostedSaves
from seabattle.hosting.links import Link
from seabattle.hosting.register import HostRole, Ticket
from seabattle.hosting.rounds import host_games, next_round
from seabattle.hosting.words import qr_lines
from seabattle.rules.cells import Cell
from seabattle.rules.events import Player
from seabattle.tui.live_game import Pace
from tests.samples import FLEET, FLEET2, battle, decks
from tests.tui.user import playing, running


class Distant(LocalSession):
    def _fetch(self):
        return self.snapshot if self.away else super()._fetch()

    def _make(self, move):
        if self.away:
            raise SeaBattleError("No answer.", code="host_away")
        return super()._make(move)


async def test_it_waits_for_an_absent_host_and_catches_up_by_itself(store):
    session = Distant(store, battle().save(store), Player.ONE)
    async with running(store, lambda app: app.open_game(session)) as user:
        session.away = True
        await user.sees("Waiting for the host")
        await user.enter("c1")
        await user.sees("No answer.")
        HostedSaves(store).open().fire(Cell.parse("F1"))
        session.away = False
        await user.sees("F1  SUNK")
        assert "Waiting" not in user.screen
        assert "No answer" not in user.screen


async def test_the_host_sees_the_link_gives_a_name_and_hears_of_a_rematch(store):
    link = Link("http://127.0.0.1", "[b]" + "seat" * 8)
    (game,) = host_games(store, Options(), HostRole.PLAYS)
    async with playing(store, game, invite=lambda _game: link) as user:
        await user.sees(link.url, *qr_lines(link))
        await user.press("enter", "т")
        await user.sees(link.url)
        LocalSession(store, game, Player.TWO).give_name("Kim")
        await user.sees("vs Kim", "Placing ships")
        await user.press("w")
        await user.sees("Type your name")
        await user.press(*"Sam", "enter")
        await user.sees("Game 1: Sam vs")
        HostedSaves(store).open().surrender()
        await user.sees("DEFEAT")
        next_round(store, user.saved, Player.TWO)
        await user.sees("Kim offers a rematch.")


def hosted_battle(store, role=HostRole.PLAYS):
    (game,) = host_games(store, Options(fleets=(FLEET, None)), role)
    LocalSession(store, game, Player.TWO).place(Placement(ships=FLEET2.ships))
    return load(store)


async def test_the_screen_tells_whether_the_opponent_is_there(store, monkeypatch):
    (game,) = host_games(store, Options(), HostRole.PLAYS)
    async with playing(store, game) as user:
        await user.sees("Player 2 has not joined yet.")
        start = attendance.now()
        monkeypatch.setattr(attendance, "now", lambda: start)
        FrontDesk(store).sign_in(Ticket(game.game.setup.series, Player.TWO), staying=True)
        await user.sees("Player 2 is connected.")
        monkeypatch.setattr(attendance, "now", lambda: start + timedelta(minutes=7))
        await user.sees("Player 2 was last seen 7 minutes ago.")


async def test_a_rematch_is_not_offered_while_the_last_shots_are_still_being_shown(store):
    game = hosted_battle(store)
    LocalSession(store, game, Player.ONE).fire(Cell.parse("J8"))
    async with playing(store, load(store), pace=Pace(shot=600, poll=0.05, bounce=0)) as user:
        guest = LocalSession(store, load(store), Player.TWO)
        for name in decks(FLEET):
            guest.fire(Cell.parse(name))
        next_round(store, user.saved, Player.TWO)
        live = user.app.screen.game
        await user.until(lambda: live.latest.view.ending)
        await user.until(lambda: live.session.snapshot.presence.rematch_offered)
        (people,) = user.app.screen.footnotes()
        assert people.plain.startswith("Player 2 was last seen")
        await user.press("enter")
        await user.sees("DEFEAT", "Player 2 offers a rematch.")


async def test_a_key_abandons_the_game_after_a_question(store):
    async with playing(store, hosted_battle(store)) as user:
        await user.press("v")
        await user.sees("Abandon the game?")
        await user.press("enter")
        assert not user.saved.game.ending
        await user.press("v", "y")
        await user.sees("GAME OVER", "The game was abandoned", "Rematch")


async def test_too_early_the_screen_says_from_when(store):
    async with playing(store, hosted_battle(store)) as user:
        await user.enter("j8")
        await user.press("v", "y")
        await user.until(lambda: user.app._notifications)
        assert "abandoned from 20" in next(iter(user.app._notifications)).message
        assert not user.saved.game.ending


async def test_one_who_hosts_a_class_has_the_key_while_watching(store):
    game = hosted_battle(store, HostRole.WATCHES)
    LocalSession(store, game, Player.ONE).fire(Cell.parse("J8"))
    async with playing(store, game) as user:
        await user.press("v", "y")
        await user.sees("The host abandons")


async def test_a_game_on_one_machine_has_no_such_key(store):
    async with playing(store, battle().save(store)) as user:
        assert "Abandon" not in user.screen


class Slow(LocalSession):
    """A session whose moves wait until the test lets them arrive."""

    def __init__(self, *parts):
        super().__init__(*parts)
        self.arrive = Event()

    def _make(self, move):
        assert self.arrive.wait(60)
        return super()._make(move)


@pytest.mark.parametrize("keys", [("a", "2", "enter"), ("enter",)], ids=["typed", "twice"])
async def test_an_enter_while_a_move_is_on_its_way_leaves_a_sign(store, keys):
    session = Slow(store, battle().save(store), Player.ONE)
    pace = Pace(shot=0.005, poll=0.05, bounce=600)
    async with running(store, lambda app: app.open_game(session), pace=pace) as user:
        await user.hurry("a", "1", "enter")
        await user.sees("One moment")
        await user.hurry(*keys)
        await user.sees("still on its way")
        session.arrive.set()
        await user.sees("A1  HIT", "still on its way")
        assert user.shots == ["A1"]


async def test_an_enter_that_only_skips_the_opponents_shots_says_so(store):
    game = hosted_battle(store)
    async with playing(store, game, pace=Pace(shot=600, poll=0.05, bounce=0)) as user:
        await user.enter("j8")
        with user.app.game.session._lock:  # Both shots arrive together.
            other = LocalSession(store, user.saved, Player.TWO)
            other.fire(FLEET.ships[0].bow)
            other.fire(Cell.parse("J8"))
        await user.until(lambda: user.app.game.behind)
        await user.enter("a1")
        await user.sees("Press it again to fire.")
        await user.press("enter")
        assert user.shots[-1] == "A1"
