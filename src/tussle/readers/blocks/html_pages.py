"""Turns a web page into the Markdown-like text that the other readers take."""

import re
from typing import Any, Final

_PAGE: Final = re.compile(r"<(?:!doctype html|html|body|table|div|h[1-6]|p)[\s>]", re.IGNORECASE)
_HIDDEN: Final = frozenset(["script", "style", "title", "nav", "sup", "template", "noscript"])
_PARAGRAPHS: Final = frozenset(["p", "div", "li", "blockquote", "pre", "hr", "dt", "dd"])
_HEADINGS: Final = {f"h{level}": "#" * level for level in range(1, 7)}
# A cell with a heading or a whole block is a frame around the page's text, not a figure.
_FRAME: Final = re.compile(r"\n#|\n ?(?:AC|Armor Class|hp|Speed|К[БЗД]|Скорость)\b:? ?\d")
_WIDEST: Final = 12


def is_html(text: str) -> bool:
    return text.lstrip()[:1] == "<" and bool(_PAGE.search(text) or "<br" in text)


class _Flattener:
    """One pass with no tree, so that no depth of nesting makes it slow."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.row: list[tuple[list[str], int]] = []  # the open row's cells, and the span of each
        self.hidden = ""
        self.preformatted = False

    def write(self, text: str) -> None:
        (self.row[-1][0] if self.row else self.pieces).append(text)

    def end_row(self, frame: bool = False) -> None:
        cells = [("".join(pieces), span) for pieces, span in self.row]
        self.row = []
        if frame or len(cells) == 1 or any(_FRAME.search(text) for text, _span in cells):
            self.pieces += [f"\n{text.strip()}" for text, _span in cells]
        elif cells:
            # Beside the cells of other creatures, one that spans columns belongs to each of them.
            spans = [1] + [span if len(cells) > 2 else 1 for _text, span in cells[1:]]
            pairs = zip(cells, spans, strict=True)
            texts = [" ".join(text.split()) for (text, _span), span in pairs for _ in range(span)]
            self.pieces.append("\n" + "\t".join(texts))

    def start(self, tag: str, attributes: dict[str, Any]) -> None:
        if tag in _HIDDEN:
            self.hidden = self.hidden or tag
        elif tag in ("td", "th"):
            span = re.fullmatch(r"[1-9]\d?", attributes.get("colspan") or "")
            self.row.append(([], min(int(span[0]), _WIDEST) if span else 1))
        elif tag in ("tr", "table"):
            self.end_row(frame=tag == "table")
            self.write("\n" * (tag == "table"))
        elif tag in _HEADINGS:
            self.write(f"\n\n{_HEADINGS[tag]} ")
        elif tag == "br" or tag in _PARAGRAPHS:
            self.write("\n")
            self.preformatted |= tag == "pre"

    def end(self, tag: str) -> None:
        if tag == self.hidden:
            self.hidden = ""
        elif tag in ("tr", "table"):
            self.end_row()
            self.write("\n\n" * (tag == "table"))
        elif tag in _HEADINGS:
            self.write("\n\n")
        elif tag in _PARAGRAPHS:
            self.write("" if self.row else "\n")
            self.preformatted &= tag != "pre"

    def text(self, text: str) -> None:
        if not self.hidden:
            self.write(text if self.preformatted else re.sub(r"\s+", " ", text))


def page_text(page: str) -> str:
    """Headings become "#" lines and table cells are parted by tabs. Nothing is run or fetched."""
    from justhtml import stream

    flattener = _Flattener()
    data: Any
    for event, data in stream(page):
        if event == "start":
            flattener.start(*data)
        elif event == "end":
            flattener.end(data)
        elif event == "text":
            flattener.text(data)
    flattener.end_row()
    return "".join(flattener.pieces)
