"""The contest: the referee that runs other people's bots, and our own entry.

A server and a bot talk through three files, which `file_protocol` describes. `client` is our own
bot, and `entry` packs it into `Client.exe`.

`intake` turns what a student hands in into a bot that can run. `process` runs one program in the
sandbox, and `referee` plays one game between two of them. `tournaments` decides which games to
play, and `results` works out the standings from the saved games. `practice` has an entrant's tools.
"""
