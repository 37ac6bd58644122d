"""Reading what users write: a file as text, and a text as a grid of marks or a list of ships.

A file is decoded (`files.py`) and cut into tokens (`tokens.py`). Every reading that the tokens
allow is offered: as a grid (`grids.py`, `marks.py`) or as a list (`records.py`, `lists.py`). This
package knows no rules, so `rules/written_fleet.py` and `rules/written_chart.py` take the one legal
reading, or give the refusal of the nearest.
"""

DASHES = "-‐‑‒–—−"
COLUMNS = {"en": "ABCDEFGHIJ", "ru": "АБВГДЕЖЗИК"}
