"""The `verify` command."""

import typer

from seabattle.cli.options import AsJson, open_saves, open_store, store_path
from seabattle.cli.output import say, say_json, tracked
from seabattle.games import verifying
from seabattle.games.saved import game_ids
from seabattle.store.errors import DamagedError, SaveFileError
from seabattle.text.language import _, ngettext
from seabattle.text.refusals import phrase_text, refusal_text
from seabattle.text.safe import inert


def verify(context: typer.Context, as_json: AsJson = False) -> None:

    if not (path := store_path(context)).exists():
        raise SaveFileError("There is no save file at {path}.", code="no_file", path=path)
    store = open_store(context)
    with tracked(_("Replaying"), game_ids(store)[::-1]) as ids:
        found = verifying.verify(store, ids)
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
