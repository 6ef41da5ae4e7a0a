"""Words for the errors that any input can meet."""

from tussle.text.language import N_

MESSAGES = {
    "unknown-value": N_("Unknown {what:term} “{value}”. Did you mean “{nearest}”?"),
    "bad-dice": N_("“{value}” is not a dice expression. Write it like 2d6+3."),
    "too-many-dice": N_("“{value}” is past the limit of {limit} dice in an expression."),
    "setting-needs-value": N_("“{value}” has no value. Write SETTING=VALUE."),
    "wrong-type": N_("{value} is of the type {found}. Give {expected}."),
    "action-has-fields": N_("An Action has its fields already. Give them with a kind instead."),
    "command-first": N_("“{value}” is not a command. The command comes first: see tussle --help."),
    "missing-argument": N_("{what} is missing. Usage: {usage}"),
    "extra-argument": N_(
        "“{value}” is one word too many. Put a name with spaces in quotes. Usage: {usage}"
    ),
    "option-needs-value": N_("This option needs a value: {example}"),
    "workers-did-not-start": N_(
        "The worker processes did not start. Each imports your script anew, so call simulate under "
        '`if __name__ == "__main__":`, or with jobs=1.'
    ),
    "option-takes-no-value": N_("This option takes no value. Write it alone."),
}

TERMS = {
    "command": N_("command"),
    "key": N_("key"),
    "value": N_("value"),
    "size": N_("size"),
    "preset": N_("preset"),
    "setting": N_("setting"),
    "language": N_("language"),
    "creature": N_("creature"),
    "edition": N_("edition"),
}
