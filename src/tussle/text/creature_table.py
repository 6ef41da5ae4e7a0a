"""Many creatures as a table, one a line."""

from typing import Final

from tussle.model.creature import Creature
from tussle.model.sizes import size_name
from tussle.rules.d20.registry import plain_kinds
from tussle.text.creature_summary import automated, local_name
from tussle.text.language import _
from tussle.text.phrasebook import term

_NAME_WIDTH: Final = 36
_NUMBERS: Final = (2, 4, 5)  # the columns that are aligned to the right


def table_text(creatures: list[Creature], width: int | None = None) -> str:
    """With a `width`, lists of abilities are cut short to fit it."""
    titles = [_("Name"), _("Rules"), _("CR"), _("Size"), _("HP"), _("AC"), _("Automated")]
    rows = [titles, *map(_row, creatures)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    widths[0] = min(widths[0], _NAME_WIDTH)
    lines = []
    for row in rows:
        cells = enumerate(zip(row, widths, strict=True))
        line = "  ".join(
            c.rjust(w) if n in _NUMBERS else c.ljust(w) for n, (c, w) in cells
        ).rstrip()
        lines.append(line[: width - 1] + "…" if width and len(line) > width else line)
    return "\n".join(lines)


def _row(creature: Creature) -> list[str]:
    spells = {spell.name for spell in creature.spells}
    abilities = [
        name
        for name in automated(creature)
        if name not in plain_kinds(creature.rules, True) | spells
    ]
    return [
        local_name(creature),
        creature.rules,
        creature.challenge.partition(" ")[0][:5],
        term(size_name(creature.size)),
        str(creature.hp),
        str(creature.ac),
        ", ".join(map(term, [*abilities, *(["spells"] if spells else [])])),
    ]
