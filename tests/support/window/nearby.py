"""Stands in for the learners' process, which hundreds of windows would each take a second to start."""

import os
import pickle
import pkgutil
import threading


class Nearby:
    """Runs on the asking thread. What goes in and out is pickled, as on its way through a pipe."""

    def __init__(self, _title, maker, *arguments, patience):
        self._making, self._server = (maker, arguments), None
        self._turn = threading.Lock()

    @property
    def pid(self):
        return self._server and os.getpid()

    def ask(self, method, *arguments, patience):
        maker, given = self._making
        with self._turn:
            self._server = self._server or pkgutil.resolve_name(maker)(*given)
            return _copied(getattr(self._server, method)(*_copied(arguments)))

    def kill(self):
        with self._turn:
            if self._server:
                self._server._database.close()
            self._server = None


def _copied(value):
    return pickle.loads(pickle.dumps(value))
