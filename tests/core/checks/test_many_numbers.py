"""The work of the numbers check, counted in calls, grows with the numbers and not with their square."""

import cProfile
import pstats

import pytest

from core.checks.finding import Pair
from core.checks.numbers import check_numbers
from core.memory.adapting import with_numbers_of
from core.text.languages import language_pair

EN_DE = language_pair("en", "de")
SHAPES = {
    "reversed": lambda count: (range(count), reversed(range(count))),
    "all different": lambda count: (range(10_000, 10_000 + count), range(50_000, 50_000 + count)),
    "one against another": lambda count: ([7] * count, [8] * count),
    "dates": lambda count: ((f"1.{n}.2" for n in range(count)), (f"3.4.{n + count}" for n in range(count))),
    "copied": lambda count: [[f"{n}.500" for n in range(1, count)]] * 2,
}


def texts(shape, count):
    return ["; ".join(map(str, side)) for side in SHAPES[shape](count)]


def check(source, target):
    return list(check_numbers(Pair(source, target, EN_DE)))


def substitute(source, theirs):
    return with_numbers_of(source, theirs, theirs, EN_DE)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("job", [check, substitute])
def test_four_times_the_numbers_take_under_five_times_the_calls(job, shape):
    def calls(count):
        with cProfile.Profile() as profile:
            job(*texts(shape, count))
        return pstats.Stats(profile).total_calls

    calls(500)  # loads the languages
    assert calls(2000) < 5 * calls(500)


def test_the_one_wrong_number_among_thousands_is_found():
    source, target = texts("reversed", 2000)
    (finding,) = check(f"{source}; 3", f"drei; {target.replace('1234', '4321')}")
    assert (finding.message, finding.fixes) == ("The source has 1234, the target 4321.", ("1234",))
