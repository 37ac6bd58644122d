"""Sizes, colours, languages, and the ways out."""

import re

import pytest
from textual.geometry import Size

from seabattle.games.saves import Saves
from seabattle.games.session import Session
from seabattle.games.starting import Options, new_game
from seabattle.rules.cells import Letters
from seabattle.rules.events import Mode, Player
from seabattle.rules.ruleset import Rules
from seabattle.text import language
from seabattle.tui import application
from seabattle.tui.application import SeaBattleApp
from seabattle.tui.layout import layout
from seabattle.tui.screens.battle_screen import BattleScreen
from seabattle.tui.widgets.board_view import board_size
from tests.samples import battle
from tests.tui.user import DECK, User, playing


@pytest.mark.parametrize("boards", [1, 2])
@pytest.mark.parametrize(
    "rules", [Rules(), Rules.named("quick"), Rules(5, [1]), Rules(10, [5] * 12, touching=True)]
)
def test_the_layout_fits_every_window(boards, rules):
    for width in range(80, 220, 6):
        for height in range(24, 70):
            plan = layout(Size(width, height), boards, rules)
            board = board_size(plan.scale, rules)
            beside, below = (0, plan.panel.height) if plan.panel_below else (plan.panel.width, 0)
            assert max(boards * board.width + beside, plan.status.width) <= width
            assert 3 + plan.margin + board.height + below + plan.status.height <= height
            assert plan.status.width >= 80


async def test_a_resize_grows_the_cells_or_gives_a_plain_notice(store):
    async with playing(store, battle(Mode.HVC).save(store)) as user:
        for size, scale in [((120, 30), 2), ((100, 40), 2), ((180, 50), 3)]:
            await user.pilot.resize_terminal(*size)
            await user.until(lambda: user.screen.count(DECK) == 20 * scale**2)  # noqa: B023
            await user.sees("Protocol", "Your turn.")
        await user.click(2, "J9")
        await user.sees("Target: J9")
        await user.pilot.resize_terminal(79, 24)
        await user.sees("The window is 79×24")
        await user.press("enter")
        await user.pilot.resize_terminal(80, 24)
        await user.sees("Target: J9")
        assert user.shots == []


async def test_without_colour_the_marks_and_the_cursor_still_differ(store, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    game = battle(Mode.HVC, ["C1", "A1", "B3", "J10"]).save(store)
    async with playing(store, game) as user:
        marks = [user.mark(2, cell) for cell in ("C1", "D1", "A1", "B3", "J5", "E5")]
        assert len({*marks, user.mark(1, "A1")}) == 7
        await user.press(*"a1")
        assert user.style(2, "A1").reverse
        assert user.style(1, "J10").underline
        for strip in user.app.screen._compositor.render_strips():
            assert all(part.style.color.is_default for part in strip if part.text.strip())


@pytest.mark.slow
async def test_every_screen_is_russian_and_keeps_all_its_keys_on_screen(store):
    language.use(language.Language.RU)
    game = new_game(store, Options(manual=True, letters=Letters.RU))
    tour = [
        ([], "Поставьте 4-палубный"),
        (["щ"], "Флот готов"),
        (["enter"], "Цель: Д5"),
        (["?"], "Правила и клавиши"),
        (["escape", "ы"], "Сдаться?"),
        (["left", "enter"], "ПОРАЖЕНИЕ"),
        (["ц"], "Событие"),
        (["escape", "escape"], "Прошлые партии"),
        (["enter"], "Режим"),
    ]
    async with playing(store, game) as user:
        for keys, sign in tour:
            await user.press(*keys)
            await user.sees(sign, "Ctrl+Q Выход")
            words = re.sub("Enter|Esc|Ctrl|Tab|PgUp|PgDn|Home|End|ABCDEFGHIJ", "", user.screen)
            assert re.findall("[A-Za-z]{2,}", words) == []


@pytest.fixture
def headless(monkeypatch):
    """Make the launchers run with no terminal, and press these keys."""

    def script(*keys):
        async def act(pilot):
            user = User(pilot)
            await user.sees("Ctrl+Q")
            for key in keys:
                user.app.simulate_key(key)
            user.app.set_timer(60, lambda: pytest.fail("The application did not stop."))

        run = SeaBattleApp.run
        monkeypatch.setattr(
            SeaBattleApp, "run", lambda app: run(app, headless=True, size=(80, 24), auto_pilot=act)
        )

    return script


@pytest.mark.parametrize("key", ["ctrl+q", "ctrl+c", "ctrl+с"])
def test_quitting_says_how_to_come_back(store, headless, capsys, key):
    headless(key)
    assert (
        application.play_full_screen(
            Saves(store), Saves(store, Player.TWO).open(battle().save(store).id)
        )
        == 0
    )
    out = capsys.readouterr().out
    assert out == "Game 1 is saved. Continue with “sb play --game 1 --player 2”.\n"


def test_escape_leaves_a_replay(store, headless):
    headless("escape")
    assert application.watch_game(Saves(store).open(battle().save(store).id).snapshot) == 0


@pytest.mark.parametrize(("owner", "name"), [(Session, "fire"), (BattleScreen, "fire")])
def test_a_crash_shows_no_secret_and_fails(store, headless, capfd, monkeypatch, owner, name):
    game = battle(Mode.HVC).save(store)

    def crash(*given):
        secrets = f"{game.game.setup.seed} {game.game.board(Player.TWO).ships[0]}"
        raise RuntimeError(secrets)

    monkeypatch.setattr(owner, name, crash)
    headless("up", "enter")
    assert application.play_full_screen(Saves(store), Saves(store).open()) == 1
    out, err = capfd.readouterr()
    assert "RuntimeError" in err
    assert not re.search("987654321|G10|Cell|secrets", out + err)
