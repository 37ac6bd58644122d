"""Links: making those of a hosted game, reading one that was sent, and keeping their secrets.

Whoever has a link's secret can play its seat. A save file may be copied or shared, so the secrets
are kept apart from it, in a private folder beside it.
"""

import os
import re
import tempfile
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from secrets import token_hex
from urllib.parse import unquote, urlsplit

from seabattle.errors import SeaBattleError
from seabattle.games.snapshot import Snapshot
from seabattle.hosting.register import Ticket, digest, load_register, note_link
from seabattle.hosting.wire import LINK_PATH, PUNCTUATION, SECRET
from seabattle.rules.events import Player
from seabattle.store.database import Store

_BASE = r"https?://(?:[\w.-]{1,253}|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?(?:/[\w.~%-]+)*"
_LINK = re.compile(rf"({_BASE}){LINK_PATH}({SECRET})([^0-9a-z].*)?", re.IGNORECASE | re.DOTALL)
_BEFORE = re.compile(rf"^{PUNCTUATION}?(?=[^\W_]|\[[0-9a-f]*:)", re.IGNORECASE)
"""The punctuation before a link. The bracket that opens an IPv6 address is not a part of it."""
_AFTER = re.compile(rf"(?:/?[?#]\S*)?{PUNCTUATION}")
"""What may follow the secret: punctuation, or the query that a browser has added."""
_SECRET_BYTES = 16
LONGEST_LINK = 2000


@dataclass(frozen=True, slots=True)
class Link:
    """The address by which one person plays or watches a hosted game."""

    base: str
    """The address of the host. A message may show this, but never the secret."""
    secret: str = field(repr=False)

    @property
    def url(self) -> str:
        return f"{self.base}{LINK_PATH}{self.secret}"

    @classmethod
    def parse(cls, text: str) -> "Link":
        """Read a link as a user has pasted it, or refuse it with `bad_link`."""
        text = _BEFORE.sub("", text)
        whole = text if "://" in text else f"http://{text}"
        found = _LINK.fullmatch(whole) if len(whole) <= LONGEST_LINK else None
        if not (found and parse_base(found[1]) and _AFTER.fullmatch(unquote(found[3] or ""))):
            raise SeaBattleError(
                "This is not a whole link to a game. One looks like {example}.",
                code="bad_link",
                example=Link("http://192.168.1.5:8471", "0f3a…").url,
            )
        return cls(found[1], found[2])


def parse_base(text: str) -> str | None:
    """Give the address without a closing slash, or None if a link cannot begin with it."""
    base = text.strip().rstrip("/")
    if len(base) <= LONGEST_LINK // 2 and re.fullmatch(_BASE, base, re.IGNORECASE):
        with suppress(ValueError):  # A port past 65535, or no IPv6 address between the brackets.
            return base if urlsplit(base).port != 0 else None
    return None


def links_of(
    store: Store, games: Sequence[Snapshot], base: str, replaced: Collection[Player | None] = ()
) -> list[dict[Player | None, Link]]:
    """Give each hosted game's links by seat, with the watcher's under None.

    A link is made if its seat is in `replaced`, or if its secret is not on this disk. In the second
    case the old link goes on working beside the new one.
    """
    register, found = load_register(store), []
    made: dict[Ticket, str] = {}
    for game in games:
        links = {}
        for seat in (*Player, None):
            ticket = Ticket(game.setup.series or game.setup.uuid, seat)
            digests = [] if seat in replaced else register.digests(ticket)
            kept = (read_secret(store, each) for each in digests)
            if not (secret := next(filter(None, kept), None)):
                secret = made[ticket] = token_hex(_SECRET_BYTES)
                write_secret(store, digest(secret), secret)
            links[seat] = Link(base, secret)
        found.append(links)
    if made:
        with store.writing() as log:
            for ticket, secret in made.items():
                note_link(log, ticket, secret, replacing=ticket.seat in replaced)
    return found


def read_secret(store: Store, name: str) -> str | None:
    """Read the secret that is kept under this digest, or give None if there is none."""
    if not re.fullmatch("[0-9a-f]{64}", name):  # A damaged note must not name some other file.
        return None
    try:
        return (_folder(store) / name).read_text("utf-8", "replace")
    except FileNotFoundError:
        return None


def write_secret(store: Store, name: str, secret: str) -> None:
    """Keep a secret in a file that only its owner can read, and that is never half written."""
    folder = _folder(store)
    folder.mkdir(0o700, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=folder, delete=False) as file:
        file.write(secret)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(folder / name)


def _folder(store: Store) -> Path:
    path = store.path.resolve()
    return path.with_name(f"{path.name}.links")
