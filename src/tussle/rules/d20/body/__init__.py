"""One creature as it stands: its conditions, modifiers, checks, speed and weapons."""
