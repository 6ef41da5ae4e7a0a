"""Why the grapple forbids an action."""

from tussle.text.language import N_

MESSAGES = {
    "already-held": N_("{actor} and {target} are in a hold already."),
    "no-body-to-hold": N_("{target} is a swarm or incorporeal: it neither holds nor is held."),
    "moves-freely": N_("{target} has freedom of movement, and cannot be held or pinned."),
    "pile-full": N_(
        "No room for {actor} on {target}: four may grapple one creature, a smaller one counting"
        " as a half, a larger as two, and a much larger as four."
    ),
    "too-large-to-hold": N_(
        "{target} is two or more sizes larger than {actor}: the hold must fail."
    ),
    "too-large-to-grab": N_("{target} is too large for the improved grab of {actor}."),
    "grapple-is-own-attack": N_(
        "Starting a grapple is an attack of its own, not one made with {weapon:term}."
    ),
    "cannot-be-in-hold": N_("{target} is in no state to take part in a new hold."),
    "no-hold-between": N_("{actor} has no hold with {target}."),
    "not-grappling": N_("{actor} is not in a grapple."),
    "no-grapple-action-left": N_(
        "{actor} has used every attack that a base attack bonus of {bab:+} gives."
    ),
    "no-action-after-grab": N_("After the grab, {actor} has no grapple action left this turn."),
    "attacks-lost": N_("The escape has ended the attacks of {actor} for this turn."),
    "held-in-place": N_("{actor} is in a grapple, and moves only by winning a check against all."),
    "carries-by-limb-only": N_("{actor} can carry off only a victim held by a limb alone."),
    "too-heavy": N_("That is {weight} lb, and {actor} can manage {limit} lb."),
    "outside-grapple": N_("{actor} is grappling, and {target} is outside that grapple."),
    "threatens-nothing": N_("{actor} is grappling, and so threatens nobody."),
    "not-in-grapple": N_("{actor} is grappling, and this is not a grapple action."),
    "list-is-closed": N_("{actor} is grappling, and only the listed grapple actions are allowed."),
    "too-big-for-grapple": N_(
        "Only a light or natural melee weapon serves in a grapple, not {weapon:term}."
    ),
    "no-two-weapons": N_("Nobody attacks with two weapons in a grapple."),
    "no-light-weapon-to-use": N_("{target} is not holding a light weapon."),
    "one-natural-weapon": N_(
        "In a grapple {actor} has one natural weapon a round, and has used it."
    ),
    "grab-ends-routine": N_("The grab has ended the natural attacks of {actor} for this turn."),
    "limb-was-the-weapon": N_(
        "The damage through its limb was the one natural weapon of {actor} for this round."
    ),
    "limb-is-holding": N_("{actor} has no {weapon:term} free: it is holding a victim."),
    "not-held-by-limb": N_("{actor} has not grabbed {target} with a limb."),
    "grip-is-fixed": N_("The choice between a limb hold and a full grapple is made at the grab."),
    "only-a-limb": N_("Only one limb of {target} is in the grapple, which is too little to pin."),
    "both-hold": N_("{target} holds {actor} just as much: leaving takes an escape."),
    "is-pinned": N_("{actor} is pinned, and can only try to escape or to cast."),
    "busy-pinning": N_("{actor} cannot do that while pinning an opponent."),
    "needs-pin": N_("{actor} must first have {target} pinned."),
    "pins-nobody-else": N_("{target} is not pinning anyone else."),
    "no-such-item": N_("{target} wears no such item: “{item:term}”."),
    "no-pin-extras": N_("Throwing down, tossing and shifting are not used at this table."),
    "held-by-others": N_("Others are grappling {target} too."),
    "no-rakes": N_("{actor} has no rake attacks."),
    "rake-needs-grapple": N_("{actor} rakes only a foe that it is grappling, or in a pounce."),
    "rake-too-soon": N_("{actor} was not grappling {target} when its turn began."),
    "raked-already": N_("{actor} has raked already in this turn."),
    "not-in-mouth": N_("{actor} does not hold {target} in a mouth that swallows."),
    "too-large-to-swallow": N_("{target} is too large to be swallowed."),
    "swallow-too-soon": N_("{actor} must begin its turn with {target} in its mouth."),
    "not-swallowed": N_("{actor} has not been swallowed."),
    "needs-blade": N_("{actor} needs a light slashing or piercing weapon in hand."),
    "is-inside": N_("{target} has been swallowed, and is cut off from everything outside."),
    "kept-silent": N_("{actor} is kept from speaking, and {spell:term} has a verbal component."),
    "cannot-speak": N_("{actor} is kept from speaking."),
    "spell-too-long": N_("In a grapple a spell takes at most a standard action; not {spell:term}."),
    "spell-needs-gestures": N_("A grapple bars somatic components, and {spell:term} has one."),
    "spell-needs-component": N_("{actor} must first fetch the component of {spell:term}."),
    "pouch-is-gone": N_("{actor} no longer has the component pouch."),
    "component-in-hand": N_("{actor} has a component in hand already."),
    "no-scrolls": N_("A spell-completion item, such as a scroll, cannot be used in a grapple."),
    "hold-needs-two": N_("A hold needs two creatures: the holder as name, the victim as target."),
    "no-grabbing-limb": N_("{actor} has no limb that grabs."),
    "no-such-hold": N_("{target} is in no such hold."),
}
