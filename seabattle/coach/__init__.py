"""The coach: the hint, the review, training, statistics, the replay's page and the benchmark.

Everything starts from `hints`, which gives the chance of a hit in each cell of a chart. `review`
compares a game's shots with those chances, and `training` and `stats` build on the reviews. Each
of these files ends with its JSON form, and has its sentences in the `_words` file beside it.
"""
