"""An editor at work without a window, on a clock that the test moves."""

from core.editing.clock import Clock
from core.editing.events import Cause, Key, Kind, typed_key
from core.editing.recorder import Recorder
from core.editing.session import Session
from core.study.opening import open_file
from core.text.tagged import to_units


class FakeTime:
    def __init__(self):
        self.now, self.awake = 5_000_000.0, 4_000_000.0

    def __call__(self):
        return self.now, self.awake

    def wait(self, ms):
        self.now += ms
        self.awake += ms

    def sleep(self, ms):
        self.now += ms


class Sitting:
    def __init__(self, path, editor="Ann", recording=True):
        self.time = FakeTime()
        self.project = open_file(path)
        self.recorder = Recorder(self.project.database, editor, Clock(self.time))
        self.recorder.enabled = recording
        self.session = Session(self.project.database, self.recorder, 1)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.recorder.end_visit()
        self.project.close()

    def enter(self, number):
        self.session.go_to(number)
        self.session.ensure_visit()

    def key(self, key, after=0):
        self.time.wait(after)
        self.recorder.note(Kind.KEY, key=key)

    def type(self, text, gap=100):
        """At the end of the target."""
        for character in text:
            self.key(typed_key(character), gap)
            self.session.edit(self.length, 0, character, Cause.TYPING)

    def erase(self, count, gap=100):
        for _ in range(count):
            self.key(Key.ERASE, gap)
            self.session.edit(self.length - 1, 1, "", Cause.TYPING)

    def confirm(self, after=0):
        self.key(Key.COMMAND, after)
        self.session.confirm(propagate=self.project.settings.propagate)
        self.recorder.end_visit()

    @property
    def length(self):
        return len(to_units(self.session.segment.target))
