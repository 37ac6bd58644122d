"""The computer players and the exact odds. They see a `Chart` and nothing else of the game.

Read in this order: `berths` numbers the places where a ship can lie; `puzzle` restates a chart in
them; `chances` decides what is possible; `sampling` and `room` estimate what is likely; `traits`,
`habits` and `reading` add what this opponent likes; `shooting` and `hiding` choose the moves;
`players` puts them together. `exact` counts every fleet, and alone needs numpy.
`plain_shooter` is no player, but a quick measure of how well a fleet is hidden.

The memory starts from `past`. `learning` and `repeats` learn where to shoot, and `record` writes
that down; `watching` learns where to hide.
"""
