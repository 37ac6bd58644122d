"""A person's statistics in words."""

from seabattle.analysis.stats import Stats, Tally
from seabattle.rules.cells import Letters
from seabattle.rules.events import Mode
from seabattle.rules.levels import Level
from seabattle.text.columns import table
from seabattle.text.heat import heat_lines
from seabattle.text.ink import Paint, plain
from seabattle.text.language import _, ngettext
from seabattle.text.names import level_name


def stats_lines(stats: Stats, paint: Paint = plain) -> list[str]:
    if not stats.total.games:
        return [_("No finished games yet. Play one with “sb play”.")]
    tallies = [
        (_("Computer, {level}").format(level=level_name(level)), stats.by_level[level])
        for level in Level
    ]
    tallies += [
        (_("Two people, as player 1"), stats.by_mode[Mode.HVH]),
        (_("Solo"), stats.by_mode[Mode.SOLO]),
        (_("All"), stats.total),
    ]
    rows = [["", _("Games"), _("Wins"), _("Share"), _("Mean shots")]]
    rows += [[name, *_figures(tally)] for name, tally in tallies if tally.games]
    lines = [
        *table(rows, right={1, 2, 3, 4}),
        _("Mean shots counts the games in which you sank the whole fleet."),
    ]
    if stats.fleets:
        title = ngettext(
            "Where you put your ships, in % of {count} fleet:",
            "Where you put your ships, in % of {count} fleets:",
            stats.fleets,
        )
        lines += [
            "",
            title.format(count=stats.fleets),
            *heat_lines(stats.habits, Letters.EN, paint),
        ]
    return lines


def _figures(tally: Tally) -> list[str]:
    mean = "-" if tally.mean_shots is None else f"{tally.mean_shots:.1f}"
    return [str(tally.games), str(tally.wins), f"{tally.wins / tally.games:.0%}", mean]
