"""Words for the quick answer: standings, outcomes, and the figures that are wanted."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tussle.analysis import aftermath, forecast, standings
from tussle.analysis.forecast import Ending
from tussle.analysis.quick import Move, Spot
from tussle.model.action import Action
from tussle.text.charts import decimal, percent
from tussle.text.language import N_, _
from tussle.text.phrasebook import fill, term
from tussle.text.prompts import action_text

Names = Mapping[str, str]

_LABELS = {
    "swallowed": N_("Swallowed"),
    standings.PINNED: N_("Pinned"),
    standings.HELD: N_("Held"),
    standings.FREE: N_("Free"),
    standings.HOLDING: N_("Holding"),
    standings.PINNING: N_("Foe pinned"),
    standings.SWALLOWING: N_("Foe swallowed"),
}
_STANDINGS = {
    "swallowed": N_("{actor} is inside {target}"),
    standings.PINNED: N_("{actor} is pinned by {target}"),
    standings.HELD: N_("{actor} is held by {target}"),
    standings.FREE: N_("{actor} is free, next to {target}"),
    standings.HOLDING: N_("{actor} holds {target}"),
    standings.PINNING: N_("{actor} pins {target}"),
    standings.SWALLOWING: N_("{target} is inside {actor}"),
    standings.DOWN: N_("{actor} is down"),
    standings.FOE_DOWN: N_("{target} is down"),
}
_CHANGES = {
    aftermath.ABILITY: N_("{target}: {name:term} takes hold"),
    aftermath.CONDITION: N_("{target}: {name:term}"),
    forecast.RECOVERS: N_("{target}: no longer {name:term}"),
    forecast.DRAWS: N_("{target}: {name:term} in hand"),
    forecast.LOSES: N_("{target}: {name:term} out of hand"),
    forecast.GRIP: N_("the hold: {name:term}"),
    forecast.CUT: N_("damage from inside so far: {name}"),
}
_COSTS = {
    "attack": N_("one attack"),
    "standard": N_("standard action"),
    "move": N_("move action"),
    "full-round": N_("full-round action"),
    "free": N_("free action"),
}


def standing_label(standing: str) -> str:
    return _(_LABELS[standing])


def chance_label(chance: Fraction, samples: int) -> str:
    return "≈" * bool(samples) + percent(chance)


def cost_text(cost: str) -> str:
    return _(_COSTS[cost]) if cost in _COSTS else term(cost)


def verb(action: Action, names: Names) -> str:
    return action_text(replace(action, target=""), names)


def move_text(move: Move, names: Names) -> str:
    on_itself = move.action.target == move.actor
    text = action_text(move.action, names) if on_itself else verb(move.action, names)
    return _("{action}, with both hands free").format(action=text) if move.bare_handed else text


def _standing(standing: str, spot: Spot, names: Names) -> str:
    return fill(_STANDINGS[standing], {"actor": spot.actor, "target": spot.foe}, names)


def heading(spot: Spot, names: Names) -> str:
    both = (spot.state.get(spot.actor), spot.state.get(spot.foe))
    conditions = [
        fill(_CHANGES[aftermath.CONDITION], {"target": who.name, "name": name}, names)
        for who in both
        for name in sorted(who.conditions)
    ]
    return "; ".join([_standing(spot.standing, spot, names), *conditions]) + "."


def foes_turn_heading(spot: Spot, names: Names) -> str:
    template = N_("What {target} does next, if nothing changes")
    if spot.keeping_hold is not spot:
        template = N_("What {target} does next, if {actor} keeps the hold")
    return fill(template, {"actor": spot.actor, "target": spot.foe}, names)


def ending_text(ending: Ending, move: Move | None, spot: Spot, names: Names) -> str:
    parts = []
    if move is not None and move.rule.goal:
        attacks = move.rule.goal == "hit"
        yes, no = (_("a hit"), _("a miss")) if attacks else (_("success"), _("failure"))
        cuts = any(kind == forecast.CUT for _whose, kind, _name in ending.changes)
        parts.append(yes if ending.succeeded else _("a hit") if cuts else no)
    if ending.standing != spot.standing or move is None:
        is_rung = ending.standing in _LABELS
        told = standing_label(ending.standing).lower() if is_rung else ""
        parts.append(told or _standing(ending.standing, spot, names))
    if ending.hurt:
        taken = {"target": spot.actor, "mean": round(ending.mean_loss(0))}
        parts.append(fill(N_("{target} takes about {mean}"), taken, names))
    parts += [
        fill(_CHANGES[kind], {"target": whose, "name": name}, names)
        for whose, kind, name in ending.changes
    ]
    text = "; ".join(parts) or _("done")
    return text[:1].upper() + text[1:]


def step_text(
    before: Spot, move: Move | None, ending: Ending | None, now: Spot, names: Names
) -> str:
    who = {"actor": before.actor, "target": before.foe}
    if ending is None:
        changed = [
            f"{names.get(name, name)} {hp}"
            for name in who.values()
            if (hp := now.state.get(name).hp) != before.state.get(name).hp
        ]
        return _("Hit points: {changed}.").format(changed=", ".join(changed) or _("as they were"))
    what = move_text(move, names) if move else fill(N_("The turn of {target}"), who, names)
    return f"{what}. {ending_text(ending, move, before, names)}."


def gullet_lines(move: Move | None) -> list[str]:
    """Why an attack from inside is worth making when it cannot yet succeed."""
    if move is None or move.action.kind != "cut-out":
        return []
    swallow = move.state.get(move.foe).creature.swallow
    if swallow is None or not swallow.cut_out:
        return []
    done = sum(hold.damage_inside for hold in move.state.holds)
    text = _("Damage from inside adds up: {done} so far, and {needed} opens a way out.")
    return [text.format(done=done, needed=swallow.cut_out)]


def damage_lines(
    pair: Sequence[str], means: Sequence[float], drops: Sequence[float | None], names: Names
) -> list[str]:
    lines = []
    for name, mean, chance in reversed(list(zip(pair, means, drops, strict=True))):
        if mean >= 0.05:
            template = N_("Damage to {target}: {mean} on average.")
            if chance:
                template = N_(
                    "Damage to {target}: {mean} on average, and a {drops} chance to drop it."
                )
            figures = {"target": name, "mean": decimal(mean), "drops": percent(chance or 0)}
            lines.append(fill(template, figures, names))
    return lines


def _by_owner(template: str, figures: Iterable[tuple[str, str]], names: Names) -> tuple[str, ...]:
    owners: dict[str, dict[str, None]] = {}
    for name, figure in figures:
        owners.setdefault(name, {})[figure_label(figure)] = None
    return tuple(
        fill(template, {"actor": name, "figures": list(each)}, names)
        for name, each in owners.items()
    )


def figure_label(figure: str) -> str:
    return term({"bab": "base attack", "touch": "touch AC"}.get(figure, figure))


def needs_lines(figures: Iterable[tuple[str, str]], names: Names) -> tuple[str, ...]:
    return _by_owner(N_("For a chance, add to the figures of {actor}: {figures}."), figures, names)


def assumes_lines(figures: Iterable[tuple[str, str]], names: Names) -> tuple[str, ...]:
    template = N_("Not given for {actor}, and so worked out or taken as +0: {figures}.")
    return _by_owner(template, figures, names)
