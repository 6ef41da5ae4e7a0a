"""The abilities and feats whose code differs in 3.5, one file each."""
