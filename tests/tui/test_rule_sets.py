from seabattle.games.draft import Draft
from seabattle.games.starting import Options, new_game
from seabattle.rules.cells import Cell
from seabattle.rules.commands import Confirm, Fire, Place
from seabattle.rules.events import Mode, Player
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import parse_ships
from tests.samples import setup
from tests.tui.user import playing


def side_by_side(name, shots=()):
    draft = Draft(setup(Mode.HVH, rules=Rules.named(name)))
    for player in Player:
        draft.play(Place(player, tuple(parse_ships("A1-E1 A2-D2 F1-H1 J1-J3 J4-J5"))))
        draft.play(Confirm(player))
    for cell in shots:
        draft.play(Fire(draft.game.turn, Cell.parse(cell)))
    return draft


async def test_a_salvo_counts_its_shots_and_the_help_tells_its_rules(store):
    async with playing(store, side_by_side("salvo").save(store)) as user:
        await user.sees("salvo rules", "Your turn, Player 1. Shots left: 5.")
        await user.enter("j4", "j5", "a9", "b9")
        await user.sees("Your turn, Player 1. Shots left: 1.")
        await user.enter("c9")
        await user.sees("Your turn, Player 2. Shots left: 4.")
        await user.press("f1")
        await user.sees("5, 4, 3, 3, 2", "may touch", "one shot for each")


async def test_ships_that_touch_are_told_apart_without_colour(store, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    game = side_by_side("salvo", ["J1", "J2", "J3", "J4", "J5"]).save(store)
    async with playing(store, game, seat=Player.ONE) as user:
        assert "◄████████►◄████►" in user.board(1)
        assert [user.mark(1, f"J{y}") for y in range(1, 6)] == ["▟▙", "██", "▜▛", "▟▙", "▜▛"]
        assert [user.mark(2, f"J{y}") for y in range(1, 6)] == ["/\\", "##", "\\/", "/\\", "\\/"]
        assert user.mark(2, "I3") == user.mark(2, "A1") == "≈ "


async def test_a_small_board_with_twelve_ships_keeps_the_cursor_and_the_ships_on_it(store):
    rules = Rules(5, [2] * 4 + [1] * 8, touching=True)
    async with playing(store, new_game(store, Options(manual=True, rules=rules))) as user:
        await user.press(*["right"] * 6)
        await user.sees("2-deck ship: D1-E1", "to place: 12")
        await user.press("enter", "o", "enter")
        await user.sees("Target: C3", "afloat: 12")
        assert user.board(2).count("■") == 16
        await user.enter("f1")
        await user.sees("from A to E")
        await user.click(2, "E5")
        await user.press("right", "down", "m")
        await user.sees("Target: E5", "chances:")


async def test_a_wreck_keeps_its_tint_when_another_ship_sinks(store):
    shots = ["J4", "A9", "J5", "B9", "A2", "C9", "B2", "D9", "C2", "E9"]
    async with playing(store, side_by_side("western", shots).save(store), seat=Player.ONE) as user:
        tint = user.style(2, "J4").bgcolor
        await user.enter("d2")
        await user.sees("SUNK")
        assert user.style(2, "J4").bgcolor == tint
