"""What a creature can do, one file an action."""
