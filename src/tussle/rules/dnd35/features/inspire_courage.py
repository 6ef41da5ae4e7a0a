"""Inspire courage: a morale bonus that lasts 5 rounds past the song."""

from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features.inspire_courage import InspireCourage
from tussle.rules.dnd35 import NAME

register(InspireCourage("morale", 5, uses_are_rounds=False), NAME)
