"""Killing a window while it is typed in. It tells of each painting of the target, with the text painted."""

import json
import os
import shutil
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject

from core.study.opening import open_file
from tests.faults.forking import Fork
from tests.faults.inside import run_with
from tests.support.projects import make_project, problems, report

_ROWS = [(f"Plant {number} rows.", f"Pflanze {number} Reihen.") for number in range(30)]
_ERASE, _CONFIRM = "Backspace", "Ctrl+Return"
_MOST_KEYS = 60


class Typing:
    kind = name = "typing"

    def __init__(self, folder):
        self._project = make_project(_ROWS, name=str(folder / "typed"), prefill_match=None)

    def trial(self, random):
        path = Path(shutil.copy(self._project, "typed.redraft")).absolute()
        keys = random.choices([*"abcdeäß我 ", _ERASE, _ERASE, _CONFIRM], k=random.randint(5, _MOST_KEYS))
        states = _states(keys)
        closes = random.random() < 0.15  # closing folds the write-ahead log into the file
        aim = len(keys) if closes else random.randrange(len(keys) - 3)
        from_child, to_parent = os.pipe()
        child = Fork(partial(run_with, partial(_type, keys, to_parent), [str(path)]))
        os.close(to_parent)
        with os.fdopen(from_child, encoding="ascii") as pipe:
            painted = [json.loads(pipe.readline())]
            while painted[-1][0] < aim:
                painted.append(json.loads(pipe.readline()))
            time.sleep(random.uniform(0, 0.06 if closes else 0.01))
            if not child.kill():
                return None
            painted += map(json.loads, pipe)
        for count, text in painted:
            place, targets = states[count]
            assert text == targets[place], f"after {count} keys, {text!r} was painted"

        if random.random() < 0.5:  # either the editor or a command is the first to open it
            open_file(path).close()
        assert problems(path) == []
        rows, seen = report(path), painted[-1][0]
        stored = sum(row["status"] == "confirmed" for row in rows), [row["target"] for row in rows]
        assert stored in states[seen:], f"{seen} keys were on the screen, and the file has {stored}"
        keystrokes = sum(row["keystrokes"] for row in report(path, "visits"))
        assert keystrokes >= sum(key != _CONFIRM for key in keys[:seen])
        return "closing" if seen == len(keys) else "writing"


def _states(keys):
    """The current row and all the targets, before the first key and after each. The caret starts at 0."""
    place, typed, states = 0, [""] * len(_ROWS), []
    for key in [None, *keys]:
        if key == _CONFIRM:
            place += 1
        elif key:
            typed[place] = typed[place][:-1] if key == _ERASE else typed[place] + key
        states.append((place, [start + mt for start, (_, mt) in zip(typed, _ROWS, strict=True)]))
    return states


class _Eye(QObject):
    """It counts a key once it is sent, and is told of a painting before that is done."""

    keys, painted = 0, -1

    def __init__(self, editor, pipe):
        super().__init__(editor)
        self._editor, self._pipe = editor, pipe
        editor.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.painted = self.keys
            os.write(self._pipe, f"{json.dumps([self.keys, self._editor.toPlainText()])}\n".encode())
        return False


def _type(keys, pipe, hand):
    yield hand.is_ready
    eye = _Eye(editor := hand.editor, pipe)
    for key in keys:
        hand.press(key) if key in (_ERASE, _CONFIRM) else hand.type(key)
        hand.deliver()
        eye.keys += 1
        editor.viewport().update()
        yield lambda: eye.painted == eye.keys
