"""The game master's view of a fight."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Final

from tussle.api.fight import Fight
from tussle.api.keeping import can_redo, controls_of, position_of
from tussle.api.screen import OPENING, STANDARD_OR_MOVE, Plan, Screen, Standing, status_named
from tussle.api.secrecy import Onlooker
from tussle.api.status import Status
from tussle.engine.asking import Control
from tussle.engine.events import Event
from tussle.model.dice import Dice
from tussle.model.scene import Scene
from tussle.readers.encounter_file import scene_to_dict
from tussle.text import arithmetic
from tussle.text.creature_sheet import EDITION_TITLES
from tussle.text.language import N_, _
from tussle.text.narration import narrate
from tussle.text.phrasebook import fill, term
from tussle.text.prompts import action_text
from tussle.text.standing_words import spent_text
from tussle.web.saved_fights import SavedFight
from tussle.web.schemas.common import Term
from tussle.web.schemas.steps import Narrowing
from tussle.web.schemas.views import (
    ArmorView,
    Awareness,
    CombatantDetail,
    CombatantView,
    FightView,
    MapView,
    OpeningView,
    SceneView,
)
from tussle.web.views.creatures import creature_sheet
from tussle.web.views.field import badges, heading, hold_view, map_view
from tussle.web.views.log import log_view
from tussle.web.views.options import offers, options_view, question_view
from tussle.web.views.terms import term_of, terms_of

_WHEN: Final = {
    "turn-end": N_("At the end of this turn"),
    "count": N_("Round {round}, on count {count}"),
    "round-end": N_("At the end of round {round}"),
}


def fight_view(saved: SavedFight) -> FightView:
    fight, screen = saved.fight, Screen(saved.fight)
    names, players = screen.names, screen.onlooker(saved.players_side)
    actor, armor = fight.current, screen.armor()
    sides = dict.fromkeys(each.side for each in screen.standings.values())
    return FightView(
        id=saved.id,
        revision=saved.revision,
        title=fight.title,
        rules=fight.rules,
        edition=EDITION_TITLES[fight.rules],
        seed=fight.seed,
        phase="over" if fight.over else screen.phase,
        heading=heading(screen),
        round=fight.round,
        current=fight.current,
        left=_left(screen, actor) if actor else [],
        winner=fight.winner,
        can_undo=position_of(fight) > 0,
        can_redo=can_redo(fight),
        party=saved.party,
        players_side=saved.players_side,
        sides=[Term(id=side, label=names.get(side) or term(side)) for side in sides],
        preset=screen.settings.preset,
        settings=screen.settings.values,
        scene=_scene(screen.scene),
        opening=_opening(screen) if screen.phase == OPENING else None,
        combatants=[
            _combatant(screen, each, armor[name], players)
            for name, each in fight.combatants.items()
        ],
        holds=[hold_view(hold, names) for hold in screen.holds],
        scheduled=[_scheduled(each, names) for each in screen.plans],
        map=_map(screen, actor) if screen.has_map else None,
        question=question_view(fight),
        actions=options_view(fight, Narrowing()) if actor and not fight.question else None,
        log=log_view(fight, saved.players_side),
    )


def _left(screen: Screen, actor: str) -> list[Term]:
    return [
        Term(id="standard", label=_("standard or move"))
        if cost == STANDARD_OR_MOVE
        else term_of(cost)
        for cost in screen.actions_left(actor)
    ]


def combatant_detail(fight: Fight, name: str) -> CombatantDetail:
    screen, who = Screen(fight), status_named(fight, name)
    return CombatantDetail(
        name=who.name,
        spent=spent_text(screen.spent(who.name)),
        sheet=creature_sheet(who.creature),
        armor=armor_views(screen, [screen.standings[who.name]]),
        reach=screen.reach(who.name),
    )


def armor_views(screen: Screen, defenders: Iterable[Standing]) -> list[ArmorView]:
    return [
        ArmorView(
            defender=defender.name,
            attacker=attacker.name,
            total=figure["total"],
            text=arithmetic.brief_figure(figure),
            arithmetic=arithmetic.full_figure(figure),
        )
        for defender in defenders
        for attacker in screen.standings.values()
        if attacker.side != defender.side and attacker.there
        for figure in [screen.fight.armor_class(defender.name, attacker.name).to_json()]
    ]


def _combatant(screen: Screen, status: Status, ac: int, players: Onlooker) -> CombatantView:
    who, names = screen.standings[status.name], screen.names
    control = controls_of(screen.fight).get(who.name) or Control()
    notes, harms = screen.countdowns(who.name), screen.afflictions(who.name)
    return CombatantView(
        name=who.name,
        label=names.get(who.name, who.name),
        side=who.side,
        hp=status.hp,
        max_hp=status.max_hp,
        temporary_hp=status.temporary_hp,
        nonlethal=status.nonlethal,
        ac=ac,
        health=term_of(status.health),
        down=not who.conscious,
        present=who.present,
        expected=who.expected,
        initiative=status.initiative,
        conditions=[
            each.model_copy(update={"note": notes.get(each.id, ""), "harmful": each.id in harms})
            for each in badges(status)
        ],
        wielding=terms_of(status.wielding),
        unnoticed_by=list(who.unnoticed_by),
        hidden=bool(players.own) and not screen.is_known_to(who.name, players.side),
        only_heard=who.name in players.heard,
        alias=who.alias,
        player=who.name in players.own,
        aware=who.aware,
        dice=control.dice,
        reactions=control.reactions,
        offers=offers(screen.fight, who.name, names),
    )


def _scene(scene: Scene) -> SceneView:
    words = filter(None, [scene.terrain, *scene.conditions, scene.footing])
    return SceneView(text=", ".join(map(term, words)), data=scene_to_dict(scene))


def _opening(screen: Screen) -> OpeningView:
    findings, names = screen.findings(), screen.names
    corrected = {
        name: [line.text for line in narrate([event], names)]
        for name, event in screen.corrections().items()
    }
    feet = screen.gap() if findings or screen.scene.distance else None
    return OpeningView(
        distance=feet,
        text="" if feet is None else _("The sides are {feet} ft apart.").format(feet=feet),
        awareness=[
            Awareness(
                name=each.name,
                aware=each.aware,
                why=corrected.get(each.name) or _why(each, findings, names),
            )
            for each in screen.standings.values()
            if each.present
        ],
    )


def _why(who: Standing, findings: list[tuple[Event, bool]], names: Mapping[str, str]) -> list[str]:
    """Its own part of the latest finding that bears out its awareness, or else of the latest."""
    own = [
        (replace(event, data=event.data | {"checks": checks}), noticed)
        for event, noticed in findings
        if (checks := [each for each in event.data["checks"] if each["observer"] == who.name])
    ]
    bearing = [event for event, noticed in own if noticed == who.aware]
    latest = (bearing or [event for event, _noticed in own])[-1:]
    return [line.text for line in narrate(latest, names)]


def _scheduled(scheduled: Plan, names: Mapping[str, str]) -> str:
    when = fill(_WHEN[scheduled.when], {"round": scheduled.round, "count": scheduled.count})
    if scheduled.action is None:
        return f"{when}: {names.get(scheduled.actor, scheduled.actor)}"
    action = scheduled.action
    what = term(getattr(action.value, "name", "")) or action_text(replace(action, target=""), names)
    dice = action.value if isinstance(action.value, Dice) else None
    if action.name and (action.value is None or dice):
        what += f": {term(action.name)}"
    if action.amount or dice:
        what += f" ({dice or action.amount})"
    aimed = [names.get(name, name) for name in (action.target, *action.targets) if name]
    return f"{when}: {what}" + (f" → {', '.join(aimed)}" if aimed else "")


def _map(screen: Screen, actor: str | None) -> MapView:
    view = map_view(screen, screen.standings, with_secrets=True)
    view.reach = screen.reach(actor) if actor else []
    return view
