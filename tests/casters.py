"""A caster and its foes, for the tests of spells."""

from staging import Stage, entry

from tussle.readers.effects import Caster, spell_from_dict

BOTH = ["3.5", "pf1"]


def mage(*spells, rules="3.5", level=10, at=(0, 0), name="Mage", side="party", **figures):
    """Int 18, so a DC is 14 + the spell's level. Its touch attacks are at +5."""
    caster = Caster(level, rules, {"int": 18})
    known = tuple(spell_from_dict(spell, caster) for spell in spells)
    figures |= {"rules": rules, "caster_level": level, "spells": known}
    return entry(name, side, at, abilities={"int": 18}, **figures)


def orc(name="Orc", at=(6, 0), rules="3.5", side="foes", **figures):
    """Its saves are +0."""
    saves = {"fort": 0, "ref": 0, "will": 0}
    return entry(name, side, at, rules=rules, **({"saves": saves} | figures))


def cast(spell, dice=(), target="Orc", rules="3.5", level=10, **figures):
    """The stage after the mage has cast it at an orc 30 ft away, or at itself."""
    stage = Stage(mage(spell, rules=rules, level=level), orc(rules=rules, **figures))
    stage.act("cast", target, dice, name=stage["Mage"].creature.spells[0].name)
    return stage
