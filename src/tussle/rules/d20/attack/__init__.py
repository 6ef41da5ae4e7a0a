"""One attack: the bonus, AC, the roll and the damage; routines and opportunities."""
