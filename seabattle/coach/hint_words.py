"""A hint in words, with its heat map, and the sentences of a game on paper."""

from collections.abc import Mapping

from seabattle.coach.advice import Advice
from seabattle.coach.explaining import why_text
from seabattle.coach.heat_map import heat_lines, precise_percent
from seabattle.coach.hints import Hint
from seabattle.notation.labels import Labels
from seabattle.notation.marks import Meaning
from seabattle.rules.cells import Cell, Letters, cells_in, groups
from seabattle.rules.chart import Chart
from seabattle.rules.ships import Ship, ship_over
from seabattle.text.brief import is_brief
from seabattle.text.columns import wrapped
from seabattle.text.escaping import inert
from seabattle.text.ink import Ink, Paint, plain
from seabattle.text.language import N_, _, ngettext

_MOST_NAMED = 4
_MEANINGS = {
    Meaning.UNKNOWN: N_("“{mark}” is unknown water"),
    Meaning.MISS: N_("“{mark}” is a miss"),
    Meaning.HIT: N_("“{mark}” is a hit"),
    Meaning.SUNK: N_("“{mark}” is a sunk ship"),
    Meaning.WATER: N_("“{mark}” is known water"),
}


def hint_lines(advice: Advice, letters: Letters | Labels, paint: Paint = plain) -> list[str]:
    """Return the heat map, the advice with its reason, and the likeliest cells."""
    hint, size = advice.hint, advice.chart.rules.size
    labels = letters if isinstance(letters, Labels) else Labels.usual(letters, size)

    def shot(cell: Cell) -> str:
        return f"{labels.name(cell.x, cell.y)} {precise_percent(hint.at(cell))}%"

    heat = [
        _("The chance of a hit, in % (* a good shot, . no ship can be there):"),
        *heat_lines(hint.chances, labels, paint, hint.chart, advice.alike),
    ]
    return [
        *([] if is_brief() else heat),
        paint(advice_text(advice, labels), Ink.STRONG),
        *wrapped(" ".join(advice_sentences(advice, labels))),
        _("Likeliest: {shots}").format(shots=", ".join(map(shot, hint.best))),
        *([_("A cell is named by its column and then its row.")] if labels.are_paired else []),
        _source(hint),
    ]


def advice_text(advice: Advice, labels: Labels) -> str:
    shot = f"{labels.name(advice.cell.x, advice.cell.y)} {precise_percent(advice.chance)}%"
    return _("Advice: {shot}").format(shot=shot)


def advice_sentences(advice: Advice, labels: Labels) -> list[str]:
    """Say why the advised cell is good, which others are, and why it is not the likeliest."""
    hint, sentences = advice.hint, [why_text(advice.hint, advice.cell, labels=labels)]
    others = [labels.name(cell.x, cell.y) for cell in advice.alike if cell != advice.cell]
    if others and len(advice.alike) == len(hint.possible):
        sentences.append(_("All the cells that can hold a ship are alike here: any is as good."))
    elif others and (len(others) <= _MOST_NAMED or is_brief()):
        words = ngettext("{cells} is as good.", "{cells} are as good.", len(others))
        sentences.append(words.format(cells=", ".join(others)))
    elif others:
        sentences.append(_("The cells marked * are alike: any is as good."))
    if hint.at(hint.best[0]) - advice.chance > hint.noise:
        words = _(
            "A careful hider expects the likeliest shots, so the advice may differ from them."
        )
        sentences.append(words)
    return sentences


def _source(hint: Hint) -> str:
    if hint.layouts is None:
        return _("Estimated from a sample of the fleets that fit the chart.")
    text = ngettext(
        "Exact: {count} fleet fits the chart.",
        "Exact: {count} fleets fit the chart, each counted once.",
        hint.layouts,
    )
    return text.format(count=f"{hint.layouts:_}".replace("_", " "))


def meanings_lines(meanings: Mapping[str, Meaning]) -> list[str]:
    """Return a line for each of a chart's marks, which says how it was read."""
    each = [
        _(_MEANINGS[meaning]).format(mark=inert(mark or " ")) for mark, meaning in meanings.items()
    ]
    return (
        [_("The marks were read like this (--marks changes it):"), *(f"  {line}" for line in each)]
        if each
        else []
    )


def sorted_hits_line(chart: Chart, labels: Labels) -> str:
    """Say which hits were taken as sunk and which as wounded, on a chart with one mark for both."""

    def names(mask: int) -> str:
        found = (
            ship_name(ship, labels)
            if (ship := ship_over(group))
            else "+".join(labels.name(cell.x, cell.y) for cell in cells_in(group))
            for group in groups(mask)
        )
        return " ".join(found) or _("no ship")

    return _(
        "The chart has no mark for sunk ships. Taken as sunk: {sunk}; as wounded: {wounded}."
    ).format(sunk=names(chart.sunk), wounded=names(chart.hits))


def ship_name(ship: Ship, labels: Labels) -> str:
    return "-".join(labels.name(end.x, end.y) for end in dict.fromkeys((ship.bow, ship.stern)))


def chart_lines(chart: Chart, labels: Labels) -> list[str]:
    """Write a chart so that `--chart` reads it back. For a screen reader, on one line if it can."""
    if is_brief() and labels.letters:
        lines = ["/".join(chart.rows())]
    else:
        margin, pitch = max(map(len, labels.rows)), max(map(len, labels.columns[:-1]))
        rows = zip(("", *labels.rows), (labels.columns, *chart.rows()), strict=True)
        lines = [
            f"{name:<{max(margin, 2)}} {' '.join(mark.ljust(pitch) for mark in row)}".rstrip()
            for name, row in rows
        ]
    wrecks = " ".join(ship_name(ship, labels) for ship in sorted(chart.wrecks))
    return [*lines, _("Sunk: {ships}").format(ships=wrecks)] if wrecks else lines


def paper_help(labels: Labels) -> list[str]:
    return [
        _(
            "After each shot type its cell and its result: {cell} miss, {cell} hit or {cell} sunk."
        ).format(cell=labels.name(4, 4)),
        _("A result alone is for the advised cell. “undo” takes it back, and “quit” ends."),
    ]


def paper_ending(chart: Chart, labels: Labels) -> list[str]:
    """Return what is printed when a game on paper stops: its chart, and how to go on from it."""
    going_on = _("To go on later, save this chart and add --chart FILE to the same command:")
    return ["", going_on if chart.afloat else _("All ships sunk"), *chart_lines(chart, labels)]
