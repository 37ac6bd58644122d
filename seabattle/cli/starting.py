"""The commands that can start a game, `new` and `play`, and the options that they share."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from seabattle.cli.loop import prompt_loop
from seabattle.cli.moves import read_fleet
from seabattle.cli.options import AsJson, EncodingOption, GameOption, PlayerOption, open_store, seat
from seabattle.cli.output import is_interactive, note
from seabattle.cli.results import print_game
from seabattle.cli.spectating import show_computers_play
from seabattle.games.saved import NoGameError, Saved, load
from seabattle.games.starting import Options, new_game
from seabattle.rules.cells import Letters
from seabattle.rules.events import Mode, Player
from seabattle.rules.levels import Level
from seabattle.store.database import Store
from seabattle.store.errors import DamagedError
from seabattle.text.language import N_
from seabattle.text.refusals import refusal_text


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


def _game_options(given: dict[str, Any]) -> Options:
    """The options of a new game, from the parameters that Typer passed to `new` or `play`."""

    letters = Letters(given["letters"] or Letters.EN)
    fleet, fleet2 = (
        given[key] and read_fleet(given[key], letters, given["encoding"])
        for key in ("fleet", "fleet2")
    )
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
    encoding: EncodingOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    options = _game_options(locals())

    saved = new_game(open_store(context), options)
    if options.mode is Mode.CVC and not as_json:
        show_computers_play(saved, since=0)
    else:
        print_game(saved, seat(player) if options.mode is Mode.HVH else None, as_json=as_json)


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
    encoding: EncodingOption = None,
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

    store, viewer = open_store(context), seat(player)
    full_screen = is_interactive() and not plain
    chosen = (mode, fleet, fleet2, first, level, level2, name, name2, letters, seed)
    is_new = manual or paused or any(option is not None for option in chosen)
    if is_new:
        # The screen or the loop plays the computers' game itself, so that it can be watched.
        saved = new_game(store, replace(options, paused=paused or options.mode is Mode.CVC), viewer)
    elif game is not None:
        saved = load(store, game)
    elif current := _current_game(store, finished_too=not (full_screen or no_menu)):
        saved = current
    elif full_screen and not no_menu:
        _play_full_screen(store, None, viewer, paused=False)
    else:
        saved = new_game(store, options, viewer)
    saved.view(viewer)  # Refuses the computer's seat before anything is drawn.
    if full_screen:
        _play_full_screen(store, saved, viewer, paused=paused)

    prompt_loop(store, saved, viewer, encoding, stepwise=paused or not is_new)


def _current_game(store: Store, *, finished_too: bool) -> Saved | None:

    try:
        saved = load(store)
    except NoGameError:
        return None
    except DamagedError as error:  # It must not stand in the way of another game.
        note(refusal_text(error))
        return None
    return saved if finished_too or not saved.game.ending else None


def _play_full_screen(
    store: Store, saved: Saved | None, viewer: Player | None, *, paused: bool
) -> NoReturn:
    from seabattle.tui.launch import play_full_screen

    raise typer.Exit(play_full_screen(store, saved, viewer, paused=paused))
