"""Random fights among creatures that have the spells and the gear that hold."""

import random
from dataclasses import replace

import pytest
from random_play import playing

import tussle
from tussle.api.fight import Fight
from tussle.engine.table import Table
from tussle.readers.effects.spells import find_spell

SPELLS = ["black tentacles", "web", "entangle", "grasping hand", "crushing hand", "telekinesis"]
WAYS_OUT = ["gaseous form", "dimension door", "freedom of movement", "fireball"]
GEAR = ("net", "2 tanglefoot bags", "manacles", "rope", "iron bands of binding", "armor spikes")
TRAITS = ["natural invisibility", "see invisibility", "vanishing", "mimic shape", "lifesense"]
usual_encounter = playing.random_encounter


def snaring_encounter(rng, rules, *more):
    encounter = usual_encounter(rng, rules, *more)
    entries = []
    for entry in encounter.entries:
        names = [*rng.sample(SPELLS, 2), rng.choice(WAYS_OUT)]
        creature = replace(
            entry.creature,
            spells=tuple(find_spell(name, rng.randint(2, 9), rules) for name in names),
            gear=tuple(rng.sample(GEAR, 2)),
            traits=entry.creature.traits | set(rng.sample(TRAITS, rng.choice([0, 0, 1]))),
        )
        entries.append(replace(entry, creature=creature))
    return replace(encounter, entries=tuple(entries))


@pytest.mark.parametrize("rules", ["3.5", "pf1"])
def test_every_step_leaves_the_fight_whole(rules, monkeypatch):
    monkeypatch.setattr(playing, "random_encounter", snaring_encounter)
    happened = {event.type for seed in range(20) for event in playing.play(rules, seed).events}
    assert {"bound", "zone", "throws-gear", "force-seizes"} <= happened
    assert sum(playing.play_twins(rules, seed) for seed in range(2)) > 5


@pytest.mark.parametrize("rules", ["3.5", "pf1"])
def test_the_tactics_cast_and_throw_them(rules):
    used = set()
    for seed in range(12):
        fight = Fight(snaring_encounter(random.Random(seed), rules), seed)
        fight.play()
        used |= {event.data["spell"] for event in fight.events if event.type == "casts"}
    assert len(used & set(SPELLS)) >= 4


@pytest.mark.parametrize("rules", ["3.5", "pf1"])
def test_no_button_sets_one_that_a_snare_holds_against_itself(rules, monkeypatch):
    """That check would tie for ever as the table works out the button's roll."""
    contend, held = Table._contend, 0

    def against_another(table, roll, who, bonus, rival):
        assert who.name != rival.name, roll.purpose
        return contend(table, roll, who, bonus, rival)

    monkeypatch.setattr(Table, "_contend", against_another)
    for seed in range(12):
        fight = Fight(snaring_encounter(random.Random(seed), rules), seed)
        while not fight.over and fight.round < 5:
            if any(hold.holder == hold.victim for hold in fight._state.holds):
                held += bool(fight.options())
            fight.play_turn()
    assert held


def test_the_cultists_keep_out_of_the_tentacles():
    fight = tussle.load("examples/black-tentacles.toml", seed=1)
    fight.play()
    caught = {event.target for event in fight.events if event.type == "bound"}
    assert caught == {"Fighter", "Rogue", "Cleric", "Wizard"}
