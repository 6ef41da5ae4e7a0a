"""The abilities and feats that need code, one file each."""
