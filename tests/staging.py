"""Tiny staged fights with listed dice, one a mechanic."""

from dataclasses import replace

import pytest

from tussle.api.actions import make_action, well_formed
from tussle.api.status import status_of
from tussle.engine.driver import push_action, run_pending
from tussle.engine.edition import ALLOWED
from tussle.engine.scripted import Script, ScriptedTable
from tussle.model.attacks import ONE_HANDED, Attack
from tussle.model.creature import Creature
from tussle.model.dice import parse_dice
from tussle.model.encounter import Encounter, Entry
from tussle.model.settings import make_settings
from tussle.model.sizes import usual_reach, usual_space
from tussle.readers.bundled import find_bundled
from tussle.rules.d20.attack.armor_class import armor_class
from tussle.rules.d20.attack.targeting import weapon_of
from tussle.rules.d20.turns.legality import legal_actions, refusal
from tussle.rules.d20.turns.setup import new_state
from tussle.rules.editions import edition_named

# `@rule("core.attack")` and `@setting("pin-expires")` say what a test proves. Every registered
# rule and setting must have such a test.
rule = pytest.mark.rule
setting = pytest.mark.setting


def weapon(name="sword", bonus=5, damage="1d8+2", grip=ONE_HANDED, **more):
    return Attack(name, bonus, parse_dice(damage), grip, **more)


def creature(name="Creature", rules="3.5", attacks=None, routine=None, **figures):
    """30 hp, AC 15 (touch 12, flat-footed 13), Str 14, Dex 14, base attack +3, sword +5 (1d8+2)."""
    attacks = tuple(attacks if attacks is not None else routine[:1] if routine else [weapon()])
    size = figures.get("size", 0)
    scores = {"str": 14, "dex": 14, "con": 10, "int": 10, "wis": 10, "cha": 10}
    figures["abilities"] = {k: v for k, v in (scores | figures.get("abilities", {})).items() if v}
    for field in ("feats", "traits", "subtypes", "immunities"):
        figures[field] = frozenset(figures.get(field, ()))
    usual = {"hp": 30, "ac": 15, "touch": 12, "flat_footed": 13, "bab": 3, "hit_dice": 3}
    usual |= {"space": usual_space(size), "reach": usual_reach(size)}
    usual |= {"3.5": {"grapple": 5}, "pf1": {"cmb": 5, "cmd": 17}}.get(rules, {})
    usual["routines"] = (tuple(routine),) if routine else tuple((attack,) for attack in attacks)
    return Creature(name, rules, attacks=attacks, **(usual | figures))


def bundled(name, rules="3.5", **changes):
    return replace(find_bundled(name, rules), **changes)


def entry(name, side, at=None, like=None, entry_fields=None, **figures):
    """A combatant: the creature `like`, or else `creature(**figures)`."""
    return Entry(like or creature(name, **figures), name, side, at, **(entry_fields or {}))


class Stage:
    """A fight on the scripted table. Every listed die must be used, and no other is rolled.

    The entries act in the order given, from round 1, and nobody is flat-footed. With `opening`
    (the dice up to the first turn) the fight starts by the rules, from the entries as they are.
    """

    def __init__(
        self,
        *entries,
        preset="recommended",
        settings=None,
        scene=None,
        grid=True,
        opening=None,
        choices=None,
    ):
        if opening is None:
            entries = [replace(e, initiative=100 - n) for n, e in enumerate(entries)]
        rules = entries[0].creature.rules
        encounter = Encounter(rules, tuple(entries), make_settings(preset, settings), scene, grid)
        if opening is None:
            encounter = replace(encounter, entries=tuple(replace(e, aware=True) for e in entries))
        self.state = new_state(edition_named(rules), encounter)
        self.events = []
        self._run(opening or [], choices)
        if opening is None:
            for combatant in self.state.combatants:
                combatant.flat_footed = False

    def __getitem__(self, name):
        return self.state.get(name)

    @property
    def current(self):
        return self.state.turn.actor

    def _run(self, dice, choices):
        script = Script(list(dice), choices or {})
        table = ScriptedTable(self.state, script)
        run_pending(table, self.state)
        assert not script.dice, f"dice left over: {script.dice}"
        self.last = table.events
        self.events += table.events
        return table.events

    def _action(self, kind, target, fields):
        return well_formed(self.state, make_action(kind, target=target, **fields))

    def act(self, kind, target="", dice=(), choices=None, actor=None, **fields):
        """Each number in `dice` is one roll: a d20's face, or the sum of the damage dice."""
        action, who = self._action(kind, target, fields), self[actor or self.current]
        refused = refusal(self.state, who, action)
        if refused is not None:
            raise refused.error()
        push_action(self.state, who, action)
        return self._run(dice, choices)

    def allow(self, kind, target="", dice=(), **fields):
        """An action that the game master allows, whatever the rules say."""
        action = self._action(kind, target, fields)
        allowed = replace(action, options=action.options | {ALLOWED})
        push_action(self.state, self[self.current], allowed)
        return self._run(dice, None)

    def end_turn(self, times=1, dice=(), choices=None):
        for left in reversed(range(times)):
            self.act("end-turn", dice=() if left else dice, choices=choices)

    def refusal(self, kind, target="", actor=None, **fields):
        """The id of the rule that forbids the action, or None."""
        refused = refusal(
            self.state, self[actor or self.current], self._action(kind, target, fields)
        )
        return refused and refused.rule

    def kinds(self, actor=None):
        return {action.kind for action in legal_actions(self.state, self[actor or self.current])}

    def ac(self, defender, attacker, name=""):
        attack = weapon_of(self[attacker], make_action("attack", name=name))
        return armor_class(
            self.state, self[defender], self[attacker], attack, frozenset(), False
        ).total

    def conditions(self, name):
        return set(status_of(self.state, self[name]).conditions)

    def rolls(self, purpose):
        """The data of those rolls in the last action."""
        return [e.data for e in self.last if e.type == "roll" and e.data["purpose"] == purpose]

    def bonuses(self, purpose):
        return [roll["bonus"]["total"] for roll in self.rolls(purpose)]

    def needed(self, purpose):
        return [roll["against"]["total"] for roll in self.rolls(purpose)]

    def noted(self, type):
        return [event for event in self.last if event.type == type]


def duel(attacker=None, defender=None, apart=1, rules="3.5", **stage):
    """A, who acts first, and B, each with the figures given."""
    return Stage(
        entry("A", "red", (0, 0), rules=rules, **(attacker or {})),
        entry("B", "blue", (apart, 0), rules=rules, **(defender or {})),
        **stage,
    )


def brawl(attacker=None, **defender):
    """C stands apart, so that the fight goes on when B falls."""
    return Stage(
        entry("A", "red", (0, 0), **(attacker or {})),
        entry("B", "blue", (1, 0), **defender),
        entry("C", "blue", (9, 9)),
    )
