"""What changes a creature: damage, healing, effects and hazards."""
