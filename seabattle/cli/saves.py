"""The commands that go over the whole save file: `stats` and `verify`."""

import typer

from seabattle.analysis.stats import Tally, statistics
from seabattle.cli.options import AsJson, open_store, store_path
from seabattle.cli.output import note, painter, say, say_json, tracked
from seabattle.games import verifying
from seabattle.games.saved import game_ids, load_each
from seabattle.rules.cells import in_rows
from seabattle.store.errors import DamagedError, SaveFileError
from seabattle.text.language import _, ngettext
from seabattle.text.refusals import phrase_text, refusal_text
from seabattle.text.safe import inert
from seabattle.text.stats import stats_lines


def stats(context: typer.Context, as_json: AsJson = False) -> None:

    store = open_store(context)
    with tracked(_("Counting"), game_ids(store, contest=False)) as ids:
        found = statistics(load_each(store, ids))
    if as_json:
        habits = [round(share, 4) for share in found.habits]
        say_json(
            {
                **_tally_json(found.total),
                "levels": {level: _tally_json(tally) for level, tally in found.by_level.items()},
                "modes": {mode: _tally_json(tally) for mode, tally in found.by_mode.items()},
                "fleets": found.fleets,
                "heat": in_rows(habits),
                "damaged": found.damaged,
            }
        )
        return
    say(*stats_lines(found, painter()))
    if found.damaged:
        note(_("Damaged games are left out. “sb verify” names them."))


def _tally_json(tally: Tally) -> dict[str, object]:
    return {"games": tally.games, "wins": tally.wins, "mean_shots": tally.mean_shots}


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
