"""Readers of stat blocks, as text, as web pages and as the PRD's JSON."""

import re
from pathlib import PurePath
from typing import Final

from tussle.model.creature import Creature
from tussle.model.limits import MAX_TEXT_BYTES
from tussle.model.messages import InputError
from tussle.readers.blocks.sheet import Sheet
from tussle.readers.files import too_large

_LONG: Final = 200_000  # past this, a text is first looked over for any sign of a block
_SIGN: Final = re.compile(r"\b(?:ac|hp|hd|armou?r ?class|hit ?(?:dice|points)|к[бзд]|класс)\b")


def read_blocks(text: str, name: str = "", rules: str | None = None) -> list[Creature | InputError]:
    """Every stat block in a text, each as a creature or as the reason why not. Never empty.

    `name` is the file that errors name. The layout and the edition are told from the text;
    `rules` is the edition of a block that shows no sign of its own.
    """
    if len(text) > MAX_TEXT_BYTES:
        return [too_large(name)]
    try:
        sheets = _sheets(text.removeprefix("\ufeff"))
    except InputError as error:
        return [error.at(name)]
    from tussle.readers.blocks.forms import with_printed_forms

    results = list(with_printed_forms(assembled(sheet, name, rules or "3.5") for sheet in sheets))
    return results or [InputError("no-stat-block", file=name)]


def _sheets(text: str) -> list[Sheet]:
    # Imported here so that a creature file's attack lines do not pay for compiling every pattern.
    from tussle.readers.blocks.html_pages import is_html, page_text
    from tussle.readers.blocks.outline import read_sheets
    from tussle.readers.blocks.prd import is_json, read_entries
    from tussle.readers.blocks.records import is_monster_xml, read_monster_xml

    if is_monster_xml(text):
        return list(read_monster_xml(text))
    if is_json(text):
        return read_entries(text)
    if len(text) > _LONG and not _SIGN.search(text.lower().replace("_", " ")):
        return []
    if not is_html(text):
        return read_sheets(text)
    sheets = read_sheets(page_text(text))
    for sheet in sheets:
        sheet.line = 0  # not the page's own
    return sheets


def assembled(sheet: Sheet, file: str, rules: str) -> Creature | InputError:
    from tussle.readers.blocks.assemble import assemble
    from tussle.readers.blocks.russian.values import is_russian, put_in_english, with_own_words

    if not sheet.name:
        sheet.name = PurePath(file).stem.strip("<>-")[:100] or "Unnamed"
        sheet.warn("name-assumed", name=sheet.name)
    try:
        if not is_russian(sheet):
            return assemble(sheet, rules)
        originals = put_in_english(sheet)
        return with_own_words(assemble(sheet, rules), originals)
    except InputError as error:
        return error.at(file, sheet.line, sheet.name)
