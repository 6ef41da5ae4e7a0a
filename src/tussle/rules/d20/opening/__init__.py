"""From the sighting to the first turn."""
