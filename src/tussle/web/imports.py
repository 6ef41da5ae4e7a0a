"""Files and zips of creatures, which are read in the background and then kept in the library."""

import itertools
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from threading import Event

from tussle.api.creatures import Batch, batch_of
from tussle.model.creature import Creature
from tussle.model.messages import InputError
from tussle.readers.files import use_encoding
from tussle.readers.sources import read_bytes
from tussle.store.table import NotFoundError
from tussle.text.language import use_language
from tussle.web.errors import problem_of
from tussle.web.schemas.common import Problem
from tussle.web.workers import Task, Workers


@dataclass(frozen=True)
class Upload:
    data: bytes
    name: str
    rules: str | None
    encoding: str
    language: str


@dataclass(frozen=True)
class Progress:
    done: int = 0
    total: int = 0
    batch: Batch | None = None  # once all is read
    errors: list[Problem] = field(default_factory=list)


class Imports:
    """Only the latest is held, as a bestiary is large. Starting another cancels it."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._tasks: dict[int, Task[Progress]] = {}
        self._numbers = itertools.count(1)

    def start(self, upload: Upload) -> int:
        self.close()
        number, task = next(self._numbers), Task(so_far=Progress())
        self._tasks = {number: task}
        self._workers.start(task, _read, upload)
        return number

    def get(self, number: int) -> Task[Progress]:
        if task := self._tasks.get(number):
            return task
        raise NotFoundError("no-such-import")

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel.set()


def _read(upload: Upload, progress: Callable[[Progress], None], cancel: Event) -> Progress:
    files = 0

    def on_file(done: int, total: int) -> None:
        nonlocal files
        if cancel.is_set():
            raise CancelledError
        files = total
        progress(Progress(done, total))

    typed: list[Creature] = []
    with use_language(upload.language), use_encoding(upload.encoding):
        try:
            read = list(read_bytes(upload.data, upload.name, on_file, upload.rules, typed))
        except CancelledError:
            return Progress()
        batch = batch_of(read, typed)
        errors = [problem_of(each) for each in read if isinstance(each, InputError)]
        return Progress(files, files, batch, errors)
