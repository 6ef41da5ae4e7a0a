"""The order of a fight: rounds, what actions cost, and who may act when."""
