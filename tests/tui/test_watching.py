import pytest

from seabattle.games.draft import Draft
from seabattle.rules.commands import Forfeit
from seabattle.rules.events import Forfeited, Mode, Player, Reason
from tests.samples import FLEET, FLEET2, battle, decks, setup, water
from tests.tui.user import DECK, playing, surrendered, watching


@pytest.mark.slow
async def test_computers_are_stepped_sped_up_and_run_to_the_end(store):
    # Misses by turns that leave few cells to find the last ship in, to keep the game short.
    misses = [cell for pair in zip(water(FLEET2), water(FLEET), strict=True) for cell in pair]
    game = battle(Mode.CVC, misses[:-4] + decks(FLEET2)[:-2]).save(store)
    fired = len(misses) - 4 + 18
    async with playing(store, game) as user:
        await user.sees("Paused.")
        await user.press("right")
        assert len(user.shots) == fired + 1
        await user.press("up", "+", "up")
        await user.sees("Speed 5 of 5")
        await user.hurry("space")
        await user.sees("GAME OVER")


@pytest.mark.parametrize("paused", [False, True])
async def test_a_new_game_of_computers_runs_unless_paused(store, paused):
    async with playing(store, battle(Mode.CVC).save(store), paused=paused) as user:
        await user.sees("Paused." if paused else "Playing.")
        assert DECK in user.board(1)
        assert DECK in user.board(2)
        await user.until(lambda: bool(user.shots) != paused)
        await user.press("space")
        await user.sees("Playing." if paused else "Paused.")


async def test_a_replay_steps_forward_and_back(store):
    game = surrendered(store, battle(shots=["C1", "B3", "J10"]).save(store))
    async with watching(store, game) as user:
        await user.sees("Event 23 of 28")
        assert DECK not in user.board(2)
        await user.press("f")
        assert user.mark(2, "C1") == DECK
        await user.press("right")
        assert user.mark(2, "C1") == "##"
        await user.press("left", "pageup")
        await user.sees("Event 13 of 28")
        await user.press("home", "left")
        await user.sees("Event 1 of 28", "New game")
        await user.press("end", "right", "left", "left", "up", "up", "space")
        await user.sees("Event 28 of 28", "wins by surrender", "Paused.")


async def test_the_replay_of_a_live_game_keeps_its_secrets(store):
    async with watching(store, battle(Mode.HVC, ["D4"]).save(store), until=1) as user:
        for number in range(1, 25):
            await user.sees(f"Event {number} of 24")
            assert DECK not in user.board(2)
            for secret in ("987654321", *map(str, FLEET2.ships[:6])):
                assert secret not in user.screen
            await user.press("right")


async def test_contest_games_with_repeated_shots_or_none_can_be_watched(store):
    repeats = battle(Mode.CONTEST, ["C1", "C1"], repeats_miss=True)
    repeats.play(Forfeit((Forfeited(Player.TWO, Reason.CRASH, 0, 5),)))
    void = Draft(setup(Mode.CONTEST))
    void.play(Forfeit(tuple(Forfeited(player, Reason.CRASH, 0, 5) for player in Player)))
    async with watching(store, repeats.save(store), until=25) as user:
        await user.sees("C1 (2,0)  MISS")
        assert user.mark(2, "C1") == "##"
    async with watching(store, void.save(store)) as user:
        await user.sees("The game is void")
        await user.press("left")
        await user.sees("Event 3 of 4")
