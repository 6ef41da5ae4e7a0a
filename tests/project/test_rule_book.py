"""Every rule and setting is explained and proved, and every code has its words."""

import ast
import re
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest

import tussle
from tussle.api.rulebook import rule_entries
from tussle.engine.register import RULE_IDS
from tussle.model.effects import DESCRIPTORS
from tussle.model.settings import SETTINGS
from tussle.rules.d20.feature_rule import Bonus, Grant
from tussle.rules.d20.registry import TYPES, all_entries
from tussle.rules.editions import EDITIONS
from tussle.text.phrasebook import section, wording_modules

SOURCE = Path(tussle.__file__).parent
TESTS = Path(__file__).parents[1]


def calls(folder, *names):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names:
                yield node


def literals(folder, name, position):
    return {
        constant.value
        for call in calls(folder, name)
        for argument in call.args[position]
        for constant in (
            [argument.body, argument.orelse] if isinstance(argument, ast.IfExp) else [argument]
        )
        if isinstance(constant, ast.Constant)
    }


FIRST, SECOND, ALL = slice(0, 1), slice(1, 2), slice(None)


def test_every_rule_has_a_test():
    assert (
        literals(TESTS, "rule", ALL) == {entry["id"] for entry in rule_entries()} >= set(RULE_IDS)
    )


def test_every_setting_has_a_test():
    assert literals(TESTS, "setting", ALL) == set(SETTINGS)


def test_every_rule_and_setting_is_explained():
    assert set(section("RULES")) == set(RULE_IDS)
    explained = {name: set(words.values) for name, words in section("SETTINGS").items()}
    assert explained == {name: set(setting.values) for name, setting in SETTINGS.items()}


def test_every_entry_cites_a_rule_and_asks_only_for_what_the_rules_give():
    ids = {entry["id"] for entry in rule_entries()}
    bonuses = {*get_args(Bonus), *(f"against-{tag}" for tag in DESCRIPTORS)}
    for kind, entry in all_entries().items():
        assert entry.type in TYPES and set(entry.editions) <= set(EDITIONS), kind
        for rules in entry.editions:
            keys = entry.keys(rules)
            assert entry.rule(rules) in ids, kind
            assert set(keys.get("grants", [])) <= set(get_args(Grant)), kind
            assert set(keys.get("bonuses", {})) <= bonuses, kind


def test_every_setting_belongs_to_a_rule():
    assert {name for rule in section("RULES").values() for name in rule.settings} == set(SETTINGS)


def test_no_rule_of_the_articles_is_missing(shared):
    book = "\n".join(page.read_text(encoding="utf-8") for page in (shared / "rules").glob("*.md"))
    assert set(re.findall(r"(?m)^\| `(\w+\.[a-z-]+)`", book)) <= set(RULE_IDS)


@pytest.mark.parametrize(
    ("words", "maker", "position"),
    [
        ("EVENTS", "Note", SECOND),
        ("ROLLS", "Roll", SECOND),
        ("CHOICES", "Choice", SECOND),
        ("MESSAGES", "Refusal", SECOND),
        ("MESSAGES", "InputError", FIRST),
        ("MESSAGES", "IllegalActionError", FIRST),
        ("MESSAGES", "message", FIRST),
        ("TERMS", "unknown", FIRST),
    ],
)
def test_every_code_has_words(words, maker, position):
    codes = literals(SOURCE, maker, position)
    assert codes
    assert codes - set(section(words)) == set()


def test_every_action_has_a_label():
    kinds = {kind for e in EDITIONS.values() for kind, rule in e.actions.items() if not rule.ruling}
    assert kinds - set(section("ACTIONS")) == set()


@pytest.mark.parametrize("words", ["MESSAGES", "TERMS", "EVENTS", "ROLLS", "CHOICES", "ACTIONS"])
def test_no_code_is_worded_twice(words):
    counts = Counter(code for module in wording_modules() for code in getattr(module, words, {}))
    assert [code for code, count in counts.items() if count > 1] == []


def test_shared_code_never_names_an_edition():
    shared_code = [*(SOURCE / "engine").glob("*.py"), *(SOURCE / "rules" / "d20").rglob("*.py")]
    for path in shared_code:
        assert not re.search(r'"(3\.5|pf1|4e)"', path.read_text(encoding="utf-8")), path.name


def test_no_default_is_read_from_a_class_that_gets_compiled():
    """There it is a descriptor, which compares unequal to everything in silence."""
    trees = {path: ast.parse(path.read_text(encoding="utf-8")) for path in SOURCE.rglob("*.py")}
    defaults = {
        (node.name, field.target.id)
        for path, tree in trees.items()
        if path.relative_to(SOURCE).parts[0] in ("model", "engine", "rules", "analysis")
        and path.name != "messages.py"
        for node in ast.walk(tree)
        if isinstance(node, ast.ClassDef)
        for field in node.body
        if isinstance(field, ast.AnnAssign)
    }
    read = [
        f"{path.name}:{node.lineno} {ast.unparse(node)}"
        for path, tree in trees.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute)
        and (ast.unparse(node.value).rpartition(".")[2], node.attr) in defaults
    ]
    assert read == []
