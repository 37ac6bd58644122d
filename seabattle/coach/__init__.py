"""The coach: the hint, the review, training, statistics, the replay's page and the benchmark.

Everything starts from `hints`, which gives the chance of a hit in each cell of a chart. `advice`
chooses a cell, and `explaining` says why. `review` compares a game's shots with the chances, and
adds the chance of `winning` and each fleet's `concealment`. `training` and `stats` build on the
reviews. A subject has its sentences in the `_words` file beside it.
"""
