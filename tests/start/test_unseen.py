"""Attackers whom the target has not noticed, or cannot see."""

from dataclasses import replace

import pytest
from dnd35.wrestlers import LOSE, ann, bob, hold
from pf1_staging import held, pair, pf
from staging import Stage, duel, entry, rule, weapon

from tussle.model.attacks import Damage
from tussle.model.dice import Dice
from tussle.model.effects import Effect, Spell
from tussle.model.scene import Scene
from tussle.readers.effects import find_effect
from tussle.rules.d20.awareness.perception import sneak_bonus
from tussle.rules.d20.space.sight import miss_chance
from tussle.rules.d20.turns.initiative import initiative_bonus

VEIL = Effect("veil", conditions=("invisible",), rounds=9, tags=frozenset(["ends-on-attack"]))


def lurking(rules, **guard):
    rogue = entry(
        "Rogue", "a", (0, 0), rules=rules, sneak_attack=Dice(1, 6), routine=[weapon(), weapon()]
    )
    stage = Stage(rogue, entry("Guard", "b", (1, 0), rules=rules, **guard))
    stage["Rogue"].unnoticed_by = frozenset(["Guard"])
    return stage


@rule("core.invisibility", "start.newcomer-hidden")
def test_only_the_first_blow_from_hiding_denies_dexterity(rules):
    stage = lurking(rules)
    assert stage.ac("Guard", "Rogue") == 13
    stage.act("full-attack", "Guard", [15, 3, 4, 15, 3])
    assert stage.needed("attack") == [13, 15] and len(stage.rolls("sneak-attack")) == 1


@rule("core.invisibility", "start.flat-footed-exceptions")
def test_uncanny_dodge_keeps_it(rules):
    stage = lurking(rules, traits=["uncanny dodge"])
    stage.act("attack", "Guard", [1])
    assert stage.needed("attack") == [15]


@rule("core.concealment", "core.opportunity")
def test_fog_beyond_sight_is_as_darkness(rules):
    ogre = entry("Ogre", "b", (2, 0), rules=rules, size=1)
    fog = Scene(conditions=("fog",), sight=5)
    stage = Stage(entry("Ann", "a", (0, 0), rules=rules), ogre, scene=fog)
    assert stage.ac("Ann", "Ogre") == 13
    stage.act("move", to=(-2, 0))
    assert not stage.noted("opportunity")


@rule("start.listen")
@pytest.mark.parametrize(("edition", "bonus"), [("3.5", 2), ("pf1", 22)])
def test_only_pathfinder_makes_the_invisible_quieter(edition, bonus):
    stage = lurking(edition)
    stage.act("condition", "Rogue", name="invisible")
    assert sneak_bonus(stage.state, stage["Rogue"], False).total == bonus


@rule("pf.stealth")
def test_invisibility_hides_the_grappled_from_nobody():
    stage = pair(None, None, pf("C", "a", (2, 0)))
    stage.act("condition", "B", name="invisible")
    assert miss_chance(stage.state, stage["C"], stage["B"]) == 50
    held(stage)
    assert miss_chance(stage.state, stage["C"], stage["B"]) == 0


@rule("start.initiative")
def test_initiative_is_an_ability_check(rules):
    stage = lurking(rules, initiative=2)
    stage.act("condition", "Guard", name="shaken")
    assert initiative_bonus(stage.state, stage["Guard"], False).total == 0


@rule("core.spell", "core.invisibility")
def test_only_a_ray_or_an_area_can_be_aimed_at_the_unseen(rules):
    hurt = (Damage(Dice(1, 4)),)
    dart = Spell("dart", 1, Effect("dart", damage=hurt), range=100)
    ray = replace(dart, name="ray", touch="ranged")
    burst = Spell("burst", 1, Effect("burst", damage=hurt, radius=10), range=100)
    wizard = entry("Ann", "a", (0, 0), rules=rules, spells=(dart, ray, burst))
    stage = Stage(wizard, entry("Bob", "b", (6, 0), rules=rules))
    assert stage.refusal("cast", "Bob", name="dart") is None
    stage.act("condition", "Bob", name="invisible")
    refusals = [stage.refusal("cast", "Bob", name=name) for name in ("dart", "ray", "burst")]
    assert refusals == ["core.spell", None, None]


@rule("core.invisibility")
def test_a_trip_ends_invisibility():
    stage = duel({"feats": ["improved trip"]})
    stage.act("effect", "A", value=find_effect("invisibility"))
    stage.act("trip", "B", [1])
    assert "invisible" not in stage.conditions("A")


@rule("core.invisibility")
@pytest.mark.parametrize("kind", ["grapple-damage", "pin"])
def test_a_check_against_a_held_foe_ends_invisibility(kind):
    for stage, victim, dice in [
        (hold(Stage(ann(), bob()), "Ann", "Bob"), "Bob", LOSE),
        (held(pair()), "B", [1]),
    ]:
        stage.act("effect", stage.current, value=VEIL)
        stage.act(kind, victim, dice)
        assert "invisible" not in stage.conditions(stage.current)


@rule("core.invisibility", "grapple.join")
def test_joining_a_pile_ends_invisibility():
    stage = hold(Stage(entry("Cy", "a", (2, 0)), ann(), bob()), "Ann", "Bob")
    stage.act("effect", "Cy", value=VEIL)
    stage.act("grapple", "Bob", LOSE)
    assert "invisible" not in stage.conditions("Cy")


@rule("start.spot", "core.no-map")
def test_without_a_map_a_hider_is_still_as_far_off_as_it_was_sighted(rules):
    watcher = entry("Ann", "a", rules=rules)
    stage = Stage(watcher, entry("Bob", "b", rules=rules), scene=Scene(distance=70), grid=False)
    stage.act("noticed", "Bob", options=["unnoticed"])
    assert stage.refusal("attack", "Bob") == "start.awareness"
    # Spot 16 would beat its Hide of 10, but for the 7 that the distance adds.
    stage.end_turn(2, dice=[8, 16])
    assert stage["Bob"].unnoticed_by == {"Ann"}
    stage.act("noticed", "Bob")
    assert stage.refusal("attack", "Bob") is None


def test_an_attack_of_opportunity_gives_a_lurker_away():
    stage = duel()
    stage["B"].unnoticed_by = frozenset(["A"])
    stage.act("move", to=(-3, 0), dice=[1])
    assert not stage["B"].unnoticed_by


@rule("start.light")
@pytest.mark.parametrize(("light", "ac"), [(0, 13), (20, 15)])
def test_a_foe_that_darkness_hides_denies_the_dexterity_bonus(light, ac):
    stage = duel(
        {"senses": {"darkvision": 60}},
        {"entry_fields": {"light": light}},
        scene=Scene(distance=5, conditions=("darkness",)),
    )
    assert (stage.ac("B", "A"), stage.ac("A", "B")) == (ac, 15)
