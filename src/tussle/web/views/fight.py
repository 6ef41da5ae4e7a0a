"""The game master's view of a fight."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Final

from tussle.api.actions import combatant_named
from tussle.api.fight import Fight
from tussle.api.status import Status
from tussle.api.tracker import present_armor, squares_in_reach
from tussle.engine.asking import Control
from tussle.engine.combatant import Combatant
from tussle.engine.events import Event
from tussle.engine.state import OPENING, Scheduled, State
from tussle.engine.table import known_to
from tussle.model.scene import Scene
from tussle.readers.encounter_file import scene_to_dict
from tussle.rules.d20.awareness.findings import NOTICED, UNNOTICED
from tussle.rules.d20.body.conditions import is_conscious, is_there
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.opening.sighting import gap
from tussle.rules.d20.turns.costs import MOVE, STANDARD, SWIFT, can_pay
from tussle.text import arithmetic
from tussle.text.creature_names import shown_names
from tussle.text.creature_sheet import EDITION_TITLES
from tussle.text.language import N_, _
from tussle.text.narration import narrate
from tussle.text.phrasebook import fill, term
from tussle.text.prompts import action_text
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
from tussle.web.views.secrecy import Onlooker
from tussle.web.views.terms import term_of, terms_of

_WHEN: Final = {
    "turn-end": N_("At the end of this turn"),
    "count": N_("Round {round}, on count {count}"),
    "round-end": N_("At the end of round {round}"),
}


def fight_view(saved: SavedFight) -> FightView:
    fight, state, history = saved.fight, saved.fight._state, saved.fight._history
    names, players = shown_names(state), Onlooker(fight, saved.players_side)
    actor = state.named.get(fight.current or "")
    armor = present_armor(state)
    sides = dict.fromkeys(each.side for each in state.combatants)
    return FightView(
        id=saved.id,
        revision=saved.revision,
        title=fight.title,
        rules=fight.rules,
        edition=EDITION_TITLES[fight.rules],
        seed=fight.seed,
        phase="over" if fight.over else state.phase,
        heading=heading(state),
        round=fight.round,
        current=fight.current,
        left=_left(state, actor) if actor else [],
        winner=fight.winner,
        can_undo=history.position > 0,
        can_redo=history.position < len(history.moments) - 1,
        party=saved.party,
        players_side=saved.players_side,
        sides=[Term(id=side, label=names.get(side) or term(side)) for side in sides],
        preset=state.settings.preset,
        settings=state.settings.values,
        scene=_scene(state.scene),
        opening=_opening(fight, names) if state.phase == OPENING else None,
        combatants=[
            _combatant(fight, each, armor[name], names, players)
            for name, each in fight.combatants.items()
        ],
        holds=[hold_view(hold, names) for hold in state.holds],
        scheduled=[_scheduled(each, names) for each in state.scheduled],
        map=_map(state, actor) if state.grid else None,
        question=question_view(fight),
        actions=options_view(fight, Narrowing()) if actor and not fight.question else None,
        log=log_view(fight, saved.players_side),
    )


def _left(state: State, actor: Combatant) -> list[Term]:
    costs = [cost for cost in (STANDARD, MOVE) if can_pay(state, actor, cost)]
    quick = [edition(state).quick_action] if can_pay(state, actor, SWIFT) else []
    if STANDARD in costs and not state.turn.move:  # the one can only be traded for the other
        return [Term(id=STANDARD, label=_("standard or move")), *terms_of(quick)]
    return terms_of([*costs, *quick])


def combatant_detail(fight: Fight, name: str) -> CombatantDetail:
    who = combatant_named(fight._state, name)
    return CombatantDetail(
        name=who.name,
        sheet=creature_sheet(who.creature),
        armor=armor_views(fight, [who]),
        reach=squares_in_reach(fight._state, who),
    )


def armor_views(fight: Fight, defenders: Iterable[Combatant]) -> list[ArmorView]:
    return [
        ArmorView(
            defender=defender.name,
            attacker=attacker.name,
            total=figure["total"],
            text=arithmetic.brief_figure(figure),
            arithmetic=arithmetic.full_figure(figure),
        )
        for defender in defenders
        for attacker in fight._state.combatants
        if attacker.side != defender.side and is_there(attacker)
        for figure in [fight.armor_class(defender.name, attacker.name).to_json()]
    ]


def _combatant(
    fight: Fight, status: Status, ac: int, names: Mapping[str, str], players: Onlooker
) -> CombatantView:
    who = fight._state.get(status.name)
    control = fight._history.controls.get(who.name) or Control()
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
        down=not is_conscious(who),
        present=who.present,
        expected=who.expected,
        initiative=status.initiative,
        conditions=badges(status),
        wielding=terms_of(status.wielding),
        unnoticed_by=sorted(who.unnoticed_by),
        hidden=bool(players.own) and not known_to(fight._state, who, players.side),
        player=who.name in players.own,
        aware=not who.surprised,
        dice=control.dice,
        reactions=control.reactions,
        offers=offers(fight._state, who, names),
    )


def _scene(scene: Scene) -> SceneView:
    words = filter(None, [scene.terrain, *scene.conditions, scene.footing])
    return SceneView(text=", ".join(map(term, words)), data=scene_to_dict(scene))


def _opening(fight: Fight, names: Mapping[str, str]) -> OpeningView:
    state = fight._state
    findings = [event for event in fight.events if event.type in (NOTICED.type, UNNOTICED.type)]
    feet = gap(state) if findings or state.scene.distance else None
    return OpeningView(
        distance=feet,
        text="" if feet is None else _("The sides are {feet} ft apart.").format(feet=feet),
        awareness=[
            Awareness(name=each.name, aware=not each.surprised, why=_why(each, findings, names))
            for each in state.combatants
            if each.present
        ],
    )


def _why(who: Combatant, findings: list[Event], names: Mapping[str, str]) -> list[str]:
    """Its own part of the latest finding that bears out its awareness, or else of the latest."""
    own = [
        replace(event, data=event.data | {"checks": checks})
        for event in findings
        if (checks := [each for each in event.data["checks"] if each["observer"] == who.name])
    ]
    bearing = [event for event in own if (event.type == UNNOTICED.type) == who.surprised]
    return [line.text for line in narrate((bearing or own)[-1:], names)]


def _scheduled(scheduled: Scheduled, names: Mapping[str, str]) -> str:
    when = fill(_WHEN[scheduled.when], {"round": scheduled.round, "count": scheduled.count})
    step = scheduled.step
    if step.action is None:
        return f"{when}: {names.get(step.actor, step.actor)}"
    action = step.action
    what = term(getattr(action.value, "name", "")) or action_text(replace(action, target=""), names)
    if action.name and action.value is None:
        what += f": {term(action.name)}"
    if action.amount:
        what += f" ({action.amount})"
    aimed = [names.get(name, name) for name in (action.target, *action.targets) if name]
    return f"{when}: {what}" + (f" → {', '.join(aimed)}" if aimed else "")


def _map(state: State, actor: Combatant | None) -> MapView:
    view = map_view(state, state.combatants, with_secrets=True)
    view.reach = squares_in_reach(state, actor) if actor else []
    return view
