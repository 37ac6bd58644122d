from collections import Counter
from dataclasses import replace
from itertools import combinations
from uuid import UUID

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seabattle.contest.tournaments.plans import Edition, Entrant
from seabattle.contest.tournaments.saved_plans import TournamentPlan
from seabattle.contest.tournaments.schedule import RoundRobin, Schedule


def edition(versions, games):
    entrants = tuple(Entrant(key, str(digest)) for key, digest in sorted(versions.items()))
    return Edition("class", entrants, games, {})


@pytest.mark.parametrize(("entrants", "games"), [(2, 5), (5, 1), (6, 3), (30, 1), (30, 2)])
def test_every_pair_meets_equally_and_starts_are_shared(entrants, games):
    schedule, pairs = (
        list(RoundRobin(range(entrants), games)),
        list(combinations(range(entrants), 2)),
    )
    assert [(each.number, each.entrants) for each in schedule] == list(enumerate(pairs * games, 1))
    for pair in pairs:
        firsts = [pairing.first for pairing in schedule if pairing.entrants == pair]
        assert firsts == [firsts[0], firsts[0].other] * (games // 2) + [firsts[0]] * (games % 2)
    starts = Counter(pairing.entrants[pairing.first - 1] for pairing in schedule)
    assert all(abs(2 * starts[each] - games * (entrants - 1)) <= 1 for each in range(entrants))


def test_a_schedule_of_billions_is_never_laid_out():
    schedule = Schedule(
        TournamentPlan(UUID(int=0), (edition({f"{n:03}": 0 for n in range(1000)}, 10_000),))
    )
    assert next(schedule.missing({(0, 0, 1)})).entrants == (0, 2)
    assert schedule.counting({4_995_000_000: 7})[7].meeting == (9999, 998, 999)


FIELDS = st.dictionaries(st.sampled_from("abcde"), st.integers(1, 2), min_size=2)


@given(st.lists(st.tuples(FIELDS, st.booleans(), st.booleans()), min_size=1, max_size=5))
def test_any_amendments_cost_only_the_games_that_two_versions_have_not_played(steps):
    editions, saved, played, games, counting = (), {}, {}, 1, {}
    for versions, more_games, annuls in steps:
        games += more_games
        annulled = tuple(pairing.number for pairing in counting.values())[:annuls]
        played = {what: number for what, number in played.items() if number not in annulled}
        editions += (replace(edition(versions, games), annulled=annulled),)
        schedule = Schedule(TournamentPlan(UUID(int=0), editions))

        done = {pairing.meeting for pairing in schedule.counting(saved).values()}
        for pairing in schedule.missing(done):
            what = (pairing.lap, *(schedule.entrants[at] for at in pairing.entrants))
            assert what not in played
            assert pairing.number not in saved
            played[what], saved[pairing.number] = pairing.number, len(saved) + 1

        counting = schedule.counting(saved)
        assert len(counting) == editions[-1].size
        firsts = {pairing.meeting: pairing.first for pairing in counting.values()}
        for (lap, *pair), pairing in zip(firsts, counting.values(), strict=True):
            assert played[lap, *(schedule.entrants[at] for at in pair)] == pairing.number
            assert pairing.first != firsts.get((lap + 1, *pair))
