"""Prints, as .po entries, the strings in the given paths that have no Russian yet.

python tools/catalogues.py [PATH...]
"""

import json
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po

from tussle.readers.effects.spell_files import name_of

SOURCE = Path(__file__).parents[1] / "src" / "tussle"
RUSSIAN = SOURCE / "text" / "locale" / "ru"
KEYWORDS = {**DEFAULT_KEYWORDS, "Plural": (1, 2)}
EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}

Text = str | tuple[str, ...]


def strings_in(paths: list[Path]) -> Iterator[Text]:
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.parent.name == "features" and file.suffix == ".toml":
                entry = tomllib.loads(file.read_text(encoding="utf-8"))
                yield entry.get("kind", file.stem.replace("-", " "))
                yield from _texts(entry["words"])
            elif file.parent.name == "spells" and file.suffix == ".toml":
                yield name_of(file)
            elif file.suffix in EXTRACTORS:
                options = {"template_string": True, "parse_template_string": True}
                found = extract_from_file(EXTRACTORS[file.suffix], file, KEYWORDS, options=options)
                yield from (text for _, text, _, _ in found)


def _texts(words: dict) -> Iterator[str]:
    for key, value in words.items():
        if isinstance(value, dict):
            yield from _texts(value)
        elif value and isinstance(value, str) and key != "by":
            yield value


def entries() -> Iterator[tuple[Text, Text]]:
    for catalogue in sorted(RUSSIAN.glob("*.po")):
        with catalogue.open("rb") as file:
            yield from ((each.id, each.string) for each in read_po(file) if each.id and each.string)


def translations() -> dict[Text, Text]:
    return dict(entries())


def untranslated(paths: list[Path]) -> list[Text]:
    known = translations()
    return [text for text in dict.fromkeys(strings_in(paths)) if text not in known]


def main() -> None:
    for text in untranslated([Path(argument) for argument in sys.argv[1:]] or [SOURCE]):
        forms = [text] if isinstance(text, str) else text
        for label, form in zip(("msgid", "msgid_plural"), forms, strict=False):
            print(label, json.dumps(form, ensure_ascii=False))
        print()


if __name__ == "__main__":
    main()
