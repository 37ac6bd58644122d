"""Help pages and usage errors in the user's language.

Typer has no catalogue for its own sentences, so they are recognised here and translated with ours.
"""

import re
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from seabattle.text.escaping import inert
from seabattle.text.language import N_, _

TYPER_OPTION_HELP = (
    N_("Show this message and exit."),
    N_("Install completion for the current shell."),
    N_("Show completion for the current shell, to copy it or customize the installation."),
)
_HELP_WORDS = (
    N_("Usage:"),
    N_("Options:"),
    N_("Arguments:"),
    N_("[OPTIONS]"),
    N_("COMMAND"),
    N_("[ARGS]"),
    N_("required]"),
    N_("[default:"),
    N_("[env var:"),
)
_ERRORS = (
    N_("Invalid value for {name}: {reason}"),
    N_("Invalid value: {reason}"),
    N_("Missing argument {name}."),
    N_("No such command {name}. Did you mean {others}?"),
    N_("No such command {name}."),
    N_("No such option: {name} (Possible options: {others})"),
    N_("No such option: {name}"),
    N_("Option {name} requires an argument."),
    N_("Option {name} does not take a value."),
    N_("Got unexpected extra argument(s) ({others})"),
    N_("{value} is not one of {others}."),
    N_("{value} is not in the range {others}."),
    N_("{value} is not a valid int{rest}."),
    N_("{value} is not a valid float{rest}."),
)


class _TranslatedHelp:
    """A command whose help page is translated when it is asked for."""

    def get_help(self: Any, context: Any) -> str:
        for part in (self, *self.get_params(context)):
            part.help = part.help and _(part.help)
        self.epilog = self.epilog and _(self.epilog)
        page: str = super().get_help(context)  # type: ignore[misc]
        for word in _HELP_WORDS:
            # A phrase may have been wrapped at its space. The line then breaks before it.
            wrapped = r"(\n +)".join(map(re.escape, word.split()))
            if " " in word:
                page = re.sub(f" *{wrapped}", rf"\g<1>{word}", page)
            page = page.replace(word, _(word))
        return page


class TranslatedCommand(_TranslatedHelp, TyperCommand):
    pass


class TranslatedGroup(_TranslatedHelp, TyperGroup):
    pass


def usage_error_text(error: typer.TyperException) -> str:
    context = getattr(error, "ctx", None)
    advice = _("“{command} --help” shows how to use it.").format(
        command=context.command_path if context else "sb"
    )
    return f"{_translated(inert(error.format_message()))}\n{advice}"


def _translated(message: str) -> str:
    for template in _ERRORS:
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.*?)", re.escape(template))
        if found := re.fullmatch(pattern, message):
            parts = found.groupdict()
            if "reason" in parts:
                parts["reason"] = _translated(parts["reason"])
            return _(template).format(**parts)
    return message
