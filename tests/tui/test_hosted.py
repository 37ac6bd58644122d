"""Games between two machines, with a session that stands in for the network."""

from seabattle.errors import SeaBattleError
from seabattle.games.session import LocalSession
from seabattle.games.starting import Options
from seabattle.hosting.hosted_saves import HostedSaves
from seabattle.hosting.links import Link
from seabattle.hosting.register import HostRole
from seabattle.hosting.rounds import host_games, next_round
from seabattle.hosting.words import qr_lines
from seabattle.rules.cells import Cell
from seabattle.rules.events import Player
from tests.samples import battle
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
