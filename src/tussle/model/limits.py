"""The sizes past which input is refused."""

from typing import Final

MAX_COMBATANTS: Final = 200
MAX_ROUNDS: Final = 200
MAX_DICE: Final = 1_000
MAX_TEXT_BYTES: Final = 50_000_000
MAX_ARCHIVE_BYTES: Final = 500_000_000
