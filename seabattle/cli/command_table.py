"""The table of commands, in the groups of `sb --help`.

It stands apart from the commands' own modules, so that the help can list them without loading them.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from seabattle.text.language import N_


class Listed(NamedTuple):
    """One command as `sb --help` lists it."""

    name: str
    function: str | None
    """The module of this package that has the command, and its function. `bot` has none."""
    summary: str


Sections = Mapping[str, Sequence[Listed]]

COMMANDS: Sections = {
    N_("To play"): (
        Listed("play", "playing.play", N_("Play interactively: full screen, or in a prompt loop.")),
        Listed("new", "playing.new", N_("Start a game and make it the current one.")),
        Listed("place", "playing.place", N_("Place ships in a game started with --manual.")),
        Listed("fire", "playing.fire", N_("Fire one shot, and see the computer's answer.")),
        Listed("show", "playing.show", N_("Show the boards, the last moves and whose turn it is.")),
        Listed("surrender", "playing.surrender", N_("Give up the game and reveal the ships.")),
        Listed("rematch", "playing.rematch", N_("Play again, with the same players and rules.")),
        Listed(
            "step", "playing.step", N_("Make the next shots of a paused game between computers.")
        ),
        Listed(
            "rules", "playing.rules", N_("Tell the rules of the current game, or of another set.")
        ),
        Listed("help", "playing.show_help", N_("Show this list, or how to use one command.")),
    ),
    N_("To play on two machines"): (
        Listed(
            "host", "two_machines.host", N_("Start a game, and serve it to a friend with a link.")
        ),
        Listed("join", "two_machines.join", N_("Take your seat in a friend's game, by its link.")),
        Listed("links", "two_machines.links", N_("Show a hosted game's links, or replace one.")),
    ),
    N_("To get better"): (
        Listed("hint", "coaching.hint", N_("Advise a shot, with a heat map of the chances.")),
        Listed(
            "review",
            "coaching.review",
            N_("Weigh each shot of a finished game, or grade a fleet."),
        ),
        Listed("train", "coaching.train", N_("Try again the positions of your worst shots.")),
        Listed("replay", "coaching.replay", N_("Print a game's move log: a line for each event.")),
        Listed(
            "stats",
            "coaching.stats",
            N_("Show your results, and where you tend to put your ships."),
        ),
    ),
    N_("To keep your games"): (
        Listed("list", "keeping.list_games", N_("List the saved games, newest first.")),
        Listed("resume", "keeping.resume", N_("Make a saved game the current one.")),
        Listed(
            "exclude", "keeping.exclude", N_("Leave a game out of the list and the statistics.")
        ),
        Listed("export", "keeping.export", N_("Write games as JSON Lines, for another machine.")),
        Listed(
            "import",
            "keeping.import_games",
            N_("Add the games of an export: all of them, or none."),
        ),
        Listed("verify", "keeping.verify", N_("Check the save file, and replay every game in it.")),
    ),
    N_("To write a bot"): (
        Listed("bot", None, N_("Build, check, measure or debug a contest entry.")),
        Listed(
            "match", "bot_writing.match", N_("Referee two bots: DIR and DIR2, or DIR/1 and DIR/2.")
        ),
        Listed("bench", "bot_writing.bench", N_("Measure how strong a computer player is.")),
    ),
    N_("To run a contest"): (
        Listed(
            "tournament",
            "contests.tournament",
            N_("Play a round robin of the bots in a folder or archive."),
        ),
        Listed("standings", "contests.standings", N_("Show a saved tournament's results.")),
    ),
}
BOT_COMMANDS: Sections = {
    N_("Commands"): (
        Listed("new", "bot_writing.new", N_("Write a working bot to start from into DIR.")),
        Listed("build", "bot_writing.build", N_("Make DIR a contest entry, with our Client.exe.")),
        Listed(
            "check",
            "bot_writing.check",
            N_("Play the bot in DIR through a game, and say what is wrong."),
        ),
        Listed(
            "bench",
            "bot_writing.bot_bench",
            N_("Measure how well the bot in DIR shoots and hides."),
        ),
        Listed("rerun", "bot_writing.rerun", N_("Play a saved game again, with the bot in DIR.")),
    ),
}
