"""core.holding-gear: nets, tanglefoot bags, ropes and manacles, and how many a creature has."""

import re
from functools import cache
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import rule
from tussle.model.effects import Bond, Effect, Save

HOLDING_GEAR: Final = rule("core.holding-gear")

NET: Final = "net"
TANGLEFOOT: Final = "tanglefoot bag"
IRON_BANDS: Final = "iron bands of binding"
MAGIC_ROPE: Final = "rope of entanglement"
THROWN: Final = [NET, TANGLEFOOT, IRON_BANDS, MAGIC_ROPE]
ROPES: Final = ["silk rope", "rope"]
MANACLES: Final = ["masterwork manacles", "manacles"]

UNFOLDED: Final = "unfolded nets"  # a counter

MINUTE: Final = 10  # rounds
_ENTANGLED: Final = ("entangled",)
_BOUND: Final = ("bound",)
_HELD_FAST: Final = ("bound", "immobilised")

GOO: Final = Effect("tanglefoot goo", conditions=_ENTANGLED)
BONDS_OF: Final = {
    NET: Effect(NET, conditions=_ENTANGLED, bond=Bond(25, 20, "full-round", hp=5)),
    TANGLEFOOT: Effect(
        TANGLEFOOT,
        conditions=("immobilised",),
        save=Save("ref", 15),
        bond=Bond(17, hp=15, cut_by="slashing"),
    ),
    IRON_BANDS: Effect(IRON_BANDS, conditions=_HELD_FAST, bond=Bond(30, 30, max_size=1)),
    MAGIC_ROPE: Effect(
        MAGIC_ROPE, conditions=_ENTANGLED, bond=Bond(20, 20, hp=12, hardness=10, ac=22)
    ),
    "rope": Effect("rope", conditions=_HELD_FAST, bond=Bond(23, hp=2, slip_rounds=MINUTE)),
    "silk rope": Effect(
        "silk rope", conditions=_HELD_FAST, bond=Bond(24, hp=4, slip_rounds=MINUTE)
    ),
    "manacles": Effect(
        "manacles", conditions=_BOUND, bond=Bond(26, 30, hp=10, hardness=10, slip_rounds=MINUTE)
    ),
    "masterwork manacles": Effect(
        "masterwork manacles",
        conditions=_BOUND,
        bond=Bond(28, 35, hp=10, hardness=10, slip_rounds=MINUTE),
    ),
}
_ITEM: Final = re.compile(
    rf"(?:(\d{{1,2}}) (?!f[et]))?(?:.*? )??({'|'.join([*THROWN, *ROPES, *MANACLES])})s?"
    r"(?: \((\d{1,2})\)| \(.*\)| with .*)?"
)


@cache
def _counted(gear: tuple[str, ...]) -> dict[str, int]:
    """From "2 tanglefoot bags", "tanglefoot bags (2)" or "silk rope (50 ft.)"."""
    found: dict[str, int] = {}
    for line in gear:
        item = _ITEM.fullmatch(line.lower())
        if item is not None:
            found[item[2]] = found.get(item[2], 0) + int(item[1] or item[3] or 1)
    return found


def items_left(owner: Combatant, names: list[str]) -> list[str]:
    if not owner.creature.gear:
        return []
    has = _counted(owner.creature.gear)
    return [name for name in names if has.get(name, 0) > owner.counter(f"used up {name}")]


def use_up(owner: Combatant, name: str) -> None:
    owner.set_counter(f"used up {name}", owner.counter(f"used up {name}") + 1)


def nets_left(owner: Combatant) -> int:
    return _counted(owner.creature.gear).get(NET, 0) - owner.counter(f"used up {NET}")


def has_only_unfolded_nets(owner: Combatant) -> bool:
    return 0 < nets_left(owner) <= owner.counter(UNFOLDED)


def knows_nets(who: Combatant) -> bool:
    return "exotic weapon proficiency (net)" in who.creature.feats


def fits_net(thrower: Combatant, target: Combatant) -> bool:
    return abs(thrower.size - target.size) <= 1
