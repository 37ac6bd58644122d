"""The commands that can start a game, `new` and `play`, and the options that they share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from seabattle.cli.moves import read_fleet
from seabattle.cli.options import AsJson, GameOption, PlayerOption, open_store, seat
from seabattle.cli.output import is_interactive
from seabattle.rules.cells import Letters
from seabattle.rules.events import Mode, Player
from seabattle.rules.levels import Level
from seabattle.text.language import N_

if TYPE_CHECKING:
    from seabattle.games.starting import Options


class PlayableMode(StrEnum):
    SOLO = Mode.SOLO
    HVC = Mode.HVC
    HVH = Mode.HVH
    CVC = Mode.CVC


class First(StrEnum):
    ONE = "1"
    TWO = "2"
    RANDOM = "random"


ModeOption = Annotated[
    PlayableMode | None,
    typer.Option(
        help=N_(
            "Who plays: you alone (solo), you and the computer (hvc, the default), "
            "two people (hvh) or two computers (cvc)."
        )
    ),
]
Manual = Annotated[bool, typer.Option("--manual", help=N_("Place the ships yourself."))]
FleetFile = Annotated[
    Path | None, typer.Option(metavar="FILE", readable=False, help=N_("Player 1's fleet."))
]
FleetFile2 = Annotated[
    Path | None, typer.Option(metavar="FILE", readable=False, help=N_("Player 2's fleet."))
]
FirstOption = Annotated[First | None, typer.Option(help=N_("Who fires first; 1 by default."))]
LevelOption = Annotated[
    Level | None, typer.Option(help=N_("The computer's strength; hard by default."))
]
LevelOption2 = Annotated[
    Level | None,
    typer.Option(help=N_("The second computer's strength in cvc; the first one's by default.")),
]
Name = Annotated[str | None, typer.Option(metavar="TEXT", help=N_("Player 1's name."))]
Name2 = Annotated[str | None, typer.Option(metavar="TEXT", help=N_("Player 2's name."))]
LettersOption = Annotated[
    Letters | None,
    typer.Option(help=N_("The columns' letters: Latin (en, the default) or Russian (ru).")),
]
Seed = Annotated[
    int | None, typer.Option(metavar="N", help=N_("Make the fleets and the computer repeatable."))
]
Paused = Annotated[bool, typer.Option("--paused", help=N_("In cvc, wait to be stepped."))]


def _game_options(given: dict[str, Any]) -> "Options":
    """The options of a new game, from the parameters that Typer passed to `new` or `play`."""
    from seabattle.games.starting import Options

    letters = Letters(given["letters"] or Letters.EN)
    fleet, fleet2 = (given[key] and read_fleet(given[key], letters) for key in ("fleet", "fleet2"))
    return Options(
        mode=Mode(given["mode"] or Mode.HVC),
        manual=given["manual"],
        fleets=(fleet, fleet2),
        first=None if given["first"] is First.RANDOM else Player(int(given["first"] or 1)),
        level=given["level"] or Level.HARD,
        level2=given["level2"],
        names=(given["name"], given["name2"]),
        letters=letters,
        seed=given["seed"],
        paused=given["paused"],
    )


def new(
    context: typer.Context,
    mode: ModeOption = None,
    manual: Manual = False,
    fleet: FleetFile = None,
    fleet2: FleetFile2 = None,
    first: FirstOption = None,
    level: LevelOption = None,
    level2: LevelOption2 = None,
    name: Name = None,
    name2: Name2 = None,
    letters: LettersOption = None,
    seed: Seed = None,
    paused: Paused = False,
    as_json: AsJson = False,
) -> None:
    options = _game_options(locals())
    from seabattle.cli.results import print_game
    from seabattle.cli.spectating import show_computers_play
    from seabattle.games.starting import new_game

    saved = new_game(open_store(context), options)
    if options.mode is Mode.CVC and not as_json:
        show_computers_play(saved, since=0)
    else:
        print_game(saved, None, as_json=as_json)


def play(
    context: typer.Context,
    mode: ModeOption = None,
    manual: Manual = False,
    fleet: FleetFile = None,
    fleet2: FleetFile2 = None,
    first: FirstOption = None,
    level: LevelOption = None,
    level2: LevelOption2 = None,
    name: Name = None,
    name2: Name2 = None,
    letters: LettersOption = None,
    seed: Seed = None,
    paused: Paused = False,
    plain: Annotated[
        bool, typer.Option("--plain", help=N_("Use the prompt loop, not the full screen."))
    ] = False,
    no_menu: Annotated[
        bool,
        typer.Option(
            "--no-menu", help=N_("With no unfinished game, start one against the computer at once.")
        ),
    ] = False,
    game: GameOption = None,
    player: PlayerOption = None,
) -> None:
    options = _game_options(locals())
    from dataclasses import replace

    from seabattle.games.saved import current_id, load
    from seabattle.games.starting import new_game

    store, viewer = open_store(context), seat(player)
    full_screen = is_interactive() and not plain
    chosen = (mode, fleet, fleet2, first, level, level2, name, name2, letters, seed)
    is_new = manual or paused or any(option is not None for option in chosen)
    saved = None
    if not is_new and (game is not None or current_id(store) is not None):
        saved = load(store, game)
        if saved.game.ending and game is None and (full_screen or no_menu):
            saved = None
    if saved is None and (is_new or no_menu or not full_screen):
        # The full screen or the loop plays the computers' game itself, so that it can be watched.
        saved = new_game(store, replace(options, paused=paused or mode is PlayableMode.CVC), viewer)
    if saved:
        saved.view(viewer)  # Refuses the computer's seat before anything is drawn.
    if full_screen:
        from seabattle.tui.launch import play_full_screen

        raise typer.Exit(play_full_screen(store, saved, viewer, paused=paused))
    from seabattle.cli.loop import prompt_loop

    assert saved is not None
    prompt_loop(store, saved, viewer, stepwise=paused or not is_new)
