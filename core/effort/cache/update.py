"""Bringing the cache of measures up to date. Preparing only reads, so any thread or process may do it."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection

from ...batches import in_batches
from ...localising import tr
from ...progress import Progress
from ...store.measure_cache import CacheUpdate, State, read_kept
from ..settings import MeasureSettings
from ..totals import Totals
from .current import CurrentMeasures

SEGMENTS_AN_UPDATE = 2000
_ROWS_A_BATCH = 50


class Update(NamedTuple):
    batches: list[CacheUpdate]  # to write in this order
    state: State  # once they are written
    totals: Totals | None  # None while more is stale


def prepare_update(
    connection: Connection, settings: MeasureSettings, only: Collection[int] | None, progress: Progress
) -> Update:
    """Of the first stale segments. Its totals cover ``only`` these assignments, if any are given."""
    current = CurrentMeasures(connection, settings)
    stale, (last_seq, last_suggestion_id, last_id) = current.stale(SEGMENTS_AN_UPDATE + 1), current.ends
    ids, is_last = stale[:SEGMENTS_AN_UPDATE], len(stale) <= SEGMENTS_AN_UPDATE
    totals = Totals.from_json(current.state.totals)
    batches, before, state = [], current.stored, current.state
    for some in in_batches(ids, _ROWS_A_BATCH):
        progress.on_step(tr("Measuring: {done:,} of {total:,}", done=some[0], total=last_id))
        for old in read_kept(connection, current.state, some):
            totals.remove(Totals.from_json(old.share))
        rows = []
        for row, share in current.to_keep(some):
            rows.append(row)
            totals.add(share)
        state = state._replace(step=state.step + 1, totals=totals.as_json())
        if some[-1] == ids[-1]:  # only now is all up to the marks in
            through_id = last_id if is_last else ids[-1]
            state = state._replace(
                last_seq=last_seq, last_suggestion_id=last_suggestion_id, through_id=through_id
            )
        batches.append(
            CacheUpdate(before, state, rows, sorted({*some} - {row.assignment_id for row in rows}))
        )
        before = state
    if not is_last:
        return Update(batches, state, None)
    return Update(batches, state, totals if only is None else current.totals(progress, only))
