"""Pathfinder's rules and settings, explained."""

from tussle.text.forms import READING, RuleWords, SettingWords
from tussle.text.language import N_

RULES = {
    "pf.cmb": RuleWords(
        N_("Combat Maneuver Bonus"),
        N_(
            "CMB is base attack + Strength + size (−8 for Fine to +8 for Colossal). Tiny and "
            "smaller creatures, and those with Agile Maneuvers, use Dexterity. Whatever changes "
            "an attack roll changes it too, and so does concealment. A printed grapple figure "
            "already holds grab's +4 and the feats."
        ),
    ),
    "pf.cmd": RuleWords(
        N_("Combat Maneuver Defense"),
        N_(
            "CMD is 10 + base attack + Strength + Dexterity + size, with dodge, deflection and "
            "like bonuses. Every penalty to AC lowers it, and a creature denied its Dexterity "
            "bonus loses that here too."
        ),
    ),
    "pf.manoeuvre": RuleWords(
        N_("Combat manoeuvres"),
        N_(
            "Roll d20 + CMB and meet or beat the CMD. A natural 20 succeeds and a natural 1 "
            "fails. There is no roll against the immobilised or unconscious, and +4 against the "
            "stunned. A trip or disarm that fails by 10 or more turns on its maker."
        ),
    ),
    "pf.start": RuleWords(
        N_("Starting a grapple"),
        N_(
            "A standard action and one CMB check: no touch attack, no damage and no limit of "
            "size. A humanoid without two free hands takes −4."
        ),
    ),
    "pf.start-opportunity": RuleWords(
        N_("A grapple provokes"),
        N_(
            "Without Improved Grapple or grab, the attempt provokes an attack from its target. "
            "Damage does not cancel the attempt: it becomes a penalty on the roll."
        ),
    ),
    "pf.adjacent": RuleWords(
        N_("Side by side"),
        N_(
            "The two keep their own squares. A target held at reach is pulled adjacent; if there "
            "is no open square, the grapple fails."
        ),
    ),
    "pf.grappled": RuleWords(
        N_("Grappled"),
        N_(
            "Both are grappled: they cannot move, make attacks of opportunity or use two hands. "
            "They take −4 Dexterity, and −2 on every attack and manoeuvre except checks to "
            "grapple or escape. Undead ignore the Dexterity penalty."
        ),
    ),
    "pf.immune": RuleWords(
        N_("Those who cannot be grappled"),
        N_(
            "Swarms and incorporeal creatures neither grapple nor are grappled. Under freedom of "
            "movement every grapple fails, and an escape needs no roll."
        ),
    ),
    "pf.grappled-by-effect": RuleWords(
        N_("Traps and spells"),
        N_(
            "A trap or a spell can grapple, with a CMB and CMD of its own or just an escape DC. "
            "The game master declares it, and the victim escapes as from any hold."
        ),
    ),
    "pf.stealth": RuleWords(
        N_("No hiding in a grapple"),
        N_(
            "Nothing hides a grappled creature from its grappler. Invisibility gives it only +2 "
            "CMD against being grappled."
        ),
    ),
    "pf.concentration": RuleWords(
        N_("Casting in a grapple"),
        N_(
            "A spell takes a concentration check, DC 10 + the grappler's CMB + its level, and its"
            " components must already be in hand."
        ),
        settings=("pf-somatic",),
    ),
    "pf.maintain": RuleWords(
        N_("Maintaining the hold"),
        N_(
            "Each round the controller makes a check as a standard action, at +5 once the hold "
            "has lasted into a later turn. Failing it, or not making it, ends the hold. A success"
            " brings one of move, damage, pin and tie up."
        ),
    ),
    "pf.release": RuleWords(
        N_("Letting go"),
        N_("The controller, and only it, may end the grapple as a free action."),
    ),
    "pf.move": RuleWords(
        N_("Moving the grapple"),
        N_(
            "Both move up to half the controller's speed, and it puts the target in any adjacent "
            "square. A hazardous square gives the target a free attempt to escape, at +4."
        ),
    ),
    "pf.damage": RuleWords(
        N_("Damage in a grapple"),
        N_(
            "The controller deals the damage of an unarmed strike, a natural attack, armour "
            "spikes, or a light or one-handed weapon, lethal or nonlethal as it likes."
        ),
    ),
    "pf.pin": RuleWords(
        N_("Pinning"),
        N_("The target is pinned. The pinner stays grappled and loses its Dexterity bonus to AC."),
    ),
    "pf.pinned": RuleWords(
        N_("Pinned"),
        N_(
            "In place of grappled: no Dexterity bonus, −4 AC and no moving. It may only try to "
            "escape, speak or act by thought, and casts no spell with a somatic or material "
            "component."
        ),
    ),
    "pf.tie-up": RuleWords(
        N_("Tying up"),
        N_(
            "A pinned, restrained or unconscious target can be bound. The ropes pin it with no "
            "upkeep; the escape DC is 20 + the binder's CMB, and a natural 20 is not enough by "
            "itself. One that cannot reach that DC is out of the fight."
        ),
        settings=("pf-tie-up",),
    ),
    "pf.escape": RuleWords(
        N_("Escaping"),
        N_(
            "A standard action: a CMB or Escape Artist check against the controller's CMD. It "
            "provokes nothing."
        ),
        settings=("pf-pin-escape",),
    ),
    "pf.reverse": RuleWords(
        N_("Taking control"),
        N_("With the check that would free it, the victim may become the controller instead."),
        settings=("pf-pin-escape",),
    ),
    "pf.victim-acts": RuleWords(
        N_("What the victim may do"),
        N_("Anything that needs only one hand, a full attack included, against anyone in reach."),
    ),
    "pf.helpers": RuleWords(
        N_("Several grapplers"),
        N_(
            "Only the first grappler rolls. Each successful Aid Another gives it, or the victim, "
            "+2 on the next check."
        ),
    ),
    "pf.feats": RuleWords(
        N_("Grappling feats"),
        N_(
            "Improved Grapple: no provoking, +2 on grapple checks and to CMD against grapples. "
            "Greater Grapple: another +2, maintaining is a move action, and one success in the "
            "round keeps the hold."
        ),
    ),
    "pf.grab": RuleWords(
        N_("Grab"),
        N_(
            "A hit with the marked limb allows a free grapple check that provokes nothing, "
            "against a foe of its own size or smaller unless the entry says otherwise. It has +4 "
            "to start and maintain, not to escape. Each success in a later turn deals that limb's"
            " damage."
        ),
        settings=("pf-grab-damage", "pf-grab-release"),
    ),
    "pf.limb-hold": RuleWords(
        N_("Holding with one limb"),
        N_(
            "At −20 to start and maintain, a monster may hold with the limb alone and not be "
            "grappled itself. Some entries waive the penalty."
        ),
    ),
    "pf.constrict": RuleWords(
        N_("Constrict"),
        N_(
            "The listed damage on every successful grapple check, the first included, on top of "
            "whatever else the check does."
        ),
    ),
    "pf.rake": RuleWords(
        N_("Rake"),
        N_(
            "Free claw attacks against a foe that it was grappling when its turn began, at the −2"
            " of the grappled."
        ),
    ),
    "pf.pounce": RuleWords(
        N_("Pounce"),
        N_("A charge ends in a full attack, rakes included."),
    ),
    "pf.full-attack": RuleWords(
        N_("Grab and the full attack"),
        N_(
            "After a grab the rest of the routine goes on, at the −2 of the grappled. On a later "
            "turn the controller either maintains (its option, the limb's damage, constrict and "
            "rakes) or lets go and makes a full attack, never both."
        ),
        READING,
        settings=("pf-grab-release",),
    ),
    "pf.swallow-whole": RuleWords(
        N_("Swallow whole, attach, blood drain and rend"),
        N_(
            "A monster that begins its turn with a smaller foe in its mouth may swallow it with a"
            " grapple check; the victim is hurt each round, and cuts a way out or escapes into "
            "the mouth. Attach latches on with a hit, and only the attacker is grappled. Blood "
            "drain deals Constitution damage as the turn ends. Rend adds damage once a round "
            "after two hits."
        ),
    ),
}

SETTINGS = {
    "pf-grab-damage": SettingWords(
        N_("Does the damage option add to grab's own limb damage?"),
        {
            "once": N_("No: the limb's damage is dealt once for each check."),
            "stacks": N_("Yes: the limb's damage, and then the option's."),
        },
    ),
    "pf-grab-release": SettingWords(
        N_("May a monster grab, constrict, let go and grab again in one routine?"),
        {
            "once-per-target": N_("It takes hold of each target only once in a turn."),
            "unlimited": N_("Every hit with a grabbing limb allows a new grab."),
        },
    ),
    "pf-tie-up": SettingWords(
        N_("May a merely grappled target be tied?"),
        {
            "pinned-only": N_("No: it must be pinned, restrained or unconscious."),
            "grappled-too": N_("Yes, at −10 on the check."),
        },
    ),
    "pf-pin-escape": SettingWords(
        N_("Where does escaping a pin leave the victim?"),
        {"free": N_("Free of the grapple altogether."), "to-grappled": N_("Still grappled.")},
    ),
    "pf-somatic": SettingWords(
        N_("May a grappled caster use somatic components?"),
        {
            "allowed": N_("Yes, with the one hand that it has free."),
            "barred": N_("No: only spells without them."),
        },
    ),
}
