"""Work that takes several rounds in a row, such as tying a captive."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State


def rounds_to_go(state: State, worker: Combatant, task: str, rounds: int) -> int:
    """Count one more round of it. A round that is skipped starts it over; 0 is done."""
    unbroken = worker.counter(f"{task} next in round") == state.round
    done = worker.counter(task) + 1 if unbroken else 1
    worker.set_counter(task, done % rounds)
    worker.set_counter(f"{task} next in round", state.round + 1 if done < rounds else 0)
    return rounds - done
