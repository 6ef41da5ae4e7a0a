"""The points at which an edition differs from the shared rules."""

from typing import Final, cast

from tussle.engine.combatant import Combatant, Health
from tussle.engine.edition import ActionRule, Edition, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.engine.tally import Part, Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.effects import Effect, Modifier, Spell

OPEN_STEP: Final = StepName("open")


class D20Edition(Edition):
    """Each default does nothing, or what most editions do."""

    first_step: StepName = OPEN_STEP
    quick_action: str = "swift"  # the cost of the small third action of a turn
    cheap_diagonals: bool = False  # every diagonal is 5 ft
    least_damage_is_nonlethal: bool = False
    excess_nonlethal_is_lethal: bool = False  # past its full hit points
    replaces_attack_figures: bool = False  # by `own_attack_bonus` and `own_defence`
    regeneration_is_nonlethal: bool = False  # or else it heals hit points and wards off death
    ability_damage_in_pairs: bool = False  # −1 for each two points, whatever the score
    heavy_undergrowth_is_noisy: bool = True  # under visibility = srd
    rays_provoke: bool = False  # apart from the casting
    shots_stray_in_grapples: bool = False
    tumble_needs_training: bool = False
    falling_die: int = 6  # one for each 10 ft
    invisible_stealth: int = 0  # on the check not to be heard
    newcomers_take_stock: bool = True  # and so may lose their first turn
    surprised_threaten: bool = True
    incorporeal_takes_half: bool = False  # or else it ignores the damage half the time
    energies_that_reach_the_incorporeal: tuple[str, ...] = ("force", "positive", "negative")
    holds_need_upkeep: bool = False  # an effect that fails its check lets go
    # What the confused do, by the highest d% for each.
    confusion: tuple[tuple[int, str], ...] = (
        *((10, "attacks-source"), (20, "acts-normally"), (50, "babbles")),
        *((70, "flees"), (100, "attacks-nearest")),
    )
    free_from_criticals: frozenset[str] = frozenset()  # creature types and subtypes
    free_from_sneak_attack: frozenset[str] = frozenset()

    def __init__(self, actions: list[ActionRule], type_immunities: dict[str, list[str]]) -> None:
        """`type_immunities` are by creature type or subtype."""
        super().__init__(actions)
        self.type_immunities = type_immunities

    # Turns and actions

    def forbids(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        """A reason of the edition's own, such as a grapple, against any kind of action."""
        return None

    def begin_turn(self, table: Table, state: State, actor: Combatant) -> None:
        """Called for the helpless too. Anything that rolls should be a step of its own."""

    def change_turns(self, state: State) -> None:
        """A turn that was set aside is taken up."""

    def end_turn(self, table: Table, state: State, actor: Combatant) -> None:
        pass

    def is_flat_footed(self, combatant: Combatant) -> bool:
        return combatant.flat_footed

    def skill_name(self, skill: str) -> str:
        """The edition's name for a skill that the shared rules call by its 3.5 name."""
        return skill

    def can_be_grappled(self, combatant: Combatant) -> bool:
        """Apart from what the editions agree on."""
        return True

    def effect_grapples(
        self, table: Table, state: State, victim: Combatant, name: str, bonus: int, again: bool
    ) -> bool:
        """Roll the grapple check of a trap or a spell. `again` is on one that it holds already."""
        return True

    # Holds. These are asked only while the fight has a hold.

    def hold_modifiers(self, state: State, combatant: Combatant) -> list[Modifier]:
        """Each one's `source` is the id of its rule."""
        return []

    def hold_conditions(self, state: State, combatant: Combatant) -> list[str]:
        """What a table would call it: "grappling", "pinned"..."""
        return []

    def denies_dex(self, state: State, defender: Combatant, attacker: Combatant) -> Part | None:
        return None

    def can_threaten(self, state: State, combatant: Combatant) -> bool:
        return True

    def can_use(self, state: State, combatant: Combatant, attack: Attack) -> bool:
        """Whether that limb or weapon is free."""
        return True

    def keeps_track_of(self, state: State, observer: Combatant, target: Combatant) -> bool:
        """A hold tells it where the other is, seen or not."""
        return False

    def voids_invisibility(self, state: State, combatant: Combatant) -> bool:
        return False

    def can_take_opportunity(self, state: State, combatant: Combatant) -> bool:
        return True

    def can_strike(
        self, state: State, attacker: Combatant, target: Combatant, attack: Attack, step: Step
    ) -> bool:
        """Asked again as a strike resolves, since a hold may have begun or ended meanwhile."""
        return True

    def manoeuvre_weapon(self, state: State, actor: Combatant) -> str:
        """The one to list its manoeuvres with, where the first at hand would not serve."""
        return ""

    def manoeuvre_refusal(
        self, state: State, actor: Combatant, action: Action, weapon: Attack
    ) -> Refusal | None:
        return None

    def struck(
        self, table: Table, state: State, attacker: Combatant, target: Combatant, attack: Attack
    ) -> Combatant:
        """Whom a hit lands on."""
        return target

    def shot_strays_first(self, state: State) -> bool:
        """Whether `struck` is asked before the roll, so that the AC of the one struck counts."""
        return False

    def shares_space(self, state: State, one: Combatant, other: Combatant) -> bool:
        return False

    def carried(self, state: State, mover: Combatant) -> list[Combatant]:
        """Those who go along when it moves."""
        return []

    def loosen_holds(self, table: Table, state: State, actor: Combatant) -> None:
        """End the pins that last until the start of its turn."""

    def review_holds(self, table: Table, state: State) -> None:
        """Someone has dropped, changed or been moved: end the holds that cannot go on."""

    def out_of_fight(self, state: State, combatant: Combatant) -> bool:
        """Conscious but beaten, as when tied up."""
        return False

    def hampers_casting(self, table: Table, state: State, caster: Combatant, spell: Spell) -> bool:
        """Roll what casting in a hold takes. True where the spell is lost."""
        return False

    def hampers_ability(self, table: Table, state: State, actor: Combatant) -> bool:
        """Roll what using a special ability in a hold takes. True where it fails."""
        return False

    # Attacks

    def own_attack_bonus(
        self,
        state: State,
        attacker: Combatant,
        target: Combatant,
        attack: Attack,
        step: Step,
        itemised: bool,
    ) -> Tally:
        raise NotImplementedError

    def own_defence(
        self,
        state: State,
        defender: Combatant,
        attacker: Combatant,
        attack: Attack,
        flags: frozenset[str],
        itemised: bool,
    ) -> Tally:
        raise NotImplementedError

    def adjust_attack(
        self, tally: Tally, state: State, attacker: Combatant, target: Combatant, step: Step
    ) -> None:
        pass

    def adjust_ac(
        self, tally: Tally, state: State, defender: Combatant, attacker: Combatant, attack: Attack
    ) -> None:
        pass

    def gives_cover(self, between: Combatant, attacker: Combatant, ranged: bool) -> bool:
        """Whether a creature that stands in the way covers the target."""
        return True

    def into_melee_penalty(self, size_gap: int) -> int:
        """`size_gap` is how much larger the target is than the largest friend in melee with it."""
        return 4

    def critical_is_maximum(self) -> bool:
        """A threat needs no confirming, and deals the most that the dice can."""
        return False

    def shelter_of(
        self, table: Table, state: State, target: Combatant, attacker: Combatant
    ) -> Combatant | None:
        """Roll for the creature in a hold that it hauls into the way of an attack."""
        return None

    def adjust_confirmation(self, tally: Tally, target: Combatant) -> None:
        pass

    def after_miss(self, state: State, attacker: Combatant, target: Combatant) -> None:
        """In melee."""

    def saves_again(self, table: Table, state: State, target: Combatant, effect: Effect) -> bool:
        """Whether it pays for a second try at a save that it has failed."""
        return False

    def after_hit(
        self, table: Table, state: State, attacker: Combatant, target: Combatant, step: Step
    ) -> None:
        """The damage is dealt. Push the steps that follow a hit: a grab, an attach."""

    def end_charge(self, table: Table, state: State, actor: Combatant, action: Action) -> bool:
        """Push what a charge ends in, and return True, where that is not the one attack."""
        return False

    def tumble_dc(
        self,
        table: Table,
        state: State,
        mover: Combatant,
        foe: Combatant,
        passed: int,
        through: bool,
    ) -> Tally:
        """To get past `foe`, or `through` its space, after `passed` others in this move."""
        raise NotImplementedError

    # Health and spells

    def health_of(self, combatant: Combatant) -> Health | None:
        """Its health, where the shared ladder from disabled to dead does not apply."""
        return None

    def dies_at(self, state: State, combatant: Combatant) -> int:
        return -10

    def stabilises(self, table: Table, state: State, combatant: Combatant) -> bool:
        raise NotImplementedError

    def concentration(self, table: Table, state: State, caster: Combatant) -> Tally:
        raise NotImplementedError

    def defensive_casting_dc(self, spell: Spell) -> int:
        raise NotImplementedError


def edition(state: State) -> D20Edition:
    return cast(D20Edition, state.edition)
