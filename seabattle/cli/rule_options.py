"""The options that choose a rule set."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Any

import typer

from seabattle.rules.ruleset import NAMED, RUSSIAN, SIZES, Rules, Turns
from seabattle.text.language import N_, _

RulesName = StrEnum("RulesName", list(NAMED))  # type: ignore[misc]


@dataclass(frozen=True)
class RuleOptions:
    """The options that choose a rule set. None stands for an option that was not given."""

    named: Annotated[
        RulesName | None,
        typer.Option(
            "--rules",
            case_sensitive=False,
            help=N_("The rule set; russian by default. “sb rules NAME” explains one."),
        ),
    ] = None
    size: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=SIZES[0],
            max=SIZES[-1],
            help=N_("How many rows and columns the board has."),
        ),
    ] = None
    ships: Annotated[
        str | None,
        typer.Option(metavar="3,2,2,1", help=N_("The ships' lengths: at most twelve, of 1 to 5.")),
    ] = None
    touching: Annotated[
        bool | None, typer.Option("--touching/--no-touching", help=N_("Whether ships may touch."))
    ] = None
    turns: Annotated[
        Turns | None,
        typer.Option(
            case_sensitive=False,
            help=N_(
                "A hit keeps the turn (again), one shot each (one), "
                "or one for each of your ships afloat (salvo)."
            ),
        ),
    ] = None

    @property
    def given(self) -> bool:
        return self != RuleOptions()

    def rules(self) -> Rules:
        changes: dict[str, Any] = {
            "size": self.size,
            "ships": None if self.ships is None else _lengths(self.ships),
            "touching": self.touching,
            "turns": self.turns,
        }
        base = Rules.named(self.named) if self.named else RUSSIAN
        return replace(base, **{key: value for key, value in changes.items() if value is not None})


def _lengths(text: str) -> list[int]:
    words = re.findall(r"[^\s,;]+", text)
    if not all(re.fullmatch("[0-9]{1,3}", word) for word in words):
        raise typer.BadParameter(
            _("give the lengths with commas, such as 3,2,2,1."), param_hint="--ships"
        )
    return list(map(int, words))
