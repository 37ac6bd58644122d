"""The computer players and the exact odds. They see a `Chart` and nothing else of the game.

Read the files in this order:
- `berths` numbers the places where a ship can lie.
- `puzzle` restates a chart in berths, and decides what is possible on it.
- `estimates` says what is likely, and `habits` and `beliefs` add what this opponent likes.
- `shooting` and `hiding` choose the moves, and `players` puts them together. `safe_shooting` is
  `hard`'s plan against an opponent who may have read this code. It weighs the `clues` of each cell
  by the trained numbers in `safe_weights`.
- `past_games` holds the earlier games. From them `learning` learns where to shoot, which
  `stored_memory` writes down, and `watching` learns where to hide. Both leave the safe plan only as
  far as the opponent has paid for, which `stakes` works out.

The rest are tools. `exact` counts every fleet, and alone needs numpy. `styles` makes fleets for the
benchmark, `sparring` plays its games, and `quick_shooter` measures how well a fleet is hidden.
"""
