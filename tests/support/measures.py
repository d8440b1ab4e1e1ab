"""Storing a project's measures without the window, which is what stores them in use."""

from core.effort.cache.update import prepare_update
from core.store.measure_cache import write_batch


def bring_up_to_date(database, settings, progress):
    while True:
        with database.read() as connection:
            update = prepare_update(connection, settings, None, progress)
        with database.write() as connection:
            is_written = all(write_batch(connection, batch) for batch in update.batches)
        if is_written and update.totals:
            return
