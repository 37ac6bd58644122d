"""The computer players and the exact odds. They see a `Chart` and nothing else of the game.

Read in this order: `berths` numbers the places where a ship can lie; `chances` decides what is
possible; `sampling` and `styles` estimate what is likely; `shooting` and `hiding` choose the
moves; `players` puts them together. `exact` counts every fleet, and alone needs numpy.
"""
