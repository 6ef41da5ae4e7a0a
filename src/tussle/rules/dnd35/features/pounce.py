"""Pounce, with this edition's rakes."""

from tussle.engine.register import Note, Seen
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features.pounce import Pounce
from tussle.rules.dnd35 import NAME
from tussle.rules.dnd35.grapple.rakes import POUNCE, RAKE_STEP

register(Pounce(Note(POUNCE, "pounces", seen=Seen()), RAKE_STEP), NAME)
