"""`tussle rules`"""

from typing import Annotated, Any

import typer

from tussle.cli import flags
from tussle.cli.output import print_json, say, wrapped
from tussle.model.messages import unknown
from tussle.model.settings import RECOMMENDED, Settings, make_settings
from tussle.text.language import _
from tussle.text.phrasebook import term

HELP = _("Explain the rules and the table settings.")

Entry = dict[str, Any]


def command(
    name: Annotated[
        str | None,
        typer.Argument(metavar="ID", help=_("A rule, a setting, or a family such as grapple.")),
    ] = None,
    rules: flags.Rules = None,
    preset: flags.Preset = None,
    changes: flags.Set = None,
    as_json: flags.Json = False,
    lang: flags.Lang = None,
) -> None:
    from tussle.api.rulebook import rule_entries, setting_entries

    chosen = make_settings(preset or RECOMMENDED, flags.parse_settings(changes))
    listed, settings = rule_entries(rules), setting_entries(rules)
    if name:
        listed, settings = _matching(name.strip().lower(), listed, settings)
    if as_json:
        in_force = [setting | {"value": chosen[setting["name"]]} for setting in settings]
        print_json({"rules": listed, "settings": in_force})
    elif name:
        _explain(listed, settings, chosen)
    else:
        _list(listed, settings, chosen)


def _matching(
    name: str, rules: list[Entry], settings: list[Entry]
) -> tuple[list[Entry], list[Entry]]:
    family = name.rstrip(".*") + "."
    found = [rule for rule in rules if rule["id"] == name or rule["id"].startswith(family)]
    names = {name, *(setting for rule in found for setting in rule["settings"])}
    related = [setting for setting in settings if setting["name"] in names]
    if not found and not related:
        raise unknown("rule", name, [*(r["id"] for r in rules), *(s["name"] for s in settings)])
    return found, related


def _list(rules: list[Entry], settings: list[Entry], chosen: Settings) -> None:
    say(_("Rules"))
    for rule in rules:
        say(f"  {rule['id']:30}{rule['title']}")
    say("\n" + _("Settings"))
    for setting in settings:
        say(f"  {setting['name']:30}{chosen[setting['name']]}")
    say("\n" + _("To read one: tussle rules ID"))


def _explain(rules: list[Entry], settings: list[Entry], chosen: Settings) -> None:
    for rule in rules:
        say(
            f"{rule['id']}: {rule['title']} ({', '.join(rule['editions'])}; {term(rule['origin'])})"
        )
        say(wrapped(rule["text"], "  "))
        say()
    for setting in settings:
        say(f"{setting['name']}: {setting['question']}")
        for value, meaning in setting["values"].items():
            presets = [preset for preset in ("recommended", "book") if setting[preset] == value]
            mark = "*" if chosen[setting["name"]] == value else " "
            say(f"  {mark} {value}" + (f" ({', '.join(presets)})" if presets else ""))
            say(wrapped(meaning, " " * 6))
        say()
