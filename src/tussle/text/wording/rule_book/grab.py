"""The rules of grappling monsters in 3.5, explained."""

from tussle.text.forms import READING, SECONDARY, RuleWords
from tussle.text.language import N_

RULES = {
    "grab.improved": RuleWords(
        N_("Improved grab"),
        N_(
            "A hit with the named limb allows a free check to hold, with no attack of "
            "opportunity, no touch attack and no unarmed damage. The monster may decline. Some "
            "must hit with two limbs."
        ),
    ),
    "grab.size": RuleWords(
        N_("The size limit of a grab"),
        N_(
            "Improved grab works only on smaller creatures. An entry's own limit replaces this, "
            "and the rule about targets two sizes larger too. Against others the monster grapples"
            " in the ordinary way."
        ),
    ),
    "grab.pull": RuleWords(
        N_("Pulling the victim in"),
        N_(
            "A grabbed victim is pulled into the monster's space, which provokes nothing. If it "
            "is in a grapple already, the monster moves in instead, where it can."
        ),
    ),
    "grab.damage": RuleWords(
        N_("Damage through the limb"),
        N_(
            "A monster's damage action deals the damage of the limb that grabbed, in place of "
            "unarmed damage, as often as it has actions."
        ),
        settings=("grapple-check-trigger", "grab-damage-spends-weapon"),
    ),
    "grab.carry": RuleWords(
        N_("Carrying off"),
        N_(
            "A monster moves freely with victims in its grab, as long as it can drag their "
            "weight: five times its maximum load."
        ),
        settings=("grab-carry",),
    ),
    "grab.limb-hold": RuleWords(
        N_("Holding by a limb"),
        N_(
            "A monster may hold with the limb alone, at −20 on those checks. It is then not "
            "grappling: it keeps its Dexterity, threatens, and fights on with its other limbs, "
            "which may hold other victims."
        ),
        settings=("limb-hold-switch",),
    ),
    "grab.constrict": RuleWords(
        N_("Constrict"),
        N_(
            "The listed damage is dealt on first getting the hold, and on each won damage action "
            "on top of that action's own."
        ),
        settings=("grapple-check-trigger",),
    ),
    "grab.rake": RuleWords(
        N_("Rake"),
        N_(
            "Extra claw attacks on top of a full attack, at their printed bonus and without the "
            "−4, against a foe that the monster was grappling when its turn began."
        ),
        settings=("rake-on-grab-turn",),
    ),
    "grab.pounce": RuleWords(
        N_("Pounce"),
        N_(
            "A charge ends in a full attack, rakes included. A grab on the way ends the other "
            "natural attacks, but the rakes are still made."
        ),
    ),
    "grab.natural-weapon": RuleWords(
        N_("One natural weapon"),
        N_(
            "In a grapple a creature attacks with only one of its natural weapons in a round, and"
            " only once."
        ),
        SECONDARY,
        settings=("natural-weapon-repeats",),
    ),
    "grab.iteratives": RuleWords(
        N_("A monster's grapple actions"),
        N_(
            "In a grapple a monster has as many actions as its base attack bonus would give a "
            "character, each 5 lower than the last."
        ),
        SECONDARY,
    ),
    "grab.ordinary-start": RuleWords(
        N_("A monster's ordinary grapple"),
        N_(
            "Any monster may start a grapple in the ordinary way, with iterative attempts. A "
            "natural attack without improved grab cannot start one."
        ),
        SECONDARY,
    ),
    "grab.mid-routine": RuleWords(
        N_("A grab in a full attack"),
        N_(
            "A grab ends the natural attacks. The attacks already made are taken off the "
            "monster's grapple actions, highest first. After an escape, the grapple actions spent"
            " are taken off its routine."
        ),
        READING,
        settings=("natural-attacks-after-grab", "actions-after-grab"),
    ),
    "grab.swallow-whole": RuleWords(
        N_("Swallow whole"),
        N_(
            "A monster that begins its turn with a small enough victim in its mouth wins a check "
            "to swallow it, dealing bite damage and more each round. The victim can cut its way "
            "out with a light blade, or escape back to the mouth."
        ),
    ),
    "grab.attach": RuleWords(
        N_("Attach and blood drain"),
        N_(
            "On a hit the creature latches on, with no check. It loses its Dexterity bonus, and "
            "each round bites or drains Constitution. Its victim is not grappling, and can strike"
            " it, or grapple and pin it to pull it off."
        ),
    ),
    "grab.rend": RuleWords(
        N_("Rend"),
        N_(
            "When both of the named limbs hit one foe in a turn, the monster deals the listed "
            "extra damage."
        ),
    ),
}
