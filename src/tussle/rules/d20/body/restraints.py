"""What a creature that is bound, or in gaseous form, cannot do."""

from typing import Final

from tussle.engine.action_tags import tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.register import rule
from tussle.model.action import Action
from tussle.model.creature import Reduction
from tussle.rules.d20.body.holding_gear import HOLDING_GEAR
from tussle.rules.d20.body.spellbook import spell_of

GASEOUS_FORM: Final = rule("core.gaseous-form")
GASEOUS: Final = "gaseous"
GASEOUS_SPEED: Final = 10
GASEOUS_REDUCTION: Final = Reduction(10, (frozenset(["magic"]),))

_NEEDS_LIMBS: Final = tagged("attack", "manoeuvre", "needs-hands", "needs-a-hand", "handles-item")


def restraint_refusal(actor: Combatant, action: Action, rule: ActionRule) -> Refusal | None:
    gaseous = GASEOUS in actor.conditions
    if not gaseous and "bound" not in actor.conditions:
        return None
    spell = spell_of(actor, action) if "spell" in rule.tags else None
    if spell is not None:
        barred = bool(spell.components) if gaseous else "S" in spell.components
    elif "special-ability" in rule.tags:
        barred = gaseous and "mental" not in rule.tags
    else:
        cuts = action.kind == "cut-free" or (gaseous and action.kind == "run")
        barred = cuts or "hostile" in rule.tags or bool(rule.tags & _NEEDS_LIMBS)
    if not barred:
        return None
    because, condition = (GASEOUS_FORM, GASEOUS) if gaseous else (HOLDING_GEAR, "bound")
    return Refusal(because, "barred-by", actor=actor.name, condition=condition)


def reductions_of(target: Combatant) -> tuple[Reduction, ...]:
    own = target.creature.reductions
    return (*own, GASEOUS_REDUCTION) if GASEOUS in target.conditions else own
