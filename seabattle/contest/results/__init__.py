"""The results of a match or a tournament: standings, ratings and warnings about fair play."""
