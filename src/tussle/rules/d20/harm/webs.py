"""core.web: moving in a web, and setting it alight."""

from dataclasses import replace
from typing import Final

from tussle.engine.active_effects import ActiveEffect, ActiveZone
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.attacks import Damage
from tussle.model.dice import Dice
from tussle.model.effects import CHECKED, WADED, Effect
from tussle.model.scene import Square
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.holdable import cannot_be_held, is_swallowed, moves_freely
from tussle.rules.d20.body.modifiers import add_ability_shift, add_modifiers, modifiers_on
from tussle.rules.d20.harm.damage import hurt_by
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.lasting import is_under, remove_effect
from tussle.rules.d20.space.geometry import squares_of
from tussle.rules.d20.space.spell_walls import standing_in
from tussle.rules.d20.space.webs import WEB, WEB_FIRE_STEP, webs_of
from tussle.rules.d20.space.zones import is_inside

WEB_ROLL: Final = Roll(WEB, "through-web")
BURNS: Final = Note(WEB, "web-burns", seen=Seen())
BURNS_AWAY: Final = Note(WEB, "web-burns-away", seen=Seen("squares"))

# What a web that must be waded does to all who are in it, stuck or not.
STRANDS: Final = Effect("sticky strands", conditions=("entangled", "immobilised"))
_FLAMES: Final = (Damage(Dice(2, 4), "fire"),)

WEB_STEP: Final = StepName("web")
_MOVING: Final = frozenset(["moving"])


def _web_over(state: State, who: Combatant, kind: str) -> ActiveZone | None:
    if not is_there(who) or moves_freely(who) or cannot_be_held(who) or is_swallowed(state, who):
        return None
    for web in webs_of(state):
        zone = web.timer.effect.zone
        if zone is not None and zone.web == kind and is_inside(who, web):
            return web
    return None


def _checked(state: State) -> str:
    """Marks the turn, once for each of its move actions."""
    return f"through the web {state.turn.move} {state.turn.standard}"


def web_steps(state: State, who: Combatant, moved: bool) -> list[Step]:
    if (_web_over(state, who, WADED) is not None) != is_under(who, STRANDS):
        return [Step(WEB_STEP, who.name)]
    own_move = moved and who.name == state.turn.actor and _checked(state) not in state.turn.marks
    if own_move and _web_over(state, who, CHECKED) is not None:
        return [Step(WEB_STEP, who.name, flags=_MOVING)]
    return []


@step(WEB_STEP)
def _meet_web(table: Table, state: State, step: Step) -> None:
    who = state.get(step.actor)
    web = _web_over(state, who, CHECKED)
    if step.flags and web is not None:
        state.turn.mark(_checked(state))
        _push_through(table, state, who, web.timer)
    elif _web_over(state, who, WADED) is None:
        remove_effect(table, state, who, STRANDS.name)
    elif not is_under(who, STRANDS):
        apply_effect(table, state, None, [who], STRANDS)


def _push_through(table: Table, state: State, who: Combatant, timer: ActiveEffect) -> None:
    """By the better of CMB and Escape Artist. One that fails is stuck."""
    effect = timer.effect
    if effect.save is None or is_under(who, effect):
        return
    force = table.tally("CMB", who.creature.cmb or 0)
    add_ability_shift(force, state, who, "str")
    add_modifiers(force, modifiers_on(state, who), "attack")
    skill = skill_bonus(state, who, "escape artist", table.listening)
    best = skill if skill.total > force.total else force
    if not table.check(WEB_ROLL, who, best, table.dc(effect.save.dc)):
        apply_effect(table, state, state.named.get(timer.source), [who], replace(effect, save=None))


def burn_squares(
    table: Table, state: State, source: Combatant | None, squares: frozenset[Square]
) -> None:
    """The web there burns away, and with it that around anyone who stands there."""
    webs = webs_of(state)
    alight = frozenset([at for web in webs for at in web.squares if at in squares])
    if not alight:
        return
    table.note(BURNS_AWAY, source, squares=len(alight))
    for each in standing_in(state, alight):
        if any(is_inside(each, web) for web in webs):
            state.push(Step(WEB_FIRE_STEP, each.name))
            alight -= frozenset(squares_of(each.x, each.y, each.span))
    state.zones = tuple(
        [replace(z, squares=z.squares - alight) if z in webs else z for z in state.zones]
    )


@step(WEB_FIRE_STEP)
def _burn(table: Table, state: State, step: Step) -> None:
    """Fire has reached a creature: the web in its space burns away around it."""
    who = state.get(step.actor)
    burning = [web for web in webs_of(state) if is_inside(who, web)]
    if not burning:
        return
    gone = frozenset(squares_of(who.x, who.y, who.span))
    state.zones = tuple(
        [replace(z, squares=z.squares - gone) if z in burning else z for z in state.zones]
    )
    table.note(BURNS, who)
    for name in [STRANDS.name, *[web.timer.effect.name for web in burning]]:
        remove_effect(table, state, who, name)
    if is_there(who):
        hurt_by(table, state, None, who, _FLAMES, WEB)
