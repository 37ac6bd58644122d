from collections import Counter
from itertools import combinations
from uuid import UUID

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seabattle.contest.tournaments.plans import Edition, Entrant, TournamentPlan
from seabattle.contest.tournaments.schedule import Pairing, round_robin, schedule_of
from seabattle.rules.events import GameStarted, Mode, Player

ANY = UUID(int=0)


def edition(versions, games, annulled=()):
    entrants = tuple(Entrant(key, str(digest), key) for key, digest in sorted(versions.items()))
    return Edition("class", entrants, games, {}, annulled=annulled)


@pytest.mark.parametrize(("entrants", "games"), [(2, 5), (5, 1), (6, 3), (30, 1), (30, 2)])
def test_every_pair_meets_equally_and_starts_are_shared(entrants, games):
    schedule, pairs = (
        list(round_robin(range(entrants), games)),
        list(combinations(range(entrants), 2)),
    )
    assert [(each.number, each.entrants) for each in schedule] == list(enumerate(pairs * games, 1))
    for pair in pairs:
        firsts = [pairing.first for pairing in schedule if pairing.entrants == pair]
        assert firsts == [firsts[0], firsts[0].other] * (games // 2) + [firsts[0]] * (games % 2)
    starts = Counter(pairing.entrants[pairing.first - 1] for pairing in schedule)
    assert all(abs(2 * starts[each] - games * (entrants - 1)) <= 1 for each in range(entrants))


def test_a_schedule_of_billions_is_never_laid_out():
    plan = TournamentPlan(ANY, (edition({f"{n:03}": 0 for n in range(1000)}, 10_000),))
    ends = [Pairing(1, 0, (0, 1), Player.ONE), Pairing(2, 9999, (998, 999), Player.ONE)]
    fixtures = map(schedule_of(plan, {}, {}).fixture, ends)
    setups = {each.number: GameStarted(ANY, Mode.CONTEST, fixture=each) for each in fixtures}
    schedule = schedule_of(plan, dict(zip(setups, (6, 7), strict=True)), setups)
    assert next(schedule.missing()).entrants == (0, 2)
    assert schedule.counting[7].meeting == (9999, 998, 999)


FIELDS = st.dictionaries(st.sampled_from("abcde"), st.integers(1, 2), min_size=2)


@pytest.mark.slow
@given(st.lists(st.tuples(FIELDS, st.booleans(), st.booleans()), min_size=1, max_size=5))
def test_any_amendments_cost_only_the_games_that_two_versions_have_not_played(steps):
    editions, ids, setups, played, games, counting = (), {}, {}, {}, 1, {}
    for versions, more_games, annuls in steps:
        games += more_games
        annulled = tuple(counting)[:annuls]  # Here a game's id is its number.
        played = {what: number for what, number in played.items() if number not in annulled}
        editions += (edition(versions, games, annulled),)
        plan = TournamentPlan(ANY, editions)
        schedule = schedule_of(plan, dict(ids), setups)

        for pairing in schedule.missing():
            what = (pairing.lap, *(schedule.entrants[at] for at in pairing.entrants))
            fixture = schedule.fixture(pairing)
            assert what not in played
            assert fixture.number not in ids
            played[what] = ids[fixture.number] = fixture.number
            setups[fixture.number] = GameStarted(
                ANY, Mode.CONTEST, first=pairing.first, fixture=fixture
            )

        counting = schedule_of(plan, ids, setups).counting
        assert len(counting) == editions[-1].size
        firsts = {game.meeting: setups[number].first for number, game in counting.items()}
        for (lap, *pair), number in zip(firsts, counting, strict=True):
            assert played[lap, *(schedule.entrants[at] for at in pair)] == number
            assert setups[number].first != firsts.get((lap + 1, *pair))
