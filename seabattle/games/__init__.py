"""Playing a saved game: load it, decide the move, let the computer answer, and append the events.

A front end asks `saves.Saves` for a `Session`, which makes the moves, and gets back `Snapshot`s,
which hold no secret. This package also has the computer's memory, and export and import.
"""
