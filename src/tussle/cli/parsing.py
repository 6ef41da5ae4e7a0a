"""Has Typer read a command's arguments, and words its refusals in the reader's language."""

from collections.abc import Callable
from typing import Any, Final

import typer
from typer.core import TyperArgument, TyperCommand, TyperOption

from tussle.cli import flags
from tussle.model.messages import InputError, unknown

HELP_OPTIONS: Final = ["--help", "-h"]


class _Reading(TyperCommand):
    """Hands back what was read. Typer would answer the command's errors in its own way."""

    def invoke(self, ctx: Any) -> dict[str, Any]:
        if ctx.args:
            raise InputError("extra-argument", value=ctx.args[0][:100], usage=usage(self))
        return {name: value for name, value in ctx.params.items() if value not in (None, ())}


def _before_the_command(lang: flags.Lang = None) -> None:
    """`--lang` may stand here too."""


def _application(name: str, summary: str, function: Callable[..., None]) -> typer.Typer:
    app = typer.Typer(add_completion=False, callback=_before_the_command)
    settings = {"allow_extra_args": True}
    app.command(name, cls=_Reading, help=summary, context_settings=settings)(function)
    return app


def declared(name: str, summary: str, function: Callable[..., None]) -> TyperCommand:
    group: Any = typer.main.get_command(_application(name, summary, function))
    command: TyperCommand = group.commands[name]
    return command


def arguments_of(command: TyperCommand) -> list[TyperArgument]:
    return [each for each in command.params if isinstance(each, TyperArgument)]


def options_of(command: TyperCommand) -> list[TyperOption]:
    return [each for each in command.params if isinstance(each, TyperOption)]


def placeholder(parameter: TyperArgument | TyperOption) -> str:
    """What stands for its value in help; nothing for a flag."""
    if isinstance(parameter, TyperOption) and parameter.is_flag:
        return ""
    return parameter.metavar or str(parameter.name).upper()


def usage(command: TyperCommand) -> str:
    words = [
        placeholder(each) if each.required else f"[{placeholder(each)}]"
        for each in arguments_of(command)
    ]
    return " ".join(["tussle", str(command.name), *words])


def parse(
    name: str, summary: str, function: Callable[..., None], words: list[str] | None
) -> dict[str, Any]:
    """The function's arguments. Without `words` Typer reads the process's own, and on Windows it
    then expands their wildcards.
    """
    group = typer.main.get_command(_application(name, summary, function))
    try:
        values: dict[str, Any] = group.main(words, standalone_mode=False)
    except typer.TyperException as error:
        raise _reworded(declared(name, summary, function), error) from None
    return {key: list(each) if isinstance(each, tuple) else each for key, each in values.items()}


def _reworded(command: TyperCommand, error: typer.TyperException) -> InputError:
    if isinstance(error, typer.BadParameter):
        parameter: Any = error.param
        if isinstance(error, flags.BadValueError):
            return error.problem.at(place=parameter.opts[0])
        return InputError("missing-argument", what=placeholder(parameter), usage=usage(command))
    typed = str(getattr(error, "option_name", ""))
    options = {name: option for option in options_of(command) for name in option.opts}
    if typed not in options:
        return unknown("option", typed, options)
    if options[typed].is_flag:
        return InputError("option-takes-no-value", place=typed)
    example = f"{typed} {placeholder(options[typed])}"
    return InputError("option-needs-value", place=typed, example=example)
