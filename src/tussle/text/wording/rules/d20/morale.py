"""Words for fleeing and yielding, and for the alignment that a smite asks about."""

from tussle.text.language import N_

TERMS = {"alignment": N_("alignment")}
