"""Every bundled spell, in a fight of each edition."""

from dataclasses import replace

import pytest
from casters import BOTH, mage, orc

import tussle
from tussle.model.encounter import Encounter
from tussle.model.settings import make_settings
from tussle.readers.effects import effect_from_dict, effect_to_dict, find_spell
from tussle.readers.effects.spell_files import spell_names
from tussle.readers.effects.spells import printed_dc
from tussle.text.effect_words import effect_text

PROOFS = {"spell-takes-effect", "unaffected", "zone", "spell-wall", "roll", "reminder"}


def test_over_a_hundred_have_their_effects_in_each_edition():
    for rules in BOTH:
        assert sum(bool(find_spell(name, rules=rules).effect) for name in spell_names()) > 100


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("name", spell_names())
def test_it_is_cast_used_up_and_played_out(name, rules):
    skilled = {"skills": {"concentration": 40}, "hp": 300, "bab": 30}
    caster = mage(name, rules=rules, level=17, entry_fields={"initiative": 30}, **skilled)
    [spell] = caster.creature.spells
    foe = orc(at=(1, 0), rules=rules, hp=40, attacks=[], entry_fields={"tactic": "passive"})
    foe = replace(foe, creature=replace(foe.creature, subtypes=frozenset(["extraplanar"])))
    fight = tussle.Fight(Encounter(rules, (caster, foe), make_settings("book", None)), seed=3)
    action = next(each for each in fight.legal_actions() if each.kind == "cast")
    fight.act("cast", target=action.target, name=name, options=["defensively"])
    for _ in range(2):
        if not fight.over:
            fight.act("end-turn")
    types = [event.type for event in fight.events]
    assert "spell-lost" not in types
    assert PROOFS.intersection(types[types.index("casts") + 2 :])
    assert fight._state.get("Mage").counter(f"cast {name}") == 1
    saves = [e.data for e in fight.events if e.type == "roll" and e.data["purpose"] == "save"]
    assert all(save["against"]["total"] == printed_dc(spell) for save in saves)
    assert fight.narrate()
    if spell.effect:
        assert effect_text(spell.effect)
        assert effect_from_dict(effect_to_dict(spell.effect), rules) == spell.effect
