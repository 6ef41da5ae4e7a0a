"""What a creature does when nobody plays it."""

import pytest
from featured import feature
from staging import Stage, bundled, entry, rule, weapon

import tussle
from tussle.analysis.tactics import tactic_for
from tussle.model.attacks import TWO_HANDED, UNARMED, Damage
from tussle.model.creature import Reduction
from tussle.model.dice import parse_dice
from tussle.model.scene import Hazard, Scene
from tussle.rules.d20.space.sight import has_cover

BOW = weapon("longbow", 8, "1d8+1", TWO_HANDED, range=100)
UNDEAD = {"type": "undead", "alignment": "NE"}


def ann(rules="pf1", *tables, **figures):
    features = tuple(feature(rules, **table) for table in tables)
    return entry("Ann", "party", (0, 0), rules=rules, features=features, **figures)


def foe(name="Bob", at=(1, 0), rules="pf1", **figures):
    return entry(name, "foes", at, rules=rules, **figures)


def choice(stage):
    return tactic_for(stage.state.edition.name).act(stage.state, stage[stage.current])


def test_an_archer_steps_clear_of_her_allys_cover():
    stage = Stage(ann(attacks=[BOW]), entry("Cid", "party", (1, 0), rules="pf1"), foe(at=(6, 0)))
    assert has_cover(stage.state, stage["Ann"], stage["Bob"], True)
    way = choice(stage)
    stage.act(way.kind, to=way.to)
    assert not has_cover(stage.state, stage["Ann"], stage["Bob"], True)
    assert choice(stage).kind == "attack"


@pytest.mark.parametrize(
    "proof",
    [
        {"subtypes": ["incorporeal"]},
        {"reductions": (Reduction(20),)},
        {"subtypes": ["swarm"], "size": -3},
    ],
)
def test_nobody_swings_at_what_it_cannot_hurt(proof):
    assert choice(Stage(ann(), foe(**proof))).kind == "total-defence"
    assert choice(Stage(ann(), foe(**proof), foe("Cid", (0, 4)))).target == "Cid"


def test_it_draws_the_weapon_that_can_hurt():
    dagger = weapon("dagger", 5, "1d4", qualities=frozenset(["magic"]))
    action = choice(Stage(ann(attacks=[weapon(), dagger]), foe(subtypes=["incorporeal"])))
    assert (action.kind, action.name) == ("draw", "dagger")


def test_it_goes_round_a_hazard():
    fire = Hazard("fire", frozenset([(2, -1), (2, 0), (2, 1)]), Damage(parse_dice("1d6"), "fire"))
    stage = Stage(ann(), foe(at=(5, 0)), scene=Scene(hazards=(fire,)))
    action = choice(stage)
    assert action.kind == "move" and action.path and fire.squares.isdisjoint(action.path)


def test_the_helpless_are_finished_when_it_is_safe_and_left_when_it_is_not():
    held = foe(entry_fields={"conditions": ("paralysed",)})
    assert choice(Stage(ann(), held, foe("Cid", (12, 0)))).kind == "coup-de-grace"
    assert choice(Stage(ann(), held, foe("Cid", (0, 1)))).target == "Cid"
    asleep = foe(entry_fields={"conditions": ("asleep",)})
    assert choice(Stage(ann(), asleep, foe("Cid", (0, 8)))).target == "Cid"


@pytest.mark.parametrize(
    ("rules", "tables", "figures", "theirs", "kind"),
    [
        ("3.5", [{"name": "rage"}], {}, {}, "rage"),
        ("3.5", [{"name": "smite evil"}], {}, UNDEAD, "smite-evil"),
        ("pf1", [{"name": "smite evil"}], {}, UNDEAD, "smite-evil"),
        ("pf1", [{"name": "smite evil"}], {}, {"alignment": "N"}, "attack"),
        ("3.5", [{"name": "turn undead", "amount": 3, "uses": 3}], {}, UNDEAD, "turn-undead"),
        (
            "pf1",
            [{"name": "channel positive energy", "dice": "3d6", "dc": 14}],
            {},
            UNDEAD,
            "channel-to-harm",
        ),
        (
            "pf1",
            [{"name": "lay on hands", "dice": "2d6", "uses": 2}],
            {"entry_fields": {"hp": 9}},
            {},
            "lay-on-hands",
        ),
        ("pf1", [], {"feats": ["vital strike"]}, {}, "vital-strike"),
        (
            "pf1",
            [],
            {"feats": ["vital strike"], "routine": [weapon(), weapon()]},
            {},
            "full-attack",
        ),
        ("pf1", [], {"feats": ["deadly aim"], "attacks": [BOW]}, {"at": (8, 0)}, "deadly-aim"),
        ("3.5", [], {"feats": ["rapid shot"], "attacks": [BOW]}, {"at": (8, 0)}, "rapid-shot"),
        ("3.5", [], {"feats": ["spring attack"]}, {"at": (4, 0)}, "spring-attack"),
        (
            "pf1",
            [],
            {"feats": ["stunning fist"], "attacks": [weapon("unarmed strike", grip=UNARMED)]},
            {},
            "stunning-fist",
        ),
    ],
)
def test_it_uses_what_it_has(rules, tables, figures, theirs, kind):
    assert choice(Stage(ann(rules, *tables, **figures), foe(rules=rules, **theirs))).kind == kind


def test_a_coup_de_grace_is_given_with_something_that_wounds():
    touch = weapon("touch", 9, "0", "natural", touch=True)
    held = foe(entry_fields={"conditions": ("helpless",)})
    action = choice(Stage(ann(attacks=[touch, weapon("claw", 5, "1d4", "natural")]), held))
    assert (action.kind, action.name) == ("coup-de-grace", "claw")


def test_a_stunning_fist_opens_a_flurry():
    fist, flurry = (weapon("unarmed strike", bonus, grip=UNARMED) for bonus in (7, 5))
    feats = ["stunning fist", "improved unarmed strike"]
    stage = Stage(ann(feats=feats, attacks=[fist], routines=((fist,), (flurry, flurry))), foe())
    opening = choice(stage)
    stage.act(opening.kind, "Bob", [2], options=opening.options)
    assert stage.bonuses("attack") == [5] and choice(stage).kind == "attack"


def test_power_attack_is_spent_on_damage_reduction():
    axe = weapon("greataxe", 15, "1d12+4", TWO_HANDED)
    hewer = ann("3.5", feats=["power attack"], attacks=[axe])
    action = choice(Stage(hewer, foe(rules="3.5", reductions=(Reduction(10),))))
    assert (action.kind, action.amount) == ("power-attack", 3)


def test_a_wrestler_does_not_grapple_when_outnumbered():
    wrestler = ann("3.5", feats=["improved grapple"], grapple=12)
    bob = foe(rules="3.5")
    assert choice(Stage(wrestler, bob)).kind == "grapple"
    assert choice(Stage(wrestler, bob, foe("Cid", (0, 1), "3.5"))).kind == "attack"


@rule("core.morale")
@pytest.mark.parametrize("grid", ["grid", "none"])
@pytest.mark.parametrize(
    ("key", "event"), [("flees-at = 0.9", "gets-away"), ('yields-at = "90%"', "yields")]
)
def test_a_creature_set_to_flee_or_yield_leaves_the_fight_alive(tmp_path, key, event, grid):
    path = tmp_path / "rout.toml"
    path.write_text(
        f'map = "{grid}"\n[[combatant]]\ncreature = "ogre"\nside = "foes"\nhp = 26\n{key}\n'
        '[[combatant]]\ncreature = "guard"\nside = "party"\n'
    )
    fight = tussle.load(path, seed=1)
    fight.play()
    assert event in [each.type for each in fight.events]
    assert fight.events[-1].data["winner"] == "party"


@pytest.mark.parametrize("rules", ["3.5", "pf1"])
def test_a_dragon_breathes_from_afar_before_it_charges(rules):
    stage = Stage(
        entry("Dragon", "red", (0, 0), like=bundled("young red dragon", rules)),
        entry("B", "blue", (6, 0), rules=rules),
    )
    assert tactic_for(rules).act(stage.state, stage["Dragon"]).kind == "breath"
