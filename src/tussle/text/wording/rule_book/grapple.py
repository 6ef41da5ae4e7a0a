"""The rules of the 3.5 grapple, explained."""

from tussle.text.forms import READING, SECONDARY, RuleWords
from tussle.text.language import N_

RULES = {
    "grapple.check": RuleWords(
        N_("The grapple check"),
        N_(
            "d20 + base attack bonus + Strength + 4 for each size above Medium, or −4 for each "
            "below; +4 with Improved Grapple. Both sides roll. A tie goes to the higher modifier "
            "and is otherwise rolled again. A natural 1 or 20 means nothing, and losing a check "
            "never frees the opponent. Underwater it is at −2 without a swim speed."
        ),
        settings=("grapple-check-modifiers",),
    ),
    "grapple.start": RuleWords(
        N_("Starting a grapple"),
        N_(
            "An attack of its own, never an addition to another. It can replace each iterative "
            "attack of a full attack, or end a charge."
        ),
    ),
    "grapple.start-opportunity": RuleWords(
        N_("Step 1: the attack of opportunity"),
        N_(
            "The attempt provokes from the target, unless the attacker has Improved Grapple. It "
            "fails only if that attack deals damage."
        ),
    ),
    "grapple.start-touch": RuleWords(
        N_("Step 2: the touch attack"),
        N_(
            "The attacker must hit with a melee touch attack, which takes the ordinary size "
            "modifier and not the grapple's."
        ),
    ),
    "grapple.start-hold": RuleWords(
        N_("Step 3: the hold"),
        N_(
            "The attacker must win a grapple check, and then deals its unarmed damage. Against a "
            "target two or more sizes larger the hold always fails."
        ),
    ),
    "grapple.start-move-in": RuleWords(
        N_("Step 4: moving in"),
        N_(
            "The attacker moves into the target's space. This costs nothing but provokes from "
            "other foes. One that cannot enter lets go."
        ),
    ),
    "grapple.immune": RuleWords(
        N_("Who cannot be grappled"),
        N_(
            "Swarms and incorporeal creatures neither grapple nor are grappled. Under freedom of "
            "movement a creature resists a hold or a pin, and escapes, without a roll."
        ),
    ),
    "grapple.symmetric": RuleWords(
        N_("Both are grappling"),
        N_(
            "Once the hold is made it does not matter who began it: both creatures are grappling,"
            " and have the same actions."
        ),
    ),
    "grapple.no-threat": RuleWords(
        N_("No threatened squares"),
        N_(
            "A grappler threatens no squares, so it neither flanks nor makes attacks of "
            "opportunity."
        ),
    ),
    "grapple.no-dex": RuleWords(
        N_("No Dexterity against outsiders"),
        N_(
            "A grappler loses its Dexterity and dodge bonuses to AC against everyone outside its "
            "grapple, and is open to their sneak attacks. It takes no other penalty to AC or to "
            "checks."
        ),
    ),
    "grapple.no-move": RuleWords(
        N_("No ordinary movement"),
        N_(
            "A grappler cannot move, step, withdraw, run or charge. It moves only by winning a "
            "check against the whole grapple."
        ),
    ),
    "grapple.iteratives": RuleWords(
        N_("Actions in place of attacks"),
        N_(
            "Most grapple actions replace one attack and use that attack's base bonus, so each "
            "later one is 5 lower. The resisting roll is always at the full bonus."
        ),
    ),
    "grapple.attacks-carry-over": RuleWords(
        N_("Attacks carry over"),
        N_(
            "Attacks left after starting a grapple become grapple actions. Those left after an "
            "escape go on as a full attack."
        ),
        READING,
        settings=("attacks-after-escape",),
    ),
    "grapple.ends": RuleWords(
        N_("The end of a hold"),
        N_(
            "A hold ends by an escape, when the opponents all let go, when the only one who keeps "
            "it up is stunned or helpless, or when the two are forced apart. A dazed holder keeps "
            "it. A helpless victim stays held, can be seized, moved and swallowed, and loses every "
            "check. A change of size ends nothing. Those parted are placed in free squares."
        ),
        READING,
    ),
    "grapple.attack": RuleWords(
        N_("Attacking in a grapple"),
        N_(
            "In place of an attack: strike a fellow grappler at −4 with a light weapon, a natural"
            " weapon or an unarmed strike. Never with two weapons."
        ),
    ),
    "grapple.manoeuvre": RuleWords(
        N_("Manoeuvres in a grapple"),
        N_(
            "A manoeuvre that replaces an attack, such as a disarm, can be made in a grapple with"
            " any weapon that is allowed there."
        ),
    ),
    "grapple.damage": RuleWords(
        N_("Damaging an opponent"),
        N_(
            "In place of an attack: win a check to deal unarmed damage, which is nonlethal. "
            "Lethal damage costs −4 on the check. A monk chooses freely."
        ),
    ),
    "grapple.escape": RuleWords(
        N_("Escaping"),
        N_(
            "In place of an attack: one check must beat everyone who is grappling the creature "
            "and chooses to hold on. It then steps to an adjacent square."
        ),
    ),
    "grapple.escape-artist": RuleWords(
        N_("Escaping by skill"),
        N_(
            "As a standard action, an Escape Artist check can stand in for the grapple check to "
            "escape a grapple or a pin."
        ),
    ),
    "grapple.pin": RuleWords(
        N_("Pinning"),
        N_("In place of an attack: win a check, and the opponent is pinned for one round."),
        settings=("pin-expires",),
    ),
    "grapple.break-pin": RuleWords(
        N_("Breaking another's pin"),
        N_(
            "In place of an attack: win a check against an opponent who pins someone else. That "
            "victim is no longer pinned, but is still grappling."
        ),
    ),
    "grapple.use-weapon": RuleWords(
        N_("Using the opponent's weapon"),
        N_(
            "In place of an attack: win a check, then attack the opponent at −4 with the light "
            "weapon that it holds. The weapon stays its own."
        ),
    ),
    "grapple.move": RuleWords(
        N_("Moving the grapple"),
        N_(
            "A standard action: beat everyone in the grapple, and all move up to half the mover's"
            " speed. The check gains +4 against a pinned foe when nobody else is involved."
        ),
    ),
    "grapple.draw": RuleWords(
        N_("Drawing a light weapon"),
        N_("A move action and a won check against one opponent. No heavier weapon can be drawn."),
    ),
    "grapple.component": RuleWords(
        N_("Fetching a spell component"),
        N_("A full-round action, with no check, puts the material component of one spell in hand."),
    ),
    "grapple.item": RuleWords(
        N_("Activating a magic item"),
        N_(
            "It takes the item's usual action and no check. A spell-completion item, such as a "
            "scroll, cannot be used."
        ),
    ),
    "grapple.cast": RuleWords(
        N_("Casting in a grapple"),
        N_(
            "The spell must take at most a standard action and have no somatic component, and its"
            " materials must be in hand. It takes Concentration, DC 20 + spell level. The pinned "
            "can cast too."
        ),
    ),
    "grapple.other-actions": RuleWords(
        N_("Other actions in a grapple"),
        N_(
            "With an open list the game master may allow anything else, such as speech or a "
            "special ability. With a closed list only a creature's own entry can. A true dragon "
            "may always use its breath, spells and magical abilities with a Concentration check."
        ),
        SECONDARY,
        settings=("grapple-action-list",),
    ),
    "grapple.pinned": RuleWords(
        N_("Being pinned"),
        N_(
            "A pinned creature is immobile but not helpless, and easier to hit. It may try to "
            "escape, by a check or by Escape Artist; success ends the pin and leaves it "
            "grappling."
        ),
        settings=("pinned-ac",),
    ),
    "grapple.pinning": RuleWords(
        N_("While pinning"),
        N_(
            "The pinner may deal damage, use the foe's weapon, move the grapple, renew the pin, "
            "or let go as a free action, which ends their grapple. It may not draw or use a "
            "weapon, escape another grapple, fetch a component, pin a second foe or break a pin."
        ),
    ),
    "grapple.silence": RuleWords(
        N_("Silencing the pinned"),
        N_(
            "The pinner may keep its victim from speaking, which bars spells with a verbal "
            "component."
        ),
    ),
    "grapple.snatch-item": RuleWords(
        N_("Snatching an item"),
        N_(
            "A well-secured item can be taken only from a pinned foe. It is a disarm, which the "
            "victim resists at +4."
        ),
    ),
    "grapple.throw-down": RuleWords(
        N_("Throwing down"),
        N_(
            "In place of an attack, the pinner wins the opposed roll of a trip: the foe lands "
            "prone in an adjacent square and the grapple ends. The source gives the outcome; the "
            "roll is our reading."
        ),
        READING,
        settings=("pin-extras",),
    ),
    "grapple.toss": RuleWords(
        N_("Tossing"),
        N_(
            "In place of an attack, a pinner that can lift its foe wins a check and then makes a "
            "Strength check. 10 throws it 5 ft, and each full 5 more adds 5 ft, up to 25 ft. The "
            "grapple ends. That a result under 10 sets it down adjacent is our reading."
        ),
        READING,
        settings=("pin-extras",),
    ),
    "grapple.shift": RuleWords(
        N_("Shifting"),
        N_(
            "In place of an attack, a pinner that can drag its foe wins a check and moves it to "
            "an adjacent square. If the pinner goes along the pin holds; if it stays the grapple "
            "ends. The roll is our reading."
        ),
        READING,
        settings=("pin-extras",),
    ),
    "grapple.join": RuleWords(
        N_("Joining a grapple"),
        N_(
            "Against a target that is grappling already there is no attack of opportunity and no "
            "touch attack. The check must still be won."
        ),
    ),
    "grapple.limit": RuleWords(
        N_("Four to one"),
        N_(
            "Four may grapple one creature. A smaller one counts as a half, one a size larger as "
            "two, and one larger still as four."
        ),
    ),
    "grapple.pile": RuleWords(
        N_("Piles"),
        N_(
            "A pile is a set of holds between pairs. An action picks one opponent; escaping must "
            "beat all who hold the creature, and moving must beat everyone. When one leaves, the "
            "rest may fall into separate grapples."
        ),
        READING,
    ),
    "grapple.outsider-melee": RuleWords(
        N_("Striking into a grapple"),
        N_(
            "An outsider's melee attack hits the target that it declared, and provokes nothing "
            "from the grapplers."
        ),
    ),
    "grapple.outsider-ranged": RuleWords(
        N_("Shooting into a grapple"),
        N_(
            "An outsider's ranged attack is rolled against the declared target, but a hit strikes"
            " a grappler chosen evenly at random, unless the attacker has Improved Precise Shot."
            " A stray shot has no sneak attack."
        ),
        settings=("stray-shot-ac",),
    ),
}
