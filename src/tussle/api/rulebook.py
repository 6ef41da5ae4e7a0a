"""The rules and the settings, explained in the reader's language."""

from typing import Any

from tussle.engine.register import RULE_IDS
from tussle.model.settings import SETTINGS
from tussle.readers.editions import parse_edition
from tussle.rules.d20.registry import all_entries
from tussle.rules.editions import EDITIONS
from tussle.text.forms import BOOKS
from tussle.text.language import _
from tussle.text.phrasebook import section, term


def _editions_of(rule_id: str) -> list[str]:
    return [name for name, edition in EDITIONS.items() if rule_id.startswith(edition.rule_prefixes)]


def rule_entries(rules: str | None = None) -> list[dict[str, Any]]:
    """Of one edition, or of all, in the order of a fight."""
    wanted = rules and parse_edition(rules)
    families = ["core", "start", "grapple", "grab", "pf", "4e"]
    written = list(section("RULES"))
    ids = [rule_id for rule_id in written if rule_id in RULE_IDS]
    ids.sort(key=lambda rule_id: families.index(rule_id.partition(".")[0]))
    of_the_book = [
        {
            "id": rule_id,
            "title": _(words.title),
            "text": _(words.text),
            "origin": words.origin,
            "editions": _editions_of(rule_id),
            "settings": list(words.settings),
        }
        for rule_id in ids
        if not wanted or wanted in _editions_of(rule_id)
        for words in [section("RULES")[rule_id]]
    ]
    return [
        *of_the_book,
        *(each for each in feature_entries(rules) if each["id"] == each["own_id"]),
    ]


def feature_entries(rules: str | None = None) -> list[dict[str, Any]]:
    """The abilities, feats and class features that a fight plays, in the shape of the rules."""
    wanted = rules and parse_edition(rules)
    return [
        {
            "id": entry.rule(wanted or entry.editions[0]),
            "own_id": entry.own_rule,
            "kind": kind,
            "type": entry.type,
            "title": term(kind)[:1].upper() + term(kind)[1:],
            "text": _(entry.data["words"]["explains"]),
            "origin": BOOKS,
            "editions": entry.editions,
            "settings": [],
        }
        for kind, entry in all_entries().items()
        if not wanted or wanted in entry.editions
    ]


def setting_entries(rules: str | None = None) -> list[dict[str, Any]]:
    wanted = rules and parse_edition(rules)
    return [
        {
            "name": name,
            "question": _(words.question),
            "values": {value: _(words.values[value]) for value in setting.values},
            "recommended": setting.recommended,
            "book": setting.book,
            "editions": list(setting.editions),
            "rules": [
                rule_id for rule_id, rule in section("RULES").items() if name in rule.settings
            ],
        }
        for name, setting in SETTINGS.items()
        if not wanted or wanted in setting.editions
        if (words := section("SETTINGS").get(name))
    ]
