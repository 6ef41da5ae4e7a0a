"""Encodings, folders, archives and limits."""

import io
import json
import zipfile

import pytest
from blocks.samples import CLASSIC, LATE, PATHFINDER, essence, one

from tussle.model.attacks import Grab
from tussle.model.limits import MAX_TEXT_BYTES
from tussle.model.messages import InputError, message
from tussle.readers import sources
from tussle.readers.files import decode, use_encoding
from tussle.readers.sources import read_bytes, read_paths

ENTRY = {
    "type": "creature",
    "name": "Eel, Ditch",
    "size": "Small",
    "creature_type": "Animal",
    "init": "+2; Senses scent; Perception +4",
    "ac": "13, touch 13, flat-footed 11 (+2 Dex, +1 size)",
    "hp": "5 (1d8+1)",
    "melee": "bite +1 (1d4&ndash;1/&times;3 plus grab)",
    "base_attack": "+0",
    "cmb": "&ndash;2 (+2 grapple)",
    "cmd": "10 (can&apos;t be tripped)",
    "sections": [
        {
            "name": "Special Abilities",
            "sections": [
                {"type": "ability", "name": "Grab", "body": "<p>It can grab a foe of any size.</p>"}
            ],
        }
    ],
}


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def outcomes(results):
    return [each.code if isinstance(each, InputError) else each.name for each in results]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_unicode_in_any_form_is_read_without_a_word(encoding, line_end):
    text = CLASSIC.replace("Bog Strangler", "Мира").replace("-1 size", "–1 size")
    assert decode(text.replace("\n", line_end).encode(encoding), "a.txt") == (text, "")


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Олексій", "Ґава", "Євген"], "cp1251"),
        (["Łukasz", "Michał", "Żaneta"], "cp1250"),
        (["Jürgen", "Björn"], "cp1252"),
    ],
)
def test_a_guessed_encoding_is_named(names, encoding):
    sheet = "Name;HP;AC\n" + "".join(f"{name};20;15\n" for name in names)
    party = list(read_bytes(sheet.encode(encoding), "party.csv"))
    assert outcomes(party) == names
    assert party[0].warnings[0] == message("encoding-guessed", encoding=encoding)


@pytest.mark.parametrize("saved_as", ["cp1251", "utf-8"])
def test_a_chosen_encoding_is_for_what_is_not_unicode(saved_as):
    text = CLASSIC.replace("Bog Strangler", "Мира")
    with use_encoding("Windows-1251"):
        assert decode(text.encode(saved_as), "a.txt") == (text, "")


@pytest.mark.parametrize("name", ["klingon", "zlib"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(InputError, match=name), use_encoding(name):
        pass


def test_a_times_sign_is_not_taken_for_a_russian_letter():
    assert decode("axe +1 (1d8/×3) — ½".encode("cp1252"), "a.txt").text == "axe +1 (1d8/×3) — ½"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"%PDF-1.7", "file-is-document"),
        (zipped({"[Content_Types].xml": ""}), "file-is-document"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\x00" + bytes(range(256)), "file-not-text"),
        (zipped({"a.txt": CLASSIC})[:-30], "archive-damaged"),
        (zipped({"notes.txt": "hello", "a.png": ""}), "nothing-inside"),
        (zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})})}), "archive-too-deep"),
        (b" " * (MAX_TEXT_BYTES + 1), "text-too-large"),
        (zipped({"a.txt": " " * (MAX_TEXT_BYTES + 1)}), "text-too-large"),
        (b'{"type": "creature", "ac": ', "bad-json"),
        (b'{"a":' * 100_000, "bad-json"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, code):
    (error,) = read_bytes(data, "upload")
    assert (error.code, error.file[:6]) == (code, "upload")


def test_an_archive_past_the_limit_is_refused_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(sources, "MAX_ARCHIVE_BYTES", 2 * len(CLASSIC))
    members = {"a.txt": CLASSIC, "b.txt": CLASSIC}
    assert outcomes(read_bytes(zipped(members), "z")) == ["Bog Strangler"] * 2
    assert outcomes(read_bytes(zipped(members | {"c.txt": "!"}), "z")) == ["archive-too-large"]


def test_a_hero_lab_portfolio_gives_each_creature_once(tmp_path):
    portfolio = tmp_path / "game.por"
    members = {
        "index.xml": "<document/>",
        "statblocks_text/1_Cliff.txt": PATHFINDER.encode("cp1252"),
        "statblocks_html/1_Cliff.htm": PATHFINDER,
        "statblocks_text/2_Bog.txt": LATE,
    }
    portfolio.write_bytes(zipped(members))
    assert outcomes(read_paths([portfolio])) == ["Cliff Stalker", "Bog Strangler"]
    assert list(tmp_path.iterdir()) == [portfolio]


REPOSITORY = {
    ".git/notes.txt": LATE,
    "README.md": "# Data\nArmor Class and Hit Dice are explained elsewhere.",
    "bestiary/creature/eel.json": json.dumps(ENTRY),
    "bestiary/creature/family.json": json.dumps({"type": "creature", "name": "Eel"}),
    "bestiary/spell/zap.json": json.dumps({"type": "spell", "ac": "12", "hp": "3"}),
    "book.db": "\0\0\0",
    "monsters/page.html": f"<html><pre>{CLASSIC}</pre></html>",
    "prices.csv": "item,cost\nrope,1\n",
    "pyproject.toml": '[project]\nname = "data"\n',
}


def test_a_repository_reads_alike_as_a_folder_and_as_a_zip(tmp_path):
    for name, content in REPOSITORY.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    steps = []
    found = outcomes(read_paths([tmp_path], lambda done, total: steps.append((done, total))))
    assert found == ["Eel, Ditch", "Bog Strangler"]
    assert steps == [(done, 7) for done in range(8)]
    archive = zipped({f"data-master/{name}": content for name, content in REPOSITORY.items()})
    assert outcomes(read_bytes(archive, "master.zip")) == found


def test_one_bad_path_does_not_stop_the_rest(tmp_path):
    good, empty = tmp_path / "good.stats", tmp_path / "empty"
    good.write_text(CLASSIC)
    empty.mkdir()
    results = read_paths([tmp_path / "absent.txt", empty, good])
    assert outcomes(results) == ["file-missing", "nothing-inside", "Bog Strangler"]


def test_a_prd_entry():
    eel = one(json.dumps({"type": "section", "sections": [ENTRY]}))
    assert (eel.rules, eel.cmb, eel.cmd, eel.cmd_against) == ("pf1", -2, 10, {"trip": None})
    assert (eel.senses, eel.skills) == ({"scent": 30}, {"perception": 4})
    assert (str(eel.attacks[0].damage), eel.attacks[0].multiplier) == ("1d4-1", 3)
    assert eel.grab == Grab(("bite",), max_size=4)


def test_scripts_in_a_page_are_not_text():
    page = f"<html><script>x = 'AC 99, hp 99'</script><!-- hp 1 --><pre>{CLASSIC}</pre></html>"
    assert essence(one(page)) == essence(one(CLASSIC))


@pytest.mark.parametrize("text", ['name = "Mira"\nhp = 9\nac = 15\n', "Name;HP;AC\nMira;9;15\n"])
def test_a_pasted_creature_file_or_party_is_recognised(text):
    assert outcomes(read_bytes(text.encode(), "-")) == ["Mira"]
