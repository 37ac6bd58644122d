"""Reading what users write: a file as text, and a text as a grid of marks or a list of ships.

This package knows no rules. It offers every reading of a text, and `rules/written_fleet.py` and
`rules/written_chart.py` judge them. `files.py` decodes a file and `plain_text.py` cleans it. Then
`grids.py` finds its boards and `marks.py` says what their marks mean. `lists.py` finds ships.
"""

DASHES = "-‐‑‒–—−"
COLUMNS = {"en": "ABCDEFGHIJ", "ru": "АБВГДЕЖЗИК"}
