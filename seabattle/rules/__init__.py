"""The rules of the game, with no I/O, clock or global random generator.

Read in this order: `cells`, `ships`, `ruleset`, `chart` and `fleet` are the things on the table;
`events` and `commands` are what happens to them; `game.evolve` and `decide.decide` are the whole
game; `view` is what one player may see of it.
"""
