"""A forecast in words."""

from collections.abc import Sequence

from core.editing.forecast import Forecast, Interval
from core.localising import tr
from core.store.suggestions import Origin, Suggestion
from ui.commands import SUGGESTION_KEYS, shortcut_text


def rough_duration(seconds: float) -> str:
    """No more exact than an estimate is."""
    if seconds < 90:
        return tr("{seconds} s", seconds=max(1, round(seconds)))
    step = 1 if seconds < 3600 else 10 if seconds < 3 * 3600 else 60
    hours, minutes = divmod(round(seconds / 60 / step) * step, 60)
    if hours and minutes:
        return tr("{hours} h {minutes} min", hours=hours, minutes=minutes)
    return tr("{hours} h", hours=hours) if hours else tr("{minutes} min", minutes=minutes)


def time_range(seconds: Interval) -> str:
    return tr("{low} to {high}", low=rough_duration(seconds[1]), high=rough_duration(seconds[2]))


def badge(forecast: Forecast) -> str:
    """The expected HTER or, from scratch, the time."""
    if forecast.hter:
        return f"≈ {forecast.hter[0]:.0%}"
    return f"≈ {rough_duration(forecast.seconds[0])}" if forecast.seconds else ""


def expectation(forecast: Forecast) -> str:
    sentences = []
    if hter := forecast.hter:
        likely = tr("{low:.0f} to {high:.0%}", low=hter[1] * 100, high=hter[2])
        sentences.append(
            tr("Expect to edit {rate:.0%} of the words (likely {range}).", rate=hter[0], range=likely)
        )
    if seconds := forecast.seconds:
        time, likely = rough_duration(seconds[0]), time_range(seconds)
        sentences.append(tr("It may take {time} (likely {range}).", time=time, range=likely))
    return " ".join(sentences)


def advice(forecast: Forecast, offers: Sequence[Suggestion]) -> str:
    if forecast.advice is None:
        return ""
    if forecast.advice == "scratch":
        return tr("Translating from scratch is likely to be faster.") if forecast.start != "scratch" else ""
    origin = Origin.MT if forecast.advice == "mt" else Origin.TM
    number = next((number for number, one in enumerate(offers, 1) if one.origin == origin), 0)
    has_key = forecast.advice != forecast.start and 0 < number <= SUGGESTION_KEYS
    keys = f" ({shortcut_text(f'suggestion_{number}')})" if has_key else ""
    if origin == Origin.MT:
        return tr("The MT is likely to be the better start{keys}.", keys=keys)
    return tr("The best match is likely to be the better start{keys}.", keys=keys)
