"""What every reply shares: its headers, its language, and the form of a refusal."""

import json
import re

from starlette.requests import Request
from starlette.responses import Response

from seabattle.errors import SeaBattleError
from seabattle.hosting.wire import PROTOCOL, PROTOCOL_HEADER
from seabattle.store.errors import ConflictError, SaveFileError
from seabattle.text.language import Language
from seabattle.text.refusals import refusal_text

HEADERS = {
    PROTOCOL_HEADER: PROTOCOL,
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
}
_STATUSES = {
    "bad_request": 400,
    "other_version": 400,
    "watching": 403,
    "bad_link": 404,
    "no_round": 404,
    "no_route": 404,
    "too_slow": 408,
    "too_large": 413,
    "too_frequent": 429,
    "host_failed": 503,
}
_REFUSED_BY_THE_RULES = 409


def language_asked(request: Request) -> Language:
    """Browsers list their languages in the order of preference."""
    names = f"{request.query_params.get('lang', '')},{request.headers.get('accept-language', '')}"
    found = re.search(rf"(?:^|,)\s*({'|'.join(Language)})\b", names.lower())
    return Language(found[1]) if found else Language.EN


def json_reply(content: str, status: int = 200) -> Response:
    return Response(content, status, HEADERS, "application/json")


def refusal_reply(error: SeaBattleError, *, for_person: bool = False) -> Response:
    if isinstance(error, SaveFileError) and not isinstance(error, ConflictError):
        # Its own words name a path on the host, which is no business of a guest's.
        error = SeaBattleError("The host cannot use its save file just now.", code="host_failed")
    status = _STATUSES.get(error.code, _REFUSED_BY_THE_RULES)
    message = refusal_text(error, advise=False)
    if for_person:
        return Response(message, status, HEADERS, "text/plain")
    return json_reply(json.dumps({"error": error.code, "message": message}), status)
