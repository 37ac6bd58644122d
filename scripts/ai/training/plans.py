"""A plan is all the weights of `seabattle/ai/safe_weights.py` as one array.

It has a table for each phase of the game, whose rows are padded with zeros as `network.h` needs.
"""

from itertools import islice
from pathlib import Path

import numpy as np

from scripts.ai.training.fast_games import Floats
from seabattle.ai import safe_weights
from seabattle.ai.safe_shooting import Mood

WIDTH, _LANES = 10, 16

_PHASES = {
    "SEARCH": "The weights while long ships are afloat, and none is wounded.",
    "FINISHING": "The weights while a ship is wounded.",
    "ENDING": "The weights once only singles are left.",
}
_CLUES = (
    *("small ship", "middle ship", "big ship", "any long ship", "sprawl", "border"),
    *("unknown sides", "unknown tips", "unknown ring", "water sides", "water tips", "lanes"),
    *("shore", "sunk singles", "rim", "second ring", "corner", "outward", "toward water"),
)
_ROW_NAMES = {
    "clues": _CLUES,
    "mood": Mood._fields,
    "thresholds": [f"rule {number}" for number in range(1, WIDTH + 1)],
    "rules": _CLUES,
    "strengths": ["of each rule"],
}
_HEAD = '''"""The numbers of the safe plan for shooting, as `scripts/ai/training` wrote them.

A row of `clues`, `mood` or `thresholds` has a number for each field of `ChartSituation`. A row of
`rules` or `strengths` has a number for each rule of thumb. `safe_shooting` puts them together.
"""

Tables = dict[str, tuple[tuple[float, ...], ...]]
'''


def present_plan() -> Floats:
    """Return the plan that `hard` follows now."""
    phases = [getattr(safe_weights, phase) for phase in _PHASES]
    rows = [[row for name in _ROW_NAMES for row in tables[name]] for tables in phases]
    return np.pad(np.array(rows, np.float32), [(0, 0), (0, 0), (0, _LANES - WIDTH)])


def new_critic() -> Floats:
    """Return a critic that knows nothing. Its rules of thumb are random, so they can differ."""
    critic, first = np.zeros_like(present_plan()), len(_CLUES) + len(Mood._fields)
    rules = critic[:, first:, :WIDTH]
    rules[...] = np.random.default_rng(0).normal(0, 0.2, rules.shape)
    return critic


def adopt(plan: Floats) -> None:
    """Make `hard` follow this plan."""
    Path(safe_weights.__file__).write_text(source_of(plan), encoding="utf-8")


def source_of(plan: Floats) -> str:
    """Write a plan as the package's file of weights."""
    lines = [_HEAD]
    for (phase, meaning), table in zip(_PHASES.items(), plan, strict=True):
        rows = iter(table[:, :WIDTH].tolist())
        lines.append(f"{phase}: Tables = {{")
        for name, row_names in _ROW_NAMES.items():
            lines.append(f'    "{name}": (')
            for row_name, row in zip(row_names, islice(rows, len(row_names)), strict=True):
                numbers = ", ".join(f"{round(number, 2) + 0:g}" for number in row)
                lines.append(f"        ({numbers}),  # {row_name}")
            lines.append("    ),")
        lines.append(f'}}\n"""{meaning}"""\n')
    return "\n".join(lines)
