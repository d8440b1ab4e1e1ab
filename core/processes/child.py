"""The child's side of ``core.processes.parent``: it answers requests until its parent has gone."""

import ctypes
import os
import pickle
import pkgutil
import queue
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from ..errors import Cancelled, RedraftError
from ..localising import use_catalogue
from ..progress import Progress
from .parent import STOP_MESSAGE, read_message, write_message

_SECONDS_BETWEEN_STEPS = 0.05  # each one that is sent wakes a thread in the window's process
_PR_SET_PDEATHSIG = 1


def serve(niceness: str, catalogue: str) -> None:
    """The first request makes the object, and the others call its methods."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, 0, max(int(niceness), os.getpriority(os.PRIO_PROCESS, 0)))
    if sys.platform == "linux":  # this works even while a library hangs and holds the interpreter
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    # A library's stray print must not land among the answers, nor a program that it starts read a request.
    incoming, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    requests: queue.SimpleQueue[tuple[bytes, threading.Event]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    with suppress(OSError, ValueError):  # it then speaks English
        use_catalogue(Path(catalogue) if catalogue else None)
    server = None
    while True:
        request, stopped = requests.get()
        progress = _relaying(answers, stopped)
        try:
            name, arguments, takes_progress = pickle.loads(request)
            if server is None:
                server, result = pkgutil.resolve_name(name)(*arguments), None
            else:
                if takes_progress:
                    arguments += (progress,)
                result = getattr(server, name)(*arguments)
            answer = _pickled("result", result, progress.warnings)
        except Exception as error:
            answer = _pickled("error", _portable(error), progress.warnings)
        write_message(answers, answer)
        request = answer = result = arguments = b""  # these may be large, and the next request far off


def _listen(incoming: IO[bytes], requests: "queue.SimpleQueue[tuple[bytes, threading.Event]]") -> None:
    stopped = threading.Event()
    while message := read_message(incoming):
        if message == STOP_MESSAGE:
            stopped.set()
        else:
            stopped = threading.Event()
            requests.put((message, stopped))
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)  # with the programs that it has started
    os._exit(0)


def _relaying(answers: IO[bytes], stopped: threading.Event) -> Progress:
    due = 0.0

    def step(message: str) -> None:
        nonlocal due
        if stopped.is_set():
            raise Cancelled
        if (now := time.monotonic()) >= due:
            due = now + _SECONDS_BETWEEN_STEPS
            write_message(answers, _pickled("step", message, []))

    return Progress(step)


def _portable(error: Exception) -> Exception:
    """With the place where it was raised, and as a plain error if its own kind cannot be rebuilt."""
    if isinstance(error, RedraftError | Cancelled):
        return error
    place = "".join(traceback.format_tb(error.__traceback__))
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        error = RuntimeError(f"{type(error).__name__}: {error}")
    error.add_note(f"In the child process:\n{place}")
    return error


def _pickled(*answer: Any) -> bytes:
    return pickle.dumps(answer, pickle.HIGHEST_PROTOCOL)
