"""What a helper, the site's worker for long sums, does with the job that it is sent."""

import pickle
from collections.abc import Callable
from threading import Event
from typing import Any


def run(pickled: Any, report: Callable[[bytes], None]) -> bytes:
    job, args, in_background = pickle.loads(pickled.to_bytes())
    if not in_background:
        return pickle.dumps(job(*args))
    # A busy worker hears no message, so it is cancelled by being ended.
    result = job(*args, progress=lambda so_far: report(pickle.dumps(so_far)), cancel=Event())
    return pickle.dumps(result)
