"""Our own contest entry.

`bundle` makes its `Client.exe`, `runtime` the Python that it carries to Windows, and `building`
writes its folder.
"""
