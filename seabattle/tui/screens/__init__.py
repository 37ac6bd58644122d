"""The screens. `base`, `boards`, `cursor` and `game` hold what several share."""
