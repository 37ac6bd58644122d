"""The options that describe a new game."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from seabattle.cli.options import EncodingOption, ManualOption
from seabattle.cli.rule_options import RuleOptions
from seabattle.cli.typed import read_fleet
from seabattle.games.saves import Options
from seabattle.rules.cells import Letters
from seabattle.rules.events import Mode, Player
from seabattle.rules.levels import Level
from seabattle.text.language import N_, usual_letters


class PlayableMode(StrEnum):
    SOLO = Mode.SOLO
    HVC = Mode.HVC
    HVH = Mode.HVH
    CVC = Mode.CVC


class First(StrEnum):
    ONE = "1"
    TWO = "2"
    RANDOM = "random"


@dataclass(frozen=True)
class GameOptions:
    """The options of a new game. None stands for an option that was not given."""

    mode: Annotated[
        PlayableMode | None,
        typer.Option(
            help=N_(
                "Who plays: you alone (solo), you and the computer (hvc, the default), "
                "two people (hvh) or two computers (cvc)."
            )
        ),
    ] = None
    manual: ManualOption = False
    fleet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help=N_("A file with player 1's ships.")),
    ] = None
    fleet2: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help=N_("A file with player 2's ships.")),
    ] = None
    first: Annotated[First | None, typer.Option(help=N_("Who fires first; 1 by default."))] = None
    level: Annotated[
        Level | None, typer.Option(help=N_("The computer's strength; hard by default."))
    ] = None
    level2: Annotated[
        Level | None,
        typer.Option(help=N_("The second computer's strength in cvc; the first one's by default.")),
    ] = None
    name: Annotated[str | None, typer.Option(metavar="TEXT", help=N_("Player 1's name."))] = None
    name2: Annotated[str | None, typer.Option(metavar="TEXT", help=N_("Player 2's name."))] = None
    letters: Annotated[
        Letters | None,
        typer.Option(
            help=N_(
                "The columns' letters: Latin (en) or Russian (ru). "
                "The default is the environment variable SB_LETTERS, or else en."
            )
        ),
    ] = None
    seed: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help=N_("The same number gives the same fleets and computer's shots again."),
        ),
    ] = None
    no_memory: Annotated[
        bool, typer.Option("--no-memory", help=N_("The computer does not use your earlier games."))
    ] = False
    paused: Annotated[
        bool,
        typer.Option("--paused", help=N_("Two computers wait for “sb step” before they fire.")),
    ] = False
    rule_options: RuleOptions = RuleOptions()  # noqa: RUF009 (it is frozen)
    encoding: EncodingOption = None

    @property
    def given(self) -> bool:
        """Whether any option was given that asks for a new game."""
        return self != GameOptions(encoding=self.encoding)

    def options(self) -> Options:
        letters, rules = self.letters or usual_letters(), self.rule_options.rules()
        one, two = (
            read_fleet(path, letters, rules, self.encoding) if path else None
            for path in (self.fleet, self.fleet2)
        )
        return Options(
            mode=Mode(self.mode or Mode.HVC),
            manual=self.manual,
            fleets=(one, two),
            first=None if self.first is First.RANDOM else Player(int(self.first or 1)),
            level=self.level or Level.HARD,
            level2=self.level2,
            names=(self.name, self.name2),
            letters=letters,
            seed=self.seed,
            paused=self.paused,
            rules=rules,
            no_memory=self.no_memory,
        )
