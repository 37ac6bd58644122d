"""The commands to keep your games: `list`, `resume`, `exclude`, `export`, `import`, `verify`.

The commands that read a file or a tournament import that code themselves, so `list` starts quickly.
"""

import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from seabattle.cli.game_output import print_game
from seabattle.cli.options import (
    AsJson,
    EncodingOption,
    GameArgument,
    GameOption,
    IdArgument,
    PlayerOption,
    open_saves,
    open_session,
    open_store,
    store_path,
)
from seabattle.cli.output import note, progress, say, say_json, stdout, tracked
from seabattle.cli.output_files import make_stdout_private, replacing
from seabattle.games import exporting, verifying
from seabattle.games.forms import summary_json
from seabattle.games.saved_game import game_ids, unfinished_ids
from seabattle.games.saves import Damaged
from seabattle.hosting.errors import HostAwayError
from seabattle.hosting.hosted_saves import damaged_hosting_notes
from seabattle.store import passed_over
from seabattle.store.database import Store
from seabattle.store.errors import DamagedError, SaveFileError, passing_over_damage
from seabattle.store.json_values import Json, to_json
from seabattle.text.escaping import inert
from seabattle.text.language import N_, _, ngettext
from seabattle.text.listing import listing_lines
from seabattle.text.refusals import phrase_text, refusal_text


def export(
    context: typer.Context,
    game_id: GameArgument = None,
    everything: Annotated[
        bool, typer.Option("--all", help=N_("Every game, contest games included."))
    ] = False,
    tournament: Annotated[
        int | None, typer.Option(metavar="ID", help=N_("One tournament, with its games."))
    ] = None,
    finished: Annotated[
        bool, typer.Option("--finished", help=N_("With --all, leave out the unfinished games."))
    ] = False,
    reveal: Annotated[
        bool,
        typer.Option("--reveal", help=N_("Export unfinished games too, with their hidden ships.")),
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help=N_("Write to this file, not to stdout.")),
    ] = None,
    game: GameOption = None,
    as_json: AsJson = False,
) -> None:
    from seabattle.contest.tournaments import transfer

    if everything and game_id is not None:
        raise typer.BadParameter(_("name a game or use --all, not both."))
    if tournament is not None and (everything or game_id is not None):
        raise typer.BadParameter(_("--tournament goes without a game and without --all."))
    extras: Json = {}
    if tournament is not None:
        store, unfinished = open_store(context), list[int]()
        ids, extras = transfer.one_tournament(store, tournament)
    elif everything:
        saves = open_saves(context)
        with passing_over_damage():
            saves.catch_up()
        store = saves.store
        ids, unfinished = _exportable(store, finished=finished)
        for part in (transfer.all_tournaments, exporting.own_marks):
            with passing_over_damage(), store.reading() as log:
                extras |= part(log)
    else:
        store, one = open_store(context), open_session(context, game_id, game).snapshot
        if one.setup.hosted and one.id in exporting.withheld_ids(store):
            raise exporting.withheld(one.id)
        ids, unfinished = [one.id], [] if one.view.ending else [one.id]
    if not reveal:
        exporting.require_finished(unfinished)
    if unfinished and not output:
        make_stdout_private()
    watched = output is None and sys.stdout.isatty()  # A bar would be drawn over the lines.
    with (
        replacing(output, private=bool(unfinished)) if output else stdout() as stream,
        nullcontext(ids) if watched else tracked(_("Exporting"), ids) as each_id,
    ):
        damaged = exporting.export_games(store, each_id, stream, extras)
    if output:
        _report_export(output, len(ids) - len(damaged), as_json=as_json)
    if damaged:
        raise DamagedError(
            "These games are damaged, and were left out: {games}. The others were exported.",
            code="damaged_game",
            games=damaged,
        )
    if first := next(iter(passed_over.values()), None):
        raise DamagedError("Everything else was exported.", code=first.code)


def _exportable(store: Store, *, finished: bool) -> tuple[list[int], list[int]]:
    """Give the ids of the games that `--all` exports, and of the unfinished ones among them."""
    # Read first, so that a game which a running host starts meanwhile is not among them.
    ids = set(game_ids(store))
    withheld, unfinished = exporting.withheld_ids(store), set(unfinished_ids(store))
    if finished:
        return sorted(ids - withheld - unfinished), []
    for game_id in sorted(withheld):
        note(refusal_text(exporting.withheld(game_id)))
    return sorted(ids - withheld), sorted(unfinished - withheld)


def _report_export(output: Path, count: int, *, as_json: bool) -> None:
    if as_json:
        say_json({"games": count, "output": str(output)})
    else:
        done = ngettext(
            "Exported {count} game to {path}.", "Exported {count} games to {path}.", count
        )
        say(done.format(count=count, path=inert(str(output))))


def import_games(
    context: typer.Context,
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", readable=False, help=N_("A file from “sb export”.")),
    ],
    encoding: EncodingOption = None,
    as_json: AsJson = False,
) -> None:
    from seabattle.contest.tournaments import transfer
    from seabattle.games import export_file, importing
    from seabattle.notation.files import naming_file, opened

    with (
        opened(file, export_file.SIZE_LIMIT) as (stream, size),
        tempfile.TemporaryFile() as spool,
    ):
        with naming_file(file), progress(_("Checking"), size) as advance:
            found = importing.check(stream, encoding, spool, advance)
            plans = transfer.tournaments_in(found.headers)
        with (
            progress(_("Saving"), found.games) as advance,
            open_store(context).writing() as log,
            transfer.merging_tournaments(log, plans) as tournaments,
        ):
            imported = importing.merge(log, spool, found, advance)
    if as_json:
        say_json(to_json(imported) | ({"tournaments": tournaments} if tournaments else {}))
        return
    counts = {key: len(ids) for key, ids in asdict(imported).items()}
    say(
        _("Games added: {added}; continued: {continued}; already here: {skipped}.").format(
            **counts
        ),
        *_record_lines(imported.records),
    )
    if tournaments:
        say(_("Next: “sb standings {number}”.").format(number=tournaments[-1]))
    elif changed := imported.added + imported.continued:
        say(_("Next: “sb list”, or “sb resume {game}”.").format(game=changed[-1]))


def _record_lines(records: Mapping[str, Sequence[int]]) -> Iterator[str]:
    for name, ids in records.items():
        if name:
            words = _("Games that have joined the record of {name}: {count}.")
        else:
            words = _("Games that have joined the record of the player with no name: {count}.")
        yield words.format(name=inert(name), count=len(ids))
    if records:
        yield _(
            "They count in the statistics and the computer's memory. "
            "“sb exclude ID” leaves one out."
        )


def verify(context: typer.Context, as_json: AsJson = False) -> None:
    from seabattle.contest.tournaments import transfer

    if not (path := store_path(context)).exists():
        raise SaveFileError("There is no save file at {path}.", code="no_file", path=path)
    store = open_store(context)
    with tracked(_("Replaying"), game_ids(store)[::-1]) as ids:
        found = verifying.verify(store, ids, [transfer.damaged_tournaments, damaged_hosting_notes])
    passed_over.clear()  # The report names each of them.
    if as_json:
        say_json(
            {
                "ok": found.ok,
                "path": str(store.path),
                "games": found.games,
                "faults": [fault.fill() for fault in found.faults],
                "damaged": [{"id": game.id, "message": str(game.error)} for game in found.damaged],
            }
        )
    elif found.ok:
        sound = ngettext(
            "{path} is sound, with {count} game replayed.",
            "{path} is sound, with {count} games replayed.",
            found.games,
        )
        say(sound.format(path=inert(str(store.path)), count=found.games))
    else:
        say(*map(phrase_text, found.faults), *(refusal_text(g.error) for g in found.damaged))
    if not found.ok:
        raise DamagedError(
            "{path} is damaged. “sb export --all --reveal” rescues the sound games.",
            path=store.path,
        )
    open_saves(context).catch_up(if_current=True)  # Only a sound file is written to.


def list_games(
    context: typer.Context,
    limit: Annotated[int, typer.Option(metavar="N", min=1, help=N_("How many games."))] = 15,
    everything: Annotated[bool, typer.Option("--all", help=N_("Add the contest games."))] = False,
    excluded: Annotated[
        bool, typer.Option("--excluded", help=N_("Only the games that “sb exclude” has left out."))
    ] = False,
    as_json: AsJson = False,
) -> None:
    saves = open_saves(context)
    saves.catch_up()
    ids = saves.ids(contest=everything or excluded, excluded=excluded, limit=limit + 1)
    games, current = saves.snapshots(ids[:limit]), saves.current_id()
    if as_json:
        for game in games:
            if isinstance(game, Damaged):
                summary = {"id": game.id, "damaged": True, "message": str(game.error)}
            else:
                summary = summary_json(game)
            say_json(summary | {"current": game.id == current})
        return
    if excluded and not ids:
        say(_("No game is left out."))
    elif not ids and (saves.ids(contest=True, limit=1) or saves.ids(contest=True, excluded=True)):
        say(_("Only contest games and excluded games are saved: see --all and --excluded."))
    else:
        say(*listing_lines(games, current))
    if len(ids) > limit:
        note(_("There are older games: --limit shows more."))


def resume(
    context: typer.Context,
    game_id: IdArgument,
    player: PlayerOption = None,
    as_json: AsJson = False,
) -> None:
    session = open_saves(context, player).resume(game_id)
    try:
        session.catch_up()
    except HostAwayError as error:  # The game is the current one even so, as it was last seen.
        note(refusal_text(error))
    print_game(session.snapshot, as_json=as_json)


def exclude(
    context: typer.Context,
    game_id: IdArgument,
    undo: Annotated[bool, typer.Option("--undo", help=N_("Count the game again."))] = False,
    as_json: AsJson = False,
) -> None:
    changed = open_saves(context).exclude(game_id, undo=undo)
    if as_json:
        say_json({"id": game_id, "excluded": not undo, "changed": changed})
    elif undo:
        say(_("Game {game} counts like any other.").format(game=game_id))
    else:
        words = _(
            "Game {game} is left out of the list, the statistics and the computer's memory.\n"
            "It is still saved: “sb exclude {game} --undo” brings it back."
        )
        say(words.format(game=game_id))
