"""Options that are declared once, as the fields of a dataclass, and taken by several commands."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any

_Function = Callable[..., None]


def with_groups(*, without: Collection[str] = ()) -> Callable[[_Function], _Function]:
    """Show Typer a dataclass's fields in the place of a parameter of that type.

    The fields named in `without` are not offered, and keep their defaults.
    """

    def offered(function: Any) -> Iterator[Parameter]:
        for parameter in signature(function).parameters.values():
            if is_dataclass(parameter.annotation):
                yield from offered(parameter.annotation)
            elif parameter.name not in without:
                yield parameter.replace(kind=Parameter.KEYWORD_ONLY)

    def call(function: Any, given: dict[str, Any]) -> Any:
        arguments = {}
        for name, parameter in signature(function).parameters.items():
            if is_dataclass(parameter.annotation):
                arguments[name] = call(parameter.annotation, given)
            elif name not in without:
                arguments[name] = given[name]
        return function(**arguments)

    def decorate(command: _Function) -> _Function:
        @wraps(command)
        def flat(**given: Any) -> None:
            call(command, given)

        parameters = list(offered(command))
        flat.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        flat.__annotations__ = {each.name: each.annotation for each in parameters}
        return flat

    return decorate
