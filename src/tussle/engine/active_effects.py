"""An effect while it lasts on a creature."""

from dataclasses import dataclass

from tussle.model.effects import Effect
from tussle.model.scene import Square


@dataclass(init=False, unsafe_hash=True)
class ActiveEffect:
    """An effect on a creature. It counts down just before `count` in round `due`.

    Never changed.
    """

    effect: Effect
    source: str = ""
    rounds_left: int | None = None
    due: int = 0
    count: int = 0
    began_on: str = ""  # whose turn it was, to tell equal counts apart
    next_save: int = 0  # the rounds until it, in the course of a poison or a disease
    saves_made: int = 0  # in a row, towards its cure
    doses: int = 1
    damage: int = 0  # that its bond has taken, or its ward has stopped

    def __init__(
        self,
        effect: Effect,
        source: str = "",
        rounds_left: int | None = None,
        due: int = 0,
        count: int = 0,
        began_on: str = "",
        next_save: int = 0,
        saves_made: int = 0,
        doses: int = 1,
        damage: int = 0,
    ) -> None:
        self.effect = effect
        self.source = source
        self.rounds_left = rounds_left
        self.due = due
        self.count = count
        self.began_on = began_on
        self.next_save = next_save
        self.saves_made = saves_made
        self.doses = doses
        self.damage = damage

    def counted_down(self, rounds_left: int | None, due: int, next_save: int) -> "ActiveEffect":
        """Written out, as each effect needs it each round and `replace` is slow."""
        return ActiveEffect(
            self.effect,
            self.source,
            rounds_left,
            due,
            self.count,
            self.began_on,
            next_save,
            self.saves_made,
            self.doses,
            self.damage,
        )


@dataclass(frozen=True)
class ActiveZone:
    """An area that lasts. It ends just before its timer's `count` in round `due`."""

    timer: ActiveEffect
    at: Square
    squares: frozenset[Square]
    rolled: int = 0  # this round's d20, where one roll serves against all who are in it
