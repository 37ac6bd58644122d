"""The grade of a fleet and its reasons, in words and as JSON."""

from seabattle.ai.sparring import BOLD
from seabattle.coach.concealment import PLAIN, REMEMBERING, Concealment, Grade
from seabattle.coach.fleet_traits import FleetTrait, FoundTrait
from seabattle.rules.levels import Level
from seabattle.store.json_values import Json, fields_of
from seabattle.text.language import N_, _, ngettext

_GRADES = {
    Grade.WEAK: N_("This fleet is easier to find than a random one."),
    Grade.FAIR: N_("This fleet is about as hard to find as a random one."),
    Grade.GOOD: N_("This fleet is hidden better than a random one, but worse than at level hard."),
    Grade.STRONG: N_("This fleet is hidden better than a random one, as well as at level hard."),
}
_SHOOTERS = {
    Level.HARD.value: N_("level hard"),
    Level.NORMAL.value: N_("level normal"),
    BOLD: N_("level hard, when it trusts your habits"),
    REMEMBERING: N_("level hard, with its memory of you"),
    PLAIN: N_("one that fires where the most ships fit"),
}
_TRAITS = {
    FleetTrait.SINGLES_ON_RIM: N_("{count} of the {total} one-cell ships are on the edge."),
    FleetTrait.LONG_ON_RIM: N_("All the long ships lie along the edge, which gives a habit away."),
    FleetTrait.LONG_INLAND: N_(
        "{count} of the {total} long ships keep off the edge, and the middle is searched early."
    ),
    FleetTrait.PARALLEL: N_("All the long ships point the same way."),
    FleetTrait.ONE_HALF: N_("{count} of the {total} ships lie in one half of the board."),
    FleetTrait.TOUCHING: N_(
        "{count} of the {total} ships touch another, so that finding one leads to the next."
    ),
    FleetTrait.LITTLE_WATER: N_(
        "The long ships leave few cells in which to hide the one-cell ships: {count}, "
        "against about {total} in a random fleet."
    ),
    FleetTrait.MUCH_WATER: N_(
        "The long ships leave many cells in which to hide the one-cell ships: {count}, "
        "against about {total} in a random fleet."
    ),
}


def placement_sentences(found: Concealment) -> list[str]:
    """Return the verdict on a fleet, its reasons, and the figures behind it."""
    figures = _(
        "Shots to sink it, on average: about {shots:.0f}, against {random:.0f} for a random fleet "
        "and {hard:.0f} for a fleet of level hard."
    )
    shooter = _("Our best shooter against it is {shooter}.")
    return [
        grade_text(found),
        *reasons(found),
        figures.format(shots=found.shots, random=found.usual.random, hard=found.usual.hard),
        shooter.format(shooter=_(_SHOOTERS[found.shooter])),
    ]


def grade_text(found: Concealment) -> str:
    return _(_GRADES[found.grade])


def reasons(found: Concealment) -> list[str]:
    """Return the traits that agree with the grade, after the games that gave the fleet away."""
    weak = found.grade is Grade.WEAK
    told = [
        _trait_text(each)
        for each in found.traits
        if found.grade is Grade.FAIR or each.is_weakness == weak
    ]
    if found.seen_in:
        words = ngettext(
            "The computer remembered this fleet from game {games}.",
            "The computer remembered this fleet from games {games}.",
            min(len(found.seen_in), 2),
        )
        told.insert(0, words.format(games=", ".join(map(str, found.seen_in))))
    if told:
        return told
    if weak:
        return [_("Its ships lie where one of our shooters looks early.")]
    return [_("None of our shooters finds its ships early.")]


def _trait_text(found: FoundTrait) -> str:
    words = _(_TRAITS[found.trait])
    if found.trait is FleetTrait.SINGLES_ON_RIM and found.figure == found.total:
        words = _("All {count} one-cell ships are on the edge.")
    return words.format(count=found.figure, total=found.total)


def placement_json(found: Concealment) -> Json:
    figures = fields_of(found, "shots", "grade", "shooter", "seen_in")
    return figures | fields_of(found.usual, "random", "hard") | {"reasons": reasons(found)}
