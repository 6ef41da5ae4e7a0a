"""The lists that a page offers: terrains, conditions, rulings, settings, rules, effects."""

from typing import Final

from tussle.analysis.tactics.basic import STYLES
from tussle.api.encounters import read_encounter
from tussle.api.examples import example_files
from tussle.api.rulebook import rule_entries, setting_entries
from tussle.api.vocabulary import (
    RulingForm,
    action_costs,
    condition_names,
    feature_forms,
    ready_triggers,
    ruling_forms,
)
from tussle.engine.asking import DICE_CONTROLS, REACTION_CONTROLS
from tussle.model.action import Action
from tussle.model.attacks import ENERGIES
from tussle.model.creature import Creature
from tussle.model.effects import (
    ABILITIES,
    BEHAVIOURS,
    DESCRIPTORS,
    GROUPS,
    SAVES,
    SHAPES,
    STATS,
    UNTYPED,
    Effect,
)
from tussle.model.encounter import MOMENTS
from tussle.model.features import TRIGGERS
from tussle.model.scene import FOOTINGS, Scene
from tussle.model.settings import PRESETS, Settings
from tussle.model.sizes import SIZE_NAMES
from tussle.model.terrain import SCENE_CONDITIONS, TERRAINS
from tussle.readers.editions import parse_edition
from tussle.readers.effects import effect_to_dict
from tussle.readers.effects.schema import FEATURE_COSTS
from tussle.text.creature_sheet import EDITION_TITLES
from tussle.text.effect_words import effect_text, keyword_text, loss_text, trigger_text
from tussle.text.language import N_, _
from tussle.text.phrasebook import section, term
from tussle.text.prompts import action_text
from tussle.web.schemas.common import Term
from tussle.web.schemas.library import (
    Catalogue,
    EffectEntry,
    Example,
    FeatureKind,
    RuleEntry,
    RulingEntry,
    SettingEntry,
)
from tussle.web.views.creatures import fight_title
from tussle.web.views.figures import printed_figures, skills_example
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
    "ask-unless-secret": N_("Ask, but roll secret checks"),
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
        conditions=sorted(terms_of(condition_names()), key=lambda each: each.label),
        sizes=terms_of(SIZE_NAMES),
        saves=terms_of(SAVES),
        energies=terms_of(ENERGIES),
        costs=terms_of(action_costs()),
        triggers=terms_of(ready_triggers()),
        moments=terms_of(MOMENTS),
        footings=terms_of(FOOTINGS),
        stats=terms_of(STATS),
        bonus_types=terms_of(_BONUS_TYPES),
        tactics=[Term(id=style, label=_(_STYLES[style])) for style in STYLES],
        dice_controls=[Term(id=name, label=_(_CONTROLS[name])) for name in DICE_CONTROLS],
        reaction_controls=[Term(id=name, label=_(_CONTROLS[name])) for name in REACTION_CONTROLS],
        rulings=[_ruling(form) for form in ruling_forms(rules)],
        settings=[
            SettingEntry(
                id=entry["name"],
                question=entry["question"],
                label=_(section("SETTING_NAMES").get(entry["name"], entry["question"])),
                values=[Term(id=value, label=text) for value, text in entry["values"].items()],
                presets={preset: entry[preset] for preset in PRESETS},
            )
            for entry in setting_entries(rules)
        ],
        rule_book=[
            RuleEntry.model_validate(entry | {"origin": term(entry["origin"])})
            for entry in rule_entries(rules)
        ],
        features=_feature_kinds(rules),
        feature_triggers=[Term(id=each, label=trigger_text(each)) for each in TRIGGERS],
        feature_costs=terms_of(FEATURE_COSTS),
        damage_kinds=[
            *terms_of([*ENERGIES, *ABILITIES]),
            *(Term(id=f"{each} drain", label=loss_text(each, drain=True)) for each in ABILITIES),
        ],
        shapes=_keywords(SHAPES),
        tags=_keywords([*DESCRIPTORS, *BEHAVIOURS]),
        figures=printed_figures(rules),
        skills_example=skills_example(rules),
        groups=_keywords(GROUPS),
    )


def _keywords(words: list[str]) -> list[Term]:
    return [Term(id=word, label=keyword_text(word)) for word in words]


def _feature_kinds(rules: str) -> list[FeatureKind]:
    kinds = [
        FeatureKind(
            id=form.kind,
            label=term(form.kind),
            text=_(form.explains),
            key=form.key,
            usual=form.usual,
            figures=form.figures,
        )
        for form in feature_forms(rules)
    ]
    return sorted(kinds, key=lambda kind: kind.label.casefold())


def _ruling(form: RulingForm) -> RulingEntry:
    return RulingEntry(
        kind=form.kind,
        label=action_text(Action(form.kind), {}),
        names=terms_of(form.names),
        options=terms_of(form.options),
        needs_targets=form.needs_targets,
        brings=_BRINGS.get(form.brings, ""),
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
        text=effect_text(effect),
        radius=effect.radius,
        saved=saved,
        data=effect_to_dict(effect),
    )
