"""Invented creatures, each in the cleanest form of one layout."""

from tussle.model.messages import InputError
from tussle.readers.blocks import read_blocks

CLASSIC = """\
Bog Strangler
Large Aberration (Aquatic)
Hit Dice: 6d8+18 (45 hp)
Initiative: +1
Speed: 20 ft. (4 squares), swim 30 ft.
Armor Class: 16 (-1 size, +1 Dex, +6 natural), touch 10, flat-footed 15
Base Attack/Grapple: +4/+13
Attack: Tentacle +8 melee (1d6+5)
Full Attack: 2 tentacles +8 melee (1d6+5) and bite +3 melee (1d8+2/19-20 plus poison)
Space/Reach: 10 ft./10 ft. (15 ft. with tentacle)
Special Attacks: Constrict 2d6+5, improved grab, poison
Special Qualities: Damage reduction 5/cold iron or magic, darkvision 60 ft., immunity to acid, \
resistance to cold 10 and fire 5, spell resistance 14
Saves: Fort +5, Ref +3, Will +6
Abilities: Str 20, Dex 12, Con 16, Int 3, Wis 12, Cha 6
Skills: Hide +7, Listen +5, Move Silently +2, Spot +5
Feats: Alertness, Combat Reflexes, Power Attack
Environment: Temperate marshes
Challenge Rating: 5

Improved Grab (Ex): It needs to hit a Large or smaller foe with a tentacle.
Poison (Ex): Injury, Fortitude DC 16, damage 1d4 Dex.
"""

INLINE = """\
Bog Strangler: CR 5; Large aberration (aquatic); HD 6d8+18; hp 45; Init +1; Spd 20 ft., swim 30 \
ft.; AC 16, touch 10, flat-footed 15; Base Atk +4; Grp +13; Atk +8 melee (1d6+5, tentacle); Full \
Atk +8 melee (1d6+5, 2 tentacles) and +3 melee (1d8+2/19-20 plus poison, bite); Space/Reach 10 \
ft./10 ft. (15 ft. with tentacle); SA constrict 2d6+5, improved grab, poison; SQ DR 5/cold iron or \
magic, darkvision 60 ft., immunity to acid, resistance to cold 10 and fire 5, SR 14; AL N; SV Fort \
+5, Ref +3, Will +6; Str 20, Dex 12, Con 16, Int 3, Wis 12, Cha 6.
Skills and Feats: Hide +7, Listen +5, Move Silently +2, Spot +5; Alertness, Combat Reflexes, Power \
Attack.
Improved Grab (Ex): It needs to hit a Large or smaller foe with a tentacle.
Poison (Ex): Injury, Fortitude DC 16, damage 1d4 Dex.
"""

LATE = """\
Bog Strangler CR 5
N Large aberration (aquatic)
Init +1; Senses darkvision 60 ft.; Listen +5, Spot +5
Languages Aquan
AC 16, touch 10, flat-footed 15
(-1 size, +1 Dex, +6 natural)
hp 45 (6 HD); DR 5/cold iron or magic
Immune acid
Resist cold 10, fire 5; SR 14
Fort +5, Ref +3, Will +6
Speed 20 ft. (4 squares), swim 30 ft.
Melee 2 tentacles +8 each (1d6+5) and
bite +3 (1d8+2/19-20 plus poison)
Space 10 ft.; Reach 10 ft. (15 ft. with tentacle)
Base Atk +4; Grp +13
Atk Options Combat Reflexes, Power Attack, constrict 2d6+5, improved grab, poison
Abilities Str 20, Dex 12, Con 16, Int 3, Wis 12, Cha 6
Feats Alertness, Combat Reflexes, Power Attack
Skills Hide +7, Listen +5, Move Silently +2, Spot +5
Improved Grab (Ex) It needs to hit a Large or smaller foe with a tentacle.
Poison (Ex) Injury, Fortitude DC 16, damage 1d4 Dex.
"""

PATHFINDER = """\
Cliff Stalker CR 5
XP 1,600
NE Large magical beast (earth)
Init +6; Senses darkvision 60 ft., low-light vision, scent; Perception +9
DEFENSE
AC 18, touch 11, flat-footed 16 (+2 Dex, +7 natural, -1 size)
hp 57 (6d10+24); fast healing 2
Fort +9, Ref +7, Will +3; +2 vs. fear
DR 5/magic; Immune acid, poison; Resist cold 10; SR 16
Weaknesses vulnerable to sonic
OFFENSE
Speed 40 ft., climb 20 ft.
Melee bite +10 (1d8+5/19-20 plus grab), 2 claws +10 (1d6+5 plus 1d6 acid)
Ranged spit +7 touch (2d6 acid)
Space 10 ft.; Reach 5 ft.
Special Attacks pounce, rake (2 claws +10, 1d6+5), swallow whole (2d6+7 bludgeoning, AC 13, 5 hp)
TACTICS
During Combat It leaps on the nearest foe. Enraged, it has CMB +14 and AC 16.
STATISTICS
Str 20, Dex 15, Con 18, Int 4, Wis 12, Cha 7
Base Atk +6; CMB +12 (+16 grapple); CMD 24 (28 vs. trip)
Feats Combat Reflexes, Improved Initiative, Power Attack
Skills Perception +9, Stealth +6 (+14 among rocks); Racial Modifiers +8 Stealth among rocks
Languages Terran
SPECIAL ABILITIES
Grab (Ex) It can grab a creature of up to Huge size.
Rock Shroud (Su) When it is killed, the stalker bursts into gravel.
"""

LAYOUTS = {"classic": CLASSIC, "inline": INLINE, "late": LATE, "pathfinder": PATHFINDER}


def one(text):
    """The only creature in a text."""
    (result,) = read_blocks(text, "sample.txt")
    assert not isinstance(result, InputError), result.message
    return result


def codes(creature):
    return [warning.code for warning in creature.warnings]


def essence(creature):
    """All that a layout or damage to the text must leave as it was."""
    figures = vars(creature) | {
        "name": creature.name.lower(),
        "reminders": {(reminder.name, reminder.when) for reminder in creature.reminders},
    }
    optional = ("ac_parts", "warnings", "alignment")
    return {key: value for key, value in figures.items() if key not in optional}
