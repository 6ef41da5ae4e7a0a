"""How far each square is from a target, by the walls alone. It guides the search for a path."""

from functools import lru_cache
from typing import Final

from tussle.model.scene import Square
from tussle.rules.d20.space.geometry import squares_of

UNREACHED: Final = -1
# In half feet, so that a diagonal can cost the mean of its 5 and 10.
STRAIGHT: Final = 10
DIAGONAL: Final = 15

_MARGIN: Final = 16  # squares round the walls: room for the widest creature to go round them
_MOST_SQUARES: Final = 250_000


class WallMap:
    """The squares round the walls as one flat list, for a creature of one span."""

    def __init__(self, walls: frozenset[Square], span: int) -> None:
        self.span = span
        self.left = min([x for x, _ in walls]) - _MARGIN
        self.top = min([y for _, y in walls]) - _MARGIN
        self.width = max([x for x, _ in walls]) + _MARGIN + 1 - self.left
        self.height = max([y for _, y in walls]) + _MARGIN + 1 - self.top
        if self.width * self.height > _MOST_SQUARES:
            self.width = self.height = 0
        self.fits = [False] * (self.width * self.height)
        for row in range(1, self.height - 1):
            for column in range(1, self.width - 1):
                self.fits[row * self.width + column] = True
        for x, y in walls if self.fits else frozenset():
            for corner in squares_of(x - span + 1, y - span + 1, span):
                index = self.index(corner[0], corner[1])
                if index >= 0:
                    self.fits[index] = False

    def index(self, x: int, y: int) -> int:
        column, row = x - self.left, y - self.top
        inside = 0 <= column < self.width and 0 <= row < self.height
        return row * self.width + column if inside else UNREACHED

    def flood(self, x: int, y: int, target_span: int) -> list[int]:
        """Each square's distance from one beside the target."""
        fits, width = self.fits, self.width
        away = [UNREACHED] * len(fits)
        side = self.span + target_span + 1
        beside = [self.index(at[0], at[1]) for at in squares_of(x - self.span, y - self.span, side)]
        # Every step costs two or three fives, so a list for each five is the queue.
        waves: list[list[int]] = [[at for at in beside if at >= 0 and fits[at]], [], [], []]
        distance = 0
        while waves[0] or waves[1] or waves[2] or waves[3]:
            straight, diagonal = waves[2], waves[3]
            for at in waves[0]:
                if away[at] != UNREACHED:
                    continue
                away[at] = distance
                for across in range(-1, 2, 2):
                    if fits[at + across] and away[at + across] == UNREACHED:
                        straight.append(at + across)
                    along = at + across * width
                    if not fits[along]:
                        continue
                    if away[along] == UNREACHED:
                        straight.append(along)
                    for aside in range(-1, 2, 2):
                        corner = along + aside
                        if fits[corner] and fits[at + aside] and away[corner] == UNREACHED:
                            diagonal.append(corner)
            waves = [waves[1], straight, diagonal, []]
            distance += DIAGONAL - STRAIGHT
        return away


@lru_cache(maxsize=4)
def wall_map(walls: frozenset[Square], span: int) -> WallMap:
    return WallMap(walls, span)


@lru_cache(maxsize=16)
def distances_to(walls: WallMap, x: int, y: int, target_span: int) -> list[int]:
    """The list is not to be changed."""
    return walls.flood(x, y, target_span)
