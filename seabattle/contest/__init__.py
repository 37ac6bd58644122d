"""The contest: our own client, and the referee that runs other people's.

`protocol` is what both sides share. `client` plays by it, and `entry` packs that into `Client.exe`.
The referee has four layers: `process` runs a program; `files` and `program` speak the protocol with
it; `referee` plays one game; `schedule` and `tournament` play many, and `standings` sums them up.
"""
