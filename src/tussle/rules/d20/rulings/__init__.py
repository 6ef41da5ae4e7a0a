"""What the game master may do at any time."""
