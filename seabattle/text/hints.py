"""A hint in words, with its heat map."""

from seabattle.analysis.hints import Hint
from seabattle.rules.cells import Letters
from seabattle.text.heat import heat_lines
from seabattle.text.ink import Ink, Paint, plain
from seabattle.text.language import _, ngettext


def hint_lines(hint: Hint, letters: Letters, paint: Paint = plain) -> list[str]:
    shots = ", ".join(
        f"{paint(cell.name(letters), Ink.STRONG)} {hint.at(cell):.1%}" for cell in hint.best
    )
    return [
        _("The chance of a hit, in % (* the best shots, . no ship can be there):"),
        *heat_lines(hint.chances, letters, paint, hint.chart, hint.best),
        _("Best shots: {shots}").format(shots=shots),
        _source(hint),
    ]


def _source(hint: Hint) -> str:
    if hint.layouts is None:
        return _("Estimated from a sample of the fleets that fit the chart.")
    text = ngettext(
        "Exact: {count} fleet fits the chart.",
        "Exact: {count} fleets fit the chart, each counted once.",
        hint.layouts,
    )
    return text.format(count=f"{hint.layouts:_}".replace("_", " "))
