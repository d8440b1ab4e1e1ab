"""Effort by engine, and how often each was chosen."""

from collections import Counter, defaultdict

from core.editing.events import Cause, Kind
from core.effort.segment import SegmentEffort, ratio
from core.effort.settings import MeasureSettings
from core.effort.summary import Share, Summary
from core.effort.visit import Tally
from core.formats.sheets import Cell
from core.store.suggestions import Origin, Suggestion
from core.text.languages import LanguagePair

CHOICE_COLUMNS = ("offered", "chosen", "chosen_share", "picked")

_Engine = tuple[str, str]  # name and version


class EngineSummary:
    def __init__(self, settings: MeasureSettings, languages: LanguagePair) -> None:
        self._efforts: dict[_Engine, Summary] = defaultdict(lambda: Summary(settings, languages))
        self._choices: dict[_Engine, Tally] = defaultdict(Counter)

    def add(self, effort: SegmentEffort, share: Share) -> None:
        chosen = _engine_of(effort.start)
        if chosen and effort.segment.confirmed and not effort.work.came_confirmed:
            self._efforts[chosen].add(share)
        # Only a recorded visit shows what there was to choose from.
        if not (parts := share.general["timed_segments"]):
            return
        events = [event for visit in effort.work.own_visits for event in effort.work.visits[visit]]
        shown = (int(key) for one in events if one.kind == Kind.OFFER for key in (one.detail or "").split())
        for engine in filter(None, {chosen, *(_engine_of(effort.suggestions.get(key)) for key in shown)}):
            self._choices[engine]["offered"] += parts
        if chosen:
            applied = (one.start_id or 0 for one in events if one.cause == Cause.SUGGESTION)
            was_picked = any(_engine_of(effort.suggestions.get(key)) == chosen for key in applied)
            self._choices[chosen].update(chosen=parts, picked=parts * was_picked)

    def rows(self) -> list[dict[str, Cell]]:
        return [self._row(engine) for engine in sorted({*self._efforts, *self._choices})]

    def _row(self, engine: _Engine) -> dict[str, Cell]:
        choices, row = self._choices[engine], self._efforts[engine].row(Origin.MT)
        row |= {name: choices[name] for name in ("offered", "chosen", "picked")}
        row |= {"engine": engine[0] or None, "engine_version": engine[1] or None}
        return row | {"chosen_share": ratio(choices["chosen"], choices["offered"])}


def _engine_of(suggestion: Suggestion | None) -> _Engine | None:
    is_mt = suggestion and suggestion.origin == Origin.MT
    return (suggestion.provider or "", suggestion.engine_version or "") if suggestion and is_mt else None
