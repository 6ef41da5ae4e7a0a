"""Who notices whom."""
