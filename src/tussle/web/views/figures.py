"""The figures of a creature that its edit form has fields for."""

from collections.abc import Iterable, Mapping
from typing import Final

from tussle.api.vocabulary import skill_name
from tussle.model.creature import Creature
from tussle.model.effects import ABILITIES, SAVES
from tussle.readers.creature_file.building import PRINTED
from tussle.text.language import N_, _
from tussle.text.phrasebook import term
from tussle.web.schemas.common import Term
from tussle.web.schemas.library import Figure, FigureGroup

# By their 3.5 names: what the start of combat rolls, and the way out of a grapple.
_SKILLS: Final = [
    *("spot", "listen", "hide", "move silently"),
    *("bluff", "sense motive", "escape artist"),
]
TOTALS: Final = {
    "hp": N_("Full hit points"),
    "ac": N_("AC"),
    "touch": N_("Touch AC"),
    "flat_footed": N_("Flat-footed AC"),
    "initiative": N_("Initiative bonus"),
    "speed": N_("Speed"),
    "bab": N_("Base attack"),
    "grapple": N_("Grapple"),
    "cmb": N_("CMB"),
    "cmd": N_("CMD"),
}
_IN_EVERY_EDITION: Final = ["hp", "ac", "initiative", "speed"]


def figure_groups(creature: Creature) -> list[FigureGroup]:
    skills = dict.fromkeys(skill_name(skill, creature.rules) for skill in _SKILLS)
    return [
        FigureGroup(label=_("In a fight"), figures=_totals(creature)),
        FigureGroup(label=_("Saves"), figures=_table("saves", SAVES, creature.saves)),
        FigureGroup(
            label=_("Abilities"), figures=_table("abilities", ABILITIES, creature.abilities)
        ),
        FigureGroup(label=_("Skills"), figures=_table("skills", skills, creature.skills)),
    ]


def printed_figures(rules: str) -> list[Term]:
    """Those of an edition's own that a character may be typed in with, by their keys."""
    names = [name for name in PRINTED[rules] if name != "initiative"]
    return [Term(id=name.replace("_", "-"), label=_(TOTALS[name])) for name in names]


def skills_example(rules: str) -> str:
    first, second, *_rest = dict.fromkeys(skill_name(skill, rules) for skill in _SKILLS)
    return f"{term(first)} +5, {term(second)} +3"


def _totals(creature: Creature) -> list[Figure]:
    printed = PRINTED[creature.rules]
    shown = {*_IN_EVERY_EDITION, *printed, *(["bab"] if printed else [])}
    totals = [
        Figure(path=[name.replace("_", "-")], label=_(label), value=getattr(creature, name))
        for name, label in TOTALS.items()
        if name in shown
    ]
    # A total printed for one manoeuvre is used instead of the plain one, so it must be in sight.
    return [
        *totals,
        *_table("cmb-for", creature.cmb_for, creature.cmb_for, _("CMB") + ": "),
        *_table("cmd-against", creature.cmd_against, creature.cmd_against, _("CMD") + ": "),
    ]


def _table(
    key: str, names: Iterable[str], values: Mapping[str, int | None], prefix: str = ""
) -> list[Figure]:
    return [
        Figure(path=[key, name], label=prefix + term(name), value=values.get(name))
        for name in names
    ]
