"""`replay --html`: a game as a page to send to a friend."""

from pathlib import Path

from seabattle.analysis.review import review
from seabattle.cli.files import replacing, require_writable
from seabattle.cli.output import say, say_json
from seabattle.play.snapshot import Snapshot
from seabattle.text.language import _
from seabattle.text.safe import inert
from seabattle.web.replay import replay_page


def write_page(game: Snapshot, path: Path, until: int | None, *, as_json: bool) -> None:
    require_writable(path)
    page = replay_page(game, review(game.open_events) if game.view.ending else None, until)
    with replacing(path) as stream:
        stream.write(page)
    if as_json:
        say_json({"game": game.id, "html": str(path)})
    else:
        say(_("Wrote {path}. Open it in any browser.").format(path=inert(str(path))))
