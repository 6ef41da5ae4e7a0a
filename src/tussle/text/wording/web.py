"""Words for what the game table's server refuses, and for the rulings that it offers."""

from tussle.text.language import N_

MESSAGES = {
    "browser-full": N_(
        "The browser has no more room for Tussle, so nothing was changed. Save a backup, then "
        "free some space on this device."
    ),
    "browser-refuses": N_(
        "The browser refuses to store Tussle’s data, so nothing was changed. Allow this site to "
        "keep data, or leave private browsing."
    ),
    "browser-busy": N_("Another tab keeps changing the data, so nothing was changed. Try again."),
    "not-a-backup": N_("This is not a backup. Choose a file that “Save a backup” has made."),
    "backup-damaged": N_("The backup is damaged or cut short, so nothing was changed."),
    "backup-newer": N_("A newer Tussle made this backup, so nothing was changed. Update Tussle."),
    "backup-too-large": N_(
        "A backup of all this would be too large to restore. Export the longest fights and delete "
        "them, or copy the data folder itself."
    ),
    "export-too-large": N_(
        "This fight would be past the {megabytes} MB that can be opened again. Save a backup "
        "instead, which is compressed."
    ),
    "no-such-import": N_("Another import has taken this one’s place. Choose the file again."),
    "import-unfinished": N_("The file has not been read to its end, so nothing was stored."),
    "bad-skill": N_("“{value}” is not a skill with its bonus, such as “Spot +5”."),
    "creature-by-path": N_(
        "“{name}” is a file, and the game table reads no file but the one it is given. "
        "Paste that creature into your library or run “tussle import” on it, "
        "then give its name here."
    ),
    "folder-served": N_(
        "The game table of this data folder is already running at {url} — open it there. To start "
        "another, stop that one (process {process}), or set TUSSLE_HOME to another folder."
    ),
    "folder-taken": N_(
        "Another game table is starting or stopping on this data folder. Try again in a moment."
    ),
    "port-in-use": N_(
        "Port {port} is in use. If the table is already running, open http://127.0.0.1:{port}/; "
        "otherwise try --port {other}."
    ),
    "port-refused": N_("The system does not let Tussle listen on port {port}. Try --port 0."),
    "no-network": N_("This computer is on no network. Connect it, or leave out --lan."),
    "foreign-host": N_("The table does not answer to this name. Use the link that it printed."),
    "foreign-origin": N_("The table takes no requests from other sites."),
    "needs-master-key": N_("This needs the game master's link, which “tussle serve” printed."),
    "needs-players-key": N_("Ask the game master for the players' link or its QR code."),
    "request-too-large": N_("The request is past the limit of {megabytes} MB."),
    "request-not-json": N_("Send a JSON object, with Content-Type: application/json."),
    "request-key-missing": N_("This key is required."),
    "request-key-unknown": N_("There is no such key. The keys are listed at /api/openapi.json."),
    "request-value": N_("This value is of the wrong kind."),
    "request-value-limit": N_("This value is outside what is allowed ({limit})."),
    "no-such-address": N_("There is nothing at this address."),
    "wrong-method": N_("This address does not take that method."),
    "server-fault": N_("Tussle failed here, and changed nothing. Its terminal has the details."),
    "stale-revision": N_("The fight has moved on since this was shown, so nothing was done."),
    "stale-party": N_("The party has changed since this was shown, so nothing was saved."),
    "stale-encounter": N_("The encounter has been saved elsewhere since it was opened here."),
    "newer-wounds": N_(
        "The party has newer wounds than this fight for: {names}. "
        "Say in “overwrite” whose are to be replaced."
    ),
    "no-such-encounter": N_("There is no prepared encounter number {number}."),
    "prepared-alone": N_("Give “prepared” without “example” or “encounter”."),
    "no-such-fight": N_("There is no fight number {number}."),
    "no-such-party": N_("There is no party number {number}."),
    "no-such-simulation": N_("There is no simulation number {number}."),
    "no-such-saved-effect": N_("You have saved no effect called “{name}”."),
    "example-or-encounter": N_(
        "Give either “example” or “encounter”. A saved party can join only an “encounter”."
    ),
    "brings-two": N_("An action takes either “{first}” or “{second}”, not both."),
    "nothing-to-undo": N_("There is nothing to undo."),
    "nothing-to-redo": N_("There is nothing to redo."),
    "no-players-side": N_("Choose the players' side first."),
}

ACTIONS = {
    "damage": N_("Damage"),
    "heal": N_("Healing"),
    "save": N_("Saving throw"),
    "effect": N_("Apply an effect"),
    "remove-effect": N_("Remove an effect"),
    "condition": N_("Add a condition"),
    "remove-condition": N_("Remove a condition"),
    "set": N_("Set a number"),
    "edit": N_("Edit the figures"),
    "place": N_("Put on a square"),
    "dismiss": N_("Take out of the fight"),
    "scene": N_("Change the scene"),
    "settings": N_("Change the settings"),
    "end-fight": N_("End the fight"),
    "summon": N_("Summon a creature"),
    "awareness": N_("Set awareness"),
    "distance": N_("Set the distance"),
    "join": N_("Add a newcomer"),
    "schedule": N_("Schedule a ruling"),
    "unschedule": N_("Call off what is scheduled"),
    "door": N_("Open or close a door"),
    "noticed": N_("Reveal or hide"),
    "alias": N_("Name for the players"),
    "roll-ahead": N_("Roll initiative ahead"),
}

TERMS = {
    "side": N_("side"),
    "example": N_("example"),
    "foes": N_("foes"),
    "competence": N_("competence"),
    "luck": N_("luck"),
    "profane": N_("profane"),
    "resistance": N_("resistance"),
    "sacred": N_("sacred"),
}

# Short names, for the links in the log. A setting that has none goes by its question.
SETTING_NAMES = {
    "flat-footed-until": N_("end of being flat-footed"),
    "flat-footed-bars": N_("quick actions while flat-footed"),
    "ambush-delay": N_("ambushers who lead round 1"),
    "initiative-timing": N_("initiative of the unaware"),
    "social-ambush": N_("a sudden attack in plain view"),
    "heard-only": N_("a foe that is only heard"),
    "spot-concealment": N_("concealment against Spot"),
    "terrain-penalties": N_("penalties of the terrain"),
    "visibility": N_("moonlight, fog and smoke"),
    "newcomers": N_("joining a fight"),
    "newcomer-order": N_("order among newcomers"),
    "newcomer-lost-turn": N_("a newcomer’s lost turn"),
    "attacks-after-escape": N_("attacks after an escape"),
    "grapple-action-list": N_("the list of grapple actions"),
    "pin-extras": N_("throws out of a pin"),
    "pin-expires": N_("end of a pin"),
    "pinned-ac": N_("AC while pinned"),
    "grapple-check-trigger": N_("checks that deal limb damage"),
    "grab-damage-spends-weapon": N_("limb damage and the natural weapon"),
    "grab-carry": N_("carrying a victim off"),
    "limb-hold-switch": N_("changing the kind of hold"),
    "rake-on-grab-turn": N_("raking in the turn of the grab"),
    "natural-weapon-repeats": N_("a natural weapon striking again"),
    "natural-attacks-after-grab": N_("attacks after a grab"),
    "actions-after-grab": N_("actions after a grab"),
    "pf-grab-damage": N_("the damage option and grab"),
    "pf-grab-release": N_("letting go and grabbing again"),
    "pf-tie-up": N_("tying up the grappled"),
    "pf-pin-escape": N_("escaping a pin"),
    "pf-somatic": N_("somatic components in a grapple"),
}
