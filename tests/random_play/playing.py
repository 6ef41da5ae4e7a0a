"""Seeded fights of random actions, and what must hold after every one of them."""

import json
import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

from featured import feature
from random_play import holding
from random_play.resumed_steps import watching_steps
from random_play.wrestlers_at_random import with_wrestling
from staging import bundled

from tussle.api.fight import Fight
from tussle.api.odds import chances, odds
from tussle.engine.asking import Control
from tussle.engine.questions import CHOICE
from tussle.model.action import Action
from tussle.model.attacks import Damage
from tussle.model.dice import Dice
from tussle.model.effects import Effect
from tussle.model.encounter import Encounter, Entry
from tussle.model.messages import IllegalActionError
from tussle.model.scene import Hazard, Scene
from tussle.model.settings import PRESETS, SETTINGS, make_settings
from tussle.readers.bundled import find_bundled
from tussle.rules.d20.body.conditions import can_act, is_conscious, is_there
from tussle.rules.d20.body.holdable import keeps_grip
from tussle.rules.d20.body.special_holds import is_sticky
from tussle.rules.d20.space.geometry import overlap
from tussle.rules.d20.space.grid import can_stand, square_of
from tussle.rules.d20.turns.legality import candidates, legal_actions
from tussle.text.language import use_language
from tussle.text.phrasebook import section
from tussle.text.prompts import action_text, question_text

PEOPLE = "fighter rogue wizard cleric guard goblin kobold orc ogre monk veteran-fighter wrestler"
MONSTERS = (
    "tiger wolf otyugh choker constrictor-snake stirge weasel dire-weasel troll behir griffon"
    " purple-worm young-red-dragon giant-octopus shambling-mound rat-swarm skeleton giant-frog"
)
# The kinds that lead into a grapple or further into one are tried more often.
WEIGHTS = {"grapple": 12, "grab": 12, "attack": 4, "full-attack": 4, "pin": 8, "swallow": 12}
WEIGHTS |= dict.fromkeys(["break-pin", "cut-out", "shift-foe", "throw-down", "toss", "escape"], 3)
WEIGHTS["use"] = 8
WEIGHTS |= holding.WEIGHTS
WEIGHTS |= {"ready": 4, "move": 4, "stand-up": 3, "pick-up": 3}
WEIGHTS |= dict.fromkeys(["bull-rush", "overrun", "sunder", "whip-grapple", "chokehold"], 3)
SPELLS = [
    Effect("enlarged", size_change=1, rounds=1),
    Effect("reduced", size_change=-1, rounds=2),
    Effect("free", conditions=("freedom of movement",), rounds=2),
]
HOWL = {"conditions": "frightened", "rounds": "1d4", "save": "will", "radius": 15, "shape": "cone"}
FEVER = {"save": "fort", "damage": "1d3 dex", "course": {"onset": "1d2", "cure": 2}}
GAZE = {"conditions": "stunned", "rounds": "1d3", "save": "will", "save-ends": True}
ROT = {"damage": "1d4 acid", "each-round": True, "rounds": "1d3"}
FEATURES = [
    {"name": "poison", "dc": 16, "effect": {"damage": "1d4 str"}},
    {"name": "poison", "dc": 14, "effect": {"damage": "1d6 con", "course": {"every": 1}}},
    {"name": "paralysis", "dc": 14, "effect": {"rounds": "1d2"}},
    {"name": "ability damage", "effect": {"damage": "2d4 dex"}},
    {"name": "ability drain", "effect": {"damage": "1d4 wis drain"}},
    {"name": "stench", "dc": 15},
    {"name": "chill", "trigger": "hit", "effect": {"negative-levels": "1", "source-gains": 5}},
    {"name": "fever", "trigger": "hit", "dc": 15, "effect": FEVER},
    {"name": "rot", "trigger": "hit", "effect": ROT},
    {"name": "spines", "trigger": "struck", "effect": {"damage": "1d6"}},
    {"name": "slime", "kind": "paralysis", "trigger": "struck", "dc": 12, "effect": {"rounds": 1}},
    {"name": "heat", "trigger": "near", "feet": 5, "effect": {"damage": "1d6 fire"}},
    {"name": "dread", "trigger": "near", "feet": 10, "dc": 11, "effect": GAZE},
    {"name": "howl", "trigger": "action", "recharge": "1d4", "dc": 15, "effect": HOWL},
    {"name": "gaze", "trigger": "action", "feet": 30, "uses": 2, "dc": 15, "effect": GAZE},
]
UNFILLED = re.compile(r"[{}]|\bNone\b")


@cache
def cast_of(rules, names):
    found = [name.replace("-", " ") for name in names.split()]
    return [bundled(name, rules) for name in found if find_bundled(name, rules)]


@cache
def features_in(rules):
    """4e has only the homemade ones."""
    homemade = [table for table in FEATURES if "trigger" in table and "kind" not in table]
    return [feature(rules, **table) for table in (homemade if rules == "4e" else FEATURES)]


def with_features(rng, creature):
    added = {each.name: each for each in rng.sample(features_in(creature.rules), rng.randint(1, 3))}
    own = [each for each in creature.features if each.name not in added]
    return replace(creature, features=(*own, *added.values()))


def random_square(rng, x=0, y=0, radius=3):
    return (x + rng.randint(-radius, radius), y + rng.randint(-radius, radius))


def random_scene(rng):
    def squares(most):
        return frozenset(random_square(rng, radius=5) for _ in range(rng.randint(0, most)))

    fire = Hazard("fire", squares(3), Damage(Dice(1, 4), "fire"))
    return Scene(distance=5, walls=squares(8), difficult=squares(5), hazards=(fire,))


def random_encounter(rng, rules, holders=False):
    """With `holders`, the first creature and half of the others have an ability that holds."""
    entries = []
    for number in range(rng.randint(2, 6)):
        creature = rng.choice(cast_of(rules, rng.choice([PEOPLE, PEOPLE, MONSTERS])))
        if holders and (not number or rng.random() < 0.5):
            creature = rng.choice(holding.holders_of(rules))
        if rng.random() < 0.7:
            creature = replace(creature, hp=creature.hp + 80)  # or it drops before a pile forms
        if rng.random() < 0.4:
            creature = with_features(rng, creature)
        if rules != "4e" and rng.random() < 0.3:
            creature = with_wrestling(rng, creature)
        side = "ab"[number] if number < 2 else rng.choice("abbc")
        entries.append(Entry(creature, f"{creature.name} {number}", side, aware=True))
    changes = {
        name: rng.choice(setting.values)
        for name, setting in SETTINGS.items()
        if rules in setting.editions and rng.random() < 0.4
    }
    grid = rng.random() < 0.7
    scene = random_scene(rng) if grid and rng.random() < 0.5 else None
    return Encounter(
        rules, tuple(entries), make_settings(rng.choice(PRESETS), changes), scene, grid
    )


def random_ruling(rng, state):
    one, other = rng.sample(state.combatants, 2)
    ways = state.edition.actions["set-hold"].accepts
    hold = frozenset(option for option in ways if rng.random() < 0.3)
    condition = rng.choice(["stunned", "paralysed", "dazed", "prone", "invisible"])
    rulings = [
        Action("damage", one.name, amount=rng.choice([5, one.hp, one.hp + 3, one.hp + 30])),
        Action("heal", one.name, amount=30),
        Action("place", one.name, to=random_square(rng, one.x, one.y)),
        Action("condition", one.name, condition, amount=1),
        Action("effect", one.name, value=rng.choice(SPELLS)),
        Action("end-hold", one.name),
        Action("set", one.name, "height", amount=rng.choice([0, 5, 20])),
        *[Action("set-hold", one.name, other.name, hold)] * 5,
    ]
    return rng.choice(rulings)


def varied(rng, state, actor, action):
    """The action as listed, or with a destination, an option or a provoked foe of its own."""
    rule = state.edition.actions[action.kind]
    if rule.accepts and rng.random() < 0.15:
        action = replace(action, options=action.options | {rng.choice(rule.accepts)})
    if action.kind == "ready" and state.edition.name != "4e":
        then = Action(rng.choice(["attack", "grapple", "grapple", "trip"]))
        return replace(action, name=rng.choice(["moves", action.name]), then=then)
    if action.kind == "move" and "fly" in actor.creature.other_speeds and rng.random() < 0.7:
        action = replace(action, options=frozenset(["fly"]), amount=rng.choice([0, 5, 15]))
    if state.grid and rng.random() < 0.4 and action.kind != "cast":
        action = replace(action, to=random_square(rng, actor.x, actor.y, rng.choice([1, 3])))
    if not state.grid and rng.random() < 0.3:
        action = replace(action, threats=(rng.choice(state.combatants).name,))
    return action


def proposals(rng, state):
    """Actions to try in turn, legal or not."""
    if rng.random() < 0.12:
        yield random_ruling(rng, state)
    actor = state.get(state.turn.actor)
    turn = state.turn
    if turn.standard or ((turn.move or turn.full_attack) and rng.random() < 0.7):
        listed = [*candidates(state, actor), Action("move")]
        kinds = Counter(action.kind for action in listed)
        weights = [WEIGHTS.get(action.kind, 1) / kinds[action.kind] for action in listed]
        for action in rng.choices(listed, weights, k=6):
            yield varied(rng, state, actor, action)
    yield Action("end-turn")


def check_holds(state):
    pairs = [frozenset([hold.holder, hold.victim]) for hold in state.holds]
    for hold in state.holds:
        holder, victim = state.get(hold.holder), state.get(hold.victim)
        assert hold.pinner in ("", hold.holder, hold.victim), hold
        assert victim.present, hold
        if holder is not victim:
            assert holder.present and is_conscious(holder), hold
            twin = pairs.count(frozenset([holder.name, victim.name]))
            assert twin == 1 or state.edition.name == "4e", hold
    if state.edition.name == "3.5":
        check_shared_squares(state)


def check_shared_squares(state):
    holds = [hold for hold in state.holds if hold.kind != "effect"]  # a spell has no square
    pinners = [hold.pinner for hold in holds if hold.pinner]
    pinned = [hold.other(hold.pinner) for hold in holds if hold.pinner]
    assert len(set(pinners)) == len(pinners) and set(pinners).isdisjoint(pinned), state.holds
    for hold in holds:
        holder, victim = state.get(hold.holder), state.get(hold.victim)
        assert holder is not victim and is_there(victim), hold
        assert hold.kind != "grapple" or keeps_grip(holder) or is_sticky(holder), hold
        assert "entering" not in hold.marks and ("silenced" not in hold.marks or hold.pinner), hold
        assert not state.grid or overlap(holder, victim), hold


def check_bonds(state):
    """A bond that grapples has its hold, and a line has someone at its other end."""
    for victim in filter(is_there, state.combatants):
        for active in victim.effects:
            bond = active.effect.bond
            if bond and bond.grapples:
                assert any(h.limb == active.effect.name for h in state.holds_of(victim)), active
            if bond and bond.tether and active.source and not state.over:
                assert is_conscious(state.get(active.source)), active


def check_squares(state):
    for one in state.combatants:
        assert not is_there(one) or can_stand(state, one, square_of(one)), (
            f"{one.name} cannot stand"
        )
    if state.grid and not state.holds:
        solid = [c for c in state.combatants if can_act(c) and c.size > -2]
        for one, other in combinations(solid, 2):
            swarm = "swarm" in one.creature.subtypes | other.creature.subtypes
            assert swarm or not overlap(one, other), f"{one.name} stands on {other.name}"


def check_moment(fight):
    if fight.question:
        return
    state = fight._state
    check_holds(state)
    check_bonds(state)
    check_squares(state)
    assert not state.pending
    assert fight.over or can_act(state.get(fight.current)), "nobody can act"


def check_words(fight, errors, actions):
    for event in fight.events:
        key = event.data["purpose"] if event.type == "roll" else event.type
        assert key in section("ROLLS" if event.type == "roll" else "EVENTS"), f"no words for {key}"
    for error in errors:
        assert error.code in section("MESSAGES"), f"no words for {error.code}"
    for lang in ("en", "ru"):
        with use_language(lang):
            said = [*map(str, errors), *(action_text(action, {}) for action in actions)]
        text = "\n".join([fight.narrate(explain=True, lang=lang), *said])
        assert not UNFILLED.search(text), text


def take_one(rng, fight, errors):
    """The first proposal that is allowed. Those refused before it must change nothing."""
    before = fight._history.now
    key, counter = before.state.key(), before.counter
    for action in proposals(rng, before.state):
        try:
            fight.act(action)
        except IllegalActionError as error:
            errors.append(error)
            now = fight._history.now
            assert now is before and (now.state.key(), now.counter) == (key, counter), action
            continue
        after = fight._state.key()
        assert fight.undo() and fight._state.key() == key, action
        assert fight.redo() and fight._state.key() == after, action
        return action
    raise AssertionError("even ending the turn was refused")


def answer_at_random(rng, fight):
    """Mostly with the first option, which keeps a grapple going."""
    options = fight.question.options
    fight.answer(rng.choice([options[0], *options]))


@watching_steps()
def play(rules, seed, steps=30, holders=False):
    """One fight, checked at every step. Some decide at random; the tactic plays the odd turn."""
    rng = random.Random(f"{rules} {seed}")
    encounter = random_encounter(rng, rules, holders)
    undecided = {e.name: Control("roll", "ask") for e in encounter.entries if rng.random() < 0.5}
    fight = Fight(encounter, seed, ask=undecided)
    errors, actions = [], []
    check_moment(fight)
    for _ in range(steps):
        if fight.over:
            break
        if fight.question:
            answer_at_random(rng, fight)
        elif rng.random() < 0.12:
            fight.play_turn()
        else:
            actions.append(take_one(rng, fight, errors))
        check_moment(fight)
    check_words(fight, errors, actions)
    return fight


def check_odds(rules, seed, budget=1_500):
    """Of some legal actions in the middle of a random fight. Returns the exact ones."""
    fight, rng = play(rules, seed, steps=8), random.Random(seed)
    if fight.over or fight.question:
        return []
    state = fight._state
    aimed = [action for action in legal_actions(state, state.get(fight.current)) if action.target]
    exact = []
    for action in [*rng.sample(aimed, min(2, len(aimed))), Action("end-turn")]:
        found = odds(fight, action, budget=budget)
        for amounts in (found.damage, found.damage_taken, *(c.amounts for c in found.consequences)):
            assert sum(amounts.values()) == 1 and min(amounts.values()) > 0, action
        if found.success is not None:
            assert found.success + sum(each.chance for each in found.failures) == 1, action
            quick = chances(fight, [action])[action]
            assert quick.value == found.success or quick.samples or found.samples, action
        exact += [found] * found.exact
    return exact


def reloaded(fight):
    return Fight.from_json(json.loads(json.dumps(fight.to_json())))


def play_twins(rules, seed, steps=25, holders=False):
    """Everything is asked. One twin is saved and loaded at each question; returns their count."""
    rng = random.Random(f"twins {rules} {seed}")
    encounter = random_encounter(rng, rules, holders)
    names = [entry.name for entry in encounter.entries]
    kept, saved = (Fight(encounter, seed, ask=names) for _ in range(2))
    asked = 0
    for _ in range(steps):
        if kept.over:
            break
        question = kept.question
        if question is None:
            saved.act(take_one(rng, kept, []))
        else:
            asked += 1
            assert not UNFILLED.search(question_text(question, {}))
            reply = rng.choice(question.options) if question.kind == CHOICE else None
            saved = reloaded(saved)
            kept.answer(reply)
            saved.answer(reply)
        assert saved.question == kept.question
        assert saved._state.key() == kept._state.key()
        check_moment(kept)
    assert [event.to_json() for event in saved.events] == [event.to_json() for event in kept.events]
    return asked
