"""The rules and settings of the start of combat, explained."""

from tussle.text.forms import BOOKS, HOUSE, READING, RuleWords, SettingWords
from tussle.text.language import N_

RULES = {
    "start.distance": RuleWords(
        N_("Sighting distance"),
        N_(
            "The terrain's dice say how far apart the sides are when they could first see each "
            "other. Fog and smoke shorten sight, but not hearing. The sides then close at the pace "
            "of the slowest, with new checks each round, until someone notices or they meet."
        ),
        BOOKS,
        ("visibility",),
    ),
    "start.spot": RuleWords(
        N_("Seeing a foe"),
        N_(
            "Each observer rolls Spot once against every foe's Hide, or against 0 for one that is "
            "not hiding. Distance makes it harder, and being distracted costs 5. A natural 1 or 20 "
            "means nothing. Hiding needs cover or concealment. Pathfinder rolls Perception against "
            "Stealth."
        ),
        BOOKS,
        ("terrain-penalties",),
    ),
    "start.spot-concealment": RuleWords(
        N_("Concealment against a good look"),
        N_(
            "An observer whose check succeeds still rolls the foe's concealment, and sees nothing "
            "that round if it comes up."
        ),
        HOUSE,
        ("spot-concealment",),
    ),
    "start.total-cover": RuleWords(
        N_("Behind total cover"),
        N_("No roll can see a creature behind a wall or other total cover. It can still be heard."),
    ),
    "start.light": RuleWords(
        N_("Light and special senses"),
        N_(
            "In darkness nothing is seen without a light or darkvision. Low-light vision is not "
            "hindered by moonlight, and counts half the distance by starlight. Blindsense, "
            "blindsight, tremorsense and scent notice a foe within their range without a roll."
        ),
        BOOKS,
        ("visibility",),
    ),
    "start.pinpoint": RuleWords(
        N_("Pinpointing the invisible"),
        N_(
            "When an invisible creature moves, its foes lose its square unless one of them hears "
            "it by 20 more than it takes to notice it, or has blindsense, tremorsense or scent "
            "that reaches it. It is found again by a search at 20 more, or as it attacks."
        ),
        BOOKS,
        ("invisible-square",),
    ),
    "start.listen": RuleWords(
        N_("Hearing a foe"),
        N_(
            "A foe that was not seen may be heard: Listen against Move Silently, with the distance "
            "and the ground underfoot. Being distracted costs 5, and being asleep 10. The table "
            "decides whether a sound is enough to expect a fight."
        ),
        BOOKS,
        ("heard-only",),
    ),
    "start.sense-motive": RuleWords(
        N_("A sudden attack in plain view"),
        N_(
            "When a peaceful meeting turns violent, everyone else rolls Sense Motive against the "
            "attacker's Bluff. The attacker, and those who reach the Bluff, are aware."
        ),
        HOUSE,
        ("social-ambush",),
    ),
    "start.awareness": RuleWords(
        N_("Awareness"),
        N_(
            "Each creature notices each foe for itself, and cannot target one that it has not "
            "noticed. The game master may set awareness for a side or a creature. Once the fight "
            "is on, whoever attacks, casts or moves is noticed by all, allies point foes out, and "
            "one who knows of no foe may search."
        ),
        READING,
    ),
    "start.warn": RuleWords(
        N_("Warning allies"),
        N_("While their side is unnoticed, those who noticed the foe may alert the rest."),
    ),
    "start.prepare": RuleWords(
        N_("Preparing"),
        N_(
            "An unnoticed side may spend rounds preparing, and the other side checks again after "
            "each. If it is noticed the fight starts as usual; if not, it keeps its surprise "
            "round. Those rounds count against the effects begun in them."
        ),
    ),
    "start.no-surprise": RuleWords(
        N_("No surprise"),
        N_("When everyone is aware, or nobody is, the fight begins with round 1."),
    ),
    "start.partial-awareness": RuleWords(
        N_("Both sides partly aware"),
        N_(
            "When each side has someone aware, and anyone at all is not, the surprise round begins "
            "at once. There is no time to warn or to prepare."
        ),
    ),
    "start.ambush": RuleWords(
        N_("Ambush"),
        N_(
            "When one side suspects nothing, the aware of the other side pick the moment. They "
            "take a surprise round, or all give it up to go first in round 1 with full turns."
        ),
        HOUSE,
        ("ambush-delay",),
    ),
    "start.surprise-round": RuleWords(
        N_("The surprise round"),
        N_(
            "Only the aware act, in the order of initiative. Each has one standard or one move "
            "action, with free, swift and immediate actions. One that delays instead leads round 1 "
            "with a full turn."
        ),
        BOOKS,
        ("ambush-delay",),
    ),
    "start.initiative": RuleWords(
        N_("Initiative"),
        N_(
            "Each rolls d20 plus its initiative modifier, and the highest goes first. Only "
            "delaying and readying change the order; a later change of Dexterity does not. "
            "Monsters of one kind may share a roll."
        ),
        BOOKS,
        ("initiative-timing",),
    ),
    "start.initiative-tie": RuleWords(
        N_("Ties in initiative"),
        N_("The higher modifier goes first. Those with equal modifiers roll until they differ."),
    ),
    "start.initiative-pre-rolled": RuleWords(
        N_("Initiative rolled ahead"),
        N_("Initiative may be rolled as one fight ends, so that the next one starts at once."),
        HOUSE,
    ),
    "start.flat-footed": RuleWords(
        N_("Flat-footed"),
        N_(
            "Everyone starts flat-footed: without the Dexterity bonus to AC, attacks of "
            "opportunity or quick actions. It ends as the creature's first turn begins, even if it "
            "then delays. The books disagree on whether a turn in the surprise round counts."
        ),
        READING,
        ("flat-footed-until", "flat-footed-bars"),
    ),
    "start.flat-footed-exceptions": RuleWords(
        N_("Combat Reflexes and uncanny dodge"),
        N_(
            "Combat Reflexes allows attacks of opportunity while flat-footed. Uncanny dodge keeps "
            "the Dexterity bonus in 3.5, and in Pathfinder prevents being flat-footed at all."
        ),
    ),
    "start.delay": RuleWords(
        N_("Delay"),
        N_(
            "A creature that has not yet acted may take its turn later, and keeps that place in "
            "the order. It never has two turns in one round, and loses the turn if its own count "
            "comes round again."
        ),
    ),
    "start.ready": RuleWords(
        N_("Ready"),
        N_(
            "As a standard action, a creature names one action and what will set it off. If that "
            "happens before its next turn, the action comes first, and the creature goes just "
            "before the one it interrupted from then on."
        ),
    ),
    "start.newcomer": RuleWords(
        N_("Newcomers"),
        N_(
            "A newcomer rolls initiative at once and takes that place. One that did not know of "
            "the fight beforehand cannot act on its first turn, and is flat-footed until it acts."
        ),
        HOUSE,
        ("newcomers", "newcomer-lost-turn"),
    ),
    "start.newcomer-hidden": RuleWords(
        N_("An unseen newcomer"),
        N_(
            "One that comes upon the fight unseen may wait out its lost turn in hiding. It is then "
            "no longer flat-footed, and shows itself when it chooses."
        ),
        HOUSE,
        ("newcomers",),
    ),
    "start.newcomer-book": RuleWords(
        N_("Newcomers by the book"),
        N_(
            "Aware newcomers enter between rounds and go ahead of everyone. The unaware roll "
            "initiative, act in that place, and are flat-footed until then."
        ),
        BOOKS,
        ("newcomers", "newcomer-order"),
    ),
    "start.simultaneous": RuleWords(
        N_("Scheduled effects"),
        N_(
            "The game master decides when something such as a sprung trap takes effect: now, at "
            "the end of the turn, on an initiative count, or at the end of the round."
        ),
    ),
}

SETTINGS = {
    "flat-footed-until": SettingWords(
        N_("Does a turn in the surprise round end being flat-footed?"),
        {
            "first-action": N_("Yes: it ends with the first turn of any kind."),
            "first-regular-turn": N_("No: it lasts until the first turn in a regular round."),
        },
    ),
    "flat-footed-bars": SettingWords(
        N_("Which quick actions can a flat-footed creature not take?"),
        {
            "swift": N_("Swift actions."),
            "immediate": N_("Immediate actions."),
            "both": N_("Both swift and immediate actions."),
        },
    ),
    "ambush-delay": SettingWords(
        N_("May ambushers give up the surprise round to lead round 1?"),
        {
            "always": N_("Yes, always."),
            "only-if-a-foe-is-aware": N_("Only by delaying, and only if some foe is aware too."),
        },
    ),
    "initiative-timing": SettingWords(
        N_("When do the unaware roll initiative?"),
        {
            "all-at-start": N_("At the start, with everyone else."),
            "aware-first": N_("After the surprise round."),
        },
    ),
    "social-ambush": SettingWords(
        N_("What notices a sudden attack in plain view?"),
        {
            "sense-motive": N_("Sense Motive against the attacker's Bluff."),
            "spot-listen": N_("Spot or Listen, as for a foe that is not hiding."),
        },
    ),
    "heard-only": SettingWords(
        N_("Does one who only hears a foe know that a fight is coming?"),
        {
            "ask": N_("The table is asked each time. An unattended fight answers yes."),
            "aware": N_("Yes: hearing is enough."),
            "unaware": N_("No: the foe must be seen or sensed."),
        },
    ),
    "spot-concealment": SettingWords(
        N_("Can concealment undo a successful Spot?"),
        {
            "each-round": N_("Yes: it is rolled again each round."),
            "off": N_("No: the check alone decides."),
        },
    ),
    "terrain-penalties": SettingWords(
        N_("Do the distance penalties of forest and mountains apply to Spot?"),
        {
            "spot-and-listen": N_("Yes, to Spot and to Listen."),
            "listen-only": N_("Only to Listen. Spot takes −1 for each 10 ft everywhere."),
        },
    ),
    "invisible-square": SettingWords(
        N_("Is it known where an invisible creature is, once it has been noticed?"),
        {
            "known": N_("Yes, wherever it goes."),
            "pinpointed": N_("Only until it moves. Then it must be pinpointed again."),
        },
    ),
    "visibility": SettingWords(
        N_("Which figures hold for moonlight, fog and smoke?"),
        {
            "graded": N_("Moonlight conceals 10%. Fog and smoke limit sight to 2d4×5 ft."),
            "srd": N_(
                "Moonlight conceals 20%. Fog limits sight to 5 ft, and smoke does not limit it. "
                "Heavy undergrowth gives +5 to hide."
            ),
        },
    ),
    "newcomers": SettingWords(
        N_("How does a creature join a fight that has begun?"),
        {
            "roll": N_("Everyone rolls initiative, and the unaware lose their first turn."),
            "aware-first": N_("The aware go first in the next round, and the unaware roll."),
        },
    ),
    "newcomer-order": SettingWords(
        N_("When aware newcomers go first, in what order among themselves?"),
        {
            "initiative-roll": N_("By a roll of initiative."),
            "dexterity": N_("By Dexterity."),
            "initiative-bonus": N_("By initiative modifier."),
        },
    ),
    "newcomer-lost-turn": SettingWords(
        N_("When newcomers roll, who loses the first turn?"),
        {
            "unaware-only": N_("Only those who did not know of the fight beforehand."),
            "everyone": N_("Every newcomer."),
        },
    ),
}
