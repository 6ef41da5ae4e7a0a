"""An ability, a feat or a class feature of one creature."""

from dataclasses import dataclass
from typing import Final

from tussle.model.dice import Dice
from tussle.model.effects import Effect

FREE_ATTACK: Final = "free attack"  # a kind whose name counts as that of an attack

ON_HIT: Final = "hit"  # with one of its `limbs`; with any melee attack where it names none
WHEN_STRUCK: Final = "struck"  # in melee, but not with a reach weapon
WHEN_NEAR: Final = "near"  # anyone within `feet`, once a round
ON_ACTION: Final = "action"  # at a foe within `feet`, or over the effect's area
ON_HOLD: Final = "hold"  # as it takes hold; with one of its `limbs`, where it names any
ON_SQUEEZE: Final = "squeeze"  # on each grapple check that would let it constrict
WHILE_HOLDING: Final = "holding"  # as its turn begins, as are the next two
WHILE_PINNING: Final = "pinning"
WHILE_INSIDE: Final = "inside"  # on whomever it has swallowed
WHEN_HELD: Final = "held"  # on whoever takes hold of it, and as that one's later turns begin
WHILE_GRAPPLING: Final = "grappling"  # whichever of the two holds, as the holder's turn begins
HOLD_TRIGGERS: Final = [
    WHILE_GRAPPLING,
    ON_HOLD,
    ON_SQUEEZE,
    WHILE_HOLDING,
    WHILE_PINNING,
    WHILE_INSIDE,
    WHEN_HELD,
]
WHEN_TOUCHED: Final = "touched"  # struck with a natural weapon or unarmed
ON_TURN: Final = "turn"  # anyone whose turn begins within `feet`, or with 0 in its space
WHEN_SEEN: Final = "gaze"  # the same, for one that meets its eyes
ON_ATTACK: Final = "attack"  # everyone within `feet`, as it attacks or charges
ON_DEATH: Final = "death"  # over the effect's area
AURAS: Final = [WHEN_NEAR, ON_TURN, WHEN_SEEN]
_OF_MONSTERS: Final = [WHEN_TOUCHED, ON_TURN, WHEN_SEEN, ON_ATTACK, ON_DEATH]
TRIGGERS: Final = [ON_HIT, WHEN_STRUCK, WHEN_NEAR, ON_ACTION, *_OF_MONSTERS, *HOLD_TRIGGERS]


@dataclass(frozen=True)
class Feature:
    """With its printed figures. Most are a trigger and an effect, which holds the save."""

    name: str
    kind: str = ""  # its entry in the registry; empty for a homemade one
    trigger: str = ""
    limbs: tuple[str, ...] = ()  # names of attacks
    feet: int = 0
    cost: str = "standard"  # of one that is an action, as are the next two
    uses: int = 0  # in one fight; 0 for no limit
    recharge: Dice | None = None  # the rounds until it can be used again
    dice: Dice | None = None  # these two are for the kinds that have a rule of their own
    amount: int = 0
    effect: Effect | None = None
    threat: int = 20  # of a free attack

    def __hash__(self) -> int:
        return hash(self.name)
