"""Whatever the bestiaries' holders leave unplayed about a hold is listed in the manual."""

import re
from pathlib import Path

import pytest
from staging import Stage, entry, weapon

MANUAL = Path(__file__).parents[2] / "docs" / "holders.md"
KINDS = {"adhesive", "engulf", "wrap", "web", "entrap", "sticky line", "pull", "crush", "whirlwind"}
TITLES = re.compile(r"^(?:web|entrap|pull|crush|whirlwind|vortex|strands|adhesive|blood drain)$")
ABOUT_HOLDS = re.compile(
    r"grappl|\bgrab|\bpin(?:s|ned)?\b|engulf|entangl|swallow|constrict|strangl|smother|blood drain"
    r"|\bbarbs|stomach|\bpull ability",
    re.IGNORECASE,
)
# These only mention a hold in passing.
ASIDES = {"spells", "spell-like abilities", "psionics"}


def holds(creature):
    usual = creature.grab or creature.constrict or creature.attach or creature.swallow
    return usual or "snatch" in creature.feats or any(f.kind in KINDS for f in creature.features)


def test_the_manual_lists_all_that_is_left(corpus):
    table = MANUAL.read_text(encoding="utf-8").partition("## Left to the game master")[2]
    listed = set(re.findall("`(.+?)`", table))
    left = {
        (reminder.name, creature.name)
        for creature in corpus
        for reminder in creature.reminders
        if TITLES.search(reminder.name)
        or (holds(creature) and ABOUT_HOLDS.search(f"{reminder.name} {reminder.text}"))
    }
    assert sum(map(bool, map(holds, corpus))) > 250
    assert sorted(each for each in left if each[0] not in listed | ASIDES) == []


@pytest.fixture
def facing(corpus):
    def stage(name, rules, x=-1, **figures):
        [monster] = [each for each in corpus if (each.name, each.rules) == (name, rules)]
        saves = {"fort": 0, "ref": 0}
        foe = entry("B", "b", (x, 0), rules=rules, saves=saves, **figures)
        return Stage(entry("A", "a", (0, 0), like=monster), foe)

    return stage


@pytest.mark.parametrize(
    ("name", "rules"), [("Barbed Devil (Hamatula)", "3.5"), ("Devil, Barbed", "pf1")]
)
def test_barbs_hurt_whoever_strikes_their_devil(facing, name, rules):
    stage = facing(name, rules, attacks=[weapon(bonus=30)])
    stage.end_turn()
    stage.act("attack", "A", [10, 1, 4])
    assert stage["B"].hp == 30 - (4 + 6)


@pytest.mark.parametrize(("rules", "dc"), [("3.5", 14), ("pf1", 17)])
def test_a_belkers_smoke_claws_until_it_is_coughed_out(facing, rules, dc):
    stage = facing("Belker", rules)
    stage.act("use", "B", [7, dc - 1], name="smoke claws")
    assert stage["B"].hp == 23
    stage.end_turn(2, [dc - 1, 5])
    assert stage["B"].hp == 18
    stage.end_turn(2, [dc])
    assert stage["B"].hp == 18 and not stage["B"].effects


def test_a_cythnigots_spores_entangle_until_a_save_is_made(facing):
    stage = facing("Qlippoth, Cythnigot", "pf1")
    stage.act("move", to=(-1, 0), dice=[1])
    stage.act("attack", "B", [15, 1, 10])
    assert stage.needed("save") == [11] and stage.conditions("B") == {"entangled"}


def test_a_korreds_hair_entangles_the_foe_beside_it(facing):
    stage = facing("Korred", "pf1", -2)
    stage.act("step", to=(-1, 0), dice=[15])
    assert stage.needed("save") == [16] and stage.conditions("B") == {"entangled"}
