"""Writes docs/rules.md, and the tables of docs/automation.md and docs/spells.md, from the code.

A test fails when any has drifted.

python tools/rules_page.py
"""

import re
from pathlib import Path

from tussle.api.rulebook import feature_entries, rule_entries, setting_entries
from tussle.readers.effects import find_spell
from tussle.readers.effects.spell_files import entry, spell_names
from tussle.text.effect_words import effect_text

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"
AUTOMATION = PAGE.with_name("automation.md")
SPELLS = PAGE.with_name("spells.md")
SPELLS_HEAD = "| Left out |\n|---|---|---|---|---|\n"
TABLE_HEAD = "| Name | Is | Editions | Does | Rule |\n|---|---|---|---|---|\n"
FAMILIES = {
    "core": "Ordinary combat (3.5 and Pathfinder)",
    "start": "The start of combat (3.5 and Pathfinder)",
    "grapple": "The grapple (3.5)",
    "grab": "Grappling monsters (3.5)",
    "pf": "The grapple (Pathfinder)",
    "4e": "D&D 4e",
}
INTRO = """\
# Rules and settings

This is Tussle's rule book, written from the code by `python tools/rules_page.py`. `tussle rules ID`
prints any entry, in either language. A rule's id is the same in the events, the code and the tests.
The ids that begin with `feature.` are among [the abilities](automation.md#abilities-and-feats).

| Origin | Means |
|---|---|
| books | The 3.5 SRD or the Pathfinder PRD says so. |
| house rule | One of the two articles that Tussle grew from proposes it. |
| our reading | The sources are silent or disagree, and this is what Tussle does. |
| secondary sources | From accounts of the rules, not from the books. |
"""
SETTINGS_INTRO = """\
## Settings

Each disputed ruling is a setting. The preset `recommended`, the default, follows the articles, and
`book` follows the books; the recommended `pin-expires` and `pf-grab-release` are our own. Choose
with `--preset book`, `--set NAME=VALUE`, or `[settings]` in an encounter file.
"""


def page() -> str:
    lines = [INTRO]
    for family, heading in FAMILIES.items():
        lines += [f"## {heading}", "", "| Id | Rule | Origin |", "|---|---|---|"]
        for rule in rule_entries():
            if rule["id"].startswith(f"{family}."):
                links = "".join(f" [`{name}`](#{name})" for name in rule["settings"])
                text = f"**{rule['title']}.** {rule['text']}{links}"
                lines.append(f"| `{rule['id']}` | {text} | {rule['origin']} |")
        lines.append("")
    lines.append(SETTINGS_INTRO)
    for setting in setting_entries():
        lines += [f"### {setting['name']}", "", setting["question"], ""]
        for value, meaning in setting["values"].items():
            presets = ", ".join(name for name in ("recommended", "book") if setting[name] == value)
            lines.append(f"- `{value}`{f' ({presets})' if presets else ''}: {meaning}")
        lines.append("")
    return "\n".join(lines)


def automation_page() -> str:
    rows = "".join(
        f"| {each['title']} | {each['type']} | {', '.join(each['editions'])} | {each['text']} "
        f"| `{each['id']}` |\n"
        for each in feature_entries()
    )
    before, head, rest = AUTOMATION.read_text(encoding="utf-8").partition(TABLE_HEAD)
    return before + head + rows + re.sub(r"\A(\|.*\n)*", "", rest)


def _spell_text(name: str, rules: str) -> str:
    spell = find_spell(name, rules=rules)
    aim = [f"{spell.touch} touch"] if spell.touch else []
    aim += [f"{spell.hit_dice} Hit Dice in all"] if spell.hit_dice else []
    aim += [f"up to {spell.targets} targets"] if spell.targets > 1 else []
    return ", ".join([*aim, effect_text(spell.effect)]) if spell.effect else ""


def spells_page() -> str:
    rows = []
    for name in spell_names():
        first, second = (_spell_text(name, rules) for rules in ("3.5", "pf1"))
        data = entry(name, "3.5")
        cells = [name.capitalize(), data.get("level", ""), first, second * (second != first)]
        if first:
            rows.append(f"| {' | '.join(map(str, cells))} | {data.get('omits', '')} |\n")
    before, head, _ = SPELLS.read_text(encoding="utf-8").partition(SPELLS_HEAD)
    return before + head + "".join(rows)


if __name__ == "__main__":
    SPELLS.write_text(spells_page(), encoding="utf-8")
    AUTOMATION.write_text(automation_page(), encoding="utf-8")
    PAGE.write_text(page(), encoding="utf-8")
