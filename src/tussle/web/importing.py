"""Files that are sent to the table: an exported fight, or an encounter."""

import json
import re
from typing import Any, Final

from tussle.api.creatures import find_named
from tussle.api.encounters import make_encounter
from tussle.api.fight import Fight
from tussle.model.creature import Creature
from tussle.model.messages import InputError
from tussle.readers.files import decode, use_encoding
from tussle.readers.toml_text import locating
from tussle.web.inputs import open_fight
from tussle.web.saved_fights import SavedFight
from tussle.web.schemas.steps import NewFight
from tussle.web.views.fight import fight_view
from tussle.web.views.players import players_view

_FILE_NAME: Final = re.compile(r"\S\.[a-z]{2,8}(#.*)?$", re.IGNORECASE)


def read_encounter_file(body: bytes, encoding: str = "") -> tuple[SavedFight, str]:
    """The fight, and the code page that its file was guessed to be in, if any."""
    with use_encoding(encoding):
        text, guessed = decode(body, "")
    encounter = make_encounter(text, look_up=_named_only)
    with locating(text, ""):  # a script's faults come up only as it is played
        return SavedFight(*open_fight(encounter, NewFight())), guessed


def _named_only(name: str, rules: str | None) -> Creature:
    try:
        return find_named(name, rules)
    except InputError:
        if _FILE_NAME.search(name):
            raise InputError("creature-by-path", name=name) from None
        raise


def read_export(body: bytes) -> SavedFight:
    """It comes from anywhere, so it is also shown, in trial, before it is stored."""
    try:
        data: Any = json.loads(body)
    except (ValueError, RecursionError):
        cut_short = b'"tussle"' in body[:100]
        raise InputError("damaged-fight" if cut_short else "not-a-saved-fight") from None
    fight = Fight.from_json(data)
    side = data.get("players_side", "")
    try:
        if not isinstance(side, str):
            raise TypeError(side)
        trial = SavedFight(fight, side)
        fight_view(trial)
        players_view(trial)
    except Exception as error:  # whatever goes wrong with it, it is the file that is at fault
        raise InputError("damaged-fight") from error
    return trial
