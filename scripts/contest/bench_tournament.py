"""Time the report of a large tournament, and weigh its page.

    python -m scripts.contest.bench_tournament [GAMES_FOR_A_PAIR]

Thirty entrants play games that are made in memory, with no bots launched. It exits 1 if the page
is over 5 MB.
"""

import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median
from uuid import uuid4

from scripts.contest.bench_referee import processor_seconds
from scripts.contest.made_up_games import made_up_game
from scripts.measuring import prepare, sb
from seabattle.ai.players import computer
from seabattle.ai.sparring import clear
from seabattle.ai.styles import generate
from seabattle.contest.results.page import tournament_page
from seabattle.contest.results.standings import results_of
from seabattle.contest.tournaments.plans import Edition, Entrant, TournamentPlan
from seabattle.contest.tournaments.saved_plans import add_plan
from seabattle.contest.tournaments.schedule import load_schedule, read_schedule
from seabattle.store.database import Store
from seabattle.text import language

ENTRANTS = tuple(Entrant(f"Ученик {n}", str(n), f"Адмирал Нахимов {n}") for n in range(30))


def fill(store: Store, games: int) -> TournamentPlan:
    stock = [clear(generate("uniform", 1, n), computer("easy", n).aim) for n in range(200)]
    with store.writing() as log:
        plan = add_plan(log, TournamentPlan(uuid4(), (Edition("class", ENTRANTS, games, {}),)))
        schedule = read_schedule(log, plan)
    rng = Random(1)
    for pairing in schedule.missing():
        made_up_game(pairing.first, rng.sample(stock, 2), schedule.fixture(pairing)).save(store)
    return plan


def main(games: int) -> bool:
    language.use(language.Language.RU)  # Its page is the larger.
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder, "games.db"))
        plan = fill(store, games)
        prepare()
        first, *later = (processor_seconds(sb(store.path, "standings")) for _ in range(4))
        results = results_of(store, load_schedule(store, plan))
        start = time.process_time()
        size = len(tournament_page(store, results).encode())
    print(
        f"{len(results.outcomes)} games: `sb standings` takes {first:.1f} s of processor time at "
        f"first, and then {median(later):.2f} s. "
        f"A page of {size / 1e6:.2f} MB takes {time.process_time() - start:.1f} s more."
    )
    return size < 5_000_000


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 2))
