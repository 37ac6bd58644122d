"""A tournament: its entrants, its recorded plan, and the games that are still to be played."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

from seabattle.contest.bots import Bot, house_bot, load_bot, require_folder, with_distinct_names
from seabattle.contest.errors import BadBotError, TournamentError
from seabattle.contest.folders import fingerprint
from seabattle.contest.process.runner import Runner
from seabattle.contest.schedule import Pairing, play_game, playing, round_robin
from seabattle.contest.terms import Terms
from seabattle.errors import Phrase, SeaBattleError
from seabattle.games.draft import Draft
from seabattle.rules.events import Fixture
from seabattle.rules.levels import Level
from seabattle.store import log as stored
from seabattle.store.database import Store
from seabattle.store.errors import ConflictError

_NOT_ENTRANTS = ("__MACOSX", "__pycache__")


@dataclass(frozen=True, slots=True)
class Tournament:
    uuid: UUID
    entrants: Mapping[str, Bot]
    """By their folders' names. Each has a name of its own, and no two the same."""
    games: int
    """For each pair."""
    terms: Terms

    @property
    def names(self) -> list[str]:
        return [bot.name or key for key, bot in self.entrants.items()]

    @property
    def schedule(self) -> list[Pairing]:
        return round_robin(len(self.entrants), self.games)


def load_entrants(folder: Path, levels: Iterable[Level] = ()) -> dict[str, Bot]:
    """Refuses with every bot that cannot run, so that one attempt shows all there is to mend."""
    require_folder(folder)
    bots, faults = {}, []
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if path.is_dir() and not path.name.startswith(".") and path.name not in _NOT_ENTRANTS:
            try:
                bots[path.name] = load_bot(path)
            except SeaBattleError as error:
                faults.append(error.phrase)
    if faults:
        raise BadBotError(
            "No game was played. Mend these bots, or move them out of the folder: {faults}",
            faults=faults,
        )
    # No folder's name has a slash in it, so these keys are free.
    bots |= {f"sb/{level}": house_bot(level) for level in Level if level in levels}
    if len(bots) < 2:
        raise TournamentError(
            "A tournament needs two entrants or more: subfolders of {path}, or --level.",
            code="too_few_entrants",
            path=folder,
        )
    return with_distinct_names(
        {key: replace(bot, name=bot.name or key) for key, bot in bots.items()}
    )


def open_tournament(
    store: Store,
    folder: Path,
    entrants: Mapping[str, Bot],
    games: int,
    terms: Terms,
    *,
    fresh: bool,
) -> Tournament:
    """The tournament that was last begun in this folder, or a new one."""
    hashes = {key: bot.fingerprint for key, bot in entrants.items()}
    plan = {"entrants": hashes, "settings": {"games": games} | asdict(terms)}
    key = os.fsencode(folder.resolve()).decode(errors="backslashreplace")
    with store.writing() as log:
        if fresh or not (record := log.tournament(key)):
            record = stored.TournamentRow(uuid4(), json.dumps(plan))
            log.add_tournament(key, record)
    if changes := _changes(json.loads(record.plan), plan, entrants):
        raise _changed(changes)
    return Tournament(record.uuid, entrants, games, terms)


def _changes(old: Any, new: Any, entrants: Mapping[str, Bot]) -> list[Phrase]:
    changes = [
        Phrase("{name} has left", name=key) for key in old["entrants"] if key not in entrants
    ]
    for key, bot in entrants.items():
        if key not in old["entrants"]:
            changes.append(Phrase("{name} is new", name=_title(key, bot)))
        elif old["entrants"][key] != bot.fingerprint:
            changes.append(_has_changed(key, bot))
    for name, value in old["settings"].items():
        if value != new["settings"].get(name):
            option = "--" + name.replace("_", "-")
            if isinstance(value, bool):
                changes.append(Phrase("{option} was not as it is now", option=option))
            else:
                changes.append(Phrase("{option} was {value}", option=option, value=value))
    return changes


def _title(key: str, bot: Bot) -> str:
    return key if bot.name in (key, None) else f"{bot.name} ({key})"


def _has_changed(key: str, bot: Bot) -> Phrase:
    return Phrase("{name} has changed", name=_title(key, bot))


def _changed(changes: list[Phrase]) -> TournamentError:
    return TournamentError(
        "This is not the tournament that was begun: {changes}. "
        "Put things back to resume it, or start anew with --fresh.",
        changes=changes,
    )


def saved_ids(store: Store, tournament: Tournament) -> dict[int, int]:
    """The ids of the games played so far, by their numbers in the schedule, in that order."""
    with store.reading() as log:
        return dict(sorted(log.fixtures(tournament.uuid).items()))


def play_remaining(
    store: Store, tournament: Tournament, jobs: int, on_game: Callable[[], None]
) -> None:
    entrants = list(tournament.entrants.items())

    def play(runner: Runner, pairing: Pairing) -> Draft:
        pair = [entrants[index] for index in pairing.entrants]
        for key, bot in pair:  # A tournament can take hours, and the folders stay open to all.
            if isinstance(bot.source, Path) and fingerprint(bot.source) != bot.fingerprint:
                raise _changed([_has_changed(key, bot)])
        fixture = Fixture(tournament.uuid, pairing.number)
        return play_game(runner, [bot for _, bot in pair], pairing.first, tournament.terms, fixture)

    played = saved_ids(store, tournament)
    remaining = [pairing for pairing in tournament.schedule if pairing.number not in played]
    with playing(remaining, play, jobs) as drafts:
        for draft in drafts:
            with suppress(ConflictError):  # The same command in another window was quicker.
                draft.save(store)
            on_game()
