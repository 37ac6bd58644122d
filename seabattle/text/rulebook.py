"""A rule set in words."""

from seabattle.rules.ruleset import NAMED, Rules, Turns
from seabattle.text.language import N_, _

_NAMES = {
    "russian": N_("Russian rules"),
    "quick": N_("quick rules"),
    "western": N_("western rules"),
    "salvo": N_("salvo rules"),
}
_TURNS = {
    Turns.AGAIN: N_("A hit or a sinking earns another shot."),
    Turns.ONE: N_("The players take turns, one shot each."),
    Turns.SALVO: N_("In your turn you fire one shot for each of your ships that is afloat."),
}
_TURNS_IN_SHORT = {
    Turns.AGAIN: N_("a hit keeps the turn"),
    Turns.ONE: N_("one shot each"),
    Turns.SALVO: N_("a shot for each ship"),
}


def rules_name(rules: Rules) -> str:
    if name := rules.name:
        return _(_NAMES[name])
    return _("own rules, {size}×{size}").format(size=rules.size)


def rules_title(rules: Rules) -> str:
    name = rules_name(rules)
    return name[0].upper() + name[1:]


def rules_in_short(rules: Rules) -> str:
    return _("{size}×{size}; ships {lengths}; {touching}; {turns}").format(
        size=rules.size,
        lengths=",".join(map(str, rules.ships)),
        touching=_("may touch") if rules.touching else _("apart"),
        turns=_(_TURNS_IN_SHORT[rules.turns]),
    )


def placing_rules(rules: Rules) -> list[str]:
    return [
        _("The board is {size}×{size}, and the ships' lengths are {lengths}.").format(
            size=rules.size, lengths=", ".join(map(str, rules.ships))
        ),
        _("Ships are straight, and may touch.")
        if rules.touching
        else _("Ships are straight and never touch, even at a corner."),
    ]


def turn_rule(rules: Rules) -> str:
    return _(_TURNS[rules.turns])


def rules_sentences(rules: Rules) -> list[str]:
    return [
        *placing_rules(rules),
        _("A shot is a miss, a hit or a sinking, and a sinking shows the whole ship."),
        turn_rule(rules),
        _("Whoever sinks the whole enemy fleet wins."),
    ]


def rulebook_lines(rules: Rules) -> list[str]:
    """Tell these rules in full, then the marks, and then each other named set in a line."""
    others = (other for other in map(Rules.named, NAMED) if other != rules)
    return [
        rules_title(rules),
        *rules_sentences(rules),
        "",
        _("Marks: . not shot, o miss, x hit, # sunk, - surely empty, S your ship."),
        "",
        _("Other rules, for “sb play”, “sb new” and “sb rules”:"),
        *(f"  --rules {other.name:<7} {rules_in_short(other)}" for other in others),
    ]
