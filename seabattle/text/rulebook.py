"""A rule set in words."""

from seabattle.rules.ruleset import Rules, Turns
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


def rules_name(rules: Rules) -> str:
    if name := rules.name:
        return _(_NAMES[name])
    return _("own rules, {size}×{size}").format(size=rules.size)


def placing_rules(rules: Rules) -> list[str]:
    return [
        _("The board is {size}×{size}, and the ships' lengths are {lengths}.").format(
            size=rules.size, lengths=", ".join(map(str, rules.ships))
        ),
        _("Ships are straight, and may touch.")
        if rules.touching
        else _("Ships are straight and never touch, even at a corner."),
    ]


def rules_sentences(rules: Rules) -> list[str]:
    return [
        *placing_rules(rules),
        _("A shot is a miss, a hit or a sinking, and a sinking shows the whole ship."),
        _(_TURNS[rules.turns]),
        _("Whoever sinks the whole enemy fleet wins."),
    ]
