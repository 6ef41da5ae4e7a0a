"""The grapple's actions, and the shared ones that it changes."""

from tussle.engine.edition import ActionRule
from tussle.rules.dnd35.grapple import (
    attacks,
    damage,
    effect_rulings,
    escaping,
    grabbing,
    hands,
    magic,
    moving,
    pins,
    rakes,
    rulings,
    starting,
    swallowing,
    throws,
)


def grapple_actions() -> list[ActionRule]:
    """In the order in which they are listed."""
    return [
        starting.StartGrapple(),
        escaping.Escape(),
        damage.GrappleDamage(),
        rakes.Rake(),
        swallowing.SwallowWhole(),
        swallowing.CutOut(),
        pins.Pin(),
        pins.Silence(),
        pins.BreakPin(),
        pins.Snatch(),
        damage.UseWeapon(),
        moving.GrappleMove(),
        throws.ThrowDown(),
        throws.Toss(),
        throws.Shift(),
        grabbing.SwitchHold(),
        escaping.Release(),
        hands.FetchComponent(),
        hands.ActivateItem(),
        starting.ChargeIntoGrapple(),
        rulings.SetHold(),
        rulings.EndHold(),
        effect_rulings.EffectHold(),
        effect_rulings.EffectGrapple(),
    ]


def changed_actions() -> list[ActionRule]:
    return [
        attacks.AttackAction(),
        attacks.FullAttackAction(),
        moving.Move(),
        hands.Draw(),
        magic.Cast(),
        magic.Declare(),
    ]
