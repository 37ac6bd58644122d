"""Links: making those of a hosted game, and reading one that somebody has sent."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from uuid import UUID

from seabattle.errors import SeaBattleError
from seabattle.games.register import load_register, secrets_of
from seabattle.play.snapshot import Snapshot
from seabattle.play.wire import LINK_PATH
from seabattle.rules.events import Player
from seabattle.store.database import Store

_BASE = r"https?://(?:[\w.-]{1,253}|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?(?:/[\w.~%-]+)*"
_LINK = re.compile(rf"({_BASE}){LINK_PATH}([\w-]{{1,128}})/?(?:[?#]\S*)?", re.IGNORECASE)
_AROUND = " \t\r\n<>()\"'“”«».,;\ufeff\u200b"
"""What comes along when a link is copied out of a message."""
_LONGEST = 2000


@dataclass(frozen=True, slots=True)
class Link:
    base: str
    """Where the host is. Messages may show this, and never the secret."""
    secret: str = field(repr=False)

    @property
    def url(self) -> str:
        return f"{self.base}{LINK_PATH}{self.secret}"

    @classmethod
    def parse(cls, text: str) -> "Link":
        text = text.strip(_AROUND)
        whole = text if "://" in text else f"http://{text}"
        if len(whole) > _LONGEST or not (found := _LINK.fullmatch(whole)):
            raise SeaBattleError(
                "This is not a whole link to a game. One looks like {example}.",
                code="bad_link",
                example=Link("http://192.168.1.5:8471", "0f3a…").url,
            )
        return cls(found[1], found[2])


def parse_base(text: str) -> str | None:
    """The address, if links can begin with it."""
    base = text.strip().rstrip("/")
    return base if len(base) <= _LONGEST // 2 and re.fullmatch(_BASE, base, re.IGNORECASE) else None


def require_hosted(store: Store, game: Snapshot) -> UUID:
    """Gives the game's series, if this save file serves it."""
    if (series := game.setup.series) and load_register(store).rounds(series):
        return series
    raise SeaBattleError(
        "Game {game} is not hosted from this save file. “sb host” starts one that is.",
        code="not_hosted",
        game=game.id,
    )


def links_of(
    store: Store, game: Snapshot, base: str, replaced: Collection[Player | None] = ()
) -> dict[Player | None, Link]:
    """The link of each seat, and under None the one that watches."""
    secrets = secrets_of(store, require_hosted(store, game), replaced)
    return {seat: Link(base, secret) for seat, secret in secrets.items()}
