"""What a game shows and what its keys do, one scene for each stage. None of it draws."""
