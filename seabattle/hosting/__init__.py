"""Playing on two machines.

One machine, the host, keeps the game and serves it over HTTP (`server/`). A guest plays by a link,
in a browser (`web/`) or with `sb` (`guest/`). Front ends come in through `hosted_saves`.
"""

HOSTING_STREAM = "hosting"
"""The name of the stream of notes that holds the host's register."""
