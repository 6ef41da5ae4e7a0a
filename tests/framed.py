"""A plain stat block of each edition, for the lines that a test adds."""

from tussle.readers.blocks import read_blocks

FRAMES = {
    "3.5": """Mire Thing
Medium Aberration
Hit Dice: 3d8+3 (16 hp)
Initiative: +0
Speed: 30 ft.
Armor Class: 12 (+2 natural), touch 10, flat-footed 12
Base Attack/Grapple: +2/+2
Saves: Fort +2, Ref +1, Will +3
Abilities: Str 10, Dex 10, Con 12, Int 5, Wis 10, Cha 10
""",
    "pf1": """Mire Thing CR 2
N Medium aberration
Init +0
AC 12, touch 10, flat-footed 12 (+2 natural)
hp 16 (3d8+3)
Fort +2, Ref +1, Will +3
Speed 30 ft.
Str 10, Dex 10, Con 12, Int 5, Wis 10, Cha 10
Base Atk +2; CMB +2; CMD 12
""",
}


def read(lines, rules="3.5"):
    [creature] = read_blocks(FRAMES[rules] + lines)
    assert creature.rules == rules
    return creature


def reminders(creature):
    return {each.name: each for each in creature.reminders}
