"""Words for malformed actions, answers and arguments."""

from tussle.text.language import N_

MESSAGES = {
    "question-pending": N_("A question is waiting. Answer it, or undo."),
    "not-your-turn": N_("It is not your turn."),
    "not-yours": N_("That creature is not on your side."),
    "for-the-game-master": N_("Only the game master may make a ruling, waive a rule or set dice."),
    "refused-in-secret": N_("That cannot be done now. The game master knows why."),
    "no-question": N_("Nothing is being asked."),
    "no-such-weapon": N_("{actor} has no attack called “{weapon}”."),
    "takes-no-options": N_("“{action}” takes no options."),
    "bad-square": N_("{value} is not a square. Write [x, y], each within {limit} of 0."),
    "bad-amount": N_("The amount {value} is not a whole number within {limit} of 0."),
    "bad-modifier": N_("“{value}” is not a modifier. Write it like “+1 morale to attack”."),
    "impossible-faces": N_("{faces} cannot be the faces of {dice}."),
    "answer-needs-option": N_("Answer with one of: {options}."),
    "answer-needs-number": N_("Answer with what {dice} shows, or with the total."),
    "cue-refused": N_("This action is refused: {reason}"),
    "not-a-saved-fight": N_("This is not a fight saved by Tussle."),
    "fight-too-new": N_(
        "This fight was saved in format {found}, and this Tussle reads up to {known}. Upgrade it."
    ),
    "damaged-fight": N_("This saved fight is damaged and cannot be opened."),
}
