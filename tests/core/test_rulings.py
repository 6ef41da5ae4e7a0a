"""The game master's rulings."""

import pytest
from dnd35.wrestlers import hold
from loaded import mira_and_brute
from staging import Stage, bundled, creature, duel, entry, rule, weapon

import tussle
from tussle import InputError
from tussle.api.fight import Fight
from tussle.model.creature import Reduction, Reminder
from tussle.model.effects import Effect, Modifier
from tussle.model.encounter import Encounter
from tussle.model.messages import IllegalActionError


@rule("core.reminders")
def test_a_summoned_creature_brings_its_reminders():
    stage = duel()
    stage.act("summon", "A", value=creature("Imp", reminders=(Reminder("stench"),)), amount=3)
    assert stage.noted("reminder")[0].data["abilities"] == ["stench"]


@pytest.mark.parametrize("kind", ["summon", "edit"])
def test_a_ruling_cannot_bring_in_a_creature_of_another_edition(kind):
    assert duel().refusal(kind, "A", value=creature(rules="pf1")) == "core.override"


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


@rule("core.override")
def test_dice_in_a_ruling_are_rolled_once_for_all():
    stage = Stage(entry("A", "one"), entry("B", "two"))
    stage.act("damage", targets=["A", "B"], amount="2d6+3", dice=[8])
    assert (stage["A"].hp, stage["B"].hp) == (19, 19)
    stage.act("heal", "A", amount="1к8+1", dice=[4])
    assert stage["A"].hp == 24
    with pytest.raises(InputError, match="not dice"):
        stage.act("condition", "A", name="shaken", amount="1d4")


@rule("core.override")
def test_a_condition_in_ones_own_words_is_counted_down_and_changes_nothing():
    stage = Stage(entry("A", "one"), entry("B", "two"))
    stage.act("effect", "A", value=Effect("soaked", (Modifier("ac", -2),)))
    for name, rounds in (("soaked", 1), ("marked", 9), ("marked", 0)):
        stage.act("remark", "A", name=name, amount=rounds)
    assert [each.rounds_left for each in stage["A"].effects] == [None, 1, None]
    stage.end_turn(2)
    assert [each.effect.name for each in stage["A"].effects] == ["soaked", "marked"]
    assert stage.ac("A", "B") == 13
    assert stage.refusal("remark", "A", name=" ") == "core.override"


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


def test_a_condition_for_fewer_than_no_rounds_is_refused():
    with pytest.raises(tussle.IllegalActionError, match="negative"):
        mira_and_brute().act("condition", "Brute", name="shaken", amount=-2)


@rule("core.override")
def test_a_move_that_is_allowed_goes_beyond_the_speed_by_the_path_given_or_a_route():
    for fields in ({"to": (0, 9)}, {"path": [(0, y) for y in range(1, 10)]}):
        stage = duel(apart=9)
        assert stage.refusal("move", **fields)
        stage.allow("move", **fields)
        assert (stage["A"].x, stage["A"].y) == (0, 9)


@rule("core.override")
def test_an_action_that_was_allowed_is_finished_after_the_attack_that_it_provokes():
    stage = duel()
    stage.act("drop", name="sword")
    stage.act("condition", "A", name="nauseated")
    stage.allow("pick-up", name="sword", dice=[1])
    assert stage["A"].wielding == ("sword",)


@rule("core.override", "core.damage")
@pytest.mark.parametrize(("options", "hp"), [([], 22), (["weapon"], 27)])
def test_damage_by_a_ruling_is_reduced_only_where_it_is_a_weapons(options, hp):
    stage = duel(defender={"reductions": (Reduction(5),)})
    stage.act("damage", "B", amount=8, options=options)
    assert stage["B"].hp == hp


@rule("core.override")
def test_an_edit_arms_a_creature_anew_only_where_its_attacks_change():
    stage = duel()
    stage.act("drop", name="sword")
    stage.act("edit", "A", value=creature("A", hp=40))
    assert (stage["A"].hp, stage["A"].wielding) == (40, ())
    stage.act("edit", "A", value=creature("A", attacks=[weapon("axe")]))
    assert stage["A"].wielding == ("axe",)


@rule("start.distance")
def test_the_distance_cannot_be_ruled_once_the_fight_is_on():
    assert duel(grid=False).refusal("distance", amount=60)


@rule("core.override")
@pytest.mark.parametrize("fields", [{"to": (0, 9)}, {"path": [(0, y) for y in range(1, 10)]}])
@pytest.mark.parametrize(("rules", "dice"), [("3.5", [20, 1]), ("pf1", [19])])
def test_a_grapple_is_dragged_beyond_half_speed_where_that_is_allowed(rules, dice, fields):
    stage = hold(duel(rules=rules), "A", "B")
    stage.allow("grapple-move", "B", dice, **fields)
    assert stage["A"].y == 9
