"""What a project must hold after some editing, worked out without Redraft's code."""

import re
from collections import Counter
from dataclasses import dataclass, field

_UNIT = re.compile(r"</?\d+/?>|.", re.DOTALL)


def units(markup):
    """For texts in which nothing else looks like a tag."""
    return _UNIT.findall(markup)


@dataclass
class Row:
    id: int
    source: str
    target: str
    family: set[int]  # ids, earlier shapes included; shared with the rest of it
    locked: bool = False
    is_pristine: bool = True  # pre-filled or propagated, and no more
    is_worked_on: bool = False  # edited or confirmed by hand
    earlier: set[str] = field(default_factory=set)

    def become(self, target):
        self.earlier |= {self.target, target}
        self.target = target

    def work(self, target):
        self.become(target)
        self.is_pristine, self.is_worked_on = False, True


@dataclass
class Desk:
    rows: list[Row]
    place: int = 0
    editor: str = "Ann"
    is_recording: bool = True
    is_paused: bool = False
    ms: Counter = field(default_factory=Counter)  # by editor and kind of time
    keystrokes: Counter = field(default_factory=Counter)  # by editor
    known: dict[str, set[str]] = field(default_factory=dict)  # by source, what may pre-fill it

    @property
    def row(self):
        return self.rows[self.place]

    @property
    def targets(self):
        return [row.target for row in self.rows]

    def splice(self, start, end, inserted):
        old = units(self.row.target)
        if (
            not self.row.locked
            and (target := "".join([*old[:start], inserted, *old[end:]])) != self.row.target
        ):
            self.row.work(target)

    def count_keys(self, count):
        self.keystrokes[self.editor] += count * self.is_recording

    def spend(self, ms, kind):
        self.ms[self.editor, "paused" if self.is_paused else kind] += ms

    def replace_rows(self, count, segments):
        """The current row and those after it give way to new ones."""
        parents = self.rows[self.place : self.place + count]
        family = set().union(*(row.family for row in parents), (one.id for one in segments))
        is_worked_on = any(row.is_worked_on for row in parents)
        self.rows[self.place : self.place + count] = [
            Row(one.id, one.source, one.target, family, False, False, is_worked_on) for one in segments
        ]
        for row in self.rows:
            row.family = family if row.family & family else row.family
