"""The abilities and feats whose code differs in Pathfinder, one file each."""
