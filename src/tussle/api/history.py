"""The moments of a fight, with undo and redo, and the JSON that they are saved as."""

from dataclasses import asdict, dataclass, field
from typing import Any

from tussle.api.migrations import FORMAT, migrated
from tussle.api.vetting import vet
from tussle.engine.asking import Control
from tussle.engine.codec import Codec
from tussle.engine.moments import Moment
from tussle.model.encounter import Encounter
from tussle.model.messages import InputError
from tussle.rules.editions import EDITIONS

_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)


@dataclass
class History:
    """One moment for each human input. Those after `position` have been undone."""

    seed: int
    moments: list[Moment]
    position: int = 0
    title: str = ""
    controls: dict[str, Control] = field(default_factory=dict)
    encounter: Encounter | None = None  # that it was opened from

    @property
    def now(self) -> Moment:
        return self.moments[self.position]

    def add(self, moment: Moment) -> None:
        self.position += 1
        self.moments[self.position :] = [moment]

    def to_json(self) -> dict[str, Any]:
        codec = Codec(EDITIONS)
        moments = [codec.encode(moment) for moment in self.moments]
        encounter = codec.encode(self.encounter)
        return {
            "tussle": "fight",
            "format": FORMAT,
            "title": self.title,
            "seed": self.seed,
            "position": self.position,
            "controls": {name: asdict(control) for name, control in self.controls.items()},
            "encounter": encounter,
            "values": codec.values,
            "moments": moments,
        }


def history_from_json(data: Any, trusted: bool = False) -> History:
    """Unless Tussle itself has kept the data, it is checked value by value."""
    if not isinstance(data, dict) or data.get("tussle") != "fight":
        raise InputError("not-a-saved-fight")
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise InputError("fight-too-new", found=data["format"], known=FORMAT)
    try:
        data = migrated(data)
        codec = Codec(EDITIONS, data["values"])
        moments = [codec.decode(moment) for moment in data["moments"]]
        controls = {name: Control(**control) for name, control in data["controls"].items()}
        if not isinstance(title := data["title"], str):
            raise TypeError(title)
        history = History(int(data["seed"]), moments, int(data["position"]), title, controls)
        history.encounter = codec.decode(data.get("encounter"))
        if not trusted:
            vet(moments, controls, history.encounter)
        if not 0 <= history.position < len(moments):
            raise IndexError
    except _DAMAGE as error:
        raise InputError("damaged-fight") from error
    return history
