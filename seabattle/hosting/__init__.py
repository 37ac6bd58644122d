"""One viewer's hold on one game. Every front end plays through this package, and decides nothing.

`Saves` finds or starts a game, and gives a `Session`, which makes the moves. All that comes back
is a `Snapshot` and its `Entry`s, which hold no secret. `forms` has their JSON.
"""
