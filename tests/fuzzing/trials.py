"""Trying files in a child process whose processor time and memory the system limits."""

import faulthandler
import math
import multiprocessing
import resource
import signal
import time
import traceback
import warnings
from pathlib import Path
from typing import NamedTuple

from core.errors import RedraftError

SECONDS = 10  # of processor time, for each file
MEGABYTES = 1000  # beyond what the process has at its start
_LONGEST_MESSAGE = 2000


class Outcome(NamedTuple):
    seconds: float = 0
    megabytes: float = 0  # by which the process's peak has grown
    refusal: str | None = None
    fault: str | None = None


def outcomes(use, path, contents):
    """Of using each of ``contents`` under the name ``path``. A child that dies is a fault of its file."""
    done = 0
    while done < len(contents):
        receiver, sender = multiprocessing.Pipe(duplex=False)
        child = multiprocessing.get_context("fork").Process(
            target=_try, args=(use, path, contents[done:], sender)
        )
        child.start()
        sender.close()
        try:
            while done < len(contents):
                yield receiver.recv()
                done += 1
        except EOFError:
            child.join()
            is_slow = child.exitcode == -signal.SIGXCPU
            yield Outcome(fault=f"took over {SECONDS} s" if is_slow else f"died with {child.exitcode}")
            done += 1
        child.join()


def _try(use, path, contents, sender):
    warnings.simplefilter("error")
    faulthandler.register(signal.SIGXCPU, chain=True)
    mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    _limit(resource.RLIMIT_AS, mapped + MEGABYTES * 10**6)
    _limit(resource.RLIMIT_CORE, 0)
    at_first = _peak_megabytes()
    for content in contents:
        path.write_bytes(content)
        _limit(resource.RLIMIT_CPU, math.ceil((start := time.process_time()) + SECONDS))
        outcome = _outcome(use, path)
        sender.send(
            outcome._replace(seconds=time.process_time() - start, megabytes=_peak_megabytes() - at_first)
        )


def _outcome(use, path):
    try:
        use(path)
    except RedraftError as refusal:
        if isinstance(refusal.__cause__, MemoryError):
            return Outcome(fault="was refused only once memory ran out")
        if len(str(refusal)) > _LONGEST_MESSAGE:
            return Outcome(fault=f"was refused with a flood of text: {str(refusal)[:60]!r}")
        return Outcome(refusal=str(refusal))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = next(
            one
            for one in reversed(frames)
            if "site-packages" not in one.filename and "/lib/" not in one.filename
        )
        return Outcome(
            fault=f"{type(error).__name__} at {Path(own.filename).name}:{own.lineno}: {str(error)[:150]!a}"
        )
    return Outcome()


def _limit(kind, value):
    resource.setrlimit(kind, (value, resource.getrlimit(kind)[1]))


def _peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
