"""One hard question on all the workers. The tree of jobs chooses and checks; this module only moves them."""

import os
import threading
import time
import uuid
import warnings
from collections import Counter
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, replace
from queue import Empty, SimpleQueue
from typing import Any

from distributed import Client

from . import _native
from ._batch import Row
from ._limits import Limits
from ._values import Note
from ._worker import Task

# The work of one turn, in the seconds that it takes on a usual core.
TURN = 2.0
# How long a lost worker, a new one, a time limit or Ctrl-C may go unnoticed.
ROLL_CALL = 0.2
# A worker's solvers, by question. A client that dies leaves its own behind, so only the last few are kept.
MOST_SOLVERS = 2
_solvers: dict[str, _native.JobSolver] = {}
_solvers_lock = threading.Lock()


def forget(name: str) -> None:
    """Runs on a worker."""
    with _solvers_lock:
        _solvers.pop(name, None)


def take_turn(
    source_digest: str, name: str, question: bytes, job: "_native._Job", seconds: float, limits: Limits
) -> tuple[str, str, float]:
    """Runs on a worker. It gives how the turn ended, the certificate if there is one, and the time."""
    task, start = Task(source_digest), time.perf_counter()
    while True:
        with _solvers_lock:
            is_fresh = name not in _solvers
            if is_fresh:
                _solvers[name] = _native.JobSolver(question, task.limits(limits, is_shared=True))
            solver = _solvers[name]
            for old in list(_solvers)[:-MOST_SOLVERS]:
                del _solvers[old]
        outcome, text = solver.prove(job, seconds, task.watch)
        if outcome == "memory":
            forget(name)
        # What earlier jobs left may have filled the memory.
        if outcome != "memory" or is_fresh:
            return outcome, text, time.perf_counter() - start


@dataclass(eq=False)
class Turn:
    position: int
    worker: str
    future: Any
    record: Row
    holds_thread: bool = True


class Coordinator:
    """Keeps each worker thread busy with one turn, until the tree has its answer."""

    def __init__(self, client: Client, tree: _native.JobTree, limits: Limits, records: list[Row]) -> None:
        self.client, self.tree, self.records = client, tree, records
        self.limits = replace(limits, timeout=None, work=None)
        self.name, self.question = uuid.uuid4().hex, tree.question
        self.turns: set[Turn] = set()
        self.news: SimpleQueue[tuple[Turn, str, str]] = SimpleQueue()
        self.checkers = threading.Semaphore(os.cpu_count() or 1)
        self.threads: dict[str, int] = {}
        self.numbers: dict[str, int] = {}
        self.barred: dict[str, str] = {}
        self.started = time.perf_counter()

    def run(self) -> str | None:
        """Gives the outcome of the turn that made it give up, if one did."""
        next_roll_call = 0.0
        try:
            while not self.tree.is_over():
                if time.perf_counter() >= next_roll_call:
                    self.call_the_roll()
                    next_roll_call = time.perf_counter() + ROLL_CALL
                self.hand_out()
                try:
                    turn, outcome, detail = self.news.get(timeout=ROLL_CALL)
                except Empty:
                    continue
                if turn in self.turns and outcome in ("memory", "unwritten"):
                    self.end(turn, outcome)
                    return outcome
                if turn in self.turns:
                    self.hear(turn, outcome, detail)
            return None
        finally:
            for turn in list(self.turns):
                self.end(turn, "cancelled")
            threading.Thread(target=self.release_tables, daemon=True).start()

    def release_tables(self) -> None:
        """Runs on a thread of its own, since a worker that has just died keeps its caller waiting."""
        # The client may be closed by now, and the answer does not depend on this.
        with suppress(Exception):
            self.client.run(forget, self.name, on_error="ignore")

    def call_the_roll(self) -> None:
        present: dict[str, int] = self.client.nthreads()
        self.threads = {worker: count for worker, count in present.items() if worker not in self.barred}
        for turn in [turn for turn in self.turns if turn.holds_thread and turn.worker not in present]:
            self.end(turn, "lost")
            self.tree.lose(turn.position)
        if present and not self.threads:
            causes = "".join(f"\n{worker}: {cause}" for worker, cause in self.barred.items())
            raise _native.InputError(
                f"no worker is left that gives valid certificates{causes}\n"
                "help: install the same build on every worker, and restart them"
            )

    def hand_out(self) -> None:
        for turn in [turn for turn in self.turns if not self.tree.is_needed(turn.position)]:
            # A turn whose own proof has settled it is about to say so.
            if turn.holds_thread:
                self.end(turn, "cancelled")
        busy = Counter(turn.worker for turn in self.turns if turn.holds_thread)
        for worker, count in self.threads.items():
            for _ in range(count - busy[worker]):
                position = self.tree.start(self.numbers.setdefault(worker, len(self.numbers)))
                if position is None:
                    return
                self.submit(position, worker)

    def submit(self, position: int, worker: str) -> None:
        job = self.tree.job(position)
        arguments = (_native.SOURCE_DIGEST, self.name, self.question, job, TURN, self.limits)
        # A turn stays on its worker, whose table knows the position, and who is to blame for a bad proof.
        future = self.client.submit(take_turn, *arguments, workers=[worker], pure=False)
        record = {
            "question": self.name,
            "position": position,
            "parent": self.tree.parent(position),
            "depth": len(job[0]),
            "worker": worker,
            "start": time.perf_counter() - self.started,
        }
        turn = Turn(position, worker, future, record)
        self.turns.add(turn)
        threading.Thread(target=self.follow, args=(turn,), daemon=True).start()

    def follow(self, turn: Turn) -> None:
        """Runs on a thread of its own, so that the worker has its next turn while this one is verified."""
        try:
            outcome, text, seconds = turn.future.result()
            turn.record["seconds"] = float(seconds)
            if outcome == "proved":
                self.news.put((turn, "answered", ""))
                with self.checkers:
                    start = time.perf_counter()
                    cause = self.tree.accept(turn.position, text)
                    turn.record |= {"verifying": time.perf_counter() - start, "bytes": len(text)}
                if cause:
                    outcome, text = "refused", f"its certificate is refused: {cause}"
            elif outcome not in ("paused", "memory", "unwritten"):
                outcome, text = "refused", "its answer has no certificate"
        except CancelledError:
            outcome, text = "lost", ""
        except Exception as error:
            outcome, text = "refused", f"{type(error).__name__}: {error}"
        self.news.put((turn, outcome, text))

    def hear(self, turn: Turn, outcome: str, detail: str) -> None:
        if outcome == "answered":
            turn.holds_thread = False
            self.tree.hold(turn.position)
            return
        self.end(turn, outcome)
        if outcome == "paused":
            self.tree.pause(turn.position, sum(self.threads.values()))
        elif outcome != "proved":
            self.tree.lose(turn.position)
        if outcome == "refused":
            self.barred[turn.worker] = detail
            self.threads.pop(turn.worker, None)
            warnings.warn(f"{turn.worker} gets no more jobs of this claim: {detail}", Note, stacklevel=1)

    def end(self, turn: Turn, outcome: str) -> None:
        self.turns.remove(turn)
        turn.future.cancel()
        if outcome == "cancelled" and not turn.holds_thread:
            outcome = "proved"
        elapsed = time.perf_counter() - self.started - turn.record["start"]
        self.records.append({"seconds": elapsed, "verifying": 0.0} | turn.record | {"outcome": outcome})
