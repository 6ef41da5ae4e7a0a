"""Inspire courage: a competence bonus, paid for round by round."""

from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features.inspire_courage import InspireCourage
from tussle.rules.pf1 import NAME

register(InspireCourage("competence", 0, uses_are_rounds=True), NAME)
