"""The contest: our own client, and the referee that runs other people's.

`protocol` is what both sides share. `client` plays by it, and `entry` packs that into `Client.exe`.
`intake` makes bots of what students hand in. The referee has four layers: `process` runs a program;
`files` and `program` speak the file protocol with it; `game` and `referee` play one game;
`match` and `tournament` play many, by a `schedule`. `planning` begins or amends a tournament.
`standings` sums up the saved games, with their `ratings` and their `findings` about fair play.
"""
