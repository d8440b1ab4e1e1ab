import signal
import sys
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from time import sleep

import pytest

from core.editing.clock import BEAT_MS, LONG_BREAK, Clock
from tests.support.sitting import FakeTime


def handle(clock, stamp):
    clock.stamp(stamp)
    return clock.now()


@pytest.mark.parametrize("earlier_input", [True, False])
@pytest.mark.parametrize("beat_comes_first", [True, False])
def test_keys_held_up_by_a_blocked_thread_keep_their_gaps(earlier_input, beat_comes_first):
    time = FakeTime()
    clock = Clock(time)
    if earlier_input:
        handle(clock, 1000)
    start = time.now
    time.wait(2000)
    if beat_comes_first:
        clock.beat()
    moments = [handle(clock, stamp) for stamp in (1500, 1559, 1623, 1682)]
    assert [round(b - a) for a, b in pairwise(moments)] == [59, 64, 59]
    assert round(moments[0] - start) == (500 if earlier_input else 0)
    clock.beat()
    assert clock.now() == time.now


def test_stamps_that_wrap_or_drift_do_not_move_the_clock():
    time = FakeTime()
    clock = Clock(time)
    stamp = 2**32 - 50_000.0
    for _ in range(20_000):
        time.wait(BEAT_MS)
        stamp += BEAT_MS * 0.9999
        clock.beat()
        assert time.now - handle(clock, int(stamp) % 2**32) < 2


def test_sleep_is_reported_once():
    time = FakeTime()
    clock = Clock(time)
    start = time.now
    time.sleep(60_000)
    clock.beat()
    assert (clock.take_sleeps(), clock.take_sleeps()) == ([(start, start + 60_000)], [])


def test_a_stop_is_sleep_but_for_where_keys_were_typed():
    time = FakeTime()
    clock = Clock(time)
    start = handle(clock, 1000)
    time.wait(20_000)
    clock.note_stop()
    clock.beat()
    assert clock.take_sleeps() == []  # keys may be waiting
    sleeps = []
    for stamp in 6000, 6100:
        handle(clock, stamp)
        sleeps += clock.take_sleeps()
    time.wait(BEAT_MS)
    clock.beat()
    sleeps += clock.take_sleeps()
    assert [[round(moment - start, -1) for moment in one] for one in sleeps] == [[0, 5000], [5100, 20_000]]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signal")
def test_the_system_tells_of_a_stop():
    clock = Clock()
    start = clock.now()
    sleep(1.1)
    signal.raise_signal(signal.SIGCONT)
    clock.now()
    ((began, ended),) = clock.take_sleeps()
    assert began == pytest.approx(start, abs=50)  # the system's two clocks are not read at one instant
    assert start <= ended - 1100


def test_dates_follow_the_computers_clock_again_after_a_long_break():
    time = FakeTime()
    clock = Clock(time)
    first = clock.date_of(clock.now())
    time.wait(600_000)  # while the computer's clock stands still
    assert clock.date_of(clock.now()) - first == timedelta(minutes=10)
    time.wait(LONG_BREAK.total_seconds() * 1000)
    assert datetime.now(UTC) <= clock.date_of(clock.now()) <= datetime.now(UTC)
