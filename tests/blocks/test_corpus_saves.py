"""Every automated ability of the corpus that has a DC forces a save at that DC."""

from dataclasses import replace

import pytest
from staging import Stage, entry, weapon

from tussle.engine.driver import run_pending
from tussle.engine.questions import CHOICE, Answer
from tussle.engine.table import Table
from tussle.model.attacks import NATURAL
from tussle.model.features import HOLD_TRIGGERS
from tussle.rules.d20.feature_rule import features_of
from tussle.rules.editions import edition_named

FIST = weapon("slam", 100, "1d4", NATURAL, qualities=frozenset(["magic", "ghost touch"]))
CHOICES = {"eyes": "look", "opportunity": "no", "grab": "no"}


class HighRolls(Table):
    """Each die falls one short of its best, so that all hits and all saves are made."""

    def answer(self, question):
        if question.kind == CHOICE:
            wanted = CHOICES.get(question.purpose)
            return Answer(word=wanted if wanted in question.options else question.options[0])
        dice = question.dice
        return Answer(rolled=max(dice.count, dice.count * dice.sides - 1))


class Bout(Stage):
    def _run(self, dice, choices):
        table = HighRolls(self.state, True)
        run_pending(table, self.state)
        self.last = table.events
        self.events += table.events

    def dcs(self):
        saves = [e for e in self.events if e.type == "roll" and e.data["purpose"] == "save"]
        return {e.data["against"]["total"] for e in saves if e.actor == "Foe"}


def sturdy_foe(rules, feature):
    """A humanoid of one Hit Die, small enough to be trampled, swept or crushed."""
    small = feature.kind in ("trample", "tail sweep") or feature.effect.bond is not None
    figures = {"hp": 100_000, "ac": -20, "touch": -20, "flat_footed": -20, "hit_dice": 1}
    figures |= {"saves": dict.fromkeys(["fort", "ref", "will"], 100), "size": -1 if small else 0}
    figures |= {"abilities": dict.fromkeys(["str", "con", "int", "wis", "cha"], 200)}
    return entry("Foe", "party", rules=rules, attacks=[FIST], **figures)


def provoke(bout, creature, feature):
    """Do whatever sets the ability off."""
    allowed = {"options": ["allowed"]}
    if feature.kind == "trample":
        bout.act("trample", "Foe", **allowed)
    elif feature.trigger == "action":
        kind = "breath" if feature.kind == "breath weapon" else "use"
        bout.act(kind, "Foe", name=feature.name * (kind == "use"), **allowed)
    elif feature.trigger in ("hit", "attack"):
        swings = [*creature.attacks, *(s for routine in creature.routines for s in routine)]
        swing = next(s for s in swings if s.name in feature.limbs or not (feature.limbs or s.range))
        bout.act("attack", "Foe", name=swing.name, **allowed)
    elif feature.trigger == "death":
        bout.act("damage", "Beast", amount=5_000)
    else:
        bout.end_turn()
        if feature.trigger in ("struck", "touched"):
            bout.act("attack", "Beast", **allowed)


def printed_dc(feature):
    effect = feature.effect
    save = effect and (effect.save or (effect.then and effect.then.save))
    return save and save.dc


@pytest.mark.parametrize(("rules", "folder"), [("3.5", "srd35"), ("pf1", "pf1")])
def test_each_ability_forces_its_save(bestiary, rules, folder):
    """Those that need a hold first are played in the tests of holds."""
    edition_named(rules)
    played, silent = 0, []
    for creature in bestiary(folder):
        for feature in features_of(creature):
            dc = printed_dc(feature)
            if not dc or feature.trigger in HOLD_TRIGGERS:
                continue
            if not feature.trigger and feature.kind != "trample":
                continue
            beast = entry("Beast", "foes", like=replace(creature, spells=()))
            bout = Bout(beast, sturdy_foe(rules, feature), grid=False)
            provoke(bout, creature, feature)
            played += 1
            if dc not in bout.dcs():
                silent.append((creature.name, feature.name, dc))
    assert silent == []
    assert played > 250
