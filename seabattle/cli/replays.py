"""The `replay` command: a game in lines, in the full screen, or as a page to send to a friend."""

from pathlib import Path
from typing import Annotated

import typer

from seabattle.cli.options import (
    AsJson,
    EncodingOption,
    GameOption,
    GameOrFile,
    PlayerOption,
    home_expanded,
    open_game_or_file,
    open_store,
    require_terminal,
    store_path,
)
from seabattle.cli.output import painter, say, say_json
from seabattle.cli.output_files import replacing, require_writable
from seabattle.errors import BadFileError
from seabattle.games.forms import boards_json, entry_json
from seabattle.games.snapshot import Snapshot
from seabattle.rules.events import Shot
from seabattle.text.boards import boards_lines
from seabattle.text.language import N_, _
from seabattle.text.move_log import protocol_line
from seabattle.text.safe import inert


def replay(
    context: typer.Context,
    game_id: GameOrFile = None,
    boards: Annotated[
        bool, typer.Option("--boards", help=N_("Add the boards after each shot."))
    ] = False,
    until: Annotated[
        int | None, typer.Option(metavar="N", min=1, help=N_("Stop at event N."))
    ] = None,
    watch: Annotated[
        bool,
        typer.Option("--watch", help=N_("Step through the game full screen, forward and back.")),
    ] = False,
    html: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            readable=False,
            help=N_("Write a page that steps through the game with its review."),
        ),
    ] = None,
    game: GameOption = None,
    player: PlayerOption = None,
    encoding: EncodingOption = None,
    as_json: AsJson = False,
) -> None:
    found, paint = open_game_or_file(context, game_id, game, player, encoding), painter()
    if html:
        if game_id and html.exists() and html.resolve() == home_expanded(game_id).resolve():
            raise BadFileError("{path} is the export itself. Name another file.", path=html)
        _write_page(found, html, until, as_json=as_json)
        return
    if watch and not as_json:
        require_terminal("--watch")
        from seabattle.tui.launch import watch_game

        status = watch_game(found, until)
        if status == 0 and (game_id or "0").isdigit():  # An export's game has no number here.
            say(_("Game {game}: “sb replay {game} --watch” shows it again.").format(game=found.id))
        raise typer.Exit(status)
    if (fixture := found.setup.fixture) and not as_json and store_path(context).exists():
        from seabattle.cli.fixtures import note_entrants  # It loads the contest.

        note_entrants(open_store(context), fixture)
    for entry, then in zip(found.entries[:until], found.views(), strict=False):
        with_boards = boards and isinstance(entry.event, Shot)
        if as_json:
            say_json(entry_json(found.id, entry) | (boards_json(then) if with_boards else {}))
        else:
            say(protocol_line(entry, found.view, paint))
            if with_boards:
                say("", *boards_lines(then, paint, [entry.event]), "")


def _write_page(game: Snapshot, path: Path, until: int | None, *, as_json: bool) -> None:
    from seabattle.coach.page import replay_page
    from seabattle.coach.review import review  # A plain replay waits for neither.

    require_writable(path)
    page = replay_page(game, review(game.open_events) if game.view.ending else None, until)
    with replacing(path) as stream:
        stream.write(page)
    if as_json:
        say_json({"game": game.id, "html": str(path)})
    else:
        say(_("Wrote {path}. Open it in any browser.").format(path=inert(str(path))))
