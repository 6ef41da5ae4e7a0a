from dataclasses import replace

import pytest
from staging import Stage, duel, entry, rule, weapon

from tussle.model.attacks import LIGHT, NATURAL, TWO_HANDED, Damage
from tussle.model.creature import Reminder
from tussle.model.dice import Dice
from tussle.model.effects import Effect, Modifier
from tussle.readers.effects import find_effect

BOW = weapon("bow", 5, "1d8", TWO_HANDED, range=60)


def give(stage, name, *modifiers):
    stage.act("effect", name, value=Effect(repr(modifiers), modifiers))


@rule("core.attack")
@pytest.mark.parametrize(
    ("ac", "dice", "hp"),
    [(15, [9], 30), (15, [10, 3], 25), (5, [1], 30), (40, [20, 2, 3], 25)],
    ids=["one short", "exactly", "natural 1", "natural 20"],
)
def test_an_attack_must_reach_the_ac(ac, dice, hp):
    stage = duel(defender={"ac": ac})
    stage.act("attack", "B", dice)
    assert stage["B"].hp == hp


@rule("core.attack")
def test_a_touch_attack_ignores_armour_even_from_a_spell():
    stage = duel({"attacks": [weapon(touch=True)]})
    stage.act("effect", "B", value=find_effect("mage armor"))
    assert stage.ac("B", "A") == 12


@rule("core.critical")
def test_a_confirmed_threat_multiplies_all_but_the_extra_dice():
    axe = weapon("axe", threat=19, multiplier=3, extra=(Damage(Dice(1, 6), "fire"),))
    stage = duel({"attacks": [axe]})
    stage.act("attack", "B", [19, 10, 12, 4])
    assert [roll["dice"] for roll in stage.rolls("damage")] == ["3d8", "1d6"]
    assert stage["B"].hp == 30 - (12 + 3 * 2) - 4


@rule("core.critical")
@pytest.mark.parametrize(("kind", "dice"), [("humanoid", [20, 9, 3]), ("undead", [20, 3])])
def test_an_unconfirmed_threat_or_an_immune_target_is_a_plain_hit(kind, dice):
    stage = duel(defender={"type": kind})
    stage.act("attack", "B", dice)
    assert stage["B"].hp == 25


SERIES = [weapon(bonus=11), weapon(bonus=6)]


@rule("core.denied-dex")
@pytest.mark.parametrize(
    ("figures", "ac"), [({}, 13), ({"flat_footed": 15, "abilities": {"dex": 8}}, 15)]
)
def test_dodge_goes_with_the_dexterity_bonus_and_a_penalty_stays(figures, ac):
    stage = duel(defender=figures)
    give(stage, "B", Modifier("ac", 1, "dodge"))
    assert stage.ac("B", "A") == 16
    stage["B"].flat_footed = True
    assert stage.ac("B", "A") == ac


@rule("core.printed-figures")
def test_a_change_of_strength_moves_a_printed_total_that_the_formula_does_not_give():
    stage = duel({"attacks": [weapon("maul", 9, "1d8+7", TWO_HANDED, strength=3)]})
    stage.act("effect", "A", value=find_effect("bull's strength"))
    stage.act("attack", "B", [10, 1])
    parts = {part["name"]: part["amount"] for part in stage.rolls("attack")[0]["bonus"]["parts"]}
    assert parts == {"base attack": 3, "str": 2, "adjustment": 4, "str change": 2}
    assert stage.bonuses("damage") == [7 + 3]


@rule("core.stacking")
def test_only_dodge_circumstance_and_untyped_bonuses_stack():
    stage = duel(defender={"ac_parts": (Modifier("ac", 3, "armor"), Modifier("ac", 2, "dex"))})
    for kind in ("deflection", "dodge", "circumstance", "untyped"):
        give(stage, "B", Modifier("ac", 1, kind))
        give(stage, "B", Modifier("ac", 2, kind))
    stage.act("effect", "B", value=find_effect("mage armor"))
    assert stage.ac("B", "A") == 15 + 2 + 3 + 3 + 3 + (4 - 3)


@rule("core.flanking")
@pytest.mark.parametrize(("ally", "bonus"), [((2, 0), 7), ((2, 1), 5), ((1, 1), 5), ((3, 0), 5)])
def test_flanking_needs_an_ally_who_threatens_from_the_opposite_side(ally, bonus):
    stage = Stage(entry("A", "red", (0, 0)), entry("B", "blue", (1, 0)), entry("C", "red", ally))
    stage.act("attack", "B", [1])
    assert stage.bonuses("attack") == [bonus]


@rule("core.flanking")
def test_any_two_squares_on_opposite_sides_flank_a_large_creature():
    stage = Stage(
        entry("A", "red", (0, 0)), entry("B", "blue", (1, 0), size=1), entry("C", "red", (3, 1))
    )
    stage.act("attack", "B", [1])
    assert stage.bonuses("attack") == [7]


@rule("core.flanking")
def test_stated_flanking_still_yields_to_improved_uncanny_dodge():
    stage = duel({"sneak_attack": Dice(1, 6)}, {"traits": ["improved uncanny dodge"]}, grid=False)
    stage.act("attack", "B", [10, 3], options="flanking")
    assert (stage.bonuses("attack"), stage["B"].hp) == ([5], 25)


@rule("core.sneak-attack")
@pytest.mark.parametrize(
    ("options", "flat", "kind", "dice", "hp"),
    [
        ([], False, "humanoid", [15, 3], 25),
        (["flanking"], False, "humanoid", [15, 3, 7], 18),
        ([], True, "humanoid", [15, 3, 7], 18),
        ([], True, "undead", [15, 3], 25),
    ],
)
def test_sneak_attack_needs_a_living_target_flanked_or_without_dexterity(
    options, flat, kind, dice, hp
):
    stage = duel({"sneak_attack": Dice(2, 6)}, {"type": kind}, grid=False)
    stage["B"].flat_footed = flat
    stage.act("attack", "B", dice, options=options)
    assert stage["B"].hp == hp
    reasons = [event.data["why"] for event in stage.noted("no-sneak-attack")]
    assert reasons == (["immune"] if kind == "undead" else [])


@rule("core.sneak-attack")
def test_the_log_says_what_prevents_a_sneak_attack():
    bow = weapon("bow", range=100)
    rogue = entry("A", "red", (0, 0), sneak_attack=Dice(2, 6), attacks=[bow])
    stage = Stage(rogue, entry("B", "blue", (7, 0)))
    stage["B"].flat_footed = True
    stage.act("attack", "B", [15, 3], options=["ranged"])
    assert stage.noted("no-sneak-attack")[0].data["why"] == "too-far"

    stage = duel({"sneak_attack": Dice(2, 6)}, grid=False)
    stage.act("effect", "B", value=Effect("blur", (Modifier("concealment", 20),)))
    stage.act("attack", "B", [15, 21, 3], options=["flanking"])
    assert stage.noted("no-sneak-attack")[0].data["why"] == "concealed"
    assert stage["B"].hp == 25


@rule("core.concealment")
@pytest.mark.parametrize(("dice", "hp"), [([15, 30], 30), ([15, 31, 3], 25)])
def test_only_the_highest_miss_chance_is_rolled(dice, hp):
    stage = duel()
    give(stage, "B", Modifier("concealment", 20))
    give(stage, "B", Modifier("concealment", 30))
    stage.act("attack", "B", dice)
    assert stage["B"].hp == hp


@rule("core.ranged")
@pytest.mark.parametrize(("squares", "bonus"), [(12, 5), (13, 3), (25, 1)])
def test_each_range_increment_after_the_first_costs_two(squares, bonus):
    stage = duel({"attacks": [BOW]}, apart=squares)
    stage.act("attack", "B", [1])
    assert stage.bonuses("attack") == [bonus]


@rule("core.ranged")
@pytest.mark.parametrize(("feats", "bonus"), [([], 1), (["precise shot"], 5)])
def test_shooting_into_melee(feats, bonus):
    stage = Stage(
        entry("A", "red", (0, 0), attacks=[BOW], feats=feats),
        entry("B", "blue", (8, 0)),
        entry("C", "red", (9, 0)),
    )
    stage.act("attack", "B", [1])
    assert stage.bonuses("attack") == [bonus]


@rule("core.ranged")
def test_a_shot_provokes_and_has_a_longest_range():
    stage = duel({"attacks": [BOW]})
    stage.act("attack", "B", [15, 3, 1])
    assert stage["A"].hp == 25
    assert duel({"attacks": [BOW]}, apart=121).refusal("attack", "B") == "core.ranged"


@rule("core.defence")
def test_total_defence_and_fighting_defensively_last_until_the_next_turn():
    stage = duel()
    stage.act("total-defence")
    stage.end_turn()
    stage.act("attack", "A", [1], options="defensively")
    assert (stage.bonuses("attack"), stage.needed("attack"), stage.ac("B", "A")) == ([1], [19], 17)
    stage.act("move", to=(5, 0))  # nothing is rolled: total defence allows no opportunity
    stage.end_turn()
    assert stage.ac("A", "B") == 15


@rule("core.defence")
def test_fighting_defensively_cannot_wait_for_the_last_attack():
    stage = duel({"routine": [weapon(bonus=6), weapon(bonus=1)], "bab": 6})
    stage.act("attack", "B", [1])
    assert stage.refusal("attack", "B", options="defensively") == "core.defence"


@rule("core.power-attack")
@pytest.mark.parametrize(("grip", "bonus"), [(LIGHT, 2), (NATURAL, 5), (TWO_HANDED, 8)])
def test_power_attack_trades_accuracy_for_damage(grip, bonus):
    stage = duel({"attacks": [weapon(grip=grip)], "feats": ["power attack"]})
    assert stage.refusal("power-attack", amount=4) == "core.power-attack"
    stage.act("power-attack", amount=3)
    stage.act("attack", "B", [15, 1])
    assert (stage.bonuses("attack"), stage.bonuses("damage")) == ([2], [bonus])


@rule("core.cleave")
@pytest.mark.parametrize(
    ("feats", "attacks"), [([], 1), (["cleave"], 2), (["cleave", "great cleave"], 3)]
)
def test_dropping_a_foe_gives_one_more_attack(feats, attacks):
    foes = [entry(name, "blue", (1, y), hp=1) for y, name in enumerate("BCD", -1)]
    stage = Stage(entry("A", "red", (0, 0), feats=feats), *foes)
    stage.act("attack", "B", [15, 3] * attacks)
    assert stage.bonuses("attack") == [5] * attacks


@rule("core.invisibility")
def test_an_unseen_attacker_until_its_attack_ends_the_spell():
    stage = duel()
    stage.act("effect", "A", value=find_effect("invisibility"))
    stage.end_turn()
    stage.act("attack", "A", [15, 50])
    assert stage["A"].hp == 30
    stage.end_turn()
    stage.act("attack", "B", [1])
    assert (stage.bonuses("attack"), stage.needed("attack")) == ([7], [13])
    assert "invisible" not in stage.conditions("A")


@rule("core.aid-another")
@pytest.mark.parametrize(("face", "bonuses"), [(4, [11, 6]), (5, [13, 6])])
def test_aid_against_ac_10_helps_one_attack(face, bonuses):
    stage = Stage(
        entry("A", "red", (0, 0)),
        entry("C", "red", (0, 1), routine=SERIES),
        entry("B", "blue", (1, 0)),
    )
    stage.act("aid", "B", [face], targets="C")
    stage.end_turn()
    stage.act("full-attack", "B", [1, 1])
    assert stage.bonuses("attack") == bonuses


@rule("core.aid-another")
def test_aid_to_ac_ends_with_the_helpers_next_turn():
    stage = Stage(entry("A", "red", (0, 0)), entry("C", "red", (0, 1)), entry("B", "blue", (1, 0)))
    stage.act("aid", "B", [10], targets="C", options="ac")
    stage.end_turn(2)
    stage.act("attack", "C", [1])
    assert stage.needed("attack") == [17]
    stage.end_turn()
    stage.act("aid", "B", [10], targets="C", options="ac")
    stage.end_turn(5)
    stage.act("attack", "C", [1])
    assert stage.needed("attack") == [15]


@rule("core.reminders")
def test_an_ability_that_is_not_automated_is_shown_when_it_matters():
    fang = replace(weapon("fang", grip=NATURAL), riders=("poison",))
    stage = duel({"attacks": [fang]}, {"reminders": (Reminder("gaze", "turn"),)})
    stage.act("attack", "B", [15, 3])
    assert [event.data["abilities"] for event in stage.noted("reminder")] == [["poison"]]
    stage.end_turn()
    assert [event.data["abilities"] for event in stage.noted("reminder")] == [["gaze"]]


@rule("core.printed-figures")
def test_the_parts_of_an_ac_are_ten_and_those_that_are_printed():
    parts = (Modifier("ac", 3, "armor"), Modifier("ac", 2, "dex"))
    stage = duel(defender={"ac_parts": parts})
    stage.act("attack", "B", [1])
    assert [part["amount"] for part in stage.rolls("attack")[0]["against"]["parts"]] == [10, 3, 2]
