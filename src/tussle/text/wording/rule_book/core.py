"""The rules of ordinary combat, explained."""

from tussle.text.forms import READING, RuleWords
from tussle.text.language import N_

RULES = {
    "core.printed-figures": RuleWords(
        N_("Printed figures"),
        N_(
            "A creature plays from the totals in its stat block. What the formula does not account"
            " for is kept as an adjustment, so a change of Strength, Dexterity or size still moves"
            " the total."
        ),
        READING,
    ),
    "core.stacking": RuleWords(
        N_("Stacking"),
        N_(
            "Of several bonuses of one type only the highest counts. Dodge, circumstance and "
            "untyped bonuses all add up."
        ),
    ),
    "core.actions": RuleWords(
        N_("Actions in a turn"),
        N_(
            "A turn is a standard and a move action, two move actions, or one full-round action, "
            "with one swift action and any free ones. An immediate action uses up the next swift "
            "action."
        ),
    ),
    "core.stalemate": RuleWords(
        N_("Stalemate"),
        N_(
            "After 10 rounds a fight is a draw if nobody can hurt a foe, or all are "
            "passive, and no spell, timed effect or newcomer is left to change that. After 200 "
            "rounds any fight is."
        ),
    ),
    "core.attack": RuleWords(
        N_("Attack roll"),
        N_(
            "An attack hits when d20 plus its bonus reaches the AC. A natural 1 always misses and "
            "a natural 20 always hits. A touch attack ignores armour, shield and natural armour."
        ),
    ),
    "core.critical": RuleWords(
        N_("Critical hits"),
        N_(
            "A hit within the weapon's threat range is rolled again. If that hits too, the damage "
            "is multiplied, but not extra dice such as sneak attack. Some types of creature are "
            "immune."
        ),
    ),
    "core.full-attack": RuleWords(
        N_("Full attack"),
        N_(
            "A printed routine is made one attack at a time, and the attacker may change targets "
            "after each. After the first it may still take its move action in place of the rest."
        ),
    ),
    "core.denied-dex": RuleWords(
        N_("Losing the Dexterity bonus"),
        N_(
            "A creature denied its Dexterity bonus to AC loses its dodge bonuses with it. A "
            "Dexterity penalty stays."
        ),
    ),
    "core.damage": RuleWords(
        N_("Damage"),
        N_(
            "A hit deals at least 1 point before damage reduction, which the right kind of weapon "
            "ignores. Energy meets resistance and immunity instead. Temporary hit points go first."
            " A swarm of Tiny creatures takes half from blades and points, and a smaller one "
            "nothing from weapons; it takes half as much again from an area, and nothing from a "
            "spell aimed at one creature. Only magic harms the incorporeal: in 3.5 half the time, "
            "in Pathfinder for half the damage, and force always in full."
        ),
    ),
    "core.nonlethal": RuleWords(
        N_("Nonlethal damage"),
        N_(
            "It is counted apart from hit points. Equal to the current hit points it staggers, and"
            " above them it knocks out. Undead and constructs ignore it. Dealing the other kind of"
            " damage with a weapon is at −4."
        ),
    ),
    "core.dying": RuleWords(
        N_("Disabled, dying and dead"),
        N_(
            "At 0 hit points a creature is disabled; below 0 it is dying, and loses a point each "
            "round until it stabilises. It dies at −10 in 3.5, and at minus its Constitution score"
            " in Pathfinder. Undead and constructs are destroyed at 0. Ferocity and Diehard keep a"
            " creature fighting."
        ),
    ),
    "core.recovery": RuleWords(
        N_("Fast healing and regeneration"),
        N_(
            "Both heal at the start of the creature's turn. In 3.5 regeneration turns damage into "
            "nonlethal damage, apart from the kinds that its entry names. In Pathfinder it wards "
            "off death, and those kinds stop it for a turn."
        ),
    ),
    "core.grid": RuleWords(
        N_("The grid"),
        N_(
            "A square is 5 ft, and every second diagonal is 10 ft. Space and reach follow size and"
            " weapon. Walls block, difficult ground costs double, and a hazard hurts whoever "
            "enters it or starts a turn there."
        ),
    ),
    "core.no-map": RuleWords(
        N_("Fighting without a map"),
        N_(
            "Everyone is within reach. The game master says when an attack is flanking, has cover "
            "or goes into melee, and whose attacks of opportunity an action provokes."
        ),
        READING,
    ),
    "core.move": RuleWords(
        N_("Movement"),
        N_(
            "A move covers the creature's speed, a withdrawal twice that and a run four times. A "
            "5-ft step never provokes, nor does the first square of a withdrawal. Tumbling is at "
            "half speed, with a check against each foe, and a harder one to pass through a foe's "
            "space. Standing up provokes. Flying is kept as a height."
        ),
    ),
    "core.charge": RuleWords(
        N_("Charge"),
        N_(
            "Move 10 ft or more, up to twice your speed, in a clear straight line, and attack at "
            "+2. Your AC is 2 lower until your next turn. Limited to one action, you may charge up"
            " to your speed."
        ),
    ),
    "core.opportunity": RuleWords(
        N_("Attacks of opportunity"),
        N_(
            "Leaving a threatened square provokes, as do shooting, casting and some other actions."
            " A creature has one such attack a round, more with Combat Reflexes, and may decline "
            "it. All of a turn's movement gives each foe one chance. A trip or a disarm may "
            "take the place of the blow, and in 3.5 so may a grapple."
        ),
    ),
    "core.flanking": RuleWords(
        N_("Flanking"),
        N_("A melee attack is at +2 when an ally threatens the target from the opposite side."),
    ),
    "core.cover": RuleWords(
        N_("Cover"),
        N_(
            "A wall in the way gives +4 AC and prevents attacks of opportunity; so does a "
            "creature, against ranged and reach attacks. Total cover blocks attacks and sight."
        ),
    ),
    "core.concealment": RuleWords(
        N_("Concealment"),
        N_(
            "A hit on a concealed target still has a chance to miss. Of several such chances only "
            "the highest is rolled."
        ),
    ),
    "core.ranged": RuleWords(
        N_("Ranged attacks"),
        N_(
            "Each range increment after the first is −2, up to ten increments, or five for a "
            "thrown weapon. Shooting into melee is −4 without Precise Shot. A ranged attack "
            "provokes."
        ),
    ),
    "core.sneak-attack": RuleWords(
        N_("Sneak attack"),
        N_(
            "Extra dice against a target that is flanked or denied its Dexterity bonus, within 30 "
            "ft if ranged. Concealment prevents it, and some types of creature are immune."
        ),
    ),
    "core.defence": RuleWords(
        N_("Defending"),
        N_(
            "Total defence is a standard action for +4 dodge to AC, with no attacks of "
            "opportunity. Fighting defensively is −4 to hit for +2 dodge. Both last until the next"
            " turn."
        ),
    ),
    "core.power-attack": RuleWords(
        N_("Power Attack"),
        N_(
            "Trades melee accuracy for damage until the next turn. In 3.5 the penalty is any "
            "number up to the base attack bonus, added once to damage, twice with two hands and "
            "not at all with a light weapon. In Pathfinder it is fixed by the base attack bonus "
            "and gives twice as much damage, or three times with two hands."
        ),
    ),
    "core.cleave": RuleWords(
        N_("Cleave"),
        N_(
            "In 3.5, dropping a foe in melee gives one more attack against another within reach, "
            "once a round. In Pathfinder it is a standard action at −2 AC: a hit allows an attack "
            "on a foe next to the first. Great Cleave lifts the limit."
        ),
    ),
    "core.invisibility": RuleWords(
        N_("Invisibility"),
        N_(
            "An invisible attacker has +2 to hit. Its target is denied its Dexterity bonus, as it "
            "is against one hidden by darkness or fog, and against the first attack of a foe that "
            "it has not noticed. Attacks on the unseen miss half the time, and their squares are "
            "taken to be known."
        ),
    ),
    "core.aid-another": RuleWords(
        N_("Aid Another"),
        N_(
            "A standard action: hit AC 10 to give an ally +2 on its next attack against a foe that"
            " you threaten, or +2 AC against that foe's next attack."
        ),
    ),
    "core.trip": RuleWords(
        N_("Trip"),
        N_(
            "Replaces one attack, and provokes without Improved Trip. In 3.5 it is a touch attack "
            "and then opposed Strength, and a failure allows a trip in return. In Pathfinder it is"
            " CMB against CMD. Some monsters trip for free on a hit."
        ),
    ),
    "core.disarm": RuleWords(
        N_("Disarm"),
        N_(
            "Replaces one attack, and provokes without Improved Disarm. In 3.5 it is opposed "
            "attack rolls, and a failure allows a disarm in return. In Pathfinder it is CMB "
            "against CMD. Done bare-handed, it takes the weapon."
        ),
    ),
    "core.weapons": RuleWords(
        N_("Weapons in hand"),
        N_(
            "Only a weapon in hand can strike. Drawing one is a move action, or free after a move "
            "with a base attack bonus of +1 or more. Dropping one is free, and a creature that "
            "falls unconscious or is stunned drops what it holds. Picking one up or sheathing it "
            "is a move action that provokes. Armour spikes and a spiked gauntlet are worn, and so "
            "always at hand."
        ),
    ),
    "core.conditions": RuleWords(
        N_("Conditions"),
        N_(
            "Each condition changes rolls or bars actions as the books say. Ability damage moves "
            "every figure that rests on the ability. A helpless defender has Dexterity 0 and −4 AC"
            " in melee, and is open to a coup de grace."
        ),
    ),
    "core.features": RuleWords(
        N_("Special abilities"),
        N_(
            "An ability is a trigger, a save and an effect. It fires on a hit, when its owner is "
            "struck in melee, on whoever is near, or as an action. An aura is met as a turn "
            "begins or a move ends, at most once a round, and not by one who is under it already."
        ),
        READING,
    ),
    "core.afflictions": RuleWords(
        N_("Poison and disease"),
        N_(
            "An affliction calls for its later saves on the count on which it was contracted. The "
            "first failure takes effect at once, unless there is an onset, and is not one of the "
            "later saves. Enough saves in a row cure it. What it has done stays."
        ),
        READING,
    ),
    "core.durations": RuleWords(
        N_("Durations"),
        N_(
            "A timed effect counts down by itself, and ends just before the initiative count on "
            "which it began."
        ),
    ),
    "core.saves": RuleWords(
        N_("Saving throws"),
        N_(
            "d20 plus the save reaches the DC; a natural 1 fails and a natural 20 succeeds. An "
            "area's damage is rolled once, and each creature saves for itself. Evasion turns half "
            "damage into none."
        ),
    ),
    "core.spell": RuleWords(
        N_("Casting a spell"),
        N_(
            "Casting provokes, unless it is quick or done on the defensive with a concentration "
            "check. Damage taken while casting calls for another check. A spell may need a touch "
            "attack and may meet spell resistance. One that picks its target out from afar needs "
            "to see it. What it then does is an effect."
        ),
    ),
    "core.effect": RuleWords(
        N_("Effects"),
        N_(
            "An effect is a named bundle of modifiers, conditions, a size change, damage or "
            "healing, a save and a duration, put on and taken off as one. A summoned creature acts"
            " on its caster's count until its time runs out."
        ),
        READING,
    ),
    "core.reminders": RuleWords(
        N_("Reminders"),
        N_(
            "An ability that Tussle does not automate is shown when it would matter, and listed "
            "with every simulation."
        ),
        READING,
    ),
    "core.override": RuleWords(
        N_("The game master's word"),
        N_(
            "The game master may enter any die, add any modifier, set any number or condition, "
            "allow a forbidden action, and declare any other action with its cost. The log marks "
            "each as a ruling."
        ),
        READING,
    ),
}

TERMS = {
    "books": N_("from the books"),
    "house rule": N_("a house rule"),
    "our reading": N_("our reading"),
    "secondary sources": N_("from secondary sources"),
}
