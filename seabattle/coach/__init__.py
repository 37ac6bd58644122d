"""Hints, reviews, statistics and the benchmark, as data. `seabattle.text` puts them in words."""
