"""Words for spells: their names, and zones, teleports, summonses and dispelling."""

from tussle.readers.effects.spell_files import spell_names
from tussle.text.forms import READING, RollWords, RuleWords
from tussle.text.language import N_

# tools/catalogues.py takes these from the files' names.
SPELLS = {name: name for name in spell_names()}

TERMS = {
    "damage-reduction": N_("damage reduction"),
    "spell-resistance": N_("spell resistance"),
    "charmed": N_("charmed"),
    "dominated": N_("dominated"),
    "on its guard": N_("on its guard"),
    "fly-speed": N_("flying speed"),
    "spell-levels-barred": N_("spell levels barred"),
    "against-good": N_("saves against the good"),
    "against-evil": N_("saves against the evil"),
    "against-lawful": N_("saves against the lawful"),
    "against-chaotic": N_("saves against the chaotic"),
    "ac-against-good": N_("AC against the good"),
    "ac-against-evil": N_("AC against the evil"),
    "ac-against-lawful": N_("AC against the lawful"),
    "ac-against-chaotic": N_("AC against the chaotic"),
    "toughened": N_("toughened skin"),
    "resist-acid": N_("resistance to acid"),
    "resist-cold": N_("resistance to cold"),
    "resist-electricity": N_("resistance to electricity"),
    "resist-fire": N_("resistance to fire"),
    "resist-sonic": N_("resistance to sound"),
}

QUALIFIERS = {
    "quickened": N_("quickened {name}"),
    "empowered": N_("empowered {name}"),
    "maximized": N_("maximized {name}"),
    "extended": N_("extended {name}"),
    "enlarged": N_("enlarged {name}"),
    "widened": N_("widened {name}"),
}

ROLLS = {
    "summons-answered": RollWords(
        N_("{actor} calls for aid, with a {percent}% chance"), N_("answered"), N_("no answer")
    ),
    "which-image": RollWords(N_("Which figure {actor} strikes at, where 1 is the real one")),
    "ability-penalty": RollWords(N_("The penalty to {label} of {target}")),
    "images": RollWords(N_("The number of images")),
    "summoned-number": RollWords(N_("The number of creatures that come"), detail=True),
    "dispel": RollWords(
        N_("{actor} makes a dispel check against a spell on {target}"),
        N_("dispelled"),
        N_("it holds"),
    ),
}

EVENTS = {
    "zone": N_("{effect:term} covers an area of {feet} ft radius."),
    "spell-wall": N_("A wall rises, {feet} ft long: {effect:term}."),
    "changes-sides": lambda event: (
        N_("{actor} is back on its own side.")
        if event.data["back"]
        else N_("{actor} now fights for {target}.")
    ),
    "floats-down": N_("{actor} floats to the ground."),
    "worn-out": N_("The {effect:term} of {actor} is used up."),
    "zone-ends": N_("The area of {effect:term} clears."),
    "in-zone": N_("{actor} is in the area of {effect:term}."),
    "teleports": lambda event: (
        N_("{actor} teleports, out of every hold.")
        if event.data["freed"]
        else N_("{actor} teleports.")
    ),
    "image-destroyed": N_("An image of {target} is destroyed; {left} left."),
    "anchored": N_("{actor} is anchored to this plane, and goes nowhere."),
    "nothing-dispelled": N_("Nothing is dispelled on {target}."),
}

MESSAGES = {
    "spell-is-personal": N_("{spell:term} works only on its caster."),
    "charmed-by": N_("{actor} is charmed, and takes {target} for a friend."),
    "summoned-cannot": N_("{actor} is summoned, and so can neither summon nor teleport."),
}

RULES = {
    "core.zone": RuleWords(
        N_("Lasting areas"),
        N_(
            "An area that lasts reaches those in it as it appears, whoever enters it, and whoever "
            "begins a turn in it. It may be difficult ground. A fog gives a 20% miss chance at "
            "5 ft and 50% beyond, to and from those inside. Without a map it reaches only those "
            "who are named, once."
        ),
    ),
    "core.control": RuleWords(
        N_("Charm and domination"),
        N_(
            "A charmed creature does its charmer no harm, threatens nobody, and counts as out of "
            "the fight. It has +5 on the save once it has acted or is hurt, and damage from the "
            "charmer's side ends the charm. A dominated creature saves again at +2, and then "
            "fights on its master's side. Either ends as its source falls."
        ),
        READING,
    ),
    "core.protection": RuleWords(
        N_("Protection from an alignment"),
        N_(
            "Its bonuses to AC and saves count only against creatures of that alignment. It keeps "
            "off new charms and domination: in 3.5 anyone's, and in Pathfinder theirs alone."
        ),
    ),
    "core.darkness": RuleWords(
        N_("Magical darkness"),
        N_(
            "In 3.5 all who stand in it have a 20% miss chance, against darkvision too. In "
            "Pathfinder it lowers the light by a step, or deeper darkness by two: dim light gives "
            "20% and darkness 50%, but not against darkvision, which fails only where deeper "
            "darkness falls on dim light or none. Daylight undoes either."
        ),
    ),
    "core.spell-wall": RuleWords(
        N_("Walls made by spells"),
        N_(
            "A wall is a straight line of squares through the chosen one, across its caster's "
            "view, and ends at any other wall. A solid one ends at a creature too, and bars "
            "movement, sight and spells. Fire and blades hurt whoever enters them or begins a "
            "turn in them. Fire hides what is beyond it, and blades give cover."
        ),
        READING,
    ),
    "core.teleport": RuleWords(
        N_("Teleporting"),
        N_(
            "A teleport leaves every hold, a stomach too, and the move provokes nothing. With no "
            "square given it goes 40 ft away from the foes. After a spell that teleports, the "
            "caster has no actions left."
        ),
    ),
    "core.summoning": RuleWords(
        N_("Summoning"),
        N_(
            "A summoned creature appears as near to the chosen place as there is room, acts just "
            "after its summoner, and vanishes when its time is up. It can neither summon nor "
            "teleport. Augment Summoning gives it +4 Strength and Constitution."
        ),
    ),
    "core.mirror-image": RuleWords(
        N_("Mirror images"),
        N_(
            "An attack finds the real creature or one of its images at random, and an image that "
            "is hit is destroyed. In 3.5 an image's AC is 10 + size + Dexterity; in Pathfinder it "
            "is its bearer's. An attacker that does not go by sight is not fooled."
        ),
    ),
    "core.dispel": RuleWords(
        N_("Dispelling"),
        N_(
            "A dispel check is d20 + caster level against 11 + the caster level of a spell on the "
            "target. In 3.5 each spell has a check of its own. In Pathfinder one check ends the "
            "spell of the highest caster level that it beats."
        ),
    ),
}
