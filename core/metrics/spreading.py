"""Scoring a large corpus on several cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from queue import SimpleQueue
from typing import TypeVar

from core.processes import Child
from core.progress import Progress

T = TypeVar("T")

_MOST_PROCESSES = 8
_CHARACTERS_A_PROCESS = 2_000_000  # TER takes about twice as long over these as a process takes to start
_SEGMENTS_A_REQUEST = 1000
_SECONDS_BETWEEN_STEPS = 0.2


def processes_for(hypotheses: Sequence[str], references: Sequence[Sequence[str]]) -> int:
    """Below 2, they would cost more than they save."""
    characters = sum(map(len, hypotheses)) + sum(len(one) for others in references for one in others)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(characters // _CHARACTERS_A_PROCESS, cores, _MOST_PROCESSES)


def spread(
    score: Callable[[Sequence[str], Sequence[Sequence[str]]], list[T]],
    hypotheses: Sequence[str],
    references: Sequence[Sequence[str]],
    processes: int,
    progress: Progress,
) -> Iterator[T]:
    """What ``score`` gives for the whole, provided that no segment's result depends on another."""
    children = [Child("Scoring", "functools:partial", score) for _ in range(processes)]
    free: SimpleQueue[Child] = SimpleQueue()
    for child in children:
        free.put(child)

    def part(first: int) -> list[T]:
        child, some = free.get(), slice(first, first + _SEGMENTS_A_REQUEST)
        try:
            found: list[T] = child.ask("__call__", hypotheses[some], references[some])
            return found
        finally:
            free.put(child)

    with ThreadPoolExecutor(processes) as threads:
        try:
            for future in [threads.submit(part, n) for n in range(0, len(hypotheses), _SEGMENTS_A_REQUEST)]:
                while not wait([future], _SECONDS_BETWEEN_STEPS).done:
                    progress.on_step("Scoring")
                yield from future.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            for child in children:
                child.close()
