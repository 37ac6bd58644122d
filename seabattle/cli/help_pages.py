"""Help pages and usage errors.

A help page begins with what the command is for and one example, and lists the options in groups.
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
ARGUMENTS, OPTIONS, LESS_COMMON = N_("Arguments"), N_("Options"), N_("Less common options")
OPTION_GROUPS = {
    N_("Options that change the rules"): "--rules --size --ships --touching --turns",
    N_("Options for the network"): "--bind --port --url --add",
    N_("Options that change a tournament after it has begun"): (
        "--update --no-level --annul --fresh"
    ),
    N_("Options for the referee"): (
        "--time-limit --margin --warm-up --strict --sandbox --memory-limit --fresh-fleets "
        "--keep-state --logs"
    ),
    LESS_COMMON: (
        "--fleet2 --level2 --seed --no-memory --paused --no-menu --marks --exact --jobs "
        "--encoding --game --player --json --help"
    ),
}
"""The options that few people need, under their headings. Any other stands under `OPTIONS`."""
_HELP_WORDS = (
    N_("Usage:"),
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


def heading_of(parameter: Any) -> str:
    """Give the heading, in English, under which an argument or an option is listed."""
    if parameter.param_type_name == "argument":
        return ARGUMENTS
    for heading, flags in OPTION_GROUPS.items():
        if not parameter.required and set(parameter.opts) & set(flags.split()):
            return heading
    return OPTIONS


class _HelpPage:
    """The part of a command that writes its help page, in the user's language."""

    example = ""

    def format_help(self: Any, context: Any, formatter: Any) -> None:
        formatter.write_text(_(self.help))
        formatter.write_paragraph()
        formatter.write_text(_("Example: {command}").format(command=self.example))
        formatter.write_text(_in_our_words(self.get_usage(context)))
        self.format_commands(context, formatter)
        groups: dict[str, list[Any]] = {each: [] for each in (ARGUMENTS, OPTIONS, *OPTION_GROUPS)}
        for parameter in self.get_params(context):
            names, meaning = parameter.get_help_record(context)
            notes = meaning.removeprefix(parameter.help)  # Such as its default, which Typer adds.
            groups[heading_of(parameter)].append((names, _(parameter.help) + _in_our_words(notes)))
        if len(groups[LESS_COMMON]) == 1:  # --help alone needs no heading of its own.
            groups[OPTIONS] += groups.pop(LESS_COMMON)
        for heading, rows in groups.items():
            if rows:
                with formatter.section(_(heading)):
                    formatter.write_dl(rows)
        if self.epilog:
            formatter.write_paragraph()
            formatter.write_text(_(self.epilog))

    def format_commands(self, context: Any, formatter: Any) -> None:
        """List the commands under this one. Only a group has any."""


def _in_our_words(text: str) -> str:
    """Translate the words that Typer itself puts into a help page."""
    for word in _HELP_WORDS:
        text = text.replace(word, _(word))
    return text


class TranslatedCommand(_HelpPage, TyperCommand):
    pass


class TranslatedGroup(_HelpPage, TyperGroup):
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
