"""The tables of terrain and of visibility."""

from dataclasses import dataclass
from typing import Final

from tussle.model.dice import Dice


@dataclass(frozen=True)
class Terrain:
    sight: Dice | None = None  # the farthest, in feet
    penalty: int = 1  # on Spot and Listen, for each `per` feet
    per: int = 10
    flat_penalty: int = 0
    cover: bool = False  # it has trees, rocks or murk to hide in


@dataclass(frozen=True)
class Visibility:
    """A condition of light, weather or growth."""

    sight: Dice | None = None
    concealment: int = 0  # in percent
    move_silently: int = 0
    hide: int = 0


INDOORS: Final = Terrain()
TERRAINS: Final = {
    "desert": Terrain(Dice(6, 6, times=20)),
    "dunes": Terrain(Dice(6, 6, times=10), cover=True),
    "sandstorm": Terrain(Dice(1, 10, times=5), flat_penalty=4, cover=True),
    "sparse-forest": Terrain(Dice(3, 6, times=10), penalty=2, cover=True),
    "medium-forest": Terrain(Dice(2, 8, times=10), penalty=2, cover=True),
    "dense-forest": Terrain(Dice(2, 6, times=10), penalty=2, cover=True),
    "gentle-hills": Terrain(Dice(2, 10, times=10)),
    "rugged-hills": Terrain(Dice(2, 6, times=10), cover=True),
    "moor": Terrain(Dice(6, 6, times=10)),
    "swamp": Terrain(Dice(2, 8, times=10), cover=True),
    "mountains": Terrain(Dice(4, 10, times=10), per=20, cover=True),
    "plains": Terrain(Dice(6, 6, times=40)),
    "clear-water": Terrain(Dice(4, 8, times=10)),
    "murky-water": Terrain(Dice(1, 8, times=10), cover=True),
}

DARKNESS: Final = "darkness"
MOONLIGHT: Final = "moonlight"
STARLIGHT: Final = "starlight"
HEAVY_UNDERGROWTH: Final = "heavy-undergrowth"
NIGHT: Final = [DARKNESS, MOONLIGHT, STARLIGHT]
SUNLIGHT: Final = "sunlight"

# One table for each value of the setting `visibility`.
GRADED: Final = {
    DARKNESS: Visibility(),
    MOONLIGHT: Visibility(concealment=10),
    STARLIGHT: Visibility(concealment=20),
    "smoke": Visibility(Dice(2, 4, times=5), 20),
    "fog": Visibility(Dice(2, 4, times=5), 20),
    "undergrowth": Visibility(concealment=20, move_silently=-2),
    HEAVY_UNDERGROWTH: Visibility(concealment=30, move_silently=-5),
    "tall-grass": Visibility(concealment=20, move_silently=-2),
    # These hide nothing by themselves: abilities and conditional skills ask for them.
    **dict.fromkeys([SUNLIGHT, "stone", "underground", "snow", "webs", "lair"], Visibility()),
}
SRD: Final = GRADED | {
    MOONLIGHT: Visibility(concealment=20),
    "smoke": Visibility(concealment=20),
    "fog": Visibility(Dice(0, 0, 5), 20),
    HEAVY_UNDERGROWTH: Visibility(concealment=30, move_silently=-5, hide=5),
}
SCENE_CONDITIONS: Final = list(GRADED)
