"""Sharing the trials out: in small chunks, only a few under way at once, and their results in order."""

import _thread
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from multiprocessing.connection import Connection, wait
from typing import TypeAlias

from ligretto_spec.spec.core.errors import InvalidInput, quoted
from ligretto_spec.tools import own_code

from .plan import MOST_JOBS, SimulationPlan
from .trials import TrialResult, play_trials

_Job: TypeAlias = Callable[[SimulationPlan, range], list[TrialResult]]
_CHUNKS_A_WORKER = 4
_MOST_WORKERS = 61 if sys.platform == "win32" else MOST_JOBS
"""A process pool on Windows refuses more."""


def trials_of(plan: SimulationPlan, executor: Executor | None) -> Generator[TrialResult, None, None]:
    """Every trial in order: from the executor, else from so many processes, else from this one. Close it after use."""
    if executor is not None:
        yield from _in_order(executor, play_trials, plan, plan.jobs or os.cpu_count() or 1)
    elif (workers := min(plan.jobs or 1, plan.trials, _MOST_WORKERS)) > 1:
        yield from _from_processes(plan, workers)
    else:
        for number in range(plan.trials):
            yield from play_trials(plan, range(number, number + 1))


def chunks(plan: SimulationPlan, workers: int) -> Iterator[range]:
    """The trials in runs that shrink towards the end, so that the workers finish together."""
    start, largest = 0, 2 if plan.matches else 20
    while start < plan.trials:
        size = max(1, min(largest, (plan.trials - start) // (_CHUNKS_A_WORKER * workers)))
        yield range(start, start := start + size)


def _in_order(executor: Executor, job: _Job, plan: SimulationPlan, workers: int) -> Iterator[TrialResult]:
    under_way: deque[Future[list[TrialResult]]] = deque()
    try:
        for chunk in chunks(plan, workers):
            under_way.append(executor.submit(job, plan, chunk))
            if len(under_way) >= _CHUNKS_A_WORKER * workers:
                yield from under_way.popleft().result()
        while under_way:
            yield from under_way.popleft().result()
    finally:
        for future in under_way:
            future.cancel()


def _from_processes(plan: SimulationPlan, workers: int) -> Iterator[TrialResult]:
    try:
        pickle.dumps(plan)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InvalidInput(
            f"jobs: a bot or a kind cannot be sent to another process: {quoted(str(error), 300)}. "
            "Define its class at the top level of a module, or use one job."
        ) from None
    listening, stopping = multiprocessing.Pipe(duplex=False)
    arguments = (listening, sys.stdout is sys.stderr, list(own_code.LOADED))
    pool = ProcessPoolExecutor(workers, initializer=_Worker.start, initargs=arguments)
    with listening, stopping, pool:
        try:
            yield from _in_order(pool, _Worker.play, plan, workers)
        except BrokenExecutor:
            raise InvalidInput("jobs: a worker process died. Run with one job to see why.") from None
        finally:
            stopping.send_bytes(b"stop")


class _Worker:
    """The state of a worker process. It is interrupted only while it plays, never while it talks to the pool."""

    playing = stopped = False

    @classmethod
    def start(cls, listening: Connection, prints_aside: bool, sources: list[own_code.Source]) -> None:
        if prints_aside:
            sys.stdout = sys.stderr
        signal.signal(signal.SIGINT, cls._interrupt)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        if sys.platform != "win32":
            signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the parent decides
        threading.Thread(target=cls._watch, args=(listening,), daemon=True).start()
        own_code.load(sources)

    @classmethod
    def play(cls, plan: SimulationPlan, numbers: range) -> list[TrialResult]:
        try:
            cls.playing = True
            if cls.stopped:
                raise KeyboardInterrupt
            return play_trials(plan, numbers)
        finally:
            cls.playing = False

    @classmethod
    def _interrupt(cls, *signalled: object) -> None:
        first, cls.stopped = not cls.stopped, True
        if first and cls.playing:
            raise KeyboardInterrupt

    @staticmethod
    def _watch(listening: Connection) -> None:
        """Stop playing when the parent says so, and do not outlive a parent that is killed."""
        parent = multiprocessing.parent_process()
        assert parent
        wait([listening, parent.sentinel])
        _thread.interrupt_main()
        parent.join()
        os._exit(1)
