"""A duel without a map, solved exactly on the same rules as any fight."""
