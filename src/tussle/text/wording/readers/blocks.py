"""Words for what the readers of files and stat blocks have to say."""

from tussle.text.language import N_

MESSAGES = {
    "file-missing": N_("There is no such file or folder. Check the path."),
    "file-is-folder": N_("This is a folder. Name a file in it."),
    "file-unreadable": N_("The file cannot be read: {reason}."),
    "file-not-text": N_("This is not text, or its encoding is damaged. Save it as UTF-8 text."),
    "file-is-document": N_("This is a {kind} file. Copy its text and save that as plain text."),
    "text-too-large": N_("The text is past the limit of {limit} MB. Split it into smaller files."),
    "attack-line-too-long": N_("A line of attacks is past the limit of {limit} characters."),
    "too-many-attacks": N_("A full attack is past the limit of {limit} attacks."),
    "too-many-abilities": N_("The stat block is past the limit of {limit} special abilities."),
    "archive-damaged": N_(
        "The archive is damaged, has a password or is packed in an unusual way. "
        "Unpack it and import the folder."
    ),
    "archive-too-large": N_(
        "The archive is past the limit of {limit} MB unpacked. Unpack it and import the folder."
    ),
    "archive-too-deep": N_("Archives are nested too deeply. Unpack this one and import it."),
    "nothing-inside": N_("No stat block or creature file was found in it."),
    "bad-json": N_("The JSON is damaged or cut short. Download the file again."),
    "bad-xml": N_("The XML is damaged or cut short. Export or download the file again."),
    "bad-yaml": N_("The note's YAML is damaged. Check its brackets, quotes and indents."),
    "workbook-damaged": N_("The workbook is damaged or has a password. Save its sheet as CSV."),
    "passed-over": N_(
        "Passed over, with no whole stat block: {count}, in {files}. "
        "Import a file by itself to see why."
    ),
    "foundry-actor": N_(
        "This is a Foundry actor, which holds no totals. "
        "Copy the creature's stat block as text, and import that."
    ),
    "pcgen-character": N_(
        "This is PCGen's own character file. In PCGen, export the character "
        "with a “statblock” sheet, and import that."
    ),
    "full-character-sheet": N_(
        "This is a full character sheet, as PCGen prints it. Export the character "
        "with a “statblock” sheet, and import that."
    ),
    "hero-lab-xml": N_(
        "This is Hero Lab's XML. Import the portfolio (.por), or its stat block as plain text."
    ),
    "encoding-guessed": N_(
        "The file is not Unicode, and was read as {encoding}. If its letters look wrong, "
        "choose another encoding (--encoding)."
    ),
    "hit-points-added": N_("The hit points are printed as “{text}”; their sum is used."),
    "ranged-is-melee": N_("The {attack:term} stands under Ranged, but is read as a melee attack."),
    "no-stat-block": N_(
        "No stat block was found. Copy the whole block, with its Armor Class and hit points."
    ),
    "block-lacks-figure": N_(
        "The stat block gives no readable {figure:term}. Add a line such as “{example}”."
    ),
    "columns-run-together": N_(
        "Several creatures stand side by side and their columns have run together. "
        "Copy one at a time, or save the web page and import that."
    ),
    "block-of-other-edition": N_(
        "This stat block is not for 3.0, 3.5 or Pathfinder 1e. Write it as a creature file."
    ),
    "figure-worked-out": N_("No readable {figure:term} is printed; {value} was derived."),
    "figure-assumed": N_("No readable {figure:term} is printed; {value} is assumed."),
    "size-assumed": N_("No size is printed; it is taken to be {size:term}."),
    "name-assumed": N_("No name is printed; it is called “{name}”."),
    "abilities-assumed": N_("Ability scores that are not printed count as 10: {abilities:term}."),
    "saves-assumed": N_("Saves that are not printed use the ability modifier alone: {saves:term}."),
    "figure-differs": N_(
        "The printed {figure:term} is {printed}, but the formula gives {formula}. "
        "The printed figure is used."
    ),
    "ac-parts-exceed": N_(
        "Touch or flat-footed AC is above the full AC of {ac}. The printed figures are used."
    ),
    "labels-swapped": N_(
        "The labels of CMB {cmb:+} and CMD {cmd} look swapped. They are used as printed."
    ),
    "hp-outside-dice": N_("Its Hit Dice cannot give {hp} hp. The printed figure is used."),
    "sign-missing": N_(
        "No sign is printed for {figures:term}; a plus is assumed. Check for a lost minus."
    ),
    "digits-misread": N_("Letters in figures were read as the digits they resemble: {words}."),
    "line-cut": N_("Only the first {limit} characters of the line “{start}…” were read."),
    "attack-unread": N_("The attack “{text}” was not understood and is kept as a reminder."),
    "damage-not-printed": N_("No damage is printed for the {attack:term}, so it deals none."),
    "no-attack-line": N_("No line of attacks was found."),
    "limb-assumed": N_("No limb is named for {ability:term}; it uses the {limb:term}."),
    "damage-assumed": N_(
        "No damage is printed for {ability:term}; that of the {limb:term} is used."
    ),
    "first-figure-used": N_("Of “{text}”, {ability:term} uses the first figure."),
    "rake-assumed": N_("The rake is not printed in full; it is taken as {bonus:+} ({damage})."),
    "swallow-without-damage": N_("No damage is printed for being swallowed, so none is dealt."),
    "dragon-from-tables": N_(
        "Its attacks, breath and reach were derived from its size, and Listen and Spot from its "
        "Hit Dice. The tables give it no feats."
    ),
}

TERMS = {
    "encoding": N_("encoding"),
    "elf": N_("elf"),
    "flat-footed AC": N_("flat-footed AC"),
    "CMB": N_("CMB"),
    "CMD": N_("CMD"),
    "space": N_("space"),
    "reach": N_("reach"),
    "hit points": N_("hit points"),
    "Armor Class": N_("Armor Class"),
}
