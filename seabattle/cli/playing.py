"""The commands to play a game: from `new` and `fire` to `rematch`.

The prompt loop is imported only by the commands that use it, so that a single move starts quickly.
"""

from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from seabattle.cli.game_options import GameOptions
from seabattle.cli.game_output import print_game, print_move
from seabattle.cli.option_groups import with_groups
from seabattle.cli.options import (
    AsJson,
    EncodingOption,
    GameOption,
    PlainOption,
    PlayerOption,
    open_saves,
    open_session,
    store_path,
)
from seabattle.cli.output import note, say, say_json
from seabattle.cli.rule_options import RuleOptions, RulesName
from seabattle.cli.typed import alphabet_of, read_fleet, typed_cell
from seabattle.errors import SeaBattleError
from seabattle.games.session import Placement
from seabattle.rules.cells import naming_cells_in
from seabattle.rules.events import Mode
from seabattle.rules.ships import parse_ships
from seabattle.store.errors import DamagedError
from seabattle.text.language import N_, _
from seabattle.text.prompts import singles_advice
from seabattle.text.questions import answer_lines, is_question
from seabattle.text.refusals import refusal_text
from seabattle.text.rulebook import rulebook_lines


@with_groups()
def new(
    context: typer.Context,
    chosen: GameOptions,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    options, saves, left = chosen.options(), open_saves(context, player), None
    with suppress(DamagedError):
        saves.catch_up(if_current=True)
        left = saves.unfinished_id()
    game = saves.start(options).snapshot
    if left and not as_json:
        unfinished = _("Game {game} is left unfinished. “sb resume {game}” goes back to it.")
        say(unfinished.format(game=left), "")
    if options.mode is Mode.CVC and not as_json:
        from seabattle.cli.prompt_loop import show_computers_play

        show_computers_play(game, since=0)
    else:
        print_game(game, as_json=as_json)


@with_groups()
def play(
    context: typer.Context,
    chosen: GameOptions,
    plain: PlainOption = False,
    no_menu: Annotated[
        bool,
        typer.Option(
            "--no-menu", help=N_("With no unfinished game, start one against the computer at once.")
        ),
    ] = False,
    game: GameOption = None,
    player: PlayerOption = None,
) -> None:
    from seabattle.cli.prompt_loop import play_interactively, takes_full_screen

    options, saves, session = chosen.options(), open_saves(context, player), None
    full_screen = takes_full_screen(plain=plain)
    if chosen.given:
        # The screen or the loop plays the computers' game itself, so that it can be watched.
        paused = options.paused or options.mode is Mode.CVC
        session = saves.start(replace(options, paused=paused), strict=True)
    elif game is not None:
        session = saves.open(game, strict=True)
    else:
        try:
            session = saves.current(finished_too=not (full_screen or no_menu), strict=True)
        except DamagedError as error:  # It must not stand in the way of another game.
            note(refusal_text(error))
    if not session and (no_menu or not full_screen):
        session = saves.start(options, strict=True)
    stepwise = options.paused or not chosen.given
    play_interactively(
        saves, session, chosen.encoding, plain=plain, stepwise=stepwise, paused=options.paused
    )


def rematch(
    context: typer.Context,
    manual: Annotated[
        bool | None,
        typer.Option(
            "--manual/--no-manual",
            help=N_("Whether you place the ships yourself; by default, as in the last game."),
        ),
    ] = None,
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    session = open_session(context, game, player=player)
    print_game(session.rematch(manual=manual).snapshot, as_json=as_json)


def place(
    context: typer.Context,
    ships: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SHIP]...", help=N_("Both ends, as A1-A4, or one cell, as C1.")),
    ] = None,
    auto: Annotated[
        bool, typer.Option("--auto", help=N_("Place the remaining ships at random."))
    ] = False,
    file: Annotated[
        Path | None,
        typer.Option(
            "--file",
            metavar="FILE",
            readable=False,
            help=N_("Take the whole fleet from a file, in place of any ships placed so far."),
        ),
    ] = None,
    remove: Annotated[
        list[str] | None,
        typer.Option(metavar="CELL", help=N_("Take back the ship that covers this cell.")),
    ] = None,
    encoding: EncodingOption = None,
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    if not (ships or auto or file or remove):
        raise typer.BadParameter(_("name some ships, or use --auto, --file or --remove."))
    if file and (ships or remove):
        raise typer.BadParameter(_("a file gives the whole fleet, so name no other ships."))

    session = open_session(context, game, player=player)
    setup = session.snapshot.setup
    typed, taken_back = " ".join(ships or ()), " ".join(remove or ())
    letters = alphabet_of(typed + taken_back, setup.letters, as_json=as_json)
    with naming_cells_in(letters):
        changes = Placement(
            clear=file is not None,
            remove=[ship.bow for ship in parse_ships(taken_back, letters, setup.rules.size)],
            ships=read_fleet(file, letters, setup.rules, encoding).ships
            if file
            else parse_ships(typed, letters, setup.rules.size),
            auto=auto,
        )
    if ships and not as_json and (advice := singles_advice(changes.ships, letters, setup.rules)):
        note(advice)
    caused = session.place(changes)
    print_game(session.snapshot, as_json=as_json, news=[entry.event for entry in caused])


def fire(
    context: typer.Context,
    cell: Annotated[list[str], typer.Argument(metavar="CELL", help=N_("The cell, such as B1."))],
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    session = open_session(context, game, player=player)
    setup = session.snapshot.setup
    target = typed_cell(" ".join(cell), setup.letters, setup.rules, as_json=as_json)
    print_move(session.fire(target), session.snapshot, as_json=as_json)


def surrender(
    context: typer.Context,
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    session = open_session(context, game, player=player)
    print_move(session.surrender(), session.snapshot, as_json=as_json)


def step(
    context: typer.Context,
    shots: Annotated[int, typer.Argument(metavar="[N]", min=1, help=N_("How many shots."))] = 1,
    game: GameOption = None,
    as_json: AsJson = False,
) -> None:
    session = open_session(context, game)
    print_move(session.step(shots), session.snapshot, as_json=as_json)


def show(
    context: typer.Context,
    question: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[QUESTION]",
            help=N_("Tell only this, in words: row 5, column C, cell C5, my row 5, or fleet."),
        ),
    ] = None,
    game: GameOption = None,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    if question and (as_json or not is_question(" ".join(question))):
        raise typer.BadParameter(_("ask for row 5, column C, cell C5 or fleet, with no --json."))
    session = open_session(context, game, player=player)
    if question:
        say(*answer_lines(" ".join(question), session.snapshot))
    else:
        session.look_around()
        print_game(session.snapshot, as_json=as_json)


def show_help(
    context: typer.Context,
    command: Annotated[
        list[str] | None, typer.Argument(metavar="[COMMAND]", help=N_("The command to explain."))
    ] = None,
) -> None:
    root = context.find_root()
    root.command.main([*(command or ()), "--help"], root.info_name, standalone_mode=False)


@with_groups()
def rules(
    context: typer.Context,
    chosen: RuleOptions,
    name: Annotated[
        RulesName | None,
        typer.Argument(
            metavar="[NAME]", case_sensitive=False, help=N_("The rule set, as with --rules.")
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    if name and chosen.named not in (None, name):
        raise typer.BadParameter(_("name one rule set, not two."), param_hint="--rules")
    chosen = replace(chosen, named=name or chosen.named)
    shown = chosen.rules()
    if not chosen.given and store_path(context).exists():
        with suppress(SeaBattleError):  # The rules can be told without the save file.
            if current := open_saves(context).current():
                shown = current.snapshot.setup.rules
    if as_json:
        say_json({"name": shown.name, "rules": asdict(shown)})
    else:
        say(*rulebook_lines(shown))
