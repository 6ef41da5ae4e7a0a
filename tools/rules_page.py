"""Writes docs/rules.md, and the table of docs/automation.md, from the code.

A test fails when either has drifted.

python tools/rules_page.py
"""

import re
from pathlib import Path

from tussle.api.rulebook import feature_entries, rule_entries, setting_entries

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"
AUTOMATION = PAGE.with_name("automation.md")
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


if __name__ == "__main__":
    AUTOMATION.write_text(automation_page(), encoding="utf-8")
    PAGE.write_text(page(), encoding="utf-8")
