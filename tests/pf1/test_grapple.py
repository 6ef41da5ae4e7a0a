import pytest
from dnd35.wrestlers import pairs
from pf1_staging import beast, held, pair, pf
from staging import Stage, duel, rule, setting, weapon

from tussle import Fight
from tussle.api.encounters import read_encounter
from tussle.model.attacks import LIGHT, TWO_HANDED, Damage
from tussle.model.dice import Dice
from tussle.model.effects import Spell
from tussle.model.scene import Hazard, Scene

GREATSWORD = weapon("greatsword", 5, "2d6+3", TWO_HANDED)
SPELLS = (Spell("gesture", 2, components="VS"), Spell("word", 1, components="V"))
CASTER = {"spells": SPELLS, "caster_level": 3, "abilities": {"int": 16}}
FIRE = Scene(hazards=(Hazard("fire", frozenset([(0, 1)]), Damage(Dice(1, 6), "fire")),))


def victims_turn(stage, *options):
    held(stage, *options).act("maintain", "B", [19])
    stage.end_turn()
    return stage


@rule("pf.escape", "pf.maintain", "pf.grappled")
def test_case_16():
    stage = pair({"cmb": 8, "cmd": 21}, {"cmb": 4, "cmd": 18})
    stage.act("grapple", "B", [10], {"opportunity": "no"})
    stage.end_turn()
    stage.act("escape", "A", [14])
    assert (stage.bonuses("pf-escape"), stage.needed("pf-escape")) == ([4], [19])
    stage.end_turn()
    stage.act("maintain", "B", [3])
    assert (stage.bonuses("pf-maintain"), stage.needed("pf-maintain")) == ([13], [16])
    assert stage.conditions("A") == {"grappled", "in control"}


@rule("pf.pinned")
def test_case_17():
    victim = {"ac": 17, "flat_footed": 14, "cmd": 20, "abilities": {"dex": 16}}
    stage = held(pair(b=victim), "pinned")
    stage.act("maintain", "B", [10])
    assert (stage.ac("B", "A"), stage.needed("pf-maintain")) == (10, [13])
    assert stage.conditions("B") == {"pinned"}


@rule("pf.grappled")
def test_both_lose_two_ac_against_everyone_and_cannot_move():
    stage = held(pair(None, None, pf("C", "c", (0, 1))))
    assert [stage.ac(name, "C") for name in "AB"] == [13, 13]
    assert stage.refusal("move", to=[-1, 0]) == stage.refusal("step", to=[-1, 0]) == "pf.grappled"


@rule("pf.grappled")
def test_undead_keep_their_dexterity():
    assert held(pair(b={"type": "undead"})).ac("B", "A") == 15


@rule("pf.grappled")
def test_the_grappled_make_no_attacks_of_opportunity():
    stage = Stage(pf("C", "a", (2, 0)), pf("A", "a", (0, 0)), pf("B", "b", (1, 0)))
    held(stage).act("move", to=[5, 0])
    assert not stage.noted("opportunity")


@rule("pf.victim-acts", "pf.grappled")
def test_the_victim_makes_a_full_attack_on_anyone_at_minus_two():
    swings = [weapon(bonus=8), weapon(bonus=3)]
    stage = victims_turn(pair(None, {"routine": swings}, pf("C", "a", (1, 1))))
    stage.act("full-attack", "C", [2, 2])
    assert stage.bonuses("attack") == [6, 1]


@rule("pf.victim-acts")
def test_the_victim_has_only_one_hand():
    stage = victims_turn(pair(b={"attacks": [GREATSWORD]}))
    assert stage.refusal("attack", "A", name="greatsword") == "pf.victim-acts"
    stage = victims_turn(pair(b={"routine": [weapon(), weapon("dagger", grip=LIGHT)]}))
    stage.act("attack", "A", [2], name="sword")
    assert stage.refusal("attack", "A", name="dagger") == "pf.victim-acts"


@rule("pf.maintain")
def test_a_failed_or_omitted_check_ends_the_hold():
    failed, omitted = held(pair()), held(pair())
    failed.act("pin", "B", [4])
    omitted.end_turn()
    assert not failed.state.holds and not omitted.state.holds


@rule("pf.maintain")
def test_one_option_a_round_and_only_for_the_controller():
    stage = held(pair())
    stage.act("pin", "B", [5])
    assert stage.refusal("grapple-damage", "B") == "core.actions"
    assert victims_turn(pair()).refusal("pin", "A") == "pf.maintain"


@rule("pf.maintain")
def test_a_controller_that_cannot_act_loses_the_hold():
    stage = held(pair())
    stage.act("condition", "A", name="stunned")
    assert not stage.state.holds


@rule("pf.maintain")
def test_the_five_to_maintain_is_for_later_rounds():
    stage = Stage(pf("B", "b", (1, 0)), beast())
    stage.act("move", to=(4, 0), dice=[15, 1, 15])
    stage.end_turn()
    stage.act("maintain", "B", [15])
    assert stage.bonuses("pf-maintain") == [9]
    stage.end_turn(2)
    stage.act("maintain", "B", [15, 1])
    assert stage.bonuses("pf-maintain") == [14]


@rule("pf.maintain")
def test_a_grab_after_the_holders_turn_has_the_five_in_its_next():
    stage = Stage(beast(), pf("B", "b", (1, 0)))
    stage.end_turn()
    stage.act("move", to=(4, 0), dice=[15, 1, 15])
    stage.end_turn()
    stage.act("maintain", "B", [15, 1])
    assert stage.bonuses("pf-maintain") == [14]


@rule("pf.release")
def test_only_the_controller_lets_go_and_it_is_free():
    assert victims_turn(pair()).refusal("release", "A") == "pf.release"
    stage = held(pair())
    stage.act("release", "B")
    assert not stage.state.holds and stage.state.turn.standard and stage.state.turn.move


@rule("pf.release")
def test_a_controller_lets_go_outside_its_turn():
    stage = held(Stage(pf("B", "b", (1, 0)), pf("A", "a", (0, 0))))
    assert "release" in stage.kinds("A")
    stage.act("release", "B", actor="A")
    assert not pairs(stage)


@rule("pf.move")
def test_both_move_at_half_speed_and_the_victim_ends_anywhere_adjacent():
    stage = held(pair())
    assert stage.refusal("grapple-move", "B", to=[4, 0]) == "core.grid"
    stage.act("grapple-move", "B", [5], {"pf-set-down": "4, 1"}, to=[3, 0])
    assert [(c.x, c.y) for c in stage.state.combatants] == [(3, 0), (4, 1)]
    assert stage.state.holds


@rule("pf.move")
@pytest.mark.parametrize(("dice", "hp", "holds"), [([5, 6], 30, 0), ([5, 5, 4], 26, 1)])
def test_a_hazard_gives_a_free_escape_at_four(dice, hp, holds):
    stage = held(pair(scene=FIRE))
    stage.act("grapple-move", "B", dice, {"pf-set-down": "0, 1"})
    assert stage.bonuses("pf-escape") == [9]
    assert (stage["B"].hp, len(stage.state.holds)) == (hp, holds)


@rule("pf.move")
def test_without_a_map_the_game_master_states_the_hazard():
    stage = held(pair(grid=False))
    stage.act("grapple-move", "B", [5, 6], options=["hazard"])
    assert stage.noted("escapes")


@rule("pf.damage")
def test_damage_by_a_one_handed_weapon_lethal_or_not_at_no_penalty():
    stage = held(Stage(pf("A", "a", (0, 0)), pf("B", "b", (1, 0))))
    stage.act("grapple-damage", "B", [5, 4], name="sword", options=["nonlethal"])
    assert (stage.bonuses("pf-maintain"), stage["B"].nonlethal) == ([10], 6)
    stage.end_turn(2)
    stage.act("grapple-damage", "B", [5, 3], name="unarmed strike", options=["lethal"])
    assert stage["B"].hp == 25


@rule("pf.damage", "core.weapons")
def test_armour_spikes_need_no_drawing_and_no_hand():
    spiked = pf("A", "a", (0, 0), attacks=[GREATSWORD, weapon("armor spikes", 5, "1d6+2", LIGHT)])
    stage = held(Stage(spiked, pf("B", "b", (1, 0))))
    assert stage.refusal("draw", name="armor spikes") == "core.weapons"
    stage.act("grapple-damage", "B", [5, 4], name="armor spikes")
    assert stage["B"].hp == 24 and stage["A"].wielding == ("greatsword",)


@rule("pf.damage")
def test_no_damage_by_a_two_handed_weapon():
    stage = held(Stage(pf("A", "a", (0, 0), attacks=[GREATSWORD]), pf("B", "b", (1, 0))))
    assert stage.refusal("grapple-damage", "B", name="greatsword") == "pf.damage"


@rule("pf.pin")
def test_the_pinner_stays_grappled_and_loses_its_dexterity_bonus():
    stage = held(pair({"ac": 17, "flat_footed": 13, "abilities": {"dex": 18}}))
    assert stage.ac("A", "B") == 15
    stage.act("pin", "B", [5])
    assert stage.ac("A", "B") == 13
    assert stage.conditions("A") == {"grappled", "pinning"}


@rule("pf.pinned")
def test_the_pinned_may_only_escape_or_speak():
    stage = victims_turn(pair(b=CASTER), "pinned")
    assert stage.kinds() - {"delay"} == {"escape", "reverse", "cast", "end-turn"}
    assert stage.refusal("cast", name="gesture") == stage.refusal("attack", "A") == "pf.pinned"


@rule("pf.tie-up")
def test_ropes_need_no_upkeep_and_a_twenty_is_not_enough():
    stage = held(pair({"cmb": 6}, None, pf("C", "b", (9, 9))), "pinned")
    stage.act("tie-up", "B", [2])
    assert (stage.conditions("A"), stage.conditions("B")) == (set(), {"pinned", "tied up"})
    stage.end_turn(4)
    stage.act("escape", dice=[20])
    assert stage.needed("pf-escape") == [26]
    assert "tied up" in stage.conditions("B")


@rule("pf.tie-up")
def test_only_one_who_cannot_escape_the_ropes_is_beaten():
    hopeless, strong = held(pair({"cmb": 6}), "pinned"), held(pair(), "pinned")
    for stage in (hopeless, strong):
        stage.act("tie-up", "B", [2])
    assert hopeless.state.winner == "a"
    strong.end_turn()
    strong.act("escape", dice=[20])
    assert not strong.state.holds


@rule("pf.tie-up")
def test_the_unconscious_are_tied_without_a_roll():
    stage = pair(None, None, pf("C", "b", (9, 9)))
    stage.act("set", "B", name="nonlethal", amount=31)
    stage.act("tie-up", "B")
    assert "tied up" in stage.conditions("B")


@setting("pf-tie-up")
def test_tying_the_merely_grappled():
    assert held(pair()).refusal("tie-up", "B") == "pf.tie-up"
    stage = held(pair(preset="book"))
    stage.act("tie-up", "B", [15])
    assert stage.bonuses("pf-maintain") == [0]
    assert "tied up" in stage.conditions("B")


@rule("pf.escape")
def test_escape_artist_takes_the_dexterity_penalty_and_has_no_natural_one():
    stage = victims_turn(pair(b={"skills": {"escape artist": 16}}))
    stage.act("escape", "A", [1], options=["escape-artist"])
    assert stage.bonuses("pf-escape") == [14]
    assert not stage.state.holds and stage.state.turn.move and not stage.state.turn.standard


@setting("pf-pin-escape")
@pytest.mark.parametrize(("value", "left"), [("free", set()), ("to-grappled", {"grappled"})])
def test_where_escaping_a_pin_leaves_the_victim(value, left):
    stage = victims_turn(pair(settings={"pf-pin-escape": value}), "pinned")
    stage.act("escape", "A", [10])
    assert stage.conditions("B") == left
    assert stage.noted("escapes")[0].setting == "pf-pin-escape"


@rule("pf.reverse")
def test_the_victim_takes_control():
    stage = victims_turn(pair())
    stage.act("reverse", "A", [10])
    stage.end_turn()
    assert stage.refusal("release", "B") == "pf.release"
    assert stage.conditions("B") == {"grappled", "in control"}


@rule("pf.helpers")
def test_a_second_grappler_aids_and_does_not_roll():
    friends = [pf("C", "a", (1, 1)), pf("D", "a", (2, 0))]
    stage = held(Stage(*friends, pf("A", "a", (0, 0)), pf("B", "b", (1, 0))))
    assert stage.refusal("grapple", "B") == "pf.helpers"
    for _ in friends:
        stage.act("aid-grapple", "A", [10])
        stage.end_turn()
    stage.act("maintain", "B", [10])
    assert stage.bonuses("pf-maintain") == [5 + 5 + 2 + 2 + 2]  # and A flanks with D


@rule("pf.helpers")
def test_aid_for_the_victim():
    stage = held(Stage(pf("C", "b", (0, 1)), pf("B", "b", (1, 0)), pf("A", "a", (0, 0))))
    stage.act("aid-grapple", "B", [10])
    stage.end_turn()
    stage.act("escape", dice=[2])
    assert stage.bonuses("pf-escape") == [7]


@rule("pf.stealth")
def test_invisibility_gives_a_victim_only_two_cmd():
    stage = held(pair())
    stage.act("condition", "B", name="invisible")
    stage.act("maintain", "B", [10])
    assert stage.needed("pf-maintain") == [17]
    stage.end_turn()
    stage.act("attack", "A", [2])
    assert (stage.bonuses("attack"), stage.needed("attack")) == ([3], [13])


@rule("pf.concentration")
@pytest.mark.parametrize(("face", "lost"), [(10, True), (11, False)])
def test_casting_in_a_grapple(face, lost):
    stage = victims_turn(pair(b=CASTER))
    stage.act("cast", dice=[face], name="gesture")
    assert (stage.bonuses("pf-concentration"), stage.needed("pf-concentration")) == ([6], [17])
    assert bool(stage.noted("spell-lost")) == lost


@setting("pf-somatic")
def test_somatic_components_can_be_barred():
    assert victims_turn(pair(b=CASTER)).refusal("cast", name="gesture") is None
    stage = victims_turn(pair(b=CASTER, settings={"pf-somatic": "barred"}))
    assert stage.refusal("cast", name="gesture") == "pf.concentration"
    assert stage.refusal("cast", name="word") is None


@rule("pf.grappled-by-effect")
def test_a_trap_holds_with_an_escape_dc():
    stage = pair()
    stage.act("effect-hold", "A", name="snare", amount=23)
    assert stage.conditions("A") == {"grappled"}
    assert stage.refusal("reverse") == "pf.reverse"
    stage.end_turn(2)
    stage.act("escape", dice=[18])
    assert stage.needed("pf-escape") == [23] and not stage.state.holds


@rule("pf.grappled-by-effect")
def test_a_spell_grapples_and_maintains_with_its_own_cmb():
    stage = pair()
    stage.act("effect-grapple", "A", [4], name="tentacles", amount=12)
    assert not stage.state.holds
    stage.act("effect-grapple", "A", [5], name="tentacles", amount=12)
    stage.act("escape", dice=[2])
    assert stage.needed("pf-escape") == [22]
    stage.act("effect-grapple", "A", [1], name="tentacles", amount=12)
    assert stage.bonuses("pf-effect-grapple") == [17] and not stage.state.holds


@rule("core.override")
def test_the_game_master_ends_a_pin_and_then_the_hold():
    stage = held(pair(), "pinned")
    stage.act("end-hold", "B", options=["pin"])
    assert stage.conditions("B") == {"grappled"}
    stage.act("end-hold", "B")
    assert not stage.state.holds


def test_options_say_what_a_victim_cannot_do_and_why():
    fight = Fight(read_encounter("ogre", "guard", rules="pf1"), seed=1)
    victim = fight.current
    holder = next(name for name in fight.combatants if name != victim)
    fight.act("set-hold", target=victim, name=holder)
    barred = {o.action.kind: o.refusal and o.refusal.rule for o in fight.options()}
    expected = {"escape": None, "reverse": None, "pin": "pf.maintain", "release": "pf.release"}
    assert (expected | {"move": "pf.grappled"}).items() <= barred.items()


def test_the_dexterity_that_a_pathfinder_grapple_takes_is_named_for_it():
    stage = duel(rules="pf1")
    stage.act("set-hold", "B", name="A")
    stage.act("attack", "B", [1])
    lost = stage.rolls("attack")[0]["against"]["parts"][-1]
    assert lost == {"name": "grappled dex", "amount": -2, "rule": "pf.grappled"}


@rule("pf.grappled")
def test_a_greatsword_serves_an_outsider_beside_a_grapple():
    stage = Stage(
        pf("C", "a", (1, 1), attacks=[GREATSWORD]), pf("A", "a", (0, 0)), pf("B", "b", (1, 0))
    )
    held(stage).act("attack", "B", [15, 4])
    assert stage["B"].hp == 30 - 4 - GREATSWORD.damage.bonus
