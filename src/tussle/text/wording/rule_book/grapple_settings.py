"""The table settings of the 3.5 grapple, explained."""

from tussle.text.forms import SettingWords
from tussle.text.language import N_

SETTINGS = {
    "attacks-after-escape": SettingWords(
        N_("Does a full attack go on after an escape?"),
        {
            "continue": N_("The attacks that are left can be made."),
            "lost": N_("The attacks that are left are lost."),
        },
    ),
    "grapple-action-list": SettingWords(
        N_("Is the list of grapple actions complete?"),
        {
            "open": N_("Speech, special abilities and the like are allowed too."),
            "closed": N_("Only the listed actions, and what a creature's own entry allows."),
        },
    ),
    "pin-extras": SettingWords(
        N_("May a pinner throw down, toss and shift its foe?"),
        {
            "on": N_("These three actions are allowed."),
            "off": N_("These three actions do not exist."),
        },
    ),
    "pin-expires": SettingWords(
        N_("When is a pin's one round over?"),
        {
            "end-of-next-turn": N_("At the end of the pinner's next turn."),
            "start-of-next-turn": N_(
                "As the pinner's next turn begins, so with one attack it is never used."
            ),
        },
    ),
    "pinned-ac": SettingWords(
        N_("What is the AC of a pinned creature? The book says both."),
        {
            "grapple-text": N_("−4 against everyone but the pinner."),
            "modifier-table": N_("Dexterity counts as 0, with a further −4 in melee."),
        },
    ),
    "grapple-check-trigger": SettingWords(
        N_("Which won checks deal the damage of the limb and of constrict?"),
        {
            "damage-action": N_("Only the damage action."),
            "any-own-check": N_(
                "Every check that the monster makes against its victim, such as a pin."
            ),
        },
    ),
    "grab-damage-spends-weapon": SettingWords(
        N_("Does damage through the limb use up the round's one natural weapon?"),
        {
            "yes": N_("It bars a natural attack, but not more damage actions."),
            "no": N_("A natural attack can still follow."),
        },
    ),
    "grab-carry": SettingWords(
        N_("Which holds let a monster walk off with its victim?"),
        {
            "any-hold": N_("Any hold made by improved grab."),
            "limb-hold-only": N_("Only a hold by the limb alone."),
        },
    ),
    "limb-hold-switch": SettingWords(
        N_("When may a monster change between a limb hold and a full grapple?"),
        {
            "at-grab-only": N_("It chooses once, as it grabs."),
            "move-action": N_("Later too, as a move action."),
        },
    ),
    "rake-on-grab-turn": SettingWords(
        N_("May a monster rake in the turn in which it grabs?"),
        {
            "no": N_("It must begin its turn grappling, or pounce."),
            "yes": N_("It rakes at once, as the big cats' entries read."),
        },
    ),
    "natural-weapon-repeats": SettingWords(
        N_("May the one natural weapon strike again in a grapple?"),
        {
            "once-per-round": N_("It strikes once a round."),
            "each-iterative": N_("It may strike with each grapple action."),
        },
    ),
    "natural-attacks-after-grab": SettingWords(
        N_("Does a routine go on after a grab? A limb hold never stops it."),
        {
            "none": N_("The natural attacks end."),
            "continue": N_("The rest are made on the victim, at −4."),
        },
    ),
    "stray-shot-ac": SettingWords(
        N_("Whose AC counts for a shot into a grapple?"),
        {
            "declared-target": N_("The declared target's, whomever the hit then strikes."),
            "own": N_("The one struck is chosen first, and its own AC counts."),
        },
    ),
    "grapple-check-modifiers": SettingWords(
        N_("Do shaken, sickened, bless and the like count on a grapple check?"),
        {
            "grapple-only": N_("Only what names grapple checks, or changes Strength or size."),
            "as-attack-roll": N_("Every condition and effect that changes a melee attack roll."),
        },
    ),
    "actions-after-grab": SettingWords(
        N_("How many grapple actions are left after a grab?"),
        {
            "subtract": N_("The usual number, less the attacks already made."),
            "full": N_("All of them."),
            "none": N_("None in that turn."),
        },
    ),
}
