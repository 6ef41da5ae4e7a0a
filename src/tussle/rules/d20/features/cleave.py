"""What Cleave is in every edition."""

from typing import Final

from tussle.engine.register import Note, rule

CLEAVE: Final = rule("core.cleave")
CLEAVES: Final = Note(CLEAVE, "cleaves")
