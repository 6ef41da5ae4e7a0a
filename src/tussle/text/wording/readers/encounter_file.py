"""Words for the errors of an encounter file."""

from tussle.text.language import N_

MESSAGES = {
    "file-or-duel": N_("Give one encounter file, or two creatures for a duel."),
    "not-an-encounter": N_(
        "This is a creature, not an encounter. For a duel, name a second creature after it."
    ),
    "one-side": N_("A fight needs two sides. Give some [[combatant]] another “side”."),
    "too-many-combatants": N_("This is past the limit of {limit} combatants."),
    "too-many-squares": N_("This is past the limit of {limit} squares."),
    "name-twice": N_("Two combatants are called “{name}”. Rename one."),
    "one-name-for-several": N_(
        "One name cannot serve several creatures ({count}). Give each its own [[combatant]]."
    ),
    "more-squares": N_(
        "There are more squares ({squares}) than creatures ({count}). Raise “count”, or remove "
        "a square."
    ),
    "none-to-name": N_("Unknown {what:term} “{value}”: there is none to choose from."),
    "door-needs-arrival": N_("Only a late arrival comes through a door. Add arrives = ROUND."),
    "feet-in-fives": N_("Distances go in steps of 5 ft, so not {value}. Did you mean {nearest}?"),
    "two-lights": N_("It cannot be both “{first}” and “{second}”. Remove one."),
    "bad-plan-mark": N_(
        "Row {row} of the plan has “{value}”. Use # for a wall, + for a closed door, / for an "
        "open one, ~ for difficult ground and a dot for the floor."
    ),
    "in-a-wall": N_("{name} stands in a wall at [{square}]. The nearest room is at [{nearest}]."),
    "square-taken": N_(
        "{name} and {other} both stand on [{square}]. The nearest room is at [{nearest}]."
    ),
    "distance-and-squares": N_(
        "The sides have their squares, which give the distance. Remove “distance”, or the squares."
    ),
    "walled-in": N_("{name} is walled in, away from every foe. Add a door or leave a gap."),
}

TERMS = {
    "spell or ability": N_("spell or ability"),
    "terrain": N_("terrain"),
    "footing": N_("footing"),
    "tactic": N_("tactic"),
    "door": N_("door"),
}
