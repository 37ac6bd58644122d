"""Test servers for our client. Each reads the open points of the protocol in its own way."""

from dataclasses import dataclass
from random import Random

from seabattle.contest.client.one_launch import launch
from seabattle.contest.faults import parse_fleet
from seabattle.contest.file_protocol import FLEET_FILES
from seabattle.rules.cells import BOARD, Cell, cells_in, mask_of
from seabattle.rules.chart import Chart, Result
from tests.samples import FLEET2

DIGITS = {Result.MISS: "0", Result.HIT: "1", Result.SUNK: "2"}
CLEANINGS = {
    "everything": ("*",),
    "protocol": ("*raft.txt", "result.txt", "command.txt"),
    "fleet": (FLEET_FILES[1],),
    "result": ("result.txt",),
    "nothing": (),
}


def launch_client(folder, level="easy"):
    launch(str(folder / "Client.exe"), level, lambda: False)
    x, y = map(int, (folder / "command.txt").read_text().split(","))
    return Cell(x, y)


@dataclass(frozen=True)
class Server:
    """One way to read the protocol."""

    first_launch_shoots: bool = True
    invitation: str = "full"
    """What `result.txt` is before the first shot: none, empty, bare (a `0` alone) or full."""
    lists_all_shots: bool = False
    cleans: str = "everything"
    takes_fleet: str = "never"
    """When it takes the fleet file away: never, once or always."""
    tells_the_end: bool = False
    encoding: str = "ascii"
    line_end: str = "\n"
    level: str = "easy"
    """The level of the client that it launches."""
    fires_before_launch: bool = False
    """An opponent who starts fires at the fleet file that is there, before the first launch."""


class Game:
    """One game between the client and a scripted opponent.

    The opponent hits once in each of its first three turns, and then misses at random. If it is to
    win, it sinks everything on its eighth turn.
    """

    def __init__(self, server, folder, *, client_starts=True, client_loses=False, target=FLEET2):
        self.server, self.folder, self.target = server, folder, target
        self.client_starts, self.client_loses = client_starts, client_loses
        self.chart, self.enemy, self.reported, self.enemy_turns = Chart(), [], 0, 0
        self.fleet = self.grid = None
        self.launches = 0

    def play(self):
        """Play the game. Fail on a repeated shot, and on a fleet that is illegal or changes."""
        for pattern in CLEANINGS[self.server.cleans]:
            for path in self.folder.glob(pattern):
                path.unlink()
        old_fleet = self.folder / FLEET_FILES[1]
        if self.server.fires_before_launch and not self.client_starts and old_fleet.exists():
            self.fleet = parse_fleet(old_fleet.read_text())
            self.enemy_fires()
            self.report(Result.MISS)
        cell = self.launch()
        if not self.client_starts and not self.enemy:
            self.enemy_fires()
        if not self.server.first_launch_shoots:
            self.invite()
            cell = self.launch()
        while True:
            result = self.target.answer(self.chart, cell)
            self.chart = self.chart.after(cell, result)
            lost = result is Result.MISS and self.enemy_fires()
            over = lost or not self.chart.afloat
            if self.server.tells_the_end or not over:
                self.report(result)
            if over:
                return self
            cell = self.launch()

    def launch(self):
        cell = launch_client(self.folder, self.server.level)
        self.launches += 1
        [grid] = {(self.folder / name).read_text() for name in FLEET_FILES}
        self.fleet = self.fleet or parse_fleet(grid)
        self.grid = self.grid or self.fleet.grid().split()
        assert grid.split() == self.grid
        if self.server.takes_fleet in ("always", "once" if self.launches == 1 else "always"):
            (self.folder / FLEET_FILES[0]).unlink()
        return cell

    def enemy_fires(self):
        """Play the opponent's turn, and say whether it has won."""
        self.enemy_turns += 1
        left = BOARD & ~mask_of(self.enemy)
        decks = cells_in(left & self.fleet.mask)
        if self.client_loses and self.enemy_turns == 8:
            self.enemy += decks
            return True
        water = cells_in(left & ~self.fleet.mask) or self.enemy[-1:]
        self.enemy += [*decks[: self.enemy_turns <= 3], Random(self.enemy_turns).choice(water)]
        return False

    def invite(self):
        match self.server.invitation:
            case "none":
                (self.folder / "result.txt").unlink(missing_ok=True)
            case "empty":
                self.write([])
            case "bare":
                self.write(["0"])
            case "full":
                self.report(Result.MISS)

    def report(self, result):
        lines = [DIGITS[result]]
        if result is Result.MISS:
            shots = self.enemy[0 if self.server.lists_all_shots else self.reported :]
            lines += [str(len(shots)), *(f"{cell.x},{cell.y}" for cell in shots)]
            self.reported = len(self.enemy)
        self.write(lines)

    def write(self, lines):
        text = self.server.line_end.join(lines)
        (self.folder / "result.txt").write_bytes(text.encode(self.server.encoding))
