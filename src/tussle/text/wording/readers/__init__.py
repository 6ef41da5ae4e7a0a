"""Words for the readers of files."""
