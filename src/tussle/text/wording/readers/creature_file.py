"""Words for TOML and CSV errors, creature files, the library and its database."""

from tussle.text.language import N_, Plural

MESSAGES = {
    "bad-duration": N_("“{value}” is no duration. Write rounds, as 3 or 1d4+1, or 2d6 minutes."),
    "key-needs-key": N_("“{key}” does nothing without “{other}”. Add that, or take it out."),
    "key-not-for-trigger": N_("“{key}” does nothing with the trigger “{trigger}”. Take it out."),
    "feature-has-own-key": N_("“{name}” is not written among the features, but under “{key}”."),
    "feature-does-nothing": N_(
        "The effect of “{name}” does nothing. Give it damage, conditions or modifiers."
    ),
    "toml-syntax": N_("This is not valid TOML: {text}. Write key = value, one on a line."),
    "toml-unquoted": N_(
        "This is not valid TOML: {text}. Anything but a number, true or false goes in quotes, "
        'as in name = "Mira".'
    ),
    "toml-unclosed": N_(
        "This is not valid TOML: {text}. A quote or a bracket is not closed here or above."
    ),
    "toml-curly-quotes": N_('This is not valid TOML: {text}. Use straight quotes: "like these".'),
    "toml-backslash": N_("This is not valid TOML: {text}. In a path, write / in place of \\."),
    "toml-repeated": N_(
        "This is not valid TOML: {text}. A key or a table is given twice. Remove one, or start "
        "each item of a list with double brackets, as in [[combatant]]."
    ),
    "toml-too-long": N_("The text is past the limit of {limit} MB."),
    "toml-too-deep": N_("A value is nested too deeply, or a number is too long."),
    "key-missing": N_("The key “{key}” is missing. Add it."),
    "key-twice": N_("“{key}” is given twice. Remove one."),
    "key-spelt-twice": N_("“{key}” and “{other}” are the same key. Keep to one of them."),
    "expected-number": N_("“{value}” is not a whole number. Write one such as 4 or -1."),
    "expected-boolean": N_("“{value}” is neither true nor false. Write one of the two."),
    "expected-text": N_("“{value}” is not text. Write it in quotes."),
    "expected-list": N_('“{value}” is not a list. Write it like ["one", "two"].'),
    "expected-table": N_("“{value}” is not a table. Write it like {{ key = 1 }}."),
    "value-invalid": N_("“{value}” is not valid here."),
    "number-too-small": N_("{value} is too small. The least is {limit}."),
    "number-too-large": N_("{value} is past the limit of {limit}."),
    "value-too-long": N_("This is past the limit of {limit} items or characters."),
    "value-too-short": N_("This is empty or too short. The least length is {limit}."),
    "file-newer": N_(
        "The file has format version {version}, and this Tussle reads up to {known}. Update Tussle."
    ),
    "creature-file-is-encounter": N_(
        "This is an encounter file, not a creature. Play it with “tussle run”."
    ),
    "bad-reduction": N_("“{value}” is not a damage reduction. Write it like 10/magic or 3/-."),
    "attack-not-understood": N_(
        "“{value}” is not an attack. Write it like longsword +9 (1d8+5/19-20)."
    ),
    "or-inside-routine": N_("“or” cannot stand here. Make each choice an item of its own."),
    "grab-needs-limb": N_('No natural attack can grab. Name the attack: grab = "claw".'),
    "grab-limb-taken": N_("No limb is named for the grab, so it is the first: {limb:term}."),
    "figures-worked-out": N_("Not given, and so worked out: {figures:term}."),
    "scores-assumed": N_("Not given, and so taken as 10: {abilities:term}."),
    "bab-assumed": N_("The base attack bonus is not given, and is taken as +0."),
    "attack-without-grip": N_(
        "“{name}” is not a known weapon, so how it is held is a guess. Give its grip to be sure."
    ),
    "attack-without-damage": N_("“{name}” has no damage. Write it like longsword +9 (1d8+5)."),
    "csv-no-header": N_(
        "No row names the columns. Add one above the characters, such as: name, hp, ac, attack."
    ),
    "csv-no-rows": N_("There is no character under the row of column names."),
    "csv-column-missing": N_("The column “{key}” is missing. The columns found are: {found}."),
    "csv-cell-empty": N_("The cell is empty. Fill it in."),
    "csv-extra-cells": N_(
        "The row has more cells than there are columns. Put quotes around a cell with “{mark}” "
        "in it."
    ),
    "csv-too-many-rows": N_("The sheet is past the limit of {limit} rows. Split it."),
    "csv-broken": N_("A quote is not closed, or a cell is too long."),
    "csv-columns-ignored": N_("These columns were not understood, and are left out: {columns}."),
    "several-creatures": Plural(
        "“{value}” holds {count} creature. Pick one, as in “{value}#{first}”.",
        "“{value}” holds {count} creatures. Pick one, as in “{value}#{first}”.",
    ),
    "creature-file-missing": N_("There is no file “{value}”. Check the path."),
    "only-in-edition": N_(
        "“{name}” is a creature of {other}, not of {rules}, and is never converted. "
        "Play with the rules {other}, or import it with --rules {rules}."
    ),
    "in-several-editions": N_("“{name}” is in several editions: {editions}. Pick one: --rules."),
    "bundled-stays": N_("“{name}” comes with Tussle. Only imported creatures can be removed."),
    "not-in-library": N_("“{value}” is not in your library. Did you mean “{nearest}”?"),
    "library-empty": N_("“{value}” is not in your library, which is empty."),
    "nothing-to-export": N_("There is nothing to export. Name a creature, or import some first."),
    "file-exists": N_("The file exists. To overwrite it: --replace."),
    "file-not-written": N_("The file cannot be written: {reason}."),
    "bad-challenge": N_("“{value}” is not a challenge rating. Write it like 4, 1/2 or 2-5."),
    "store-read-only": N_(
        "The data folder is read-only, so nothing was changed. Allow writing to it, or set "
        "TUSSLE_HOME to another folder."
    ),
    "store-cannot-open": N_(
        "The data folder cannot be opened or is read-only, so nothing was changed. Check its "
        "permissions, or set TUSSLE_HOME to another folder."
    ),
    "store-full": N_(
        "The disk is full or cannot be written, so nothing was changed. Free some space, or set "
        "TUSSLE_HOME to another folder."
    ),
    "store-not-folder": N_(
        "This is a file, where the data folder should be. Move it away, or set TUSSLE_HOME to "
        "another folder."
    ),
    "store-busy": N_("Another program holds the database. Close it and try again."),
    "store-damaged": N_(
        "The database is damaged, and was left as it is. Restore it from a copy, or move it "
        "away to start an empty one."
    ),
    "store-newer": N_(
        "The database has format version {version}, and this Tussle reads up to {known}. "
        "It was left as it is. Update Tussle."
    ),
}
