"""Where two rules meet, and the small print of ordinary combat."""

import pytest
from staging import Stage, bundled, creature, entry, rule, weapon

from tussle.analysis.tactics import tactic_for
from tussle.api.fight import Fight
from tussle.model.action import Action
from tussle.model.attacks import LIGHT, NATURAL, TWO_HANDED, Damage
from tussle.model.creature import Reminder
from tussle.model.dice import Dice
from tussle.model.effects import Effect, Modifier, Spell
from tussle.model.encounter import Encounter
from tussle.model.messages import IllegalActionError
from tussle.model.scene import Scene
from tussle.readers.effects import find_effect
from tussle.rules.d20.turns.preview import first_roll

BOW = weapon("bow", 5, "1d8", TWO_HANDED, range=60)
DAGGER = weapon("dagger", 5, "1d4", LIGHT)
BLAST = Spell("blast", 2, Effect("blast", damage=(Damage(Dice(1, 6), "fire"),), radius=5), range=30)


def duel(attacker=None, defender=None, apart=1, rules="3.5", **stage):
    return Stage(
        entry("A", "red", (0, 0), rules=rules, **(attacker or {})),
        entry("B", "blue", (apart, 0), rules=rules, **(defender or {})),
        **stage,
    )


@rule("start.ready")
def test_the_attack_that_ends_a_charge_sets_off_an_action_readied_for_attacks():
    stage = duel(apart=5)
    stage.act("ready", name="attacks", then={"kind": "attack"})
    stage.end_turn()
    stage.act("charge", "A", [10, 3, 1])
    assert stage.needed("attack") == [13, 15]
    assert stage["B"].hp == 25


@rule("core.no-map")
def test_without_a_map_a_charge_approaches_its_target():
    stage = duel(grid=False)
    stage.act("ready", name="approaches", then={"kind": "attack"})
    stage.end_turn()
    stage.act("charge", "A", [10, 3, 1])
    assert stage["B"].hp == 25


def test_without_a_map_a_flier_still_has_a_height():
    stage = duel({"other_speeds": {"fly": 60}}, grid=False)
    stage.act("move", options="fly", amount=20)
    assert stage["A"].height == 20


def test_a_shot_is_foiled_by_a_readied_step_behind_a_wall():
    walls = frozenset((1, y) for y in range(1, 9))
    stage = Stage(
        entry("A", "red", (0, 0)),
        entry("B", "blue", (6, 0), attacks=[BOW]),
        scene=Scene(distance=30, walls=walls),
    )
    stage.act("ready", name="attacks", then={"kind": "move", "to": [0, 3]})
    stage.end_turn()
    stage.act("attack", "A")
    assert stage.noted("foiled")


@rule("core.conditions")
@pytest.mark.parametrize(
    ("condition", "kind", "refused"),
    [
        ("nauseated", "charge", True),
        ("nauseated", "run", True),
        ("nauseated", "move", False),
        ("panicked", "charge", True),
        ("blinded", "withdraw", True),
    ],
)
def test_conditions_bar_ways_of_moving(condition, kind, refused):
    stage = duel({"attacks": [weapon("bite", grip=NATURAL)]}, apart=5)
    stage.act("condition", "A", name=condition)
    assert stage.refusal(kind, "B") == ("core.conditions" if refused else None)


@rule("core.compulsions")
def test_the_panicked_run_but_only_away():
    stage = duel(apart=5)
    stage.act("condition", "A", name="panicked")
    assert stage.refusal("run", to=(-8, 0)) is None
    assert stage.refusal("run", "B") == "core.compulsions"


@rule("core.dying")
def test_the_disabled_move_at_half_speed():
    stage = duel({"entry_fields": {"hp": 0}}, apart=9)
    assert stage.refusal("move", to=(3, 0)) is None
    assert stage.refusal("move", to=(4, 0)) == "core.grid"


def test_a_disabled_creature_pays_once_for_a_whole_pounce():
    claws = [weapon("claw", grip=NATURAL)] * 2
    beast = {"routine": claws, "traits": ["pounce"], "feats": ["diehard"]}
    stage = duel(beast | {"entry_fields": {"hp": -1}}, apart=3)
    stage.act("charge", "B", [1, 1])
    assert stage["A"].hp == -2


def test_the_log_says_when_a_wound_undoes_being_stable():
    stage = duel()
    stage.act("damage", "B", amount=32)
    stage.act("condition", "B", name="stable")
    stage.act("damage", "B", amount=1)
    assert [event.data["health"] for event in stage.noted("health")] == ["dying"]


@rule("core.nonlethal")
def test_temporary_hit_points_count_against_nonlethal_damage():
    stage = duel()
    stage.act("set", "B", name="temporary-hp", amount=5)
    stage.act("damage", "B", amount=34, options="nonlethal")
    assert stage["B"].health == "healthy"
    stage.act("damage", "B", amount=1, options="nonlethal")
    assert stage["B"].health == "staggered"


@rule("core.weapons")
def test_one_who_falls_must_pick_its_weapon_up_again():
    stage = Stage(entry("A", "red", (0, 0)), entry("B", "blue", (5, 0)), entry("C", "red", (0, 1)))
    stage.act("damage", "A", amount=32)
    stage.act("heal", "A", amount=10)
    assert stage.noted("weapon-on-ground")
    stage.end_turn(2)
    assert stage.refusal("attack", "B", name="sword") == "core.weapons"
    stage.act("pick-up", name="sword")
    assert stage["A"].wielding == ("sword",)


@pytest.mark.parametrize(("condition", "held"), [("asleep", ()), ("paralysed", ("sword",))])
def test_a_sleeper_lets_go_of_its_weapon_and_the_paralysed_cannot(condition, held):
    stage = duel()
    stage.act("condition", "B", name=condition)
    assert stage["B"].wielding == held


@pytest.mark.parametrize(("bab", "refused"), [(1, None), (0, "core.actions")])
def test_a_weapon_is_drawn_as_part_of_a_move(bab, refused):
    stage = duel({"bab": bab, "entry_fields": {"wielding": ()}}, apart=4)
    stage.act("move", "B")
    stage.act("draw", name="sword")
    assert stage.refusal("attack", "B") == refused


def test_only_one_weapon_is_drawn_on_a_move():
    stage = duel({"attacks": [weapon(), DAGGER], "entry_fields": {"wielding": ()}}, apart=4)
    stage.act("move", "B")
    stage.act("draw", name="sword")
    stage.act("draw", name="dagger")
    assert stage.refusal("attack", "B") == "core.actions"


@rule("core.opportunity")
def test_a_tiny_creature_provokes_by_stepping_into_a_square():
    stage = duel({"size": -2})
    stage.act("step", to=(1, 0), dice=[10, 3])
    assert stage["A"].hp == 25


def test_flying_straight_up_provokes():
    stage = duel({"other_speeds": {"fly": 60}})
    stage.act("move", options="fly", amount=20, dice=[10, 3])
    assert (stage["A"].hp, stage["A"].height) == (25, 20)


def test_an_attack_of_opportunity_gives_a_lurker_away():
    stage = duel()
    stage["B"].unnoticed_by = frozenset(["A"])
    stage.act("move", to=(-3, 0), dice=[1])
    assert not stage["B"].unnoticed_by


@rule("start.flat-footed-exceptions")
def test_combat_reflexes_works_in_a_surprise_round_that_it_has_no_part_in():
    stage = duel(
        {"entry_fields": {"aware": True, "initiative": 20}},
        {"feats": ["combat reflexes"], "entry_fields": {"aware": False, "initiative": 1}},
        opening=[],
    )
    assert stage.state.phase == "surprise"
    stage.act("move", to=(-3, 0), dice=[10, 3])
    assert stage["A"].hp == 25


@rule("core.defence")
def test_fighting_defensively_cannot_wait_for_the_last_attack():
    stage = duel({"routine": [weapon(bonus=6), weapon(bonus=1)], "bab": 6})
    stage.act("attack", "B", [1])
    assert stage.refusal("attack", "B", options="defensively") == "core.defence"


@rule("core.cover")
def test_improved_precise_shot_ignores_cover_and_concealment():
    stage = duel({"attacks": [BOW], "feats": ["improved precise shot"]}, apart=5)
    stage.act("effect", "B", value=Effect("blur", (Modifier("concealment", 20),)))
    stage.act("attack", "B", [10, 4], options="cover")
    assert (stage.needed("attack"), stage["B"].hp) == ([15], 26)


@rule("core.flanking")
def test_stated_flanking_still_yields_to_improved_uncanny_dodge():
    stage = duel({"sneak_attack": Dice(1, 6)}, {"traits": ["improved uncanny dodge"]}, grid=False)
    stage.act("attack", "B", [10, 3], options="flanking")
    assert (stage.bonuses("attack"), stage["B"].hp) == ([5], 25)


@rule("core.trip")
def test_a_foe_two_sizes_smaller_cannot_trip_in_return():
    stage = Stage(
        entry("A", "red", (0, 0), size=1, feats=["improved trip"]),
        entry("B", "blue", (2, 0), size=-1),
    )
    stage.act("trip", "B", [15, 1, 20])
    assert len(stage.rolls("trip")) == 1


@rule("core.invisibility")
def test_a_trip_ends_invisibility():
    stage = duel({"feats": ["improved trip"]})
    stage.act("effect", "A", value=find_effect("invisibility"))
    stage.act("trip", "B", [1])
    assert "invisible" not in stage.conditions("A")


@rule("core.disarm")
def test_holding_on_to_a_bow_is_no_shot_into_melee():
    stage = Stage(
        entry("A", "red", (0, 0), feats=["improved disarm"]),
        entry("B", "blue", (1, 0), attacks=[BOW]),
        entry("C", "blue", (0, 1)),
    )
    stage.act("disarm", "B", [10, 10])
    assert stage.rolls("disarm")[0]["rivals"][0]["bonus"]["total"] == 5 - 4


@rule("core.saves")
def test_the_helpless_make_reflex_saves_with_dexterity_0():
    stage = duel(defender={"saves": {"ref": 4}})
    stage.act("condition", "B", name="paralysed")
    stage.act("save", "B", [10], name="ref", amount=15)
    assert stage.bonuses("save") == [4 - 2 - 5]


@rule("core.spell")
def test_the_centre_of_an_area_must_be_within_range():
    stage = duel({"spells": (BLAST,)}, apart=9)
    assert stage.refusal("cast", name="blast", to=(6, 0)) is None
    assert stage.refusal("cast", name="blast", to=(7, 0)) == "core.spell"


def test_an_entangled_caster_must_concentrate():
    stage = duel({"spells": (BLAST,)}, apart=5)
    stage.act("condition", "A", name="entangled")
    stage.act("cast", "B", [16], name="blast")
    assert stage.needed("cast-entangled") == [17]
    assert stage.noted("spell-lost")


def test_an_area_does_not_reach_into_a_gullet():
    stage = Stage(
        entry("Worm", "red", (0, 0), like=bundled("purple worm")), entry("B", "blue", (4, 0))
    )
    stage.act("attack", "B", [15, 2, 20, 1], name="bite")
    stage.end_turn(2)
    stage.act("swallow", "B", [20, 1, 2])
    hp = stage["B"].hp
    stage.act("effect", to=(stage["B"].x, stage["B"].y), value=BLAST.effect, dice=[6])
    assert (stage["B"].hp, stage["Worm"].hp) == (hp, bundled("purple worm").hp - 6)


@rule("core.reminders")
def test_a_summoned_creature_brings_its_reminders():
    stage = duel()
    stage.act("summon", "A", value=creature("Imp", reminders=(Reminder("stench"),)), amount=3)
    assert stage.noted("reminder")[0].data["abilities"] == ["stench"]


@pytest.mark.parametrize("kind", ["summon", "edit"])
def test_a_ruling_cannot_bring_in_a_creature_of_another_edition(kind):
    assert duel().refusal(kind, "A", value=creature(rules="pf1")) == "core.override"


@rule("pf.start")
@pytest.mark.parametrize(("parts", "bonus"), [((), 5), ((Modifier("ac", 2, "shield"),), 1)])
def test_a_shield_takes_one_of_the_two_hands_for_a_pathfinder_grapple(parts, bonus):
    empty = {"entry_fields": {"wielding": ()}, "ac_parts": parts}
    stage = duel(empty, {"entry_fields": {"wielding": ()}}, rules="pf1")
    stage.act("grapple", "B", [2])
    assert stage.bonuses("pf-grapple") == [bonus]


@pytest.mark.parametrize("kind", ["trip", "disarm"])
def test_the_preview_of_a_pathfinder_manoeuvre_has_the_cmd(kind):
    stage = duel(rules="pf1")
    assert first_roll(stage.state, stage["A"], Action(kind, "B"))[0].against.total == 17


@pytest.mark.parametrize("rules", ["3.5", "pf1"])
def test_a_dragon_breathes_from_afar_before_it_charges(rules):
    stage = Stage(
        entry("Dragon", "red", (0, 0), like=bundled("young red dragon", rules)),
        entry("B", "blue", (6, 0), rules=rules),
    )
    assert tactic_for(rules).act(stage.state, stage["Dragon"]).kind == "breath"


def test_a_gargantuan_creature_goes_round_a_wall_whose_gap_is_too_narrow():
    walls = frozenset((3, y) for y in range(-4, 6) if y not in (2, 3))
    entries = (
        entry("Worm", "red", (-3, 0), like=bundled("purple worm"), entry_fields={"aware": True}),
        entry("B", "blue", (12, 0), entry_fields={"aware": True, "tactic": "passive"}),
    )
    fight = Fight(Encounter("3.5", entries, scene=Scene(distance=60, walls=walls)), 1)
    fight.play()
    assert fight.winner == "red"


@rule("pf.adjacent")
def test_one_grabbed_while_passing_an_ally_stays_in_the_hold():
    stage = Stage(
        entry("A", "red", (0, 0), rules="pf1"),
        entry("Ally", "red", (1, 0), rules="pf1"),
        entry("Beast", "blue", (2, 1), like=bundled("tiger", "pf1")),
    )
    stage.act("move", path=[(1, 0), (1, -1)], dice=[15, 3, 15])
    assert "grappled" in stage.conditions("A")


@rule("grab.mid-routine")
def test_a_routine_that_a_grab_ended_stays_ended_when_the_victim_falls():
    stage = Stage(
        entry("Choker", "red", (0, 0), like=bundled("choker")),
        entry("B", "blue", (1, 0), size=-1, entry_fields={"hp": 5}),
        entry("C", "blue", (0, 1)),
    )
    stage.act("attack", "B", [15, 1, 20, 1, 3], name="tentacle")
    stage.act("release", "B")
    assert not stage.state.holds
    assert stage.refusal("attack", "C", name="tentacle") == "grab.mid-routine"


@rule("core.override")
@pytest.mark.parametrize("rules", ["pf1", "4e"])
def test_a_hold_ended_while_the_escape_waits_for_its_die_calls_the_escape_off(rules):
    orc = bundled("orc", rules)
    entries = tuple(
        entry(name, name, like=orc, entry_fields={"aware": True, "initiative": count})
        for name, count in (("A", 20), ("B", 10))
    )
    fight = Fight(Encounter(rules, entries), 1, ask=["A"])
    fight.act("set-hold", target="A", name="B")
    fight.act("escape")
    assert fight.question is not None
    fight.act("end-hold", target="A")
    assert (fight.question, fight.current) == (None, "A")
    assert "A can no longer do that." in fight.narrate()


@pytest.mark.parametrize("kind", ["damage", "heal"])
def test_a_ruling_takes_no_negative_amount(kind):
    assert duel().refusal(kind, "B", amount=-5) == "core.override"


@pytest.mark.parametrize(
    ("kind", "name", "hint"),
    [("condition", "pron", "Did you mean “prone”"), ("attack", "swrd", "sword, unarmed strike")],
)
def test_a_misspelt_name_is_answered_with_the_right_one(kind, name, hint):
    with pytest.raises(IllegalActionError, match=hint):
        duel().act(kind, "B", name=name)


def test_the_dexterity_that_a_pathfinder_grapple_takes_is_named_for_it():
    stage = duel(rules="pf1")
    stage.act("set-hold", "B", name="A")
    stage.act("attack", "B", [1])
    lost = stage.rolls("attack")[0]["against"]["parts"][-1]
    assert lost == {"name": "grappled dex", "amount": -2, "rule": "pf.grappled"}


def test_the_log_names_all_who_share_an_initiative_roll():
    pack = {"entry_fields": {"aware": True, "group": "orcs"}}
    stage = Stage(
        entry("A", "red", entry_fields={"aware": True}),
        *[entry(name, "blue", **pack) for name in "BCD"],
        opening=[15, 5],
    )
    assert stage.noted("shares-initiative")[0].data["allies"] == ["C", "D"]


def test_a_sleeper_woken_under_another_finds_a_square_of_its_own():
    stage = duel()
    stage.act("condition", "B", name="asleep")
    stage.act("move", to=(1, 0))
    stage.act("damage", "B", amount=1)
    assert (stage["B"].x, stage["B"].y) != (1, 0)


@rule("start.light")
@pytest.mark.parametrize(("light", "ac"), [(0, 13), (20, 15)])
def test_a_foe_that_darkness_hides_denies_the_dexterity_bonus(light, ac):
    stage = duel(
        {"senses": {"darkvision": 60}},
        {"entry_fields": {"light": light}},
        scene=Scene(distance=5, conditions=("darkness",)),
    )
    assert (stage.ac("B", "A"), stage.ac("A", "B")) == (ac, 15)
