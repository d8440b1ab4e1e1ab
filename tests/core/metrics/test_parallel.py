"""The segments are numbers, and each one's reference names a folder in which the processes leave word."""

import os
import time

from core.metrics.parallel import spread

COUNT = 2550


def wait_for(path):
    deadline = time.monotonic() + 120
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def shared(pairs):
    """The first process goes on once the other is at its second request, and so has answered the first."""
    folder, first = pairs[0][1]
    if os.getpid() == first:
        wait_for(folder / "second")
    else:
        (folder / ("second" if (folder / "first").exists() else "first")).touch()
    return [(number, os.getpid() == first) for number, _ in pairs]


def stuck(pairs):
    folder, first = pairs[0][1]
    if os.getpid() != first:
        (folder / "stuck").touch()
        wait_for(folder / "never")
    wait_for(folder / "stuck")
    return [(number, True) for number, _ in pairs]


def spread_over_two(score, folder):
    return list(spread(score, [(number, (folder, os.getpid())) for number in range(COUNT)], 2))


def test_the_work_is_shared_and_keeps_its_order(tmp_path):
    numbers, are_own = zip(*spread_over_two(shared, tmp_path), strict=True)
    assert numbers == tuple(range(COUNT))
    assert (are_own[0], are_own[-1]) == (True, False)


def test_a_process_that_gives_no_answer_is_not_waited_for(tmp_path):
    assert spread_over_two(stuck, tmp_path) == [(number, True) for number in range(COUNT)]
