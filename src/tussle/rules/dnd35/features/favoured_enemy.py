"""Favoured enemy: a bonus on damage."""

from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features.favoured_enemy import FavouredEnemy
from tussle.rules.dnd35 import NAME

register(FavouredEnemy(), NAME)
