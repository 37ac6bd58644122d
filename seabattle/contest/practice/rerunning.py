"""Playing one side of a saved contest game again, against what the opponent did in it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from seabattle.contest.intake.bots import Bot
from seabattle.contest.practice.trials import CheckedMove, Script, Trial, run_trial
from seabattle.contest.process.runner import Runner
from seabattle.contest.referee.launch_logs import LastLaunch
from seabattle.contest.referee.refereeing import Referee, make_output_folder
from seabattle.contest.terms import Terms
from seabattle.errors import BadFileError, SeaBattleError
from seabattle.games.saved_game import Saved
from seabattle.rules.cells import Cell
from seabattle.rules.events import Forfeited, Mode, Player, Shot
from seabattle.rules.fleet import Fleet


@dataclass(frozen=True, slots=True)
class Rerun:
    """How a bot did when a saved game was played again, beside what the saved game says."""

    trial: Trial
    recorded_forfeit: Forfeited | None
    differs_at: int | None
    """The first move at which it fired elsewhere than in the saved game."""


def rerun(
    saved: Saved,
    bot: Bot,
    seat: Player,
    terms: Terms,
    on_move: Callable[[CheckedMove], None],
    keep: Path | None = None,
) -> Rerun:
    """Play the bot in one seat of a saved game. `keep` gets its files as before its last launch."""
    setup = saved.game.setup

    def fleet_of(player: Player) -> Fleet | None:
        ships = saved.game.board(player).ships
        return Fleet(ships) if ships else None

    def shots_of(player: Player) -> tuple[Cell, ...]:
        return tuple(e.cell for e in saved.events if isinstance(e, Shot) and e.player is player)

    script = Script(seat, setup.first, fleet_of(seat.other), shots_of(seat.other), fleet_of(seat))
    referee = Referee(replace(terms, strict=not setup.repeats_miss))
    with Runner() as runner:
        trial = run_trial(referee, runner, bot, script, on_move, LastLaunch(keep) if keep else None)
    pairs = enumerate(zip(trial.shots, shots_of(seat), strict=False), 1)
    forfeits = (e for e in saved.events if isinstance(e, Forfeited) and e.player is seat)
    differences = (move for move, (shot, cell) in pairs if shot.cell != cell)
    return Rerun(trial, next(forfeits, None), next(differences, None))


def require_contest_game(saved: Saved) -> None:
    if saved.game.setup.mode is not Mode.CONTEST or not saved.game.ending:
        raise SeaBattleError(
            "Game {game} is no finished game between bots. “sb list --all” shows those.",
            code="not_contest",
            game=saved.id,
        )


def make_empty_folder(folder: Path, bot: Bot) -> None:
    make_output_folder(folder, [bot])
    if any(folder.iterdir()):
        raise BadFileError(
            "{path} is not empty. Name a new folder.", code="file_exists", path=folder
        )
