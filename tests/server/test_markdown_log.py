"""Whatever a name holds, a reader of Markdown shows it as text in a log of the same shape."""

import pytest
from markdown_it import MarkdownIt
from serving import BRUTE, HERO

READER = MarkdownIt().enable(["table", "strikethrough"])
NAMES = [
    *("1. Mira", "12) Mira", "1.", "- Mira", "+ Mira", "* Mira", "--", "- - -", "===", "# Mira #"),
    *("> Mira", "```", "~~~", "~~Mira~~", "<b>*Mira*", "<!-- Mira", "[a](b)", "![a](b)", "[a]: b"),
    *("&amp;", "Mira\\", "_Mira_", "A | b", "[ ] Mira"),
]


def log_of(api, name):
    seat = api.open(
        {"creature": HERO, "name": name, "side": "a", "initiative": 20},
        {"creature": BRUTE, "side": "b", "initiative": 10},
        title=name,
    )
    return api.send("GET", f"/api{seat.step('play').path}/log.md").text


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_never_markup(api, name):
    plain = READER.render(log_of(api, "Mira"))
    assert "<h2>Round 1</h2>" in plain
    assert "<li>Mira " in plain
    text = name
    for sign, entity in (("&", "&amp;"), ("<", "&lt;"), (">", "&gt;")):
        text = text.replace(sign, entity)
    assert READER.render(log_of(api, name)) == plain.replace("Mira", text)


@pytest.mark.parametrize("sign", ["\x1b", "\x07", "\x7f", "\x9b", "\u202e"], ids=ascii)
def test_a_name_brings_no_control_code(api, sign):
    text = log_of(api, f"Mi{sign}ra")
    assert sign not in text
    assert "Mi\ufffdra" in text


def test_a_name_is_not_left_as_a_bare_link(api):
    text = log_of(api, "www.a.example http://b.example c@d.example")
    assert text.startswith(r"# www\.a.example http\://b.example c\@d.example")
