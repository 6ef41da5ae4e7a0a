"""What D&D 3.5 adds to the shared rules."""

NAME = "3.5"
