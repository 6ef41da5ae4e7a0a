"""Pounce, with this edition's rakes."""

from tussle.engine.register import Note, Seen
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features.pounce import Pounce
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.grapple.rakes import POUNCE, RAKE_STEP

register(Pounce(Note(POUNCE, "pf-pounces", seen=Seen()), RAKE_STEP), NAME)
