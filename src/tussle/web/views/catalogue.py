"""The lists that a page offers: terrains, conditions, rulings, settings, rules, effects."""

from dataclasses import fields
from typing import Final

from tussle.analysis.tactics.basic import STYLES
from tussle.api.encounters import read_encounter
from tussle.api.examples import example_files
from tussle.api.rulebook import rule_entries, setting_entries
from tussle.engine.asking import DICE_CONTROLS, REACTION_CONTROLS
from tussle.engine.edition import ActionRule
from tussle.model.action import Action
from tussle.model.attacks import ENERGIES
from tussle.model.creature import Creature
from tussle.model.effects import SAVES, STATS, UNTYPED, Effect
from tussle.model.encounter import MOMENTS
from tussle.model.scene import FOOTINGS, Scene
from tussle.model.settings import PRESETS, Settings
from tussle.model.sizes import SIZE_NAMES
from tussle.model.terrain import SCENE_CONDITIONS, TERRAINS
from tussle.readers.editions import parse_edition
from tussle.readers.effects import effect_to_dict
from tussle.rules.d20.rulings.conditions import AddCondition
from tussle.rules.d20.rulings.ruling import Ruling
from tussle.rules.d20.turns.costs import COSTS
from tussle.rules.d20.turns.triggers import TRIGGERS
from tussle.rules.editions import edition_named
from tussle.text.creature_sheet import EDITION_TITLES
from tussle.text.language import N_, Plural, _
from tussle.text.phrasebook import fill, signed, term
from tussle.text.prompts import action_text
from tussle.web.schemas.common import Term
from tussle.web.schemas.library import (
    Catalogue,
    EffectEntry,
    Example,
    RuleEntry,
    RulingEntry,
    SettingEntry,
)
from tussle.web.views.creatures import fight_title
from tussle.web.views.terms import terms_of

_BRINGS: Final[dict[type | None, str]] = {
    Effect: "effect",
    Creature: "creature",
    Scene: "scene",
    Settings: "settings",
    tuple: "combatants",
}
# Suggestions: an effect may name any type.
_BONUS_TYPES: Final = [
    *(UNTYPED, "armor", "circumstance", "competence", "deflection", "dodge", "enhancement"),
    *("insight", "luck", "morale", "natural", "profane", "resistance", "sacred", "shield", "size"),
]
_CONTROLS: Final = {
    "roll": N_("Rolled by the table"),
    "ask": N_("Ask"),
    "tactic": N_("By its tactic"),
    "always": N_("Always"),
    "never": N_("Never"),
}
_STYLES: Final = {
    "default": N_("As suits it"),
    "melee": N_("Closes in"),
    "ranged": N_("Shoots"),
    "grappler": N_("Grapples"),
    "passive": N_("Does nothing"),
}
_PRESETS: Final = {
    "recommended": (N_("Recommended"), N_("Mends the rules where tables usually do.")),
    "book": (N_("By the book"), N_("The rules as they are printed.")),
}


def catalogue(rules: str) -> Catalogue:
    rules = parse_edition(rules)
    return Catalogue(
        rules=rules,
        editions=[Term(id=name, label=title) for name, title in EDITION_TITLES.items()],
        presets=[Term(id=p, label=_(_PRESETS[p][0]), text=_(_PRESETS[p][1])) for p in PRESETS],
        terrains=terms_of(["indoors", *TERRAINS]),
        scene_conditions=terms_of(SCENE_CONDITIONS),
        conditions=sorted(terms_of(AddCondition().names), key=lambda each: each.label),
        sizes=terms_of(SIZE_NAMES),
        saves=terms_of(SAVES),
        energies=terms_of(ENERGIES),
        costs=terms_of(COSTS),
        triggers=terms_of(TRIGGERS),
        moments=terms_of(MOMENTS),
        footings=terms_of(FOOTINGS),
        stats=terms_of(STATS),
        bonus_types=terms_of(_BONUS_TYPES),
        tactics=[Term(id=style, label=_(_STYLES[style])) for style in STYLES],
        dice_controls=[Term(id=name, label=_(_CONTROLS[name])) for name in DICE_CONTROLS],
        reaction_controls=[Term(id=name, label=_(_CONTROLS[name])) for name in REACTION_CONTROLS],
        rulings=[_ruling(rule) for rule in edition_named(rules).actions.values() if rule.ruling],
        settings=[
            SettingEntry(
                id=entry["name"],
                question=entry["question"],
                values=[Term(id=value, label=text) for value, text in entry["values"].items()],
                presets={preset: entry[preset] for preset in PRESETS},
            )
            for entry in setting_entries(rules)
        ],
        rule_book=[
            RuleEntry.model_validate(entry | {"origin": term(entry["origin"])})
            for entry in rule_entries(rules)
        ],
    )


def _ruling(rule: ActionRule) -> RulingEntry:
    ruling = rule if isinstance(rule, Ruling) else Ruling()
    return RulingEntry(
        kind=rule.kind,
        label=action_text(Action(rule.kind), {}),
        names=terms_of(filter(None, ruling.names)),
        options=terms_of(rule.accepts),
        needs_targets=ruling.needs_anyone,
        brings=_BRINGS.get(ruling.brings, ""),
    )


def examples() -> list[Example]:
    return [
        Example(
            id=path.stem,
            title=encounter.title or path.stem,
            rules=encounter.rules,
            edition=EDITION_TITLES[encounter.rules],
            text=encounter.description or fight_title(encounter),
        )
        for path in example_files()
        for encounter in [read_encounter(path)]
    ]


def effect_entry(effect: Effect, saved: bool) -> EffectEntry:
    return EffectEntry(
        name=effect.name,
        label=term(effect.name),
        text="; ".join(_what_it_does(effect)),
        radius=effect.radius,
        saved=saved,
        data=effect_to_dict(effect),
    )


def _what_it_does(effect: Effect) -> list[str]:
    parts = [f"{signed(each.amount)} {term(each.stat)}" for each in effect.modifiers]
    parts += map(term, effect.conditions)
    parts += [f"{each.dice} {term(each.energy)}".strip() for each in effect.damage]
    save = effect.save
    figures = {
        f.name: getattr(each, f.name) for each in (effect, save) if each for f in fields(each)
    }
    templates: list[tuple[object, str | Plural]] = [
        (effect.size_change, N_("size {size_change:+}")),
        (effect.healing, N_("heals {healing}")),
        (effect.temporary_hp, N_("{temporary_hp} temporary hp")),
        (effect.each_round, N_("each round")),
        (save and save.half, N_("{kind:term} DC {dc} halves")),
        (save and not save.half, N_("{kind:term} DC {dc} negates")),
        (effect.radius, N_("radius {radius} ft")),
        (effect.rounds, Plural("{rounds} round", "{rounds} rounds", "rounds")),
    ]
    return parts + [fill(template, figures) for applies, template in templates if applies]
