"""The systems that an entry can be built for."""

import sys
from enum import StrEnum


class System(StrEnum):
    """Linux and macOS get the same entry."""

    WINDOWS = "windows"
    LINUX = "linux"
    MACOS = "macos"

    @classmethod
    def here(cls) -> "System":
        return {"win32": cls.WINDOWS, "darwin": cls.MACOS}.get(sys.platform, cls.LINUX)
