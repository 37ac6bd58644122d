"""The rules, the marks and the ways to aim, on one page."""

from rich.text import Text

from seabattle.rules.chart import Mark
from seabattle.text.language import N_, _
from seabattle.tui import palette
from seabattle.tui.screens.reader import Reader
from seabattle.tui.widgets.cells import sample

_LEGEND = {
    Mark.DECK: N_("ship"),
    Mark.MISS: N_("miss"),
    Mark.HIT: N_("hit"),
    Mark.SUNK: N_("sunk"),
    Mark.CLEARED: N_("surely empty"),
}
_SECTIONS = {
    N_("Rules"): N_(
        "A fleet is one ship of four cells, two of three, three of two and four of one. "
        "Ships are straight and never touch, even at a corner. A hit or a sinking earns "
        "another shot. Whoever sinks the whole enemy fleet wins."
    ),
    N_("Firing"): N_(
        "Aim with the arrows or type a cell's name, then press Enter. With the mouse, click "
        "a cell to aim and once more to fire. A repeated shot costs nothing. M shows each "
        "cell's chance of a hit, and goes into the protocol as a hint."
    ),
    N_("Keys"): N_(
        "The keys that work just now are listed at the foot of the screen. They can be clicked, "
        "and work on the Russian layout too. Every move is saved at once, so you can quit "
        "at any moment."
    ),
}


class HelpPage(Reader):
    def __init__(self) -> None:
        legend = (Text.assemble(sample(mark), " ", _(word)) for mark, word in _LEGEND.items())
        sections = (
            Text.assemble((_(title), palette.ACCENT), "\n", _(prose))
            for title, prose in _SECTIONS.items()
        )
        super().__init__(
            _("Rules and keys"), Text("\n\n").join([Text("   ").join(legend), *sections])
        )
