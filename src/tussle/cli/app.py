"""Starts the command line: picks the language, runs the command, reports errors."""

import importlib
import io
import os
import sys
import warnings
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Final, NoReturn

from tussle.cli.output import complain, is_closed_pipe, say
from tussle.model.messages import InputError, TussleError, unknown
from tussle.text.language import _, system_language, use_language

if TYPE_CHECKING:
    from typer.core import TyperCommand

# Each is the function `command` of a module here. Help is translated as the module loads.
COMMANDS: Final = {
    "run": "run",
    "show": "show",
    "rules": "rules",
    "bestiary": "bestiary",
    "import": "importing",
    "export": "export",
    "remove": "remove",
    "options": "options",
    "odds": "odds",
    "solve": "solve",
    "simulate": "simulate",
    "advise": "advise",
    "serve": "serve",
}
BAD_INPUT: Final = 2
INTERRUPTED: Final = 130


def main(arguments: list[str] | None = None) -> NoReturn:
    _prepare_streams()
    try:
        with use_language(system_language()):
            sys.exit(_in_chosen_language(arguments))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def command_named(name: str) -> "TyperCommand":
    from tussle.cli.parsing import declared

    module = _module(name)
    return declared(name, module.HELP, module.command)


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller, or never given, as under pythonw
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tussle-plain")


def _module(name: str) -> ModuleType:
    if name not in COMMANDS:
        raise unknown("command", name, COMMANDS)
    return importlib.import_module(f"tussle.cli.{COMMANDS[name]}")


def _in_chosen_language(given: list[str] | None) -> int:
    try:
        language, arguments = _split_language(sys.argv[1:] if given is None else given)
        with use_language(language):
            return _reporting(arguments, given)
    except InputError as error:
        complain(str(error.at(place="--lang")))
        return BAD_INPUT


def _split_language(arguments: list[str]) -> tuple[str | None, list[str]]:
    """`--lang` may stand anywhere, and is needed before anything is worded. The last one counts."""
    language, others, rest = None, [], iter(arguments)
    for argument in rest:
        option, equals, value = argument.partition("=")
        if argument == "--":
            others += [argument, *rest]
        elif option != "--lang":
            others.append(argument)
        elif not (language := (value if equals else next(rest, "")).lower()):
            raise InputError("option-needs-value", example="--lang en|ru")
    return language, others


def _reporting(arguments: list[str], given: list[str] | None) -> int:
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *where, **more: complain(str(message))
            status = _run(arguments, given)
        sys.stdout.flush()
    except TussleError as error:
        if isinstance(error, InputError) and error.file and error.place:
            from tussle.api.encounters import with_line

            with_line(error)
        complain(str(error))
        return BAD_INPUT
    except OSError as error:
        _drop_output()
        if is_closed_pipe(error):
            return 0
        complain(_("The system refused: {reason}.").format(reason=error.strerror or error))
        return BAD_INPUT
    return status


def _drop_output() -> None:
    """Python would fail again as it flushes at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(arguments: list[str], given: list[str] | None) -> int:
    import typer

    from tussle.cli.help import command_help, general_help
    from tussle.cli.parsing import HELP_OPTIONS, parse
    from tussle.readers.files import use_encoding

    name, *rest = arguments or ["help"]
    if name in ("--version", "-V"):
        from importlib.metadata import version

        say(f"tussle {version('tussle')}")
    elif name in ("help", *HELP_OPTIONS) and not rest:
        say(general_help({each: _module(each).HELP for each in COMMANDS}))
    elif name in ("help", *HELP_OPTIONS):
        say(command_help(command_named(rest[0])))
    elif name.startswith("-"):
        raise InputError("command-first", value=name[:100])
    elif set(HELP_OPTIONS) & set(rest[: rest.index("--") if "--" in rest else None]):
        say(command_help(command_named(name)))
    else:
        module = _module(name)
        values = parse(name, module.HELP, module.command, given)
        try:
            with use_encoding(values.get("encoding")):
                module.command(**values)
        except typer.Exit as stop:
            return stop.exit_code
    return 0
