"""A feature's line on the sheet, by the `sheet` template of its entry where that has one."""

from tussle.model.features import Feature
from tussle.rules.d20.registry import all_entries
from tussle.text.effect_words import effect_text, feature_text, keyword_text
from tussle.text.phrasebook import fill, term


def feature_line(feature: Feature) -> str:
    entry, effect = all_entries().get(feature.kind), feature.effect
    if entry is None or "sheet" not in entry.data["words"]:
        return feature_text(feature)
    figures = {
        "cost": feature.cost,
        "feet": feature.feet,
        "amount": feature.amount,
        "dice": str(feature.dice),
        "limbs": " / ".join(map(term, feature.limbs)),
        "effect": effect_text(effect) if effect else "",
        "groups": " / ".join(map(keyword_text, sorted(effect.only))) if effect else "",
    }
    limits = feature_text(Feature("", uses=feature.uses, recharge=feature.recharge))
    words = entry.data["words"]
    templates = [words["sheet"], words.get("sheet-amount") if feature.amount else ""]
    return ", ".join(filter(None, [*(fill(each, figures) for each in templates if each), limits]))
