from staging import entry, rule, weapon

from tussle.api.fight import Fight
from tussle.model.creature import Reduction
from tussle.model.encounter import Encounter


def ending(fight):
    *_, before, end = fight.play()
    return before.data.get("why"), end.data["winner"], end.data["rounds"]


def armoured(reduction, **figures):
    figures["reductions"] = (Reduction(reduction),)
    pair = [entry(name, name, **figures) for name in ("Ann", "Bob")]
    return Fight(Encounter("3.5", tuple(pair)), 1)


@rule("core.stalemate")
def test_two_who_cannot_hurt_each_other_draw_early():
    # A critical hit of 1d8+2 does 20 at most.
    assert ending(armoured(20)) == ("harmless", None, 10)


def test_a_fight_goes_on_while_a_critical_hit_could_tell():
    assert ending(armoured(19, hp=1_000)) == ("too-long", None, 200)


def test_two_who_only_defend_draw_early():
    assert ending(armoured(0, entry_fields={"tactic": "passive"})) == ("all-defend", None, 10)


def test_a_newcomer_is_waited_for():
    late = entry("Cy", "Ann", entry_fields={"arrives": 15}, attacks=[weapon(bonus=30, damage="99")])
    pair = [entry(name, name, reductions=(Reduction(20),)) for name in ("Ann", "Bob")]
    assert ending(Fight(Encounter("3.5", (*pair, late)), 1))[1] == "Ann"
