"""The rules of the game, with no input or output, no clock and no global random generator.

Read `events`, `commands`, `decide` and `game` first: together they are the whole game. `view` is
what one player may see of it, and `audit` checks a saved game. They are built on `cells`, `ships`,
`ruleset`, `chart` and `fleet`, which are the things on the table. The other files find room for
ships and read them from text, and can be left for later.
"""
