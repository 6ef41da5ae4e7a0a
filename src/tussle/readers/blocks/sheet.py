"""A stat block cut into its labelled parts, whatever its layout was."""

from dataclasses import dataclass, field
from typing import Any, Final

from tussle.model.messages import Message

BY_SIZE: Final = "figures by size"  # the title of a table that a passage refers to


@dataclass(frozen=True)
class Passage:
    """The prose about one ability."""

    title: str  # in lower case
    text: str
    declared: bool = True  # an ability of the creature even if no line lists it
    heading: str = ""  # which may tell whose it is, among the creatures of one table


@dataclass
class Sheet:
    name: str
    line: int = 0
    fields: dict[str, str] = field(default_factory=dict)  # by the keys of `labels.LABELS`
    passages: list[Passage] = field(default_factory=list)  # the most fitting first
    warnings: list[Message] = field(default_factory=list)

    def __getitem__(self, key: str) -> str:
        """A field in lower case; empty where the block has none."""
        return self.fields.get(key, "").lower()

    def prose(self, *titles: str) -> str:
        # An ability that a wrapped list left on a line of its own makes an empty passage.
        texts = (passage.text for passage in self.passages if passage.title in titles)
        return next(filter(None, texts), "")

    def warn(self, code: str, /, **args: Any) -> None:
        warning = Message(code, args)
        if warning not in self.warnings[-50:]:
            self.warnings.append(warning)
