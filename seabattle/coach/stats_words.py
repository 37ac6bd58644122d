"""A person's statistics in words. No line is wider than 80 columns."""

from collections.abc import Sequence

from seabattle.coach.finished_games import HumanSide
from seabattle.coach.heat_map import heat_lines
from seabattle.coach.stats import Period, Progress, Stats, Tally
from seabattle.rules.cells import Letters
from seabattle.rules.events import Mode
from seabattle.rules.ruleset import RUSSIAN, Rules
from seabattle.text.columns import clipped, table, wrapped
from seabattle.text.computer_memory import noticed_lines
from seabattle.text.escaping import inert
from seabattle.text.ink import Paint, plain
from seabattle.text.language import _, ngettext
from seabattle.text.naming import level_name
from seabattle.text.rulebook import rules_in_short, rules_name, rules_title

_NAME_WIDTH = 24
_MOST_NAMES = 5


def stats_lines(progress: Progress, stats: Stats, paint: Paint = plain) -> list[str]:
    """Return every section that has something to say, with empty lines between them."""
    letters = stats.sides[-1].setup.letters if stats.sides else Letters.EN
    sections = [
        results_lines(progress, stats),
        records_lines(stats),
        trend_lines(stats),
        scores_lines(stats),
        habits_lines(stats, letters, paint),
        noticed_lines(progress.noticed(stats), letters),
        rule_sets_lines(progress, stats),
        mixed_names_lines(progress),
    ]
    return [line for section in sections if section for line in ("", *section)][1:]


def results_lines(progress: Progress, stats: Stats) -> list[str]:
    if not stats.sides:
        return wrapped(_why_none(progress))
    ours = progress.name is None and all(side.player == 1 for side in stats.sides)
    modes = {
        Mode.HVH: _("Two people, as player 1") if ours else _("Two people"),
        Mode.SOLO: _("Solo"),
    }
    rows = [
        (_("Computer, {level}").format(level=level_name(level)), tally)
        for level, tally in stats.by_level.items()
    ]
    by_mode = stats.by_mode
    rows += [(name, by_mode[mode]) for mode, name in modes.items() if mode in by_mode]
    rows.append((_("All"), stats.total))
    if stats.with_hints.games:
        rows += [(_("  without hints"), stats.without_hints), (_("  with hints"), stats.with_hints)]
    title = [_rules_title(stats.rules)] if progress.rule_sets != [RUSSIAN] else []
    return [
        *title,
        *_tallies_table(rows),
        _("Mean shots counts the games in which you sank the whole fleet."),
    ]


def records_lines(stats: Stats) -> list[str]:
    lines = []
    if best := stats.best:
        words = ngettext(
            "Your best game without hints: {count} shot, in game {game} on {date}.",
            "Your best game without hints: {count} shots, in game {game} on {date}.",
            best.shots,
        )
        lines.append(words.format(count=best.shots, game=best.game, date=_date(best)))
    if (streak := stats.streak).longest:
        words = _("Your streak of wins without hints is {current}; the longest was {longest}.")
        lines.append(words.format(**streak._asdict()))
    return lines


def trend_lines(stats: Stats) -> list[str]:
    if not (trend := stats.trend):
        return []
    header = [_("Over time, without hints"), _("Games"), _("Wins"), _("Mean shots"), _("Accuracy")]
    rows, played, last_date = [header], 0, ""
    for period in trend:
        first, played, date = played + 1, played + period.tally.games, _date(period.last)
        label = "-".join(map(str, dict.fromkeys((first, played))))
        words = _("No. {games}") if date == last_date else _("No. {games}, to {date}")
        rows.append([words.format(games=label, date=date), *_period_figures(period)])
        last_date = date
    return table(rows, right={1, 2, 3, 4})


def scores_lines(stats: Stats) -> list[str]:
    rows = [
        [_name(score.names[0]), "{} : {}".format(*score.wins), _name(score.names[1])]
        for score in stats.scores[:_MOST_NAMES]
    ]
    return [_("The score between people:"), *table(rows, headed=False)] if rows else []


def habits_lines(stats: Stats, letters: Letters, paint: Paint = plain) -> list[str]:
    if not stats.fleets:
        return []
    title = ngettext(
        "Where you put your ships, in % of {count} fleet:",
        "Where you put your ships, in % of {count} fleets:",
        stats.fleets,
    )
    heat = heat_lines(stats.habits, letters, paint)
    return [title.format(count=stats.fleets), *heat]


def rule_sets_lines(progress: Progress, stats: Stats) -> list[str]:
    """Return a table of the games under the other rule sets, which `stats` does not count."""
    others = [rules for rules in progress.rule_sets if rules != stats.rules]
    rows = [(_rules_label(rules), progress.stats(rules).total) for rules in others]
    return [_("Under other rules:"), *_tallies_table(rows)] if rows else []


def mixed_names_lines(progress: Progress) -> list[str]:
    if len(progress.names) < 2:
        return []
    words = _("Several names are mixed here: {names}. “sb stats --name NAME” shows one person.")
    return wrapped(words.format(names=_names(progress.names)))


def _why_none(progress: Progress) -> str:
    if progress.rule_sets:
        return _("No finished games under these rules.")
    if progress.name is not None and progress.everybody:
        words = _("No finished games under this name. These names have some: {names}.")
        return words.format(names=_names(progress.everybody))
    return _("No finished games yet. Play one with “sb play”.")


def _tallies_table(rows: list[tuple[str, Tally]]) -> list[str]:
    cells = [
        [name, str(tally.games), str(tally.wins), f"{tally.wins / tally.games:.0%}", _mean(tally)]
        for name, tally in rows
        if tally.games
    ]
    header = ["", _("Games"), _("Wins"), _("Share"), _("Mean shots")]
    return table([header, *cells], right={1, 2, 3, 4})


def _period_figures(period: Period) -> list[str]:
    accuracy = "-" if period.accuracy is None else f"{period.accuracy:.0%}"
    return [str(period.tally.games), str(period.tally.wins), _mean(period.tally), accuracy]


def _mean(tally: Tally) -> str:
    return "-" if tally.mean_shots is None else f"{tally.mean_shots:.1f}"


def _date(side: HumanSide) -> str:
    return side.ended.astimezone().date().isoformat()


def _rules_title(rules: Rules) -> str:
    if rules.name:
        return rules_title(rules)
    return _("Rules: {rules}").format(rules=rules_in_short(rules))


def _rules_label(rules: Rules) -> str:
    """Return a rule set's name, or the values of its options if it has none."""
    if rules.name:
        return rules_name(rules)
    ships, touching = "".join(map(str, rules.ships)), _("touching") if rules.touching else ""
    return " ".join(filter(None, (f"{rules.size}×{rules.size}", ships, rules.turns, touching)))


def _name(name: str | None) -> str:
    return clipped(inert(name), _NAME_WIDTH) if name else _("no name")


def _names(names: Sequence[str | None]) -> str:
    return ", ".join([*map(_name, names[:_MOST_NAMES]), *["…"][: len(names) > _MOST_NAMES]])
