"""The flags that several commands share, and the options that take a number."""

import math
from typing import Annotated, Any

import typer

from tussle.model.messages import InputError
from tussle.text.language import _


class BadValueError(typer.BadParameter):
    """Typer adds the option that it came from."""

    def __init__(self, code: str, **details: Any) -> None:
        super().__init__(code)
        self.problem = InputError(code, **details)


def number(
    *names: str, help: str, whole: bool = True, least: float = -math.inf, most: float = math.inf
) -> Any:
    """An option whose errors are in the reader's language, and which takes a decimal comma."""

    def read(given: object) -> float:
        text = str(given)
        try:
            value = int(text) if whole else float(text.replace(",", "."))
            if not whole and not math.isfinite(value):
                raise ValueError
        except ValueError:
            raise BadValueError("expected-number", value=text[:60]) from None
        if value < least:
            raise BadValueError("number-too-small", value=text[:60], limit=least)
        if value > most:
            raise BadValueError("number-too-large", value=text[:60], limit=most)
        return value

    return typer.Option(*names, help=help, metavar="N", parser=read)


Json = Annotated[bool, typer.Option("--json", help=_("Print JSON, for programs."))]
# `main` takes this one before anything is worded; commands declare it so that help lists it.
Lang = Annotated[
    str | None, typer.Option("--lang", metavar="en|ru", help=_("The language of the output."))
]
Rules = Annotated[str | None, typer.Option("--rules", metavar="3.5|pf1|4e", help=_("The edition."))]
Preset = Annotated[
    str | None,
    typer.Option("--preset", metavar="recommended|book", help=_("How disputed points are ruled.")),
]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="SETTING=VALUE", help=_("Change one setting. May be repeated.")),
]
Seed = Annotated[int | None, number("--seed", help=_("The same seed repeats the same dice."))]
# `main` applies this one to every file that is read, so commands only declare it.
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        help=_("The encoding of files that are not Unicode, such as cp1251."),
    ),
]


def parse_settings(pairs: list[str] | None) -> dict[str, str]:
    settings = {}
    for pair in pairs or []:
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError("setting-needs-value", place="--set", value=pair)
        settings[name.strip().lower().replace("_", "-")] = value.strip().lower()
    return settings
