"""What the grapple takes from prose, the cross-checks, and the reminders."""

import re

import pytest
from blocks.samples import codes, one

from tussle.model.attacks import Attach, BloodDrain, Breath, Constrict, Damage, Grab, Rend, Swallow
from tussle.model.dice import Dice
from tussle.model.sizes import COLOSSAL, GARGANTUAN, HUGE, LARGE, MEDIUM, SMALL

BEAST = """\
Fen Beast
Large Magical Beast
Hit Dice: 4d10+8 (30 hp)
Initiative: +1
Speed: 30 ft.
Armor Class: 14 (-1 size, +1 Dex, +4 natural), touch 10, flat-footed 13
Base Attack/Grapple: +4/+16
Full Attack: 2 claws +12 melee (1d6+8) and bite +6 melee (2d6+4 plus 1d6 acid) and tail slap +6 \
melee (1d8+4)
Space/Reach: 10 ft./5 ft.
Special Attacks: {special}
Saves: Fort +6, Ref +5, Will +2
Abilities: Str 27, Dex 12, Con 14, Int 2, Wis 12, Cha 6
Feats: Weapon Focus (claw)
{prose}
"""
CAT = """\
Alley Cat CR 1/4
N Tiny animal
Init +2
AC 14, touch 14, flat-footed 12 (+2 Dex, +2 size)
hp 3 (1d8-1)
Fort +1, Ref +4, Will +1
Speed 30 ft.
Melee bite +4 (1d3-4)
Space 2-1/2 ft.; Reach 0 ft.
Str 3, Dex 15, Con 8, Int 2, Wis 12, Cha 7
Base Atk +0; {figures}
"""


def beast(special, prose=""):
    return one(BEAST.format(special=special, prose=prose))


@pytest.mark.parametrize(
    ("prose", "grab"),
    [
        ("It has to hit with a claw.", Grab(("claw",))),
        (
            "It has to hit with its bite or a claw, and can then use its tail.",
            Grab(("bite", "claw")),
        ),
        ("If it hits with its tail, it may grapple. It then bites.", Grab(("tail slap",))),
        ("It has to hit with both claws.", Grab(("claw",), hits=2)),
        ("If both claws hit one foe, it may grapple.", Grab(("claw",), hits=2)),
        ("It must hit a Small or smaller foe with a bite.", Grab(("bite",), max_size=SMALL)),
        ("It must hit a Medium-size or smaller foe with a bite.", Grab(("bite",), max_size=MEDIUM)),
        ("It must hit a foe of up to Huge size with a bite.", Grab(("bite",), max_size=HUGE)),
        ("It must hit a foe no larger than Medium with a bite.", Grab(("bite",), max_size=MEDIUM)),
        ("It must hit a foe of any size with a bite.", Grab(("bite",), max_size=COLOSSAL)),
        ("It must hit a foe of its own size or less with a bite.", Grab(("bite",), max_size=LARGE)),
        (
            "It must hit a foe up to two sizes larger with a bite.",
            Grab(("bite",), max_size=GARGANTUAN),
        ),
        (
            "It must hit a foe at least two sizes smaller with a bite.",
            Grab(("bite",), max_size=SMALL),
        ),
        (
            "It must hit with a bite. This works on Huge or smaller foes.",
            Grab(("bite",), max_size=HUGE),
        ),
        ("It must hit with a bite. It can carry a Small or smaller victim.", Grab(("bite",))),
        (
            "It must hit with a bite. It does not take the -20 penalty.",
            Grab(("bite",), free_limb_hold=True),
        ),
    ],
)
def test_the_grab_is_taken_from_the_prose(prose, grab):
    creature = beast("Improved grab", f"Improved Grab (Ex): {prose}")
    assert (creature.grab, creature.warnings) == (grab, ())


def test_the_first_natural_attack_grabs_where_no_limb_is_named():
    creature = beast("Improved grab")
    assert (creature.grab, codes(creature)) == (Grab(("claw",)), ["limb-assumed"])


def test_an_ability_that_only_the_prose_has_is_read():
    assert beast("—", "Improved Grab (Ex): It must hit with its bite.").grab == Grab(("bite",))


def test_constrict_takes_the_lists_figure_then_the_proses_then_a_limbs():
    prose = "Constrict (Ex): It deals 2d8+3 points of damage to a Medium or smaller foe."
    assert beast("Constrict 1d8+12", prose).constrict == Constrict(Dice(1, 8, 12), (), MEDIUM)
    assert beast("Constrict", prose).constrict.damage == Dice(2, 8, 3)
    by_limb = beast("Constrict", "Constrict (Ex): It deals bite damage on a won check.")
    assert by_limb.constrict == Constrict(Dice(2, 6, 4), (Damage(Dice(1, 6), "acid"),))
    assert codes(beast("Constrict")) == ["damage-assumed"]


def test_rakes_are_printed_or_derived():
    printed = beast("Rake", "Rake (Ex): Four claws, attack bonus +9 melee, damage 1d4+3.")
    assert [(rake.bonus, rake.damage) for rake in printed.rakes] == [(9, Dice(1, 4, 3))] * 4
    derived = beast("Rake")  # the claw's +12 less Weapon Focus, and half of Strength's +8
    assert [(rake.bonus, rake.damage) for rake in derived.rakes] == [(11, Dice(1, 6, 4))] * 2
    assert codes(derived) == ["rake-assumed"]


def test_rend():
    creature = beast("Rend 2d6+9", "Rend (Ex): If it hits with both claws, it tears the flesh.")
    assert creature.rend == Rend("claw", Dice(2, 6, 9), hits=2)


def test_swallow_whole():
    creature = beast(
        "Swallow whole",
        "Swallow Whole (Ex): It may gulp a held Small or smaller foe.\n\nThe victim takes 1d8+4 "
        "points of crushing damage and 4 points of acid damage a round. It can cut a way out by "
        "dealing 15 points of damage to the gut (AC 13).",
    )
    harm = (Damage(Dice(1, 8, 4)), Damage(Dice(0, 0, 4), "acid"))
    assert creature.swallow == Swallow(harm, "bite", SMALL, cut_out=15, inner_ac=13)


def test_attach_and_blood_drain():
    creature = beast(
        "Attach, blood drain",
        "Attach (Ex): On a hit with its bite it clings, and automatically deals bite damage.\n"
        "Blood Drain (Ex): It deals 1d4 points of Constitution damage a round, and drops off once "
        "it has dealt 6 points.",
    )
    assert creature.attach == Attach("bite", each_round=True)
    assert creature.blood_drain == BloodDrain(Dice(1, 4), sated_at=6)


def test_only_the_named_limb_trips():
    creature = beast("Trip", "Trip (Ex): When it hits with its tail it may trip for free.")
    assert [swing.trips for swing in creature.routines[0]] == [False, False, False, True]


def test_a_breath_recharges_or_has_its_uses_for_the_day():
    fiery = beast(
        "Breath weapon",
        "Breath Weapon (Su): 20-foot cone, every 2d4 rounds, damage 3d6 fire, Reflex DC 14 half.",
    )
    assert fiery.breath == Breath(Damage(Dice(3, 6), "fire"), 14, "cone", 20, Dice(2, 4))
    assert fiery.reminders == ()
    daily = beast("Breath weapon (20-ft. cone, 3d6 fire, Reflex DC 14 half, 1/day)")
    [breath] = daily.features
    assert (daily.breath, daily.reminders, breath.uses) == (None, (), 1)
    assert (breath.effect.damage, breath.effect.save.dc) == ((fiery.breath.damage,), 14)


def test_what_is_not_automated_is_kept_with_its_moment():
    creature = beast(
        "Petrifying gaze, fear aura, constrict 1d8 plus stupor, squeeze, bristles, numbing spittle",
        "Squeeze (Ex): A grappled foe cannot breathe.\n"
        "Bristles (Ex): Anyone who strikes it takes 1d4 damage.\n"
        "Numbing Spittle (Ex): A foe hit by its bite is slowed.\n"
        "Last Gasp (Su): When it is slain, it explodes.",
    )
    assert {reminder.name: reminder.when for reminder in creature.reminders} == {
        "petrifying gaze": "turn",
        "fear aura": "start",
        "constrict: side effects": "grapple",
        "squeeze": "grapple",
        "bristles": "struck",
        "numbing spittle": "hit",
        "last gasp": "death",
    }


def test_case_9_grapple_and_cmb_follow_the_formulas():
    bear = one(re.sub("/Grapple: .*", ": +4", BEAST.format(special="—", prose="")))
    assert (bear.grapple, codes(bear)) == (16, ["figure-worked-out"])
    assert one(CAT.format(figures="")).grapple == -12
    assert one(CAT.format(figures="CMD 6")).cmb == 0


def test_case_20_swapped_labels_are_kept_with_a_warning():
    creature = one(CAT.format(figures="CMD +9; CMB 21"))
    assert (creature.cmb, creature.cmd, codes(creature)) == (21, 9, ["labels-swapped"])


@pytest.mark.parametrize("dash", ["—", "–", "-", "--", "&mdash;"])
def test_case_21_a_dash_is_absent_and_not_zero(dash):
    creature = one(CAT.format(figures=f"CMB {dash}; CMD {dash}"))
    assert (creature.cmb, creature.cmd, creature.warnings) == (None, None, ())


@pytest.mark.parametrize(
    ("old", "new", "field", "printed", "formula"),
    [
        ("+4/+16", "+4/+19", "grapple", 19, 16),
        ("touch 10", "touch 12", "touch", 12, 10),
        ("flat-footed 13", "flat-footed 11", "flat_footed", 11, 13),
        ("Initiative: +1", "Initiative: +5", "initiative", 5, 1),
    ],
)
def test_a_figure_off_the_formula_is_kept_with_a_warning(old, new, field, printed, formula):
    creature = one(BEAST.format(special="—", prose="").replace(old, new))
    (warning,) = creature.warnings
    assert getattr(creature, field) == printed
    assert (warning.args["printed"], warning.args["formula"]) == (printed, formula)


def test_a_lost_minus_sign_is_not_guessed_in_silence():
    creature = one(CAT.format(figures="Grp ?12"))
    assert (creature.grapple, codes(creature)) == (-12, ["figure-worked-out"])


def test_a_save_without_its_sign_is_pointed_out():
    creature = one(CAT.format(figures="Grp -12").replace("Will +1", "Will 1"))
    assert (creature.saves["will"], codes(creature)) == (1, ["sign-missing"])


def test_hit_points_that_the_dice_cannot_give_are_kept_with_a_warning():
    creature = one(CAT.format(figures="Grp -12").replace("hp 3", "hp 33"))
    assert (creature.hp, codes(creature)) == (33, ["hp-outside-dice"])


@pytest.mark.parametrize(("speed", "feet"), [("6 squares", 30), ("9 m", 30), ("4.5 m", 15)])
def test_a_speed_in_other_units(speed, feet):
    assert one(CAT.format(figures="").replace("30 ft.", speed)).speed == feet


def test_the_fire_subtype_gives_what_the_block_leaves_out():
    creature = one(CAT.format(figures="").replace("animal", "outsider (fire)"))
    assert (creature.immunities, creature.vulnerabilities) == ({"fire"}, {"cold"})
