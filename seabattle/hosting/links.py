"""Links: making those of a hosted game, and reading one that somebody has sent."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from seabattle.errors import SeaBattleError
from seabattle.games.snapshot import Snapshot
from seabattle.hosting.register import Ticket, load_register, secrets_of
from seabattle.hosting.wire import LINK_PATH
from seabattle.rules.events import Player
from seabattle.store.database import Store

_BASE = r"https?://(?:[\w.-]{1,253}|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?(?:/[\w.~%-]+)*"
_LINK = re.compile(rf"({_BASE}){LINK_PATH}([\w-]{{1,128}})/?(?:[?#]\S*)?", re.IGNORECASE)
_AROUND = " \t\r\n<>()\"'“”«».,;\ufeff\u200b"
"""What comes along when a link is copied out of a message."""
LONGEST_LINK = 2000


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
        found = _LINK.fullmatch(whole) if len(whole) <= LONGEST_LINK else None
        if not (found and parse_base(found[1])):
            raise SeaBattleError(
                "This is not a whole link to a game. One looks like {example}.",
                code="bad_link",
                example=Link("http://192.168.1.5:8471", "0f3a…").url,
            )
        return cls(found[1], found[2])


def parse_base(text: str) -> str | None:
    """The address, if links can begin with it."""
    base = text.strip().rstrip("/")
    if len(base) <= LONGEST_LINK // 2 and re.fullmatch(_BASE, base, re.IGNORECASE):
        with suppress(ValueError):  # A port past 65535, or no IPv6 address between the brackets.
            return base if urlsplit(base).port != 0 else None
    return None


def require_hosted(store: Store, game: Snapshot) -> None:
    if game.setup.uuid not in load_register(store).games:
        raise SeaBattleError(
            "Game {game} is not hosted from this save file. “sb host” starts one that is.",
            code="not_hosted",
            game=game.id,
        )


def links_of(
    store: Store, games: Sequence[Snapshot], base: str, replaced: Collection[Player | None] = ()
) -> list[dict[Player | None, Link]]:
    """Each hosted game's links: that of each seat, and under None the one that watches."""
    seats = (*Player, None)
    series = filter(None, (game.setup.series for game in games))
    secrets = iter(secrets_of(store, [Ticket(s, seat) for s in series for seat in seats], replaced))
    return [{seat: Link(base, next(secrets)) for seat in seats} for _game in games]
