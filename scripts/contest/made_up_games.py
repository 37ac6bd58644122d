"""Contest games that are played in memory, with no bot launched, for the scripts to measure."""

from collections.abc import Sequence

from seabattle.ai.sparring import BenchGame
from seabattle.contest.referee.turns import new_draft
from seabattle.contest.terms import Terms
from seabattle.games.draft import Draft
from seabattle.rules.commands import Confirm, Fire, Place, Remark
from seabattle.rules.decide import advance
from seabattle.rules.events import Fixture, PlayedOn, Player


def made_up_game(
    first: Player, attacks: Sequence[BenchGame], fixture: Fixture | None = None
) -> Draft:
    """Play a game in which each player fires the shots of its attack, at that attack's fleet."""
    draft, shots = new_draft(first, Terms(), fixture), {}
    for player, attack in zip(Player, attacks, strict=True):
        draft.play(Place(player.other, attack.fleet.ships))
        draft.play(Confirm(player.other))
        shots[player] = iter(attack.shots)
    while turn := draft.game.turn:
        shot = Fire(turn, next(shots[turn]))
        if advance(draft.game, shot)[0].ending:
            draft.play(Remark(PlayedOn(turn.other, tuple(shots[turn.other]))))
        draft.play(shot)
    return draft
