"""The rules of hiding in plain sight, of the invisible, and of skills that depend on the place."""

from tussle.text.forms import READING, RuleWords
from tussle.text.language import N_

RULES = {
    "start.plain-sight": RuleWords(
        N_("Hiding in plain sight"),
        N_(
            "A mimic, a gargoyle and their kind hide with no cover, at the DC or by the skill of "
            "their own entries. Behind cover, the better of that and Hide counts. One that keeps "
            "still cannot be heard or felt by tremorsense, and one that passes for an object "
            "fools blindsight too."
        ),
        READING,
    ),
    "start.spot-invisible": RuleWords(
        N_("Noticing the invisible"),
        N_(
            "Within 30 ft, Spot notices an active invisible creature at DC 20, one that lies still "
            "at DC 30, and one that is rigid or unliving as well at DC 40. In Pathfinder any that "
            "does not move is DC 40. One that hides adds 40 to its check while it lies in wait, "
            "and 20 once the fight is on."
        ),
    ),
    "start.conditional-skills": RuleWords(
        N_("Skills that depend on the place"),
        N_(
            "A total that is printed for undergrowth, stone, dim light or the like takes the place "
            "of the plain one where the scene has that. Of several, the best counts."
        ),
    ),
}

TERMS = {
    "sunlight": N_("sunlight"),
    "tall-grass": N_("tall grass"),
    "stone": N_("stone"),
    "underground": N_("underground"),
    "snow": N_("snow"),
    "webs": N_("webs"),
    "lair": N_("lair"),
    "sand": N_("sand"),
    "forest": N_("forest"),
    "tall grass": N_("tall grass"),
    "heavy undergrowth": N_("heavy undergrowth"),
    "bright light": N_("bright light"),
    "dim light": N_("dim light"),
    "outdoors": N_("outdoors"),
    "lying in wait": N_("lying in wait"),
    "in flight": N_("in flight"),
}
