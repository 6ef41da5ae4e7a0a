"""Whatever the bestiaries' holders leave unplayed about a hold is listed in the manual."""

import re
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "holders.md"
KINDS = {"adhesive", "engulf", "wrap", "web", "entrap", "sticky line", "pull", "crush", "whirlwind"}
TITLES = re.compile(r"^(?:web|entrap|pull|crush|whirlwind|vortex|strands|adhesive|blood drain)$")
ABOUT_HOLDS = re.compile(
    r"grappl|\bgrab|\bpin(?:s|ned)?\b|engulf|entangl|swallow|constrict|strangl|smother|blood drain",
    re.IGNORECASE,
)
# These only mention a hold in passing.
ASIDES = {"spells", "spell-like abilities", "psionics", "belly grease"}


def holds(creature):
    usual = creature.grab or creature.constrict or creature.attach or creature.swallow
    return usual or "snatch" in creature.feats or any(f.kind in KINDS for f in creature.features)


def test_the_manual_lists_all_that_is_left(corpus):
    table = MANUAL.read_text(encoding="utf-8").partition("## Left to the game master")[2]
    listed = set(re.findall("`(.+?)`", table))
    left = {
        (reminder.name, creature.name)
        for creature in corpus
        for reminder in creature.reminders
        if TITLES.search(reminder.name)
        or (holds(creature) and ABOUT_HOLDS.search(f"{reminder.name} {reminder.text}"))
    }
    assert sum(map(bool, map(holds, corpus))) > 250
    assert sorted(each for each in left if each[0] not in listed | ASIDES) == []
