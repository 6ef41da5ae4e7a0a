"""Every position of a duel and what leads from each to the next, found by running the rules."""

from dataclasses import replace
from typing import Any, Final

from tussle.analysis.duel.hit_points import Band, Harm, Ladder, harms
from tussle.analysis.duel.menu import Menu, check_action, is_covered
from tussle.analysis.duel.positions import (
    CannotCarryError,
    check_carried,
    check_creature,
    key_of,
    normalise,
)
from tussle.engine.branching import BranchingTable, Decider, Fork, OverBudgetError
from tussle.engine.combatant import HEALTHY, UNCONSCIOUS, Combatant
from tussle.engine.driver import SETTLE, STEPS, push_action
from tussle.engine.edition import Tactic
from tussle.engine.register import Choice
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.harm.health import set_health
from tussle.rules.d20.turns.schedule import BEGIN_TURN

NOBODY: Final = -1
_ENDLESS: Final = 1 << 60
_FALLS: Final = 1 << 30  # as damage
_CLOSE: Final = 1e-12


class Term:
    """One way on from a node. A harm of None leaves that duellist's hit points as they are."""

    def __init__(
        self, node: "Node", weight: float, first: Harm | None, second: Harm | None
    ) -> None:
        self.node = node
        self.weight = weight
        self.first = first
        self.second = second


class Node:
    """A position at which dice are rolled, a duellist decides, or the fight is over."""

    def __init__(self, index: int, state: State, bands: list[Band], decider: int) -> None:
        self.index = index
        self.state = state
        self.bands = bands
        self.decider = decider
        self.rolled: list[Term] | None = None
        # For a decision: by action, or by the option of a reaction.
        self.ways: dict[Any, list[Term]] = {}
        self.default: Any = None
        self.menu: list[Any] | None = None


class _Reaction:
    def __init__(self, key: Any, who: int, options: list[str], default: str) -> None:
        self.key = key
        self.who = who
        self.options = options
        self.default = default


class _Spot:
    """Where a step leaves the duel, before its damage has moved anyone to another band."""

    def __init__(self, state: State, bands: list[Band]) -> None:
        self.state = state
        self.bands = bands
        self.nodes: dict[tuple[int, int], Node] = {}


# A spot; who is hurt; whether nonlethally, for each; and, where both are, the second's damage.
_Group = tuple[_Spot, int, bool, bool, int]
# The chance of each amount of damage.
_Outcomes = dict[_Group, dict[int, float]]


class _DuelTable(BranchingTable):
    """A reaction is a fork too."""

    def __init__(self, state: State, graph: "Graph") -> None:
        super().__init__(state, Decider(), _ENDLESS)
        self.graph = graph
        self.reactions: dict[int, _Reaction] = {}

    def choose(
        self,
        choice: Choice,
        who: Combatant | None,
        options: list[str],
        about: Combatant | None = None,
    ) -> str:
        if who is None or len(options) == 1:
            return options[0]
        graph, other = self.graph, "" if about is None else about.name
        default = graph.tactic.decide(self.state, choice.purpose, who, options, other)
        offered = list(dict.fromkeys([default, *graph.menu.options(self.state, who, options)]))
        if len(self.forks) >= len(self._path):
            key = graph.reaction_key(self.state, choice.purpose, who)
            self.reactions[len(self.forks)] = _Reaction(
                key, graph.names.index(who.name), offered, default
            )
        return offered[self._take(tuple([(n, 1) for n in range(len(offered))]), 1)]


def _moved(damage: int, shift: int) -> int:
    """No damage stays none, and a fall stays a fall."""
    return damage + shift if 0 < damage < _FALLS else damage


def _mixed(into: _Outcomes, outcomes: _Outcomes, weight: float, shift: int = 0) -> None:
    for group, damage in outcomes.items():
        mixed = into.setdefault(group, {})
        for amount, chance in damage.items():
            moved = _moved(amount, shift)
            mixed[moved] = mixed.get(moved, 0.0) + weight * chance


def _is_shifted(low: _Outcomes, high: _Outcomes, shift: int) -> bool:
    """Whether the two differ only by that much more damage."""
    if len(low) != len(high):
        return False
    for group, damage in low.items():
        other = high.get(group)
        if other is None or len(other) != len(damage):
            return False
        for amount, chance in damage.items():
            if abs(other.get(_moved(amount, shift), -1.0) - chance) > _CLOSE:
                return False
    return True


class Graph:
    """Nodes are found as they are asked for. Past `budget` of them it raises OverBudgetError."""

    def __init__(self, state: State, tactic: Tactic, also: frozenset[str], budget: int) -> None:
        self.tactic = tactic
        self.menu = Menu(state, also)
        self.budget = budget
        self.names = [who.name for who in state.combatants]
        self.nodes: list[Node] = []
        self.reactions: dict[Any, Node] = {}
        self._table = _DuelTable(state, self)
        self.ladders = [Ladder(self._table, state, name) for name in self.names]
        self._known: dict[Any, Node] = {}
        self._spots: dict[Any, _Spot] = {}
        self._harms: dict[Any, list[Harm]] = {}
        # More damage is then more harm point for point, so the ends of a roll tell its middle.
        self._is_even = not any(who.creature.vulnerabilities for who in state.combatants)

    def node_of(self, state: State) -> tuple[Node, int, int]:
        """For a state with real hit points: its node, and each duellist's cell."""
        copy = state.copy()
        check_carried(copy)
        for who in copy.combatants:
            check_creature(who)
        acting = state.turn.actor
        first, row = self.ladders[0].place_of(copy.combatants[0], acting != self.names[0])
        second, column = self.ladders[1].place_of(copy.combatants[1], acting != self.names[1])
        self._stand_in(copy, [first, second])
        return self._node(copy, [first, second]), row, column

    def reaction_key(self, state: State, purpose: str, who: Combatant) -> Any:
        """For a state in the middle of a step."""
        copy = state.copy()
        for each in copy.combatants:
            each.hp = each.temporary_hp = each.nonlethal = 0
            if each.name != state.turn.actor and is_conscious(each):
                each.health = HEALTHY
        normalise(copy)
        return (key_of(copy), purpose, who.name)

    def default_of(self, node: Node) -> Any:
        if node.default is None:
            node.default = self._tactic_at(node)
        return node.default

    def menu_of(self, node: Node) -> list[Any]:
        """The default tactic's choice comes first, so that it wins a tie."""
        if node.menu is None:
            actor, default = node.state.get(node.state.turn.actor), self.default_of(node)
            listed = self.menu.actions(node.state, actor)
            node.menu = (
                listed if is_covered(actor, default) else list(dict.fromkeys([default, *listed]))
            )
        return node.menu

    def way(self, node: Node, choice: Any) -> list[Term]:
        terms = node.ways.get(choice)
        if terms is None:
            state = node.state.copy()
            push_action(state, state.get(state.turn.actor), choice)
            terms = node.ways[choice] = [Term(self._node(state, node.bands), 1.0, None, None)]
        return terms

    def rolled(self, node: Node) -> list[Term]:
        if node.rolled is None and self._changes_turns(node.state, node.bands):
            node.rolled = self._to_next_turn(node)
        if node.rolled is None:
            node.rolled = self._terms(node.bands, self._explore(node, []))
        return node.rolled

    def _changes_turns(self, state: State, bands: list[Band]) -> bool:
        """Whether a turn is about to begin for one whose band has yet to be told."""
        step = state.pending[-1]
        if step.name != BEGIN_TURN:
            return False
        index = self.names.index(step.actor)
        return bands[index] is self.ladders[index].waiting

    def _to_next_turn(self, node: Node) -> list[Term]:
        spot, acting = _Spot(node.state, node.bands), node.state.pending[-1].actor
        ways: list[list[Harm | None]] = []
        for index, band in enumerate(node.bands):
            waits, ladder = self.names[index] != acting, self.ladders[index]
            stays = band is ladder.fallen or (waits and band is ladder.waiting)
            ways.append([None] if stays else self._harms_to(index, band, {0: 1.0}, False, waits))
        return self._each_pair(spot, node.bands, 1.0, ways[0], ways[1])

    def _tactic_at(self, node: Node) -> Action:
        """It must do the same all through the band."""
        chosen: list[Action] = []
        for end in (0, -1):
            state = node.state.copy()
            for who, ladder, band in zip(state.combatants, self.ladders, node.bands, strict=True):
                effective, bruised = (ladder.bands[0] if band is ladder.waiting else band).cells[
                    end
                ]
                who.hp, who.nonlethal, who.temporary_hp = effective + bruised, int(bruised), 0
            chosen.append(self.tactic.act(state, state.get(state.turn.actor)))
        check_action(node.state, chosen[0])
        if chosen[0] != chosen[1]:
            raise CannotCarryError("tactic by hit points")
        return chosen[0]

    def _stand_in(self, state: State, bands: list[Band]) -> None:
        for index in range(2):
            who, band = state.combatants[index], bands[index]
            before = who.effective_hp()
            band.stand_in(who)
            for at, pending in enumerate(state.pending):
                whose = pending.target if pending.name == "grapple-cut" else pending.actor
                if pending.hp_before and whose == who.name:
                    state.pending[at] = replace(
                        pending, hp_before=pending.hp_before + who.effective_hp() - before
                    )
            if who.health != band.health and (is_conscious(who) or band.health != UNCONSCIOUS):
                set_health(self._table, state, who, band.health)

    def _new_node(self, state: State, bands: list[Band], decider: int) -> Node:
        if len(self.nodes) >= self.budget:
            raise OverBudgetError
        self.nodes.append(Node(len(self.nodes), state, bands, decider))
        return self.nodes[-1]

    def _node(self, state: State, bands: list[Band]) -> Node:
        """Runs on through the steps that neither roll nor hurt. The state is used up."""
        table = self._table
        while True:
            if not state.pending:
                STEPS[SETTLE.name](table, state, SETTLE)
            if not state.pending or self._changes_turns(state, bands):
                break
            table.run(state, [])
            after = table.state
            if table.forks or not _is_unhurt(after, bands) or len(after.combatants) != 2:
                break
            check_carried(after)
            state = after
        normalise(state)
        key = (state.winner, bands[0].index, bands[1].index) if state.over else _key(state, bands)
        node = self._known.get(key)
        if node is None:
            decides = not state.pending and not state.over
            decider = self.names.index(state.turn.actor) if decides else NOBODY
            node = self._known[key] = self._new_node(state, bands, decider)
        return node

    def _explore(self, node: Node, path: list[int]) -> _Outcomes:
        """All that the node's step may come to, once the forks in `path` are settled."""
        table = self._table
        table.reactions = {}
        table.run(node.state, path)
        forks, reactions = table.forks, table.reactions
        outcomes = self._outcome(node.bands, table.state)
        # That run took the first outcome of each fork beyond the path: now the others.
        for depth in reversed(range(len(path), len(forks))):
            prefix, fork = path + [0] * (depth - len(path)), forks[depth]
            if depth in reactions:
                outcomes = self._reaction(node, prefix, reactions[depth], outcomes)
                continue
            first, outcomes = outcomes, {}
            _mixed(outcomes, first, fork.spread[0][1] / fork.out_of)
            self._rest_of_fork(node, prefix, fork, 0, first, len(fork.spread) - 1, None, outcomes)
        return outcomes

    def _rest_of_fork(
        self,
        node: Node,
        path: list[int],
        fork: Fork,
        low: int,
        at_low: _Outcomes,
        high: int,
        at_high: _Outcomes | None,
        into: _Outcomes,
    ) -> _Outcomes:
        """Mix in the outcomes above `low`, up to `high`, and return those of `high`.

        Where two damage rolls differ only in the damage, those between them need not be run.
        """
        if at_high is None:
            at_high = self._explore(node, [*path, high])
        width = high - low
        even = width > 1 and fork.is_damage and self._is_even
        if width == 1 or (even and _is_shifted(at_low, at_high, width)):
            for index in range(low + 1, high + 1):
                _mixed(into, at_high, fork.spread[index][1] / fork.out_of, index - high)
        else:
            middle = (low + high) // 2
            at_middle = self._rest_of_fork(node, path, fork, low, at_low, middle, None, into)
            self._rest_of_fork(node, path, fork, middle, at_middle, high, at_high, into)
        return at_high

    def _reaction(
        self, node: Node, path: list[int], asked: _Reaction, first: _Outcomes
    ) -> _Outcomes:
        choice = self._new_node(node.state, node.bands, asked.who)
        choice.menu, choice.default = list(asked.options), asked.default
        for index, option in enumerate(asked.options):
            outcomes = self._explore(node, [*path, index]) if index else first
            choice.ways[option] = self._terms(node.bands, outcomes)
        self.reactions.setdefault(asked.key, choice)
        spot = _Spot(node.state, node.bands)
        spot.nodes[node.bands[0].index, node.bands[1].index] = choice
        return {(spot, NOBODY, False, False, 0): {0: 1.0}}

    def _outcome(self, bands: list[Band], state: State) -> _Outcomes:
        """Take the damage out of the state that a run has left."""
        check_carried(state)
        lost, bruised, left_in = [0, 0], [False, False], list(bands)
        for index in range(2):
            who, band, fallen = state.combatants[index], bands[index], self.ladders[index].fallen
            if band is fallen:
                continue
            if not is_conscious(who):
                left_in[index], lost[index] = fallen, _FALLS
                continue
            lost[index] = band.effective_hp() - who.effective_hp()
            bruised[index] = who.nonlethal > band.nonlethal
            if lost[index] < 0:
                raise CannotCarryError("healing")
        self._stand_in(state, left_in)
        normalise(state)
        spot = self._spots.setdefault(_key(state, left_in), _Spot(state, left_in))
        hurt = 0 if lost[0] else 1 if lost[1] else NOBODY
        group = (spot, hurt, bruised[0], bruised[1], lost[1] if lost[0] else 0)
        return {group: {lost[0] or lost[1]: 1.0}}

    def _harms_to(
        self, index: int, band: Band, damage: dict[int, float], bruises: bool, waits: bool
    ) -> list[Harm | None]:
        key = (index, band.index, bruises, waits, tuple(sorted(damage.items())))
        if key not in self._harms:
            self._harms[key] = harms(self.ladders[index], band, damage, bruises, waits)
        return list(self._harms[key])

    def _terms(self, bands: list[Band], outcomes: _Outcomes) -> list[Term]:
        terms: list[Term] = []
        waits = [bands[index] is self.ladders[index].waiting for index in range(2)]
        for (spot, hurt, bruises_first, bruises_second, also), damage in outcomes.items():
            weight = sum(damage.values(), 0.0)
            shares = {amount: round(chance / weight, 12) for amount, chance in damage.items()}
            firsts: list[Harm | None] = [None]
            seconds: list[Harm | None] = [None]
            if hurt == 0:
                firsts = self._harms_to(0, bands[0], shares, bruises_first, waits[0])
            if hurt == 1 or also:
                second = {also: 1.0} if also else shares
                seconds = self._harms_to(1, bands[1], second, bruises_second, waits[1])
            terms += self._each_pair(spot, bands, weight, firsts, seconds)
        return terms

    def _each_pair(
        self,
        spot: _Spot,
        bands: list[Band],
        weight: float,
        firsts: list[Harm | None],
        seconds: list[Harm | None],
    ) -> list[Term]:
        return [
            Term(self._from_spot(spot, [_after(bands[0], a), _after(bands[1], b)]), weight, a, b)
            for a in firsts
            for b in seconds
        ]

    def _from_spot(self, spot: _Spot, bands: list[Band]) -> Node:
        node = spot.nodes.get((bands[0].index, bands[1].index))
        if node is None:
            state = spot.state.copy()
            self._stand_in(state, bands)
            node = spot.nodes[bands[0].index, bands[1].index] = self._node(state, bands)
        return node


def _is_unhurt(state: State, bands: list[Band]) -> bool:
    for index in range(2):
        who, band = state.combatants[index], bands[index]
        if band.health != UNCONSCIOUS and (
            who.effective_hp() != band.effective_hp() or who.health != band.health
        ):
            return False
    return True


def _after(band: Band, harm: Harm | None) -> Band:
    return band if harm is None else harm.target


def _key(state: State, bands: list[Band]) -> Any:
    return (key_of(state), bands[0].index, bands[1].index)
