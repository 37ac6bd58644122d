"""Loading code takes most of a launch. These savings change nothing in what the code does."""

import gc
import os
import sys
from zipimport import zipimporter


def hurry() -> None:
    gc.disable()  # So short a life leaves little to collect.
    sys.path_hooks.insert(0, _Importer)
    sys.path_importer_cache.clear()


class _Importer(zipimporter):
    """Its parent loads, or even compiles, each module a second time just to learn its file name."""

    def get_filename(self, fullname: str) -> str:
        stem = self.archive + os.sep + self.prefix + fullname.rpartition(".")[2]
        return stem + (os.sep + "__init__.py" if self.is_package(fullname) else ".py")
