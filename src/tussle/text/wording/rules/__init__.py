"""Words for the rolls, events, choices, actions and refusals of the rules."""
