"""Building our own contest entry, as `sb bot build` does.

`bundle` packs the client's code, `launchers` makes the part of `Client.exe` that starts Python, and
`building` writes the entry into a folder.
"""
