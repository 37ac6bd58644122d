"""Load one host on loopback with many games, and time how soon a shot reaches the other player."""

import argparse
import asyncio
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from scripts.measuring import prepare, sb, seconds
from seabattle.games.saved_game import load
from seabattle.rules.cells import CELLS
from seabattle.rules.events import Shot
from seabattle.store.database import Store

MEMORY_LIMIT = 300
"""The most memory that the host may take, in megabytes."""
PAUSE = 2.0
"""The seconds between two shots in one game."""


async def request(url: str, body: object = None) -> AsyncIterator[bytes]:
    """Make a request, and give the lines of its reply.

    It writes HTTP by hand, because a real client would take more processor time than the host.
    """
    parts = urlsplit(url)
    reader, writer = await asyncio.open_connection(parts.hostname, parts.port, limit=2**20)
    content = b"" if body is None else json.dumps(body).encode()
    head = f"{'POST' if content else 'GET'} {parts.path}?{parts.query} HTTP/1.0"
    writer.write(f"{head}\r\nContent-Length: {len(content)}\r\n\r\n".encode() + content)
    try:
        if b" 200 " not in (status := await reader.readline()):
            raise RuntimeError(f"The host answered {status!r}.")
        async for line in reader:
            yield line
    finally:
        writer.close()


@dataclass
class Game:
    """Both players of one hosted game, with the delays that they have measured."""

    id: int
    links: dict[int, str]
    news: dict[str, Any] = field(default_factory=lambda: {"version": 1})
    sent: dict[tuple[int, str], float] = field(default_factory=dict)
    """When each player's shot at each cell was sent."""
    delays: list[float] = field(default_factory=list)

    async def post(self, player: int, route: str, body: object) -> None:
        url = f"{self.links[player]}/{route}?round=1&after={self.news['version']}"
        self.news = json.loads([line async for line in request(url, body)][-1])

    async def listen(self, player: int) -> None:
        async for line in request(f"{self.links[player]}/events?round=1"):
            for event in json.loads(line[5:]).get("events", ()) if line[:5] == b"data:" else ():
                if event["type"] == "shot" and event["player"] != player:
                    sent = self.sent[event["player"], event["cell"]]
                    self.delays.append(time.perf_counter() - sent)

    async def play(self, start: float, moves: int) -> None:
        rng = random.Random(self.id)
        targets = {player: rng.sample(CELLS, len(CELLS)) for player in self.links}
        for move in range(moves):
            await asyncio.sleep(start + move * PAUSE - time.perf_counter())
            if not (player := self.news["turn"]):
                return
            cell = str(targets[player].pop())
            self.sent[player, cell] = time.perf_counter()
            await self.post(player, "fire", {"cell": cell})


async def play_all(games: list[Game], moves: int, *, together: bool) -> None:
    listeners = []
    for game in games:
        for player in game.links:
            await game.post(player, "place", {"auto": True, "confirm": True})
            listeners.append(asyncio.create_task(game.listen(player)))
    start, rng = time.perf_counter() + 1, random.Random(1)
    offsets = [0 if together else rng.uniform(0, PAUSE) for _game in games]
    await asyncio.gather(*(g.play(start + at, moves) for g, at in zip(games, offsets, strict=True)))
    await asyncio.sleep(PAUSE)
    for listener in listeners:
        listener.cancel()


def saved_shots(store: Store, game: Game) -> list[tuple[int, str]]:
    return [(e.player, str(e.cell)) for e in load(store, game.id).events if isinstance(e, Shot)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument(
        "--together", action="store_true", help="all games move at the same instant"
    )
    asked = parser.parse_args()
    prepare()
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "games.db")
        command = sb(db, "host", "--json", "--bind", "127.0.0.1", "--port", 0)
        host = subprocess.Popen([*command, "--games", str(asked.games)], stdout=subprocess.PIPE)
        try:
            assert host.stdout
            lines = [json.loads(host.stdout.readline()) for _game in range(asked.games)]
            games = [Game(e["game"], {int(p): url for p, url in e["links"].items()}) for e in lines]
            shows = [seconds(sb(db, "show")) for _round in range(5)]
            asyncio.run(play_all(games, int(asked.seconds / PAUSE), together=asked.together))
        finally:
            host.kill()  # A kill shows whether each acknowledged move was already on the disk.
        usage = os.wait4(host.pid, 0)[2]
        show = statistics.median(shows + [seconds(sb(db, "show")) for _round in range(5)])
        store = Store(db)
        unsaved = sum(saved_shots(store, game) != list(game.sent) for game in games)

    sent = sum(len(game.sent) for game in games)
    delays = [delay for game in games for delay in game.delays]
    cuts = statistics.quantiles(delays, n=100)
    memory = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{sent} shots sent, {len(delays)} heard; games saved otherwise than played: {unsaved}")
    print(f"to the other player: median {cuts[49] * 1000:.0f} ms, 99th percentile", end=" ")
    print(f"{cuts[98] * 1000:.0f} ms, {cuts[98] / show:.2f} of sb show's {show * 1000:.0f} ms")
    print(f"the host: {memory:.0f} MB at most (limit {MEMORY_LIMIT}), ", end="")
    print(f"{usage.ru_utime + usage.ru_stime:.1f} s of processor time")
    return int(unsaved or sent != len(delays) or cuts[98] > show or memory > MEMORY_LIMIT)


if __name__ == "__main__":
    sys.exit(main())
