"""The rules of the fourth edition, explained."""

from tussle.text.forms import SECONDARY, RuleWords
from tussle.text.language import N_

RULES = {
    "4e.initiative": RuleWords(
        N_("Initiative"),
        N_(
            "Roll d20 + half level + Dexterity modifier; the highest goes first. A tie goes to "
            "the higher modifier, and then to a die."
        ),
        SECONDARY,
    ),
    "4e.surprise": RuleWords(
        N_("Surprise"),
        N_(
            "If anyone is surprised, the others get one standard, move or minor action each. "
            "Until that round ends the surprised take no actions, grant combat advantage (+2 to "
            "hit) and cannot flank. Nobody is ever flat-footed."
        ),
        SECONDARY,
    ),
    "4e.turn": RuleWords(
        N_("The turn and basic attacks"),
        N_(
            "A turn is a standard, a move and a minor action, and each can be traded for a lesser"
            " one. A basic attack is rolled against AC, Fortitude, Reflex or Will; a natural 20 "
            "whose total hits deals maximum damage. A diagonal costs one square, and a shift of "
            "one square provokes nothing. A creature drops at 0 hit points."
        ),
        SECONDARY,
    ),
    "4e.grab": RuleWords(
        N_("Grab"),
        N_(
            "A standard action with a free hand: Strength + half level against Reflex, on a "
            "target within natural reach and at most one size larger. It deals no damage and "
            "provokes nothing."
        ),
        SECONDARY,
    ),
    "4e.grabbed": RuleWords(
        N_("Being grabbed"),
        N_("The target is immobilised, and otherwise fights normally."),
        SECONDARY,
    ),
    "4e.sustain": RuleWords(
        N_("Sustaining a grab"),
        N_(
            "A minor action each turn, with no roll. Otherwise the grab lapses at the end of the "
            "grabber's turn. Letting go is free."
        ),
        SECONDARY,
    ),
    "4e.escape": RuleWords(
        N_("Escaping a grab"),
        N_(
            "A move action: Athletics against Fortitude or Acrobatics against Reflex, and then a "
            "shift of one square. Against several grabbers it is the highest defence, +2 for each"
            " of the others, to at most +8."
        ),
        SECONDARY,
    ),
    "4e.move-grabbed": RuleWords(
        N_("Moving a grabbed target"),
        N_(
            "A standard action: Strength against Fortitude, and then a move of half its speed "
            "with the target."
        ),
        SECONDARY,
    ),
    "4e.grab-ends": RuleWords(
        N_("What ends a grab"),
        N_(
            "It ends when either is moved out of reach, or when the grabber cannot take "
            "opportunity actions."
        ),
        SECONDARY,
    ),
}
