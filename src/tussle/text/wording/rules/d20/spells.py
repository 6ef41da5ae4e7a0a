"""Words for spells: their names, and zones, teleports, summonses and dispelling."""

from tussle.readers.effects.spell_files import spell_names
from tussle.text.forms import RollWords, RuleWords
from tussle.text.language import N_

# tools/catalogues.py takes these from the files' names.
SPELLS = {name: name for name in spell_names()}

TERMS = {
    "damage-reduction": N_("damage reduction"),
    "spell-resistance": N_("spell resistance"),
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
