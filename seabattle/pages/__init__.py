"""What every HTML page shares: the base template, the board, and stepping through a game."""
