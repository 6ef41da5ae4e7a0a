"""The points at which an ability or a feat steps in, and which of them a creature has."""

import importlib
import pkgutil
from typing import Final, Literal

from tussle.engine.combatant import Combatant, Health
from tussle.engine.edition import ActionRule
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.engine.tally import Part, Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.creature import Creature
from tussle.model.effects import Modifier
from tussle.model.features import AURAS, ON_ATTACK, Feature
from tussle.rules.d20.registry import all_entries, entry_for, plain_kinds

# What an entry's `grants` and `bonuses` may hold. The rule that each one bears on asks for it.
Grant = Literal[
    "draws-freely",
    "extra-opportunities",
    "one-action-a-turn",
    "never-flat-footed",
    "glides-through-walls",
    "strides-in-forest",
    "strides-in-swamp",
    "runs-faster",
    "shoots-into-melee",
    "shoots-past-cover",
    "channels-selectively",
    "two-critical-feats",
    "surprises-the-unarmed",
    "rerolls-fort",
    "rerolls-ref",
    "rerolls-will",
]
Bonus = Literal[
    "ac-on-the-move",
    "concentration-in-combat",
    "confirm-critical",
    "difficult-feet",
    "spell-penetration",
    "disarm",
    "bull-rush",
    "overrun",
    "sunder",
    "trip",
]

FEATURES: Final = rule("core.features")
FEATURE_STEP: Final = StepName("feature")
_BORROWS: Final = "borrows"  # marks a creature, alone and with each kind that it borrows


class Blow:
    """A hit before its damage is rolled, as features may change it."""

    def __init__(self, attack: Attack, flags: frozenset[str]) -> None:
        self.attack = attack
        self.flags = flags
        self.extra_rolls = 0  # of the weapon's dice, which a critical hit does not multiply
        self.repeats_bonus = False  # with each of those rolls
        self.qualities = attack.qualities
        self.pierces = 0  # the points of damage reduction that it ignores


class FeatureRule:
    """The code of one kind of feature. It keeps no state, and only `resolve` gets the table."""

    kind: str = ""
    speaks_for_all: bool = False  # one handler serves all its owner's features of the kind
    comes_last: bool = False  # of all that follows a hit
    counts_hits: bool = False  # it reads `Turn.hits`, which a solved duel otherwise forgets

    def from_fields(self, creature: Creature) -> Feature | None:
        """For a kind that has a field of its own in `Creature`."""
        return None

    def actions(self) -> list[ActionRule]:
        return []

    # Figures

    def adjust_attack(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        pass

    def adjust_damage(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        pass

    def adjust_ac(
        self, tally: Tally, state: State, owner: Combatant, attacker: Combatant, denied: bool
    ) -> None:
        """`denied` is whether it has lost its Dexterity and dodge bonuses."""

    def adjust_routine(self, state: State, owner: Combatant, swings: list[Attack]) -> list[Attack]:
        return swings

    def rolls_attack(self, owner: Combatant, target: Combatant, attack: Attack) -> bool:
        """Whether `roll_attack` takes the place of the usual roll."""
        return False

    def roll_attack(
        self, table: Table, state: State, strike: Step, bonus: Tally, defence: Tally
    ) -> int:
        """FAILURE, SUCCESS or THREAT, for a feature that needs the roll's total."""
        raise NotImplementedError

    def adjust_blow(self, blow: Blow, state: State, owner: Combatant, target: Combatant) -> None:
        """For a hit whose damage is about to be rolled."""

    def adjust_wound(self, tally: Tally, owner: Combatant, attacker: Combatant) -> None:
        """For the damage of a hit on its owner."""

    def foils_hit(self, table: Table, state: State, feature: Feature, hit: Step) -> bool:
        """Asked of a hit on its owner, before any damage. It may roll, as the hit may yet land."""
        return False

    def range_increment(self, attack: Attack, feet: int) -> int:
        return feet

    def conceals(
        self, state: State, owner: Combatant, attacker: Combatant, target: Combatant, ranged: bool
    ) -> int:
        """A miss chance, in percent, for anyone's attack. Asked only of an owner with marks."""
        return 0

    def catches_off_guard(self, state: State, owner: Combatant, target: Combatant) -> bool:
        """Whether the target is flat-footed to its owner. Asked only of an owner with counters."""
        return False

    def aids_save(
        self, state: State, owner: Combatant, ally: Combatant, tags: frozenset[str]
    ) -> Modifier | None:
        """A bonus on another's save against an effect with these tags."""
        return None

    def bars_spells(self, owner: Combatant) -> bool:
        return False

    def halves_taken(self, owner: Combatant, save: str, saved: bool) -> int:
        """The most halves of the damage that get through a save for half."""
        return 2

    def health_when_down(self, owner: Combatant) -> Health | None:
        """What it is at 0 hit points or fewer, where that is not what others are."""
        return None

    # Triggers. Where one fires, a step is pushed that calls `resolve`.

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return False

    def follows_energy(self, feature: Feature, energy: str) -> bool:
        """For the damage that a blow adds to its own, in a hold too. It is the step's `amounts`."""
        return False

    def answers_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        """For a hit on its owner."""
        return False

    def wards_off(
        self, state: State, owner: Combatant, attacker: Combatant, attack: Attack
    ) -> bool:
        """In place of a hit on its owner."""
        return False

    def follows_move(self, state: State, owner: Combatant, mover: Combatant, move: Action) -> bool:
        """Asked of everyone as anyone sets out. The step's `feet` are those of the move."""
        return False

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return False

    def ends_charge(self, state: State, feature: Feature, owner: Combatant, charge: Action) -> bool:
        """In place of the charge's one attack."""
        return False

    def reaches(self, state: State, feature: Feature, owner: Combatant, other: Combatant) -> bool:
        """For an aura. Asked of everyone as a turn begins and as a move ends."""
        return False

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        """The step's actor is the owner. After a hit it has that hit's attack and flags."""
        raise NotImplementedError


# By edition and kind. The empty edition is all of them, and the empty kind any that has a trigger.
_RULES: Final[dict[tuple[str, str], FeatureRule]] = {}


def register(code: FeatureRule, rules: str = "") -> None:
    assert (rules, code.kind) not in _RULES, f"{code.kind} is registered twice"
    _RULES[rules, code.kind] = code


def load_rules(package: str) -> None:
    """Import each module of a package, so that a new one needs no mention anywhere."""
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
        importlib.import_module(f"{package}.{module.name}")


def rules_of(rules: str) -> list[FeatureRule]:
    """Those that an edition plays."""
    assert _RULES, "importing tussle.rules.editions registers them"
    kinds = dict.fromkeys([kind for _, kind in _RULES if not kind or entry_for(kind, rules)])
    found = [_RULES.get((rules, kind)) or _RULES.get(("", kind)) for kind in sorted(kinds)]
    return [rule for rule in found if rule is not None]


def feature_actions(rules: str) -> list[ActionRule]:
    return [action for rule in rules_of(rules) for action in rule.actions()]


def rule_for(feature: Feature, rules: str) -> FeatureRule | None:
    own = _RULES.get((rules, feature.kind)) or _RULES.get(("", feature.kind))
    return own or (_RULES["", ""] if feature.trigger else None)


def features_of(creature: Creature) -> list[Feature]:
    """All that it has and that its edition plays: its traits and feats, and those with figures."""
    rules = creature.rules
    traits = sorted(creature.traits & plain_kinds(rules, False))
    feats = sorted(creature.feats & plain_kinds(rules, True))
    in_fields = [rule.from_fields(creature) for rule in rules_of(rules)]
    return [
        *[Feature(name, name) for name in [*traits, *feats]],
        *[feature for feature in in_fields if feature is not None],
        *creature.features,
    ]


class Handler:
    def __init__(self, rule: FeatureRule, feature: Feature) -> None:
        self.rule = rule
        self.feature = feature


class Handlers:
    """What a creature's features come to. It is worked out once for each creature."""

    def __init__(self, creature: Creature, features: list[Feature]) -> None:
        self.creature = creature
        self.features = features
        self.all: list[Handler] = []
        self.grants: set[str] = set()
        self.immunities: set[str] = set()
        self.bonuses: dict[str, list[Part]] = {}
        for feature in features:
            self._add(feature)
        self.kinds = {feature.kind for feature in features}
        self.auras = [each for each in self.all if each.feature.trigger in AURAS]
        self.presences = [each for each in self.all if each.feature.trigger == ON_ATTACK]

    def _add(self, feature: Feature) -> None:
        rules = self.creature.rules
        rule, entry = rule_for(feature, rules), entry_for(feature.kind, rules)
        if rule is not None and not (rule.speaks_for_all and any(h.rule is rule for h in self.all)):
            self.all.append(Handler(rule, feature))
        if entry is not None:
            keys = entry.keys(rules)
            self.grants.update(keys.get("grants", []))
            if keys.get("passive") and feature.effect is not None:
                for bonus in feature.effect.modifiers:
                    own = Part(feature.name, bonus.amount, entry.rule(rules))
                    self.bonuses.setdefault(bonus.stat, []).append(own)
            self.immunities.update(keys.get("immunities", []))
            for stat, amount in keys.get("bonuses", {}).items():
                part = Part(feature.name, amount, entry.rule(rules))
                self.bonuses.setdefault(stat, []).append(part)


def handlers_of(who: Combatant) -> Handlers:
    handlers = who.handlers
    if not isinstance(handlers, Handlers) or handlers.creature is not who.creature:
        who.handlers = handlers = Handlers(who.creature, features_of(who.creature))
    if len(who.marks) and _BORROWS in who.marks:
        kinds = [kind for kind in all_entries() if f"{_BORROWS} {kind}" in who.marks]
        return Handlers(who.creature, [*handlers.features, *[Feature(k, k) for k in kinds]])
    return handlers


def has_feature(who: Combatant, kind: str) -> bool:
    return kind in handlers_of(who).kinds


def feature_of_kind(who: Combatant, kind: str) -> Feature | None:
    return next((each for each in handlers_of(who).features if each.kind == kind), None)


def borrow(who: Combatant, kind: str) -> None:
    """Give it a feat until its next turn, where the game master has let it act without one."""
    if not has_feature(who, kind):
        who.marks = who.marks | {_BORROWS, f"{_BORROWS} {kind}"}


def is_granted(who: Combatant, grant: Grant) -> bool:
    return grant in handlers_of(who).grants


def add_bonuses(tally: Tally, who: Combatant, bonus: Bonus) -> None:
    _add_parts(tally, who, bonus)


def add_save_bonuses(tally: Tally, who: Combatant, tags: frozenset[str]) -> None:
    for tag in sorted(tags):
        _add_parts(tally, who, f"against-{tag}")


def _add_parts(tally: Tally, who: Combatant, stat: str) -> None:
    bonuses = handlers_of(who).bonuses
    if stat in bonuses:
        for part in bonuses[stat]:
            tally.add(part.name, part.amount, part.rule)


def cited_for(feature: Feature, rules: str) -> str:
    """The id of the rule that a feature's events cite."""
    entry = entry_for(feature.kind, rules)
    return FEATURES if entry is None else entry.rule(rules)
