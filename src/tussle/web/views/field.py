"""The parts of a fight that both views show: its heading, badges, holds and map."""

from collections.abc import Iterable, Mapping

from tussle.api.status import Status
from tussle.engine.combatant import Combatant
from tussle.engine.holds import Hold
from tussle.engine.state import OPENING, SURPRISE, State
from tussle.rules.d20.body.modifiers import ABILITY_DAMAGE
from tussle.rules.d20.rulings.conditions import RemoveCondition
from tussle.text.language import N_, _
from tussle.text.phrasebook import fill, term
from tussle.web.schemas.views import Badge, HazardView, HoldView, MapView, Token


def heading(state: State) -> str:
    if state.over:
        return _("The fight is over")
    if state.phase == OPENING:
        return _("Before the fight")
    if state.phase == SURPRISE:
        return _("Surprise round")
    return _("Round {round}").format(round=state.round)


def ability_damage_text(lost: Mapping[str, int]) -> str:
    return ", ".join(f"{term(ability)} −{amount}" for ability, amount in lost.items())


def badges(status: Status) -> list[Badge]:
    """A timed condition is an effect of its own name, and is shown once."""
    removing = RemoveCondition()
    conditions = [
        Badge(
            id=name,
            label=term(name),
            remove=removing.kind if name in removing.names else "",
        )
        for name in dict.fromkeys(status.conditions)
        if name not in status.effects
    ]
    labels = {ABILITY_DAMAGE: ability_damage_text(status.ability_damage)}
    return conditions + [
        Badge(id=name, label=labels.get(name) or term(name), rounds=rounds, remove="remove-effect")
        for name, rounds in status.effects.items()
    ]


def hold_view(hold: Hold, names: Mapping[str, str]) -> HoldView:
    notes = [term(hold.kind)] if hold.kind != "grapple" else []
    notes += [term(hold.limb)] if hold.limb else []
    notes += [_("with that limb alone")] if hold.limb_only else []
    template, actor = N_("{actor} holds {target}"), hold.holder
    if hold.holder == hold.victim:  # ropes or a trap, with no creature behind them
        template = N_("{actor} is held")
    elif hold.pinner:
        template, actor = N_("{actor} pins {target}"), hold.pinner
    text = fill(template, {"actor": actor, "target": hold.other(actor)}, names)
    return HoldView(
        holder=hold.holder,
        victim=hold.victim,
        kind=hold.kind,
        pinner=hold.pinner,
        text=f"{text} ({', '.join(notes)})" if notes else text,
    )


def map_view(state: State, shown: Iterable[Combatant], with_secrets: bool) -> MapView:
    """A door may be a secret one, and a hazard a trap."""
    scene = state.scene
    return MapView(
        tokens=[
            Token(name=each.name, x=each.x, y=each.y, span=each.span, height=each.height)
            for each in shown
            if each.present
        ],
        walls=sorted(scene.walls),
        doors=[square for door in scene.doors if with_secrets for square in door.squares],
        difficult=sorted(scene.difficult),
        hazards=[
            HazardView(label=term(hazard.name), squares=sorted(hazard.squares))
            for hazard in (scene.hazards if with_secrets else ())
        ],
    )
