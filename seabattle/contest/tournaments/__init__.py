"""Matches and tournaments: which games are to be played, and playing them."""
