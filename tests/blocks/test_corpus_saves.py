"""Every automated ability of the corpus that has a DC forces a save at that DC."""

from dataclasses import replace

import pytest
from staging import Stage, entry, weapon

from tussle.analysis.tactics import tactic_for
from tussle.engine.driver import push_action, run_pending
from tussle.engine.questions import CHOICE, Answer
from tussle.engine.table import Table
from tussle.model.attacks import NATURAL
from tussle.model.effects import Modifier
from tussle.model.features import HOLD_TRIGGERS
from tussle.model.scene import Scene
from tussle.rules.d20.feature_rule import features_of
from tussle.rules.d20.turns.legality import END_TURN, legal_actions
from tussle.rules.editions import edition_named

FIST = weapon("slam", 100, "1d4", NATURAL, qualities=frozenset(["magic", "ghost touch"]))
SWORD = weapon("sword", 100, "1d4", qualities=FIST.qualities)
MAIL = (Modifier("ac", 5, "armor", "+1 chainmail"),)
# By kind or by trigger: the actions that set an ability off, the last of them first.
LEADS_TO = {
    "whirlwind": ["sweep", "whirl"],
    "web": ["throw-web"],
    "embrace": ["embrace"],
    "paralytic tentacles": ["to-tentacles"],
    "inside": ["engulf"],
    "channel positive energy": ["channel-to-harm"],
    "channel negative energy": ["channel-to-harm"],
}
CHOICES = {"eyes": "look", "opportunity": "no"}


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

    def dcs(self, saver):
        saves = [e for e in self.events if e.type == "roll" and e.data["purpose"] == "save"]
        return {e.data["against"]["total"] for e in saves if e.actor == saver}


def sturdy_foe(rules, feature):
    """A humanoid of one Hit Die, small enough to be trampled, swept or crushed."""
    small = feature.kind in ("trample", "tail sweep") or feature.effect.bond is not None
    figures = {"hp": 100_000, "ac": -20, "touch": -20, "flat_footed": -20, "hit_dice": 1}
    figures |= {"saves": dict.fromkeys(["fort", "ref", "will"], 100), "size": -1 if small else 0}
    figures |= {"abilities": dict.fromkeys(["str", "con", "int", "wis", "cha"], 200)}
    if feature.trigger in HOLD_TRIGGERS or feature.kind in LEADS_TO:
        figures |= {"size": -2 if feature.kind == "whirlwind" else -1}
        figures |= {"grapple": -50} if rules == "3.5" else {"cmb": -50, "cmd": -50}
        figures |= {"type": "undead"} if feature.kind == "channel positive energy" else {}
    arm = SWORD if feature.kind.endswith(" weapons") else FIST
    return entry("Foe", "party", rules=rules, attacks=[arm], ac_parts=MAIL, **figures)


def provoke(bout, creature, feature):
    """Do whatever sets the ability off."""
    allowed = {"options": ["allowed"]}
    carriers = [each for each in creature.features if each.name in feature.limbs]
    if carriers and carriers[0].kind == "free attack":
        bout.act("set-hold", "Foe", name="Beast", options=["last-round"])
        bout.act("maintain", "Foe")
    elif feature.kind == "trample":
        bout.act("trample", "Foe", **allowed)
    elif feature.trigger in HOLD_TRIGGERS or feature.kind in LEADS_TO:
        press_on(bout, feature)
    elif feature.trigger == "action":
        kind = "breath" if feature.kind == "breath weapon" else "use"
        bout.act(kind, "Foe", name=feature.name * (kind == "use"), **allowed)
    elif feature.trigger in ("hit", "attack") or feature.kind.endswith(" armor"):
        swings = [*creature.attacks, *(s for routine in creature.routines for s in routine)]
        swing = next(s for s in swings if s.name in feature.limbs or not (feature.limbs or s.range))
        bout.act("attack", "Foe", name=swing.name, **allowed)
    elif feature.trigger == "death":
        bout.act("damage", "Beast", amount=5_000)
    else:
        bout.end_turn()
        if feature.trigger in ("struck", "touched") or feature.kind.endswith(" weapons"):
            bout.act("attack", "Beast", **allowed)


def press_on(bout, feature):
    """For three rounds it takes the actions that lead to the ability, and else its tactic's."""
    if feature.trigger == "held":
        bout.act("set-hold", "Beast", name="Foe")
    elif feature.kind == "embrace" or feature.trigger in ("holding", "squeeze"):
        bout.act("set-hold", "Foe", name="Beast", options=["last-round"])
    state, tactic = bout.state, tactic_for(bout.state.edition.name)
    leading = LEADS_TO.get(feature.kind) or LEADS_TO.get(feature.trigger, [])
    while state.round <= 3 and not state.over:
        who, action = bout[bout.current], END_TURN
        if who.name == "Beast":
            offered = [
                each for kind in leading for each in legal_actions(state, who) if each.kind == kind
            ]
            action = offered[0] if offered else tactic.act(state, who)
        push_action(state, who, action)
        bout._run((), None)
        if printed_dc(feature) in bout.dcs("Foe"):
            return


def printed_dc(feature):
    effect = feature.effect
    parts = [effect, effect.then, *effect.instead] if effect else []
    return next((part.save.dc for part in parts if part and part.save), None)


@pytest.mark.parametrize(("rules", "folder"), [("3.5", "srd35"), ("pf1", "pf1")])
def test_each_ability_forces_its_save(bestiary, rules, folder):
    edition_named(rules)
    played, silent = 0, []
    for creature in bestiary(folder):
        for feature in features_of(creature):
            dc = printed_dc(feature)
            if not dc:
                continue
            sunlit = feature.kind == "harmed by sunlight"
            beast = entry("Beast", "foes", like=replace(creature, spells=()))
            scene = Scene("clear-water") if feature.name == "vortex" else None
            scene = Scene(conditions=("sunlight",)) if sunlit else scene
            bout = Bout(beast, sturdy_foe(rules, feature), grid=False, scene=scene)
            if not sunlit:
                provoke(bout, creature, feature)
            played += 1
            if dc not in bout.dcs("Beast" if sunlit else "Foe"):
                silent.append((creature.name, feature.name, dc))
    assert silent == []
    assert played > 250
