"""Wald's sequential test, which finds the stronger of two bots in as few games as it takes.

Each bot has a test of its own, of "it wins 60% of the games" against "it wins half". The match is
over when one of them accepts the first, or when both have accepted the second.
"""

from math import log

from seabattle.rules.events import Player

EDGE = 0.6
"""The smallest lead that the test is made to find: 70 Elo."""
USUAL_LIMIT = 1000
"""The most games that a test plays by default. Nearly every test is over well before that."""
_FALSE_ALARM = 0.025  # The chance that a given one of two equal bots is called the stronger.
_MISS = 0.05  # The chance that a bot with that lead is not found.
_STRONGER = log((1 - _MISS) / _FALSE_ALARM)
_NO_STRONGER = log(_MISS / (1 - _FALSE_ALARM))


class SequentialTest:
    """The test of one match, which is told the winner of each game.

    Add the winners in the order in which the games began. The order in which they ended would
    favour the bot that wins the short games.
    """

    def __init__(self) -> None:
        self.verdict: Player | None = None
        """The stronger bot, once that is clear."""
        self._log_odds = dict.fromkeys(Player, 0.0)
        """The evidence so far for each bot that may still prove to be the stronger."""

    @property
    def is_over(self) -> bool:
        return self.verdict is not None or not self._log_odds

    def add(self, winner: Player | None) -> None:
        if winner is None:
            return
        for player in list(self._log_odds):
            self._log_odds[player] += log(2 * (EDGE if player is winner else 1 - EDGE))
            if self._log_odds[player] >= _STRONGER:
                self.verdict = player
            elif self._log_odds[player] <= _NO_STRONGER:
                del self._log_odds[player]
