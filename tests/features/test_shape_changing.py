"""Changing shape: into a bundled body, or between printed forms."""

import pytest
from featured import BITE, feature, monster
from framed import FRAMES, read, reminders
from staging import Stage, bundled, creature, entry, rule, weapon

import tussle
from tussle.api.creatures import summarize
from tussle.model.attacks import NATURAL
from tussle.model.creature import Reduction
from tussle.model.messages import InputError
from tussle.readers.blocks import read_blocks
from tussle.readers.creature_file import creature_from_dict, read_creature_file, write_creature_file
from tussle.rules.d20.body.forms import HUMANOID

STING = weapon("sting", 5, "1d4", NATURAL)
HYBRID = creature("Hybrid form", attacks=[BITE], hp=34, ac=17, reductions=(Reduction(10),))


def facing(shifter):
    return Stage(shifter, entry("Ann", "party", (1, 0), rules=shifter.creature.rules))


def werewolf():
    return monster(feature(name="own forms"), attacks=[weapon()], forms=(HYBRID,))


@rule("feature.change-shape")
@pytest.mark.parametrize("rules", ["3.5", "pf1"])
def test_in_a_wolfs_body_it_bites_with_its_own_base_attack_and_strength(rules):
    ability, wolf = feature(rules, name="change shape"), bundled("wolf", rules)
    stage = facing(monster(ability, rules=rules, attacks=[STING], forms=(wolf, HUMANOID)))
    stage.act("change-shape", name="wolf")
    now = stage["Beast"].creature
    assert [(a.name, a.bonus, str(a.damage)) for a in now.attacks] == [("bite", 3 + 2, "1d6+3")]
    assert (now.speed, now.ac, stage.refusal("attack", "Ann")) == (50, 15, "core.actions")
    stage.end_turn(2)
    stage.act("change-shape", name="humanoid")
    assert stage["Beast"].creature.attacks == ()
    stage.end_turn(2)
    stage.act("change-shape", name="usual form")
    assert stage["Beast"].creature.attacks == (STING,)


@rule("feature.alternate-form")
def test_an_alternate_form_brings_the_bodys_scores_and_hide():
    """A boar has Str 15, Dex 10, Con 17 and 6 points of natural armour."""
    ability = feature(name="alternate form", uses=1)
    stage = facing(monster(ability, forms=(bundled("boar"),), saves={"fort": 1, "ref": 3}))
    stage.act("change-shape", name="boar")
    now = stage["Beast"].creature
    assert (now.ac, now.touch, now.hp, now.saves) == (15 - 2 + 6, 10, 30, {"fort": 4, "ref": 1})
    stage.end_turn(2)
    stage.act("change-shape", name="usual form")
    stage.end_turn(2)
    assert stage.refusal("change-shape", name="boar") == "core.features"


@rule("feature.own-forms")
def test_a_lycanthrope_keeps_its_wounds_and_puts_its_sword_away():
    stage = facing(werewolf())
    stage.act("damage", "Beast", amount=5)
    stage.act("change-shape", name="hybrid form")
    assert (stage["Beast"].hp, stage["Beast"].wielding, stage.ac("Beast", "Ann")) == (29, (), 17)
    assert stage.refusal("change-shape", name="bat") == "core.features"


def test_unattended_it_takes_its_best_form_once_and_the_fight_can_be_saved():
    fight = tussle.load(werewolf().creature, creature("Ann"), seed=1)
    fight.play()
    assert [e.data["form"] for e in fight.events if e.type == "changes-shape"] == ["hybrid form"]
    assert tussle.Fight.from_json(fight.to_json()).to_json() == fight.to_json()


def test_blocks_of_one_lycanthrope_become_each_others_forms():
    lines = "Full Attack: Bite +4 melee (1d4)\nSpecial Qualities: Alternate form\n\n"
    names = ["Werething, Human Form", "Werething, Newt Form", "Werething, Hybrid Form"]
    text = "".join(FRAMES["3.5"].replace("Mire Thing", name) + lines for name in names)
    human, *_ = read_blocks(text)
    assert [form.name for form in human.forms] == ["Animal form", "Hybrid form"]
    assert summarize(human)["not_automated"] == []
    assert read_creature_file(write_creature_file(human)) == [human]


@pytest.mark.parametrize(
    ("listed", "forms", "left"),
    [
        ("any humanoid, alter self", ["Humanoid"], []),
        ("wolf or moth, polymorph", ["Wolf"], ["change shape: side effects"]),
        ("moth, polymorph", [], ["change shape"]),
    ],
)
def test_a_form_that_is_not_bundled_stays_a_reminder(listed, forms, left):
    found = read(f"SQ change shape ({listed})", "pf1")
    assert ([form.name for form in found.forms], list(reminders(found))) == (forms, left)
    assert read_creature_file(write_creature_file(found)) == [found]


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"forms": ["wolf"]}, "key-needs-key"),
        ({"features": ["change shape"]}, "key-needs-key"),
        ({"features": ["own forms"], "forms": [{"name": "Cat", "ac": 12}]}, "key-missing"),
    ],
)
def test_a_file_needs_both_the_ability_and_whole_forms(keys, code):
    with pytest.raises(InputError) as refused:
        creature_from_dict({"name": "Puck", "hp": 5, "ac": 10, **keys})
    assert refused.value.code == code


@rule("feature.change-shape")
@pytest.mark.parametrize(("limb", "kept"), [("bite", True), ("sting", False)])
def test_a_drain_goes_with_the_limb_that_bears_it(limb, kept):
    drain = feature(name="ability drain", limbs=limb, effect={"damage": "1d4 str drain"})
    shifter = monster(
        feature(name="change shape"), drain, attacks=[BITE, STING], forms=(bundled("wolf"),)
    )
    stage = facing(shifter)
    stage.act("change-shape", name="Wolf")
    assert (drain in stage["Beast"].creature.features) == kept
