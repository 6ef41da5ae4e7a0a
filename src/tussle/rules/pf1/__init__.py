"""What Pathfinder 1e adds to the shared rules."""

NAME = "pf1"
