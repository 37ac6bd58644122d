"""A user's file to text, and text to tables of marks and lists of coordinates.

It knows no rules.
"""

DASHES = "-‐‑‒–—−"
COLUMNS = {"en": "ABCDEFGHIJ", "ru": "АБВГДЕЖЗИК"}
