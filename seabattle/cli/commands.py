"""The table of commands, in the sections of `sb --help`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from seabattle.text.language import N_


class Command(NamedTuple):
    name: str
    function: str | None
    """A module of this package, and a function in it. None for the group `bot`."""
    summary: str


Sections = Mapping[str, Sequence[Command]]

COMMANDS: Sections = {
    N_("To play"): (
        Command(
            "play", "playing.play", N_("Play interactively: full screen, or in a prompt loop.")
        ),
        Command("new", "playing.new", N_("Start a game and make it the current one.")),
        Command("place", "playing.place", N_("Place ships in a game started with --manual.")),
        Command("fire", "playing.fire", N_("Fire one shot, and see the computer's answer.")),
        Command(
            "show", "playing.show", N_("Show the boards, the last moves and whose turn it is.")
        ),
        Command("surrender", "playing.surrender", N_("Give up the game and reveal the ships.")),
        Command("rematch", "playing.rematch", N_("Play again, with the same players and rules.")),
        Command(
            "step", "playing.step", N_("Make the next shots of a paused game between computers.")
        ),
        Command(
            "rules", "playing.rules", N_("Tell the rules of the current game, or of another set.")
        ),
        Command("help", "playing.show_help", N_("Show this list, or how to use one command.")),
    ),
    N_("To play on two machines"): (
        Command(
            "host", "two_machines.host", N_("Start a game, and serve it to a friend with a link.")
        ),
        Command("join", "two_machines.join", N_("Take your seat in a friend's game, by its link.")),
        Command("links", "two_machines.links", N_("Show a hosted game's links, or replace one.")),
    ),
    N_("To get better"): (
        Command("hint", "coaching.hint", N_("Show the best shots, and a heat map of the chances.")),
        Command(
            "review",
            "coaching.review",
            N_("Weigh each shot of a finished game against the best one."),
        ),
        Command("train", "coaching.train", N_("Try again the positions of your worst shots.")),
        Command("replay", "coaching.replay", N_("Print a game's move log: a line for each event.")),
        Command(
            "stats",
            "coaching.stats",
            N_("Show your results, and where you tend to put your ships."),
        ),
    ),
    N_("To keep your games"): (
        Command("list", "keeping.list_games", N_("List the saved games, newest first.")),
        Command("resume", "keeping.resume", N_("Make a saved game the current one.")),
        Command(
            "exclude", "keeping.exclude", N_("Leave a game out of the list and the statistics.")
        ),
        Command("export", "keeping.export", N_("Write games as JSON Lines, for another machine.")),
        Command(
            "import",
            "keeping.import_games",
            N_("Add the games of an export: all of them, or none."),
        ),
        Command(
            "verify", "keeping.verify", N_("Check the save file, and replay every game in it.")
        ),
    ),
    N_("To write a bot"): (
        Command("bot", None, N_("Build, check, measure or debug a contest entry.")),
        Command("match", "bots.match", N_("Referee two bots: DIR and DIR2, or DIR/1 and DIR/2.")),
        Command("bench", "bots.bench", N_("Measure how strong a computer player is.")),
    ),
    N_("To run a contest"): (
        Command(
            "tournament",
            "contests.tournament",
            N_("Play a round robin of the bots in DIR's subfolders."),
        ),
        Command("standings", "contests.standings", N_("Show a saved tournament's results.")),
    ),
}
BOT_COMMANDS: Sections = {
    N_("Commands"): (
        Command("build", "bots.build", N_("Make DIR a contest entry, with our Client.exe.")),
        Command(
            "check", "bots.check", N_("Play the bot in DIR through a game, and say what is wrong.")
        ),
        Command("bench", "bots.bot_bench", N_("Measure how well the bot in DIR shoots and hides.")),
        Command("rerun", "bots.rerun", N_("Play a saved game again, with the bot in DIR.")),
    ),
}
