"""What the engine needs from an edition, from each kind of action, and from a tactic."""

from typing import TYPE_CHECKING, Any, Final, Literal, Protocol

from tussle.engine.action_tags import Tag
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import StepName
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.messages import IllegalActionError

if TYPE_CHECKING:
    from tussle.engine.table import Table

Cost = Literal["free", "swift", "immediate", "minor", "move", "standard", "full-round", "attack"]

# The option that marks an action as allowed by the game master against a rule.
ALLOWED: Final = "allowed"


class Refusal:
    """Why an action is not allowed: the rule, and a message code with its arguments."""

    def __init__(self, rule: str, code: str, /, setting: str = "", **args: Any) -> None:
        self.rule = rule
        self.code = code
        self.setting = setting
        self.args = args

    def error(self) -> IllegalActionError:
        return IllegalActionError(self.code, rule=self.rule, setting=self.setting, **self.args)


class ActionRule:
    """One kind of action: when it is allowed, what it costs and what it does."""

    kind: str = ""
    rule: str = ""
    costs: Cost = "standard"
    accepts: tuple[str, ...] = ()  # the options that it understands
    tags: frozenset[Tag] = frozenset()
    needs_target: bool = False
    any_time: bool = False  # may be taken out of turn
    ruling: bool = False  # the game master's: no creature's limits apply
    takes_dice: bool = False  # as its `value`, to be rolled for its `amount`
    trigger: str = ""  # the readied actions that it sets off: "attacks", "casts" or "moves"
    goal: str = ""  # the type of the event, by the actor, that means success

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        """The actions of this kind worth listing, legal or not. Destinations are left out."""
        return [Action(self.kind)]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        return self.costs

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        """Why it makes no sense at all. The game master cannot waive this."""
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        """Why the rules forbid it, apart from its cost."""
        return None

    def perform(self, table: "Table", state: State, actor: Combatant, action: Action) -> None:
        """Do it, or push the steps that will. Any cost but "attack" is already paid."""
        raise NotImplementedError

    def weapons(self, actor: Combatant, action: Action) -> list[Attack]:
        """Those that it would strike with."""
        return []

    def lacks(self, state: State, actor: Combatant, action: Action) -> str:
        """What a person should add to it as listed: "square", "targets", or nothing."""
        return ""

    def uses_left(self, actor: Combatant, action: Action) -> int | None:
        """Of whatever it spends, until a rest. None where there is no limit."""
        return None

    def is_aimed(self, actor: Combatant, action: Action) -> bool:
        """Whether it makes sense only against a target."""
        return self.needs_target

    def fits_opportunity(self, state: State, actor: Combatant, action: Action) -> bool:
        """Whether it may replace an attack of opportunity with the weapon `action.name`."""
        return False

    def take_opportunity(
        self, table: "Table", state: State, actor: Combatant, action: Action
    ) -> None:
        """Like `perform`, but it spends nothing of any turn."""
        raise NotImplementedError


class Edition:
    name: str = ""
    rule_prefixes: tuple[str, ...] = ()  # of the ids of its rules
    first_step: StepName = StepName("")  # the step that opens a fight

    def __init__(self, actions: list[ActionRule]) -> None:
        """A later action rule replaces an earlier one of its kind."""
        self.actions = {action.kind: action for action in actions}
        self.manoeuvres = [rule for rule in self.actions.values() if "manoeuvre" in rule.tags]
        # The edition's own ids for the shared rules that it words differently.
        self.rule_aliases: dict[str, str] = {}

    def cite(self, rule: str) -> str:
        return self.rule_aliases.get(rule, rule)


class Tactic(Protocol):
    """Decides for a creature, from what that creature knows."""

    def act(self, state: State, actor: Combatant) -> Action:
        """A legal action for the creature whose turn it is."""

    def decide(
        self, state: State, purpose: str, who: Combatant, options: list[str], about: str
    ) -> str:
        """One of `options`. `about` names the other creature concerned, if any."""
