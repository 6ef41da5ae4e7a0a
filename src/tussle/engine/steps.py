"""Work in progress, as data: one attack, one stretch of a move, one save."""

from dataclasses import dataclass
from typing import Final, NewType

from tussle.engine.active_effects import ActiveEffect
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.effects import Effect
from tussle.model.features import Feature
from tussle.model.scene import Square

NO_FLAGS: Final[frozenset[str]] = frozenset()

# Picks the function that runs a step, and is part of the save format.
StepName = NewType("StepName", str)


@dataclass(init=False, unsafe_hash=True)
class Step:
    """Never changed once it is made. Each kind of step uses a few of the fields."""

    name: StepName
    actor: str = ""
    target: str = ""
    flags: frozenset[str] = frozenset()
    attack: Attack | None = None
    action: Action | None = None
    penalty: int = 0  # of a later attack in a series: 0, −5, −10...
    path: tuple[Square, ...] = ()
    provoked: tuple[str, ...] = ()  # the foes whom this move has provoked already
    foes_passed: int = 0  # by a tumbler, before this one
    hp_before: int = 0  # effective hit points, to tell later what damage came in between
    rakes_made: int = 0
    feet: int = 0
    count: int = 0  # the initiative count at which a scheduled step comes due
    rounds_waited: int = 0  # by the aware, before the fight
    ambush: str = ""  # how the ambushers have chosen to strike
    rule: str = ""  # the id of the rule to cite
    setting: str = ""  # the one that decided it
    active: ActiveEffect | None = None
    feature: Feature | None = None
    effect: Effect | None = None
    amounts: tuple[int, ...] = ()  # its damage, rolled once for all its targets

    def __init__(
        self,
        name: StepName,
        actor: str = "",
        target: str = "",
        flags: frozenset[str] = NO_FLAGS,
        attack: Attack | None = None,
        action: Action | None = None,
        penalty: int = 0,
        path: tuple[Square, ...] = (),
        provoked: tuple[str, ...] = (),
        foes_passed: int = 0,
        hp_before: int = 0,
        rakes_made: int = 0,
        feet: int = 0,
        count: int = 0,
        rounds_waited: int = 0,
        ambush: str = "",
        rule: str = "",
        setting: str = "",
        active: ActiveEffect | None = None,
        feature: Feature | None = None,
        effect: Effect | None = None,
        amounts: tuple[int, ...] = (),
    ) -> None:
        self.name = name
        self.actor = actor
        self.target = target
        self.flags = flags
        self.attack = attack
        self.action = action
        self.penalty = penalty
        self.path = path
        self.provoked = provoked
        self.foes_passed = foes_passed
        self.hp_before = hp_before
        self.rakes_made = rakes_made
        self.feet = feet
        self.count = count
        self.rounds_waited = rounds_waited
        self.ambush = ambush
        self.rule = rule
        self.setting = setting
        self.active = active
        self.feature = feature
        self.effect = effect
        self.amounts = amounts
