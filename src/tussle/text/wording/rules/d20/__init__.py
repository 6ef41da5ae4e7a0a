"""Words for the shared rules."""
