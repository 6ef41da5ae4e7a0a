"""`tussle simulate`"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from tussle.cli import flags
from tussle.cli.output import command_line, console, print_json, say
from tussle.model.messages import InputError
from tussle.text.language import _

if TYPE_CHECKING:
    from tussle.api.simulation_results import Simulation

HELP = _("Play an encounter many times: who wins, who dies, and how long it takes.")


def command(
    sources: Annotated[list[str], typer.Argument(metavar="FILE | CREATURE CREATURE")],
    fights: Annotated[int, flags.number("-n", "--fights", help=_("How many fights."))] = 1_000,
    seed: flags.Seed = None,
    jobs: Annotated[
        int | None,
        flags.number("--jobs", "-j", help=_("How many processes; by default, one for each core.")),
    ] = None,
    compare: Annotated[
        str | None,
        typer.Option(
            "--compare",
            metavar="SETTING|preset",
            help=_("Play the same fights under each value, to see whether it matters."),
        ),
    ] = None,
    rules: flags.Rules = None,
    preset: flags.Preset = None,
    changes: flags.Set = None,
    encoding: flags.Encoding = None,
    as_json: flags.Json = False,
    lang: flags.Lang = None,
) -> None:
    from tussle.api.encounters import read_encounter
    from tussle.api.simulation import simulate
    from tussle.cli.simulation_report import simulation_report

    settings = flags.parse_settings(changes)
    encounter = read_encounter(*sources, rules=rules, preset=preset, settings=settings)
    try:
        with _stopped_by_ctrl_c() as cancel, _progress_bar(fights) as progress:
            result = simulate(
                encounter,
                fights,
                seed,
                jobs=_usual_jobs(fights) if jobs is None else jobs,
                compare=compare and compare.lower(),
                progress=progress,
                cancel=cancel,
            )
    except InputError as error:
        in_file = len(sources) == 1 and not error.place.startswith("-")
        raise error.at(file=sources[0] if in_file else "") from None
    if as_json:
        print_json(result.to_json())
        return
    replay = ["tussle", "run", *sources]
    given = [("--rules", rules), ("--preset", preset), ("--encoding", encoding)]
    for option, value in [*given, *(("--set", pair) for pair in changes or [])]:
        replay += [option, value] if value else []
    say(simulation_report(result, encounter.title, command_line(replay)))


def _usual_jobs(fights: int) -> int:
    """A process is not worth starting for a few fights."""
    from tussle.analysis.limits import MOST_JOBS

    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(1, min(cores, MOST_JOBS, fights // 250))


@contextmanager
def _stopped_by_ctrl_c() -> Iterator[threading.Event]:
    cancel = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield cancel
        return
    before = signal.signal(signal.SIGINT, lambda number, frame: cancel.set())
    try:
        yield cancel
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def _progress_bar(fights: int) -> Iterator[Callable[["Simulation"], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.progress import Progress

    # Without a thread of its own, which would not be safe beside forked workers.
    with Progress(console=console(errors=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(_("Fighting"), total=fights)
        yield lambda done: bar.update(task, completed=done.fights + done.skipped, refresh=True)
