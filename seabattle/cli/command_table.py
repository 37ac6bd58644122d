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
    """What the command is for. Its own help page begins with this and with the example."""
    example: str


Sections = Mapping[str, Sequence[Listed]]

COMMANDS: Sections = {
    N_("To play"): (
        Listed(
            "play",
            "playing.play",
            N_("Play a whole game, on the full screen or line by line."),
            "sb play --level easy",
        ),
        Listed(
            "new",
            "playing.new",
            N_("Start a new game, to play with one command for each move."),
            "sb new --level normal",
        ),
        Listed(
            "place",
            "playing.place",
            N_("Place ships in a game started with --manual."),
            "sb place A1-A4 C1-C3",
        ),
        Listed(
            "fire",
            "playing.fire",
            N_("Fire one shot, and see the computer's answer."),
            "sb fire B1",
        ),
        Listed(
            "show",
            "playing.show",
            N_("Show the boards, the last moves and whose turn it is."),
            "sb show",
        ),
        Listed(
            "surrender",
            "playing.surrender",
            N_("Give up the game and reveal the ships."),
            "sb surrender",
        ),
        Listed(
            "rematch",
            "playing.rematch",
            N_("Play again, with the same players and rules."),
            "sb rematch",
        ),
        Listed(
            "step",
            "playing.step",
            N_("Make the next shots of a paused game between computers."),
            "sb step 10",
        ),
        Listed(
            "rules",
            "playing.rules",
            N_("Tell the rules of the current game, or of another set."),
            "sb rules western",
        ),
        Listed(
            "help",
            "playing.show_help",
            N_("Show this list, or how to use one command."),
            "sb help fire",
        ),
    ),
    N_("To play on two machines"): (
        Listed(
            "host",
            "two_machines.host",
            N_("Start a game with a friend, who joins it by a link."),
            "sb host --manual",
        ),
        Listed(
            "join",
            "two_machines.join",
            N_("Take your seat in a friend's game, by its link."),
            "sb join LINK",
        ),
        Listed(
            "links",
            "two_machines.links",
            N_("Show a hosted game's links, or replace one."),
            "sb links 3 --replace 2",
        ),
        Listed(
            "abandon",
            "two_machines.abandon",
            N_("End a game with no winner, when the opponent has gone."),
            "sb abandon --game 3",
        ),
    ),
    N_("To get better"): (
        Listed(
            "hint",
            "coaching.hint",
            N_("Get advice on where to fire, with a map of the chances."),
            "sb hint",
        ),
        Listed(
            "review",
            "coaching.review",
            N_("Judge each shot of a finished game, or grade a fleet."),
            "sb review 3",
        ),
        Listed(
            "train",
            "coaching.train",
            N_("Practise on the positions where you fired worst."),
            "sb train",
        ),
        Listed(
            "replay",
            "coaching.replay",
            N_("Print a game's move log: a line for each event."),
            "sb replay 3 --boards",
        ),
        Listed(
            "stats",
            "coaching.stats",
            N_("Show your results, and where you tend to put your ships."),
            "sb stats",
        ),
    ),
    N_("To keep your games"): (
        Listed(
            "list",
            "keeping.list_games",
            N_("List the saved games, newest first."),
            "sb list --limit 5",
        ),
        Listed(
            "resume",
            "keeping.resume",
            N_("Go back to a saved game, making it the current one."),
            "sb resume 3",
        ),
        Listed(
            "exclude",
            "keeping.exclude",
            N_("Leave a game out of the list and the statistics."),
            "sb exclude 3",
        ),
        Listed(
            "export",
            "keeping.export",
            N_("Write games to a file, as a backup or for another machine."),
            "sb export --all --finished --output games.jsonl",
        ),
        Listed(
            "import",
            "keeping.import_games",
            N_("Add the games from a file that “sb export” wrote."),
            "sb import games.jsonl",
        ),
        Listed(
            "verify",
            "keeping.verify",
            N_("Check the save file, and replay every game in it."),
            "sb verify",
        ),
    ),
    N_("To write a bot"): (
        Listed(
            "bot", None, N_("Build, check, measure or debug a contest entry."), "sb bot new my-bot"
        ),
        Listed(
            "match",
            "bot_writing.match",
            N_("Referee games between two bots, or a bot and a level."),
            "sb match my-bot hard --games 10",
        ),
        Listed(
            "bench",
            "bot_writing.bench",
            N_("Measure how strong a computer player is."),
            "sb bench --level normal --games 100",
        ),
    ),
    N_("To run a contest"): (
        Listed(
            "tournament",
            "contests.tournament",
            N_("Play every bot of a class against every other."),
            "sb tournament class.zip --html results.html",
        ),
        Listed(
            "standings",
            "contests.standings",
            N_("Show a saved tournament's results."),
            "sb standings --csv marks.csv",
        ),
    ),
}
BOT_COMMANDS: Sections = {
    N_("Commands"): (
        Listed(
            "new",
            "bot_writing.new",
            N_("Write a small working bot, for you to improve."),
            "sb bot new my-bot --language python",
        ),
        Listed(
            "build",
            "bot_writing.build",
            N_("Build our own computer player as a contest entry."),
            "sb bot build our-bot --level hard",
        ),
        Listed(
            "check",
            "bot_writing.check",
            N_("Play one game with a bot, and say what is wrong with it."),
            "sb bot check my-bot",
        ),
        Listed(
            "bench",
            "bot_writing.bot_bench",
            N_("Measure how well a bot shoots and hides its ships."),
            "sb bot bench my-bot --games 20",
        ),
        Listed(
            "rerun",
            "bot_writing.rerun",
            N_("Run a bot through a saved game again, to find a fault."),
            "sb bot rerun 7 my-bot --player 1",
        ),
    ),
}
