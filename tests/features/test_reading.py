"""From a stat block to a feature that a fight plays."""

from itertools import takewhile

import pytest
import staging
from featured import feature
from framed import FRAMES, read, reminders

import tussle
from tussle.readers.blocks import read_blocks, titles
from tussle.rules.d20.registry import FeatureEntry, all_entries

EXAMPLES = [
    pytest.param(kind, example, id=f"{kind}-{number}")
    for kind, each in all_entries().items()
    for number, example in enumerate(each.data.get("example", []), 1)
]
BITE = "Full Attack: Bite +4 melee (1d4 plus {})\n"


def fought(creature):
    """The events of its fight with an unarmoured victim that cannot hit back."""
    victim = staging.creature("Ann", creature.rules, attacks=[], ac=1, touch=1, flat_footed=1)
    fight = tussle.load(creature, victim, rules=creature.rules, seed=1)
    fight.play()
    return fight.events


def first_dc(events):
    saves = (e.data for e in events if e.type == "roll" and e.data["purpose"] == "save")
    return next((save["against"]["total"] for save in saves), None)


@pytest.mark.parametrize(("kind", "example"), EXAMPLES)
def test_each_example_is_read_and_played(kind, example):
    creature = read(example["block"], example["rules"])
    expected = feature(example["rules"], name=kind, **example["expect"])
    assert creature.features == (expected,)
    assert not creature.reminders and not any(each.riders for each in creature.attacks)
    events = fought(creature)
    assert any(e.type == "exposed" and e.data["feature"] == kind for e in events)
    dc = example["expect"].get("dc")
    first = next(n for n, e in enumerate(events) if e.type == "exposed")
    in_that_turn = takewhile(lambda e: e.type != "turn", events[first:])
    assert first_dc(events if dc else in_that_turn) == dc


def test_every_ability_that_is_read_has_an_example_in_each_edition():
    for each in all_entries().values():
        if "read" in each.data and not each.is_plain():
            assert {e["rules"] for e in each.data["example"]} == set(each.editions), each.kind


def test_a_new_entry_is_read_with_no_code(monkeypatch):
    data = {"type": "ability", "editions": ["3.5"], "trigger": "action", "read": {}}
    monkeypatch.setitem(all_entries(), "howl", FeatureEntry("howl", data))
    monkeypatch.setattr(titles, "_patterns", titles._patterns.__wrapped__)
    creature = read(
        "Howl (Su): Once per day as a move action it howls in a 20-foot cone. Creatures with 6 HD "
        "or less must make a DC 15 Will save or be shaken for 2d4 rounds."
    )
    effect = {"conditions": "shaken", "rounds": "2d4", "save": "will", "max-hit-dice": 6}
    effect |= {"shape": "cone", "radius": 20, "tags": ["fear", "mind-affecting"]}
    assert creature.features == (feature(name="howl", dc=15, uses=1, cost="move", effect=effect),)


@pytest.mark.parametrize(
    ("rider", "passage"),
    [
        ("poison", "Poison (Ex): Injury, Fortitude DC 14 or grow feathers."),
        ("poison", "Poison (Ex): Inhaled, Fortitude DC 14, initial and secondary damage 1 Con."),
        ("paralysis", "Paralysis (Ex): Its victim must make a DC 14 Fortitude save or freeze."),
        ("paralysis", "Paralysis (Ex): If flanked, make a DC 14 save or be paralyzed for 1 round."),
        (
            "wisdom drain",
            "Wisdom Drain (Su): It deals 1d6 Wisdom drain. A DC 14 Will save reduces this to 1.",
        ),
    ],
)
def test_what_is_not_understood_stays_a_reminder_with_its_dc(rider, passage):
    creature = read(BITE.format(rider) + passage)
    assert not creature.features and creature.attacks[0].riders == (rider,)
    assert "DC 14" in reminders(creature)[rider].text


def test_a_bare_loss_is_not_played_without_the_save_that_another_passage_gives():
    passage = "Wither (Su): A DC 14 Fortitude save negates the Strength damage."
    assert not read(BITE.format("1d4 Str") + passage).features


def test_the_part_that_is_not_played_is_a_reminder_on_a_hit():
    line = "Poison (Ex): Injury, Fortitude DC 14, initial damage 1d4 Con, secondary damage warts."
    creature = read(BITE.format("poison") + line)
    effect = {"damage": "1d4 con", "course": {"later": {}}}
    assert creature.features == (feature(name="poison", limbs="bite", dc=14, effect=effect),)
    rest = reminders(creature)["poison: side effects"]
    assert rest.when == "hit" and "warts" in rest.text


def test_immunities_come_out_in_the_words_of_the_tags():
    creature = read("Immune ability damage and drain, mind affecting effects, stun, glue", "pf1")
    played = {"ability damage", "ability drain", "mind-affecting", "stunning"}
    assert creature.immunities == played | {"glue"}
    assert list(reminders(creature)) == ["immunity to glue"]


def test_a_feat_is_found_under_its_other_titles():
    assert read("Feats: Die Hard, Point-Blank Shot").feats == {"diehard", "point blank shot"}


def test_an_elf_has_the_subtype_though_the_block_leaves_it_out():
    block = FRAMES["pf1"].replace("N Medium aberration", "Female elf ranger 3\nN Medium humanoid")
    assert read_blocks(block)[0].subtypes == {"elf"}


@pytest.mark.parametrize(
    ("path", "name", "dc"),
    [
        ("srd35/monsters-vermin.html", "Monstrous Centipede, Huge", 14),
        ("pf1/bestiary-1/centipede_giant.json", "Centipede, Giant", 13),
    ],
)
def test_a_published_centipede_poisons(shared, path, name, dc):
    [file] = (shared / "corpus").glob(path)
    [centipede] = [each for each in read_blocks(file.read_text("utf-8")) if each.name == name]
    assert first_dc(fought(centipede)) == dc


CLAW = "Full Attack: Claw +4 melee (1d4)\n"


@pytest.mark.parametrize(
    ("passage", "keys"),
    [
        (
            "Anyone struck by its claw must make a DC 14 Will save or be dazed for 2 rounds.",
            {"trigger": "hit", "limbs": "claw"},
        ),
        (
            "Any creature within 20 feet must make a DC 14 Will save or be dazed for 2 rounds.",
            {"trigger": "near", "feet": 20},
        ),
        (
            "Twice per day it can glare at one creature within 40 feet. The target must make a "
            "DC 14 Will save or be dazed for 2 rounds.",
            {"trigger": "action", "feet": 40, "uses": 2},
        ),
    ],
)
def test_a_trigger_a_save_and_an_outcome_are_read(passage, keys):
    effect = {"save": "will", "conditions": "dazed", "rounds": 2}
    creature = read(f"{CLAW}Bog Trick (Su): {passage}")
    assert creature.features == (feature(name="bog trick", dc=14, effect=effect, **keys),)
    assert not creature.reminders


@pytest.mark.parametrize(
    "passage",
    [
        "While underwater, all within 10 feet must make a DC 14 Will save or be dazed for 1 round.",
        "Metal armor struck by its claw takes 2d6 points of damage (Reflex DC 14 half).",
        "Any creature within 20 feet must make a DC 14 Will save or be enthralled for 1 round.",
        "Once per day it flares in a 10-foot burst that deals 2d6 fire damage (Reflex DC 14 half). "
        "The thing becomes stunned for 1 hour.",
    ],
)
def test_what_has_no_clear_shape_keeps_its_dc_and_text(passage):
    creature = read(f"{CLAW}Bog Trick (Su): {passage}")
    assert not creature.features and "DC 14" in reminders(creature)["bog trick"].text


@pytest.mark.parametrize(
    ("line", "bonus"),
    [
        ("Fort +2 (+6 against poison), Ref +1, Will +3", 4),
        ("Fort +2, Ref +1, Will +3; +6 vs. poison", 6),
    ],
)
def test_a_total_in_brackets_is_told_from_a_bonus(line, bonus):
    [creature] = read_blocks(FRAMES["pf1"].replace("Fort +2, Ref +1, Will +3", line))
    assert [(m.stat, m.amount) for m in creature.features[0].effect.modifiers] == [
        ("against-poison", bonus)
    ]


@pytest.mark.parametrize(
    ("rules", "line", "reaches"),
    [
        ("3.5", "Full Attack: Spiked chain +2 melee (2d4)\n", True),
        ("pf1", "Melee spiked chain +2 (2d4)\n", False),
    ],
)
def test_a_spiked_chain_has_reach_only_in_3_5(rules, line, reaches):
    stage = staging.Stage(
        staging.entry("Ann", "party", (0, 0), like=read(line, rules)),
        staging.entry("Bob", "foes", (2, 0), rules=rules),
    )
    assert (stage.refusal("attack", "Bob") is None) == reaches


@pytest.mark.parametrize(("how", "played"), [("hit", True), ("critically hit", False)])
def test_a_save_that_comes_only_on_a_critical_hit_stays_a_reminder(how, played):
    text = f"A creature {how} by its bite is stunned for 1 round if it fails a DC 12 Will save."
    creature = read(f"Melee bite +2 (1d4)\nSPECIAL ABILITIES\nJolt (Su) {text}\n", "pf1")
    assert (bool(creature.features), "jolt" in reminders(creature)) == (played, not played)
