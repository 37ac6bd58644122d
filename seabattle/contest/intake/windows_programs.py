"""Telling from a Windows program's header what it needs in order to run on another system."""

import struct
from enum import Enum, auto
from pathlib import Path

from seabattle.contest.errors import BadBotError
from seabattle.contest.process.sandbox import read_start

_X86, _X86_64 = 0x14C, 0x8664
_WITH_64_BIT_FIELDS = 0x20B
_DOTNET_HEADER = 14
"""The place of .NET's header in the table of a program's parts."""


class WindowsKind(Enum):
    """The kinds of Windows programs, each of which needs something else to run it."""

    NATIVE_64 = auto()
    NATIVE_32 = auto()
    DOTNET_FRAMEWORK = auto()
    DOTNET = auto()
    """A stub that starts the `.dll` of the same name, as .NET has built since its version 5."""


def is_windows_program(path: Path) -> bool:
    return read_start(path, 2) == b"MZ"


def windows_kind(program: Path) -> WindowsKind:
    """Read a program's kind from its header, which is in the format that Microsoft calls PE."""
    head = read_start(program, 2**16) or b""
    try:
        (start,) = struct.unpack_from("<I", head, 0x3C)
        signature, processor, form = struct.unpack_from("<4sH18xH", head, start)
        table = start + (136 if form == _WITH_64_BIT_FIELDS else 120)
        (parts,) = struct.unpack_from("<I", head, table - 4)
        (dotnet_header,) = struct.unpack_from("<I", head, table + 8 * _DOTNET_HEADER)
    except struct.error:
        signature = b""
    if signature == b"PE\0\0":
        if parts > _DOTNET_HEADER and dotnet_header:
            return WindowsKind.DOTNET_FRAMEWORK
        if all(program.with_suffix(each).exists() for each in (".dll", ".runtimeconfig.json")):
            is_self_contained = program.with_name("coreclr.dll").exists()
            if not is_self_contained:
                return WindowsKind.DOTNET
        if processor in (_X86, _X86_64):
            return WindowsKind.NATIVE_32 if processor == _X86 else WindowsKind.NATIVE_64
    raise BadBotError(
        "{name} is a Windows program that is damaged, or is not for an x86 processor.",
        name=program.name,
    )
