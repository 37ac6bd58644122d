"""Pages that hold their own style and scripts, so that they load nothing from anywhere."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from seabattle.text.escaping import inert
from seabattle.text.language import _, ngettext, pgettext

_COMMON = [
    f"pages/web/{name}" for name in ("page.css", "board.css", "stage.css", "page.js", "board.js")
]
_TEMPLATES = Environment(
    loader=PackageLoader("seabattle", ""),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals |= {"_": _, "ngettext": ngettext, "pgettext": pgettext}
_TEMPLATES.filters["inert"] = inert
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def render(template: str, static: Sequence[str], *, live: bool = False, **values: object) -> str:
    """Fill in a template, and put these scripts and styles inside it after the common ones.

    A file is named by its path in the package, such as `coach/web/replay.html`.
    The page's own policy lets nothing else run or load. A `live` page may call its own server.
    """
    names = (*_COMMON, *static)
    style, script = (
        "\n".join(_static(name) for name in names if name.endswith(kind)) for kind in ("css", "js")
    )
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    ) + ("; connect-src 'self'" if live else "")
    page = _TEMPLATES.get_template(template)
    return page.render(values, style=style, script=script, policy=policy)


@cache
def _static(name: str) -> str:
    return files("seabattle").joinpath(name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
