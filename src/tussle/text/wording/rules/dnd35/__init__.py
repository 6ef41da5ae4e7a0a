"""Words for what 3.5 adds."""
