"""Scoring a large corpus on several cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Lock
from typing import TypeVar

from ..errors import Cancelled
from ..processes.parent import Child, ProcessError
from .metric import Pair

T = TypeVar("T")

_MOST_PROCESSES = 8
_CHARACTERS_A_PROCESS = 2_000_000  # TER takes about twice as long over these as a process takes to start
_SEGMENTS_A_STEP = 100


def processes_for(pairs: Sequence[Pair]) -> int:
    """Below 2, they would cost more than they save."""
    characters = sum(len(text) + sum(map(len, references)) for text, references in pairs)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(characters // _CHARACTERS_A_PROCESS, cores, _MOST_PROCESSES)


def spread(score: Callable[[Sequence[Pair]], list[T]], pairs: Sequence[Pair], processes: int) -> Iterator[T]:
    """What ``score`` gives for the whole, provided that no segment's result depends on another.

    This process works from the start and the others from the end. It waits for none of them, and scores
    whatever they have not returned, so a busy machine or a dead process makes it no slower than one core.
    """
    position, unclaimed_end, claiming = 0, len(pairs), Lock()
    returned: dict[int, list[T]] = {}  # by the first segment

    def claim() -> slice:
        """Ever smaller, so that little is scored twice where the two meet."""
        nonlocal unclaimed_end
        with claiming:
            end = unclaimed_end
            unclaimed_end -= max(end - position, 0) // (2 * processes)
            unclaimed_end -= unclaimed_end % _SEGMENTS_A_STEP
            return slice(unclaimed_end, end)

    def assist(child: Child) -> None:
        with suppress(Cancelled, ProcessError):
            while (some := claim()).start > position and some.start < some.stop:
                returned[some.start] = child.ask("__call__", pairs[some])

    children = [Child("Scoring", "functools:partial", score) for _ in range(processes - 1)]
    with ThreadPoolExecutor(len(children)) as threads:
        try:
            for child in children:
                threads.submit(assist, child)
            while position < len(pairs):
                step = slice(position, position + _SEGMENTS_A_STEP)
                found = returned.pop(position, None) or score(pairs[step])
                position += len(found)
                yield from found
        finally:
            for child in children:
                child.close()
