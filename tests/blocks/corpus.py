"""The corpus's printed figures, pulled out by code that shares nothing with the readers."""

import html
import json
import re

from selectolax.lexbor import LexborHTMLParser

PRD_LINES = """\
{name} CR {cr}
XP {xp}
{super_race} {level}
{alignment} {size} {creature_type} ({creature_subtype})
Init {init}; Senses {senses}
Aura {aura}
DEFENSE
AC {ac}
hp {hp}
Fort {fortitude}, Ref {reflex}, Will {will}
Defensive Abilities {defensive_abilities}; DR {dr}; Immune {immune}; Resist {resist}; SR {sr}
Weaknesses {weaknesses}
OFFENSE
Speed {speed}
Melee {melee}
Ranged {ranged}
Space {space}; Reach {reach}
Special Attacks {special_attacks}
STATISTICS
Str {strength}, Dex {dexterity}, Con {constitution}, Int {intelligence}, \
Wis {wisdom}, Cha {charisma}
Base Atk {base_attack}; CMB {cmb}; CMD {cmd}
Feats {feats}
Skills {skills}; Racial Modifiers {racial_modifiers}
Languages {languages}
SQ {special_qualities}
ECOLOGY
Environment {environment}
Treasure {treasure}
"""


def plain(text):
    text = re.sub("&mdash;?", "—", text)
    text = html.unescape(re.sub(r"<super>.</super>|</?(?:i|span)[^>]*>", "", text))
    return " ".join(re.sub("<[^>]*>", " ", text).replace("–", "-").split())


def srd_blocks(shared):
    """Each column of each table as {label: cell}, in the order of the pages."""
    for page in sorted((shared / "corpus/srd35").glob("*.html")):
        for table in LexborHTMLParser(page.read_text("utf-8")).css("table"):
            rows = [[plain(cell.text()) for cell in row.css("th, td")] for row in table.css("tr")]
            labelled = {row[0].strip(" :"): row[1:] for row in rows}
            if "Hit Dice" in labelled and "Initiative" in labelled:
                for column in range(len(labelled["Hit Dice"])):
                    yield {k: cells[column] for k, cells in labelled.items() if column < len(cells)}


def prd_entries(shared):
    for path in sorted((shared / "corpus/pf1").rglob("*.json")):
        entry = json.loads(path.read_text("utf-8"))
        if "ac" in entry:
            yield entry


def afflictions(ability):
    return [each for each in ability.get("sections", []) if each["type"] == "affliction"]


def ability_as_printed(ability):
    keys = ["save", "onset", "frequency", "effect", "initial_effect", "secondary_effect", "cure"]
    name = ability["name"].removesuffix(" (EX)")
    text = plain(ability.get("body", ""))
    for each in afflictions(ability):
        fields = [f"{key.replace('_', ' ')} {plain(each[key])}" for key in keys if key in each]
        line = re.sub(", The DC includes [^;]*", "", "; ".join(fields))
        line = f"—{plain(each.get('contracted', ''))}; {line}."
        if name == "Poison Use":  # the poison has a paragraph of its own, under its name
            text = f"{text}\n{each['name']}{line}"
        else:
            text, _, limb = text.rpartition(". ")
            text = f"{limb.strip(':')}{line} {text}"
    return f"{name} (Ex) {text}"


def prd_as_printed(entry):
    """An entry as the book lays it out, with its abilities and its description."""
    lines = []
    for line in PRD_LINES.splitlines():
        parts = [p for p in line.split("; ") if "{" not in p or re.search(r"{(\w+)", p)[1] in entry]
        filled = re.sub(r"{(\w+)}", lambda key: plain(entry.get(key[1], "")), "; ".join(parts))
        lines += [filled.replace(" ()", "").strip()] * bool(parts)
    sections = entry.get("sections", [])
    for section in sections:
        if section.get("name") == "Special Abilities":
            lines.append("SPECIAL ABILITIES")
            lines += [
                ability_as_printed(each)
                for each in section.get("sections", [])
                if "name" in each and (each["type"] == "ability" or afflictions(each))
            ]
    return "\n".join(lines + [plain(s.get("body", "")) for s in sections if "name" not in s]) + "\n"


def dragon_rows(shared):
    """Each age of each true dragon: its row of the first table, then its row of the second."""
    page = LexborHTMLParser((shared / "corpus/srd35/monsters-dr-dw.html").read_text("utf-8"))
    tables = [
        [[plain(cell.text()) for cell in row.css("th, td")] for row in table.css("tr")][2:14]
        for table in page.css("table")
        if "by Age" in table.css_first("tr").text()
    ]
    for figures, growth in zip(tables[::2], tables[1::2], strict=True):
        yield from zip(figures, growth, strict=True)
