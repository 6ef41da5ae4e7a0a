"""One server owns a data folder, since it keeps the fights that it has opened in memory.

The lock is the operating system's, which frees it however the server ends.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from filelock import FileLock, Timeout

from tussle.model.messages import InputError
from tussle.store.database import data_folder, explained

_LOCK: Final = "server.lock"
_ADDRESS: Final = "server.json"  # apart from the lock, which Windows lets nobody else read
_WAIT_SECONDS: Final = 1  # Windows frees a dead process's lock only after a moment


@contextmanager
def owning_folder() -> Iterator[None]:
    """Refuse, and say where the owner is, if another server has the data folder."""
    path, address = data_folder() / _LOCK, data_folder() / _ADDRESS
    lock = FileLock(path)
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(_WAIT_SECONDS)
        except Timeout:
            raise _taken() from None
    try:
        with explained(address):
            address.unlink(missing_ok=True)  # a killed server's
        yield
    finally:
        lock.release()


def tell_address(url: str) -> None:
    """For a second server to show. It is written to the disk, so it should hold no key."""
    address = data_folder() / _ADDRESS
    with explained(address):
        address.write_text(json.dumps({"url": url, "process": str(os.getpid())}), "utf-8")


def _taken() -> InputError:
    try:
        owner = json.loads((data_folder() / _ADDRESS).read_bytes())
    except (OSError, ValueError):
        return InputError("folder-taken")
    return InputError("folder-served", url=owner["url"], process=owner["process"])
