"""What a caster chooses when it is left to itself."""

from casters import mage, orc
from staging import Stage, weapon

from tussle.analysis.tactics import tactic_for
from tussle.engine.holds import Hold
from tussle.rules.d20.actions.spell_release import targets_of
from tussle.rules.d20.body.spellbook import spell_of

BRUTE = {"attacks": [weapon(damage="2d8+9")], "hp": 80}


def choice(*entries):
    stage = Stage(*entries)
    return stage, tactic_for("3.5").act(stage.state, stage["Mage"])


def test_it_opens_with_control_against_a_brute():
    assert choice(mage("magic missile", "hold person", level=5), orc(**BRUTE))[1].name == (
        "hold person"
    )


def test_it_wastes_nothing_on_the_immune():
    spells = mage("hold monster", "fireball", "magic missile")
    assert choice(spells, orc(type="undead", immunities=["fire"]))[1].name == "magic missile"


def test_it_puts_a_fireball_where_no_ally_is_caught():
    ally = orc("Ann", (5, 0), side="party")
    stage, action = choice(mage("fireball"), ally, orc())
    caught = targets_of(stage.state, stage["Mage"], spell_of(stage["Mage"], action), action)
    assert [each.name for each in caught] == ["Orc"]


def test_it_hastes_a_party_of_fighters():
    allies = [orc(f"Ally {y}", (1, y), side="party", **BRUTE) for y in range(3)]
    assert choice(mage("haste", "magic missile"), *allies, orc())[1].name == "haste"


def test_it_steps_out_of_reach_to_cast():
    assert choice(mage("magic missile"), orc(at=(1, 0)))[1].kind == "step"


def test_a_monster_prefers_its_claws_to_a_small_spell():
    _, action = choice(mage("magic missile", level=1, **BRUTE), orc(at=(1, 0)))
    assert action.kind in ("attack", "full-attack")


def test_it_teleports_out_of_a_hold():
    stage = Stage(mage("dimension door"), orc(at=(1, 0), **BRUTE))
    stage.state.add_hold(Hold("Orc", "Mage"))
    assert tactic_for("3.5").act(stage.state, stage["Mage"]).name == "dimension door"
