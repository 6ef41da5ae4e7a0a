"""When a creature rages, smites, heals, channels, turns or inspires."""

from tussle.analysis.tactics.prospects import hitting_faces, is_hard_to_hurt
from tussle.engine.combatant import DYING, Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.body.conditions import is_conscious, is_there
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.feature_rule import feature_of_kind, handlers_of
from tussle.rules.d20.features.smite import SMITES, deserves
from tussle.rules.d20.features.undead_sway import is_undead, resistance, undead_foes
from tussle.rules.d20.harm.vulnerable import can_hurt
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.turns.legality import first_legal
from tussle.rules.pf1.features.channel_energy import Burst


def before_all(state: State, actor: Combatant, foe: Combatant) -> Action | None:
    """What it would rather do than cast a spell or attack."""
    kinds, ways = handlers_of(actor).kinds, list[Action]()
    if "lay on hands" in kinds:
        ways += _touches(state, actor)
    if "inspire courage" in kinds and len(_allies(state, actor)) > 1:
        ways.append(Action("inspire-courage"))
    if state.turn.standard:
        if "channel positive energy" in kinds or "channel negative energy" in kinds:
            ways += _bursts(state, actor, foe)
        for kind in ("turn undead", "rebuke undead"):
            if kind in kinds and _may_sway(state, actor, kind):
                ways.append(Action(kind.replace(" ", "-")))
    return first_legal(state, actor, ways)


def before_attacking(
    state: State, actor: Combatant, foe: Combatant, weapon: Attack
) -> Action | None:
    """What is quick, and worth beginning once it can strike in this turn."""
    near = distance(state, actor, foe) <= 2 * speed_of(state, actor) + 5
    if not state.turn.standard or not (near or weapon.range):
        return None
    kinds, ways = handlers_of(actor).kinds, list[Action]()
    if not weapon.range and ("rage" in kinds or "frenzy" in kinds):
        ways.append(Action("rage"))
    for kind in SMITES:
        action = Action(kind.replace(" ", "-"), foe.name)
        if (
            kind in kinds
            and is_worth_a_smite(actor, kind, foe)
            and state.edition.actions[action.kind].costs == "swift"
        ):
            ways.append(action)
    return first_legal(state, actor, ways)


def is_worth_a_smite(actor: Combatant, kind: str, foe: Combatant) -> bool:
    """It has few of them, so none is for a foe that one plain blow should fell."""
    blow = max([each.damage.average() for each in actor.creature.attacks], default=0.0)
    return bool(deserves(kind, foe)) and (foe.hp > 1.5 * blow or is_hard_to_hurt(foe))


def _allies(state: State, actor: Combatant) -> list[Combatant]:
    return [each for each in state.combatants if each.side == actor.side and is_there(each)]


def _touches(state: State, actor: Combatant) -> list[Action]:
    own = Action("lay-on-hands")
    quick = state.edition.actions[own.kind].cost(state, actor, own) == "swift"
    ways = [own] if actor.hp * (2 if quick else 4) <= actor.creature.hp else []
    return ways + [
        Action(own.kind, each.name) for each in _allies(state, actor) if each.health == DYING
    ]


def _bursts(state: State, actor: Combatant, foe: Combatant) -> list[Action]:
    """Those that come to more hit points than a blow or two would."""
    ways: list[tuple[float, Action]] = []
    for kind in ("channel-to-heal", "channel-to-harm"):
        burst, action = state.edition.actions[kind], Action(kind)
        assert isinstance(burst, Burst)
        dice = burst.channel(actor).dice
        points = 0.0 if dice is None else dice.average()
        worth = sum(
            [
                _worth(actor, each, points, burst.heals)
                for each in burst.caught(state, actor, action)
            ],
            0.0,
        )
        blows = [
            a.damage.average() * hitting_faces(a, foe) / 20
            for a in actor.creature.attacks
            if can_hurt(actor, a, foe)
        ]
        if worth > max(blows, default=0.0) * (2 if burst.heals else 1) and worth >= points * 0.7:
            ways.append((worth, action))
    ways.sort(key=lambda way: -way[0])
    return [action for _, action in ways]


def _worth(actor: Combatant, other: Combatant, points: float, heals: bool) -> float:
    friend = other.side == actor.side
    if not heals:
        return -2 * points if friend else 0.75 * points * is_conscious(other)
    gained = min(points, max(0, other.creature.hp - other.hp)) * (
        1.0 if 2 * other.hp <= other.creature.hp else 0.5
    )
    return (gained if is_conscious(other) else 3 * gained) * (1 if friend else -1)


def _may_sway(state: State, actor: Combatant, kind: str) -> bool:
    """Where it goes by level, it spares its uses on those that are likely too strong."""
    if not any(is_undead(each) for each in state.combatants):
        return False
    feature = feature_of_kind(actor, kind)
    level = 0 if feature is None else feature.amount
    foes = undead_foes(state, actor, 60, Action(kind))
    return any(not level or each.creature.hit_dice + resistance(each) <= level + 1 for each in foes)
