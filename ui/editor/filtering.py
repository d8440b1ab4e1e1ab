"""Joins the filter bar to the grid."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QObject, Signal

from core.progress import Progress
from ui.editor.grid.filters import Filter, Mask
from ui.editor.page import EditorPage
from ui.widgets.jobs import Worker

_READ_AT_ONCE = 5000  # segments, which take about 40 ms


class Filtering(QObject):
    found = Signal(int)  # a place to go to

    def __init__(self, page: EditorPage, current: Callable[[], int]) -> None:
        super().__init__(page)
        self._page, self._model, self._bar, self._current = page, page.model, page.filter_bar, current
        self._wanted = Filter()
        self.worker = Worker(self)
        self._bar.changed.connect(self._filter)
        self._bar.next_wanted.connect(self._go_to_next)
        self._bar.left.connect(page.editor.setFocus)
        page.editor.escaped.connect(self._bar.end_search)

    def _filter(self, wanted: Filter) -> None:
        if len(self._model.segments) <= _READ_AT_ONCE or not wanted.reads_segments:
            self._filter_now(wanted)
        elif wanted.text and wanted == self._model.filter:
            self._show(wanted, None)
        else:
            self._wanted, segments = wanted, self._model.segments
            self._bar.show_searching()
            self.worker.submit(partial(wanted.mask, segments), partial(self._take, segments.assignment_ids))

    def _filter_now(self, wanted: Filter) -> None:
        self._show(wanted, wanted.mask(self._model.segments, Progress()))

    def _take(self, searched: NDArray[np.int64], passing: Mask) -> None:
        if np.array_equal(searched, self._model.segments.assignment_ids):
            self._show(self._wanted, passing)
        else:  # one was split or joined meanwhile
            self._filter(self._wanted)

    def _show(self, wanted: Filter, passing: Mask | None) -> None:
        self.worker.drop()
        self._model.set_filter(wanted, passing, self._current())
        self._page.editor.highlight(wanted.text)
        self._bar.show_count(self._model.matching, wanted)

    def _go_to_next(self) -> None:
        if self.worker.busy:  # the keys after Enter are meant for the segment that it finds
            self.worker.drop()
            self._filter_now(self._wanted)
        if (place := self._model.next_found(self._current())) is not None:
            self.found.emit(place)
