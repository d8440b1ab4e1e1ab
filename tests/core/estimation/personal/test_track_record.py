from core.editing.forecast import Forecast
from core.estimation.personal.track_record import ForecastOutcome, judge

SHOWN = Forecast("mt", (0.2, 0.1, 0.3), (16, 5, 40), mean_hter=0.5, mean_seconds=5)


def trials(count, hter=0.25, seconds=15):
    return [ForecastOutcome(number, SHOWN, hter, seconds) for number in range(count)]


def test_a_figure_that_rests_on_fewer_segments_says_so():
    assert judge(trials(11) + trials(1, hter=None)).statement == (
        "On your last 12 segments the estimates were off by 5.0 points of HTER (known for 11 segments; "
        "running mean: 25.0) and 1.0 s (running mean: 10.0 s)."
    )
    assert "known for" not in judge(trials(12)).statement


def test_the_window_is_told_why_there_is_no_advice():
    assert judge([]).brief == "Advice on where to start needs at least 10 more confirmed segments."
    assert judge(trials(9)).brief == "Advice on where to start needs at least 1 more confirmed segment."
    assert judge(trials(10, hter=0.5)).brief.startswith("There is no advice on where to start until")
