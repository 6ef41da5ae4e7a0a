"""Words for flight, confusion, bleeding and burning."""

from tussle.text.forms import RollWords, RuleWords
from tussle.text.language import N_

_CONFUSED = {
    "acts-normally": N_("{actor} is confused, but acts normally."),
    "babbles": N_("{actor} is confused, and only babbles."),
    "hurts-itself": N_("{actor} is confused, and hurts itself."),
    "flees": N_("{actor} is confused, and flees from {target}."),
    "attacks-nearest": N_("{actor} is confused, and turns on {target}, who is nearest."),
    "attacks-source": N_("{actor} is confused, and turns on {target}, who caused it."),
    "strikes-back": N_("{actor} is confused, and strikes back at {target}."),
}

EVENTS = {
    "confusion": lambda event: _CONFUSED[event.data["does"]],
    "lingers": lambda event: N_("{actor} burns.") if event.data["burns"] else N_("{actor} bleeds."),
    "staunches": N_("{actor} stops the bleeding of {target}."),
    "bleeding-stops": N_("The healing stops the bleeding of {actor}."),
    "puts-out": N_("{actor} puts the flames out."),
}
ROLLS = {
    "confusion": RollWords(N_("What the confused {actor} does")),
    "staunch": RollWords(N_("{actor} tends the wound of {target}")),
}
ACTIONS = {
    "staunch": N_("Stop the bleeding"),
    "put-out": lambda action: (
        N_("Drop and roll") if "roll" in action.options else N_("Put out the flames")
    ),
}
MESSAGES = {
    "only-babbles": N_("{actor} is confused, and can do nothing in this turn."),
    "must-attack": N_("{actor} is confused, and must attack {target}."),
    "must-flee": N_("{actor} must flee from {target}."),
    "not-bleeding": N_("{target} is not bleeding."),
    "too-far-to-tend": N_("{target} is too far away to be tended."),
    "not-burning": N_("{actor} is not on fire."),
}
TERMS = {
    "against-bleed": N_("saves against bleeding"),
    "against-confusion": N_("saves against confusion"),
    "against-gaze": N_("saves against gazes"),
    "against-illusion": N_("saves against illusions"),
    "against-trap": N_("Reflex saves against traps"),
    "against-inhaled": N_("saves against what is inhaled"),
    "against-sonic": N_("saves against sonic effects"),
    "against-spell": N_("saves against spells"),
    "against-visual": N_("saves against visual effects"),
    "half-circle": N_("half-circle"),
    "petrifying gaze": N_("petrifying gaze"),
    "burning body": N_("burning body"),
    "sleep breath": N_("sleep breath"),
    "repulsion breath": N_("repulsion breath"),
    "slow breath": N_("slow breath"),
    "paralysing breath": N_("paralysing breath"),
    "weakening breath": N_("weakening breath"),
    "basilisk blood": N_("basilisk blood"),
    "weaker spawn": N_("weaker spawn"),
    "resurrection vulnerability": N_("resurrection vulnerability"),
    "snake": N_("snake"),
    "snake bite": N_("snake bite"),
    "confused": N_("confused"),
    "repelled": N_("repelled"),
    "slowed": N_("slowed"),
    "rolling on the ground": N_("rolling on the ground"),
}
RULES = {
    "core.compulsions": RuleWords(
        N_("Flight and confusion"),
        N_(
            "A frightened, panicked or repelled creature flees from the cause while a way is open "
            "and no wall hides it; only a frightened one that is cornered fights. A confused "
            "creature rolls on its edition's table as its turn begins, unless it has been attacked "
            "since its last turn: then it strikes back. It makes no attacks of opportunity."
        ),
    ),
    "core.lingering": RuleWords(
        N_("Bleeding and burning"),
        N_(
            "Both hurt as the victim's turn begins. Of several bleeding wounds the worst counts, "
            "and any healing or a Heal check (DC 15 unless the ability says otherwise) ends them. "
            "A fire is put out by a full-round action and a new Reflex save, at +4 for rolling on "
            "the ground, or by a move action where the ability says so."
        ),
    ),
}
