"""The screens. `base`, `boards`, `cursor`, `playback` and `game` hold what several share."""
