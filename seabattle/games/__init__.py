"""The use cases. Each one loads a game, decides, lets the computer answer, and appends."""
