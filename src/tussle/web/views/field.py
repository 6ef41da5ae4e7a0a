"""The parts of a fight that both views show: its heading, badges, holds and map."""

from collections.abc import Container, Mapping

from tussle.api.screen import OPENING, SURPRISE, Grip, Screen
from tussle.api.status import Status, is_drain, loss_behind, ruling_that_removes
from tussle.text.language import N_, _
from tussle.text.phrasebook import fill, term
from tussle.web.schemas.views import Badge, HazardView, HoldView, LightView, MapView, Token


def heading(screen: Screen) -> str:
    if screen.fight.over:
        return _("The fight is over")
    if screen.phase == OPENING:
        return _("Before the fight")
    if screen.phase == SURPRISE:
        return _("Surprise round")
    return _("Round {round}").format(round=screen.fight.round)


def ability_damage_text(lost: Mapping[str, int]) -> str:
    return ", ".join(f"{term(ability)} −{amount}" for ability, amount in lost.items())


def badges(status: Status) -> list[Badge]:
    """A timed condition is an effect of its own name, and is shown once."""
    conditions = [
        Badge(id=name, label=term(name), remove=ruling_that_removes(name))
        for name in dict.fromkeys(status.conditions)
        if name not in status.effects
    ]
    return conditions + [
        Badge(id=name, label=_effect_label(status, name), rounds=rounds, remove="remove-effect")
        for name, rounds in status.effects.items()
    ]


def _effect_label(status: Status, name: str) -> str:
    lost = loss_behind(status, name)
    if not lost:
        return term(name)
    if isinstance(lost, int):
        return f"{term(name)}: {lost}"
    text = ability_damage_text(lost)
    return _("{lost} (drain)").format(lost=text) if is_drain(name) else text


def hold_view(hold: Grip, names: Mapping[str, str]) -> HoldView:
    notes = [term(hold.kind)] if hold.kind not in ("grapple", "effect") else []
    notes += [term(hold.limb)] if hold.limb else []
    notes += [_("with that limb alone")] if hold.limb_only else []
    template, actor = N_("{actor} holds {target}"), hold.holder
    if hold.holder == hold.victim:  # ropes or a trap, with no creature behind them
        template = N_("{actor} is held")
    elif hold.pinner:
        template, actor = N_("{actor} pins {target}"), hold.pinner
    other = hold.victim if actor == hold.holder else hold.holder
    text = fill(template, {"actor": actor, "target": other}, names)
    return HoldView(
        holder=hold.holder,
        victim=hold.victim,
        kind=hold.kind,
        pinner=hold.pinner,
        text=f"{text} ({', '.join(notes)})" if notes else text,
    )


def map_view(screen: Screen, shown: Container[str], with_secrets: bool) -> MapView:
    """A door may be a secret one, and a hazard a trap."""
    scene = screen.scene
    return MapView(
        tokens=[
            Token(name=each.name, x=each.at[0], y=each.at[1], span=each.span, height=each.height)
            for each in screen.standings.values()
            if each.present and each.name in shown
        ],
        walls=sorted(scene.walls),
        doors=[square for door in scene.doors if with_secrets for square in door.squares],
        difficult=sorted(scene.difficult),
        hazards=[
            HazardView(label=term(hazard.name), squares=sorted(hazard.squares))
            for hazard in (scene.hazards if with_secrets else ())
        ]
        + [
            HazardView(label=term(trap.name), squares=sorted(trap.squares))
            for trap in scene.traps
            if with_secrets or trap.found_by
        ],
        zones=[
            HazardView(label=term(name) if with_secrets else "", squares=squares)
            for name, squares in screen.zones
        ],
        lights=[LightView(at=light.at, radius=light.radius) for light in scene.lights],
    )
