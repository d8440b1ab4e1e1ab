"""Reading PET's jobs and results."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ...errors import RedraftError, at_line
from ...files.disk import read_bytes
from ...localising import tr
from ...progress import Progress, segments_named
from ...text.tagged import escape
from ..document import Note, ParsedDocument, ParsedSegment, ReadOptions
from ..recording import NO_CLICKS, NO_KEYS, Act, Assessment, Misfit, Revision, difference
from ..xml.safe import Element, read_tree, text_of
from .events import read_events
from .vocabulary import COUNTS, UNCONFIRMED, count_keys, read_duration

_ROUNDING_MS = 5


def read(path: Path, _: ReadOptions, progress: Progress) -> ParsedDocument:
    original = read_bytes(path)
    job = read_tree(original, path, progress)
    if job.tag != "job":
        raise RedraftError(
            "{path}: is not a PET file: its outermost element is “{tag}”, not “job”.", path=path, tag=job.tag
        )
    reader = _Reader(path, progress)
    units = progress.track(tr("Reading units"), job.iterchildren("unit", "task"))
    segments = [reader.segment(unit, number) for number, unit in enumerate(units, 1)]
    for remark, with_repeats in reader.remarks.items():
        where = segments_named(list(dict.fromkeys(with_repeats)))
        progress.warn(f"{path}, {where}: {remark}")
    editors = dict.fromkeys(one.editor for segment in segments for one in segment.revisions if one.editor)
    what = f"PET results by {', '.join(editors)}" if editors else "a PET job"
    return ParsedDocument(path, "pet", original, {}, segments, what)


class _Reader:
    def __init__(self, path: Path, progress: Progress) -> None:
        self._path, self._progress = path, progress
        self.remarks: dict[str, list[int]] = defaultdict(list)

    def segment(self, unit: Element, number: int) -> ParsedSegment:
        sources = unit.findall("S")
        if not sources:
            raise at_line(self._path, unit.sourceline, tr("this unit has no source (“S”)."))
        mt: dict[str, str] = {}
        numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
        for element in (one for one in unit.iterchildren("MT") if text_of(one).strip()):
            producer = element.get("producer") or "mt"
            names = (f"{producer} ({n})" if n > 1 else producer for n in numbers[producer])
            mt[next(name for name in names if name not in mt)] = text_of(element)
        return ParsedSegment(
            escape(text_of(sources[0])),
            {},
            unit.get("id"),
            mt={engine: escape(text) for engine, text in mt.items()},
            references=[escape(text_of(one)) for one in unit.iterchildren("R") if text_of(one).strip()],
            notes=[Note(text_of(one), one.get("producer")) for one in sources[1:]],
            revisions=self._revisions(unit, mt, number),
        )

    def _revisions(self, unit: Element, mt: dict[str, str], number: int) -> list[Revision]:
        revisions: list[Revision] = []
        known = {text.strip() for text in mt.values()}
        for annotation in unit.iterfind("annotations/annotation"):
            revision = self._revision(annotation, mt, known, number)
            if NO_KEYS in revision.unlogged:
                revision.before = revisions[-1].after if revisions else mt.get(revision.engine or "", "")
                change = difference(revision.length_ms, Act.AUTOMATIC, revision.before, revision.after)
                revision.steps = [change] if revision.before != revision.after else []
            revisions.append(revision)
            known.add(revisions[-1].after.strip())
        if revisions and unit.get("status", "FINISHED") != "FINISHED":
            revisions[-1].confirmed = False
        if any(one.steps is None for one in revisions):  # the time of some would pass for that of all
            for one in revisions:
                one.steps = None
        return revisions

    def _revision(self, annotation: Element, mt: dict[str, str], known: set[str], number: int) -> Revision:
        target = next(annotation.iterchildren("PE", "HT"), None)
        if target is None:
            raise at_line(self._path, annotation.sourceline, tr("this revision has no text (“PE” or “HT”)."))
        indicators = {one.get("id"): text_of(one).strip() for one in annotation.iterchildren("indicator")}
        producer = target.get("producer", "")
        engine = max((name for name in mt if producer.endswith(f".{name}")), key=len, default=None)
        revision = Revision(
            (producer.removesuffix(f".{engine}") if engine else producer).strip(),
            "",
            text_of(target),
            rating_ms=read_duration(indicators.get("assessing", "")),
            confirmed="true" not in (indicators.get(UNCONFIRMED), indicators.get("impossible")),
            assessments=[_assessment(one) for one in annotation.iterchildren("assessment")],
        )
        if indicators.get("impossible") == "true":
            self.remarks["marked as impossible to do, and so left unconfirmed."].append(number)
        events = annotation.find("events")
        if events is not None and events.find("flow") is not None:
            self._add_events(events, revision, known, indicators, number)
        else:
            self.remarks["no events were logged, so the keys stay empty."].append(number)
        if revision.steps is None and (ms := read_duration(indicators.get("editing", ""))) is not None:
            revision.length_ms, revision.unlogged = ms, (NO_KEYS,)
        if revision.unlogged or revision.steps is not None:
            revision.editor = revision.editor or self._path.stem
        opened = (name for name, text in mt.items() if text.strip() == revision.before.strip())
        revision.engine = engine or next(opened, None) or next(iter(mt), None)
        return revision

    def _add_events(
        self,
        events: Element,
        revision: Revision,
        known: set[str],
        indicators: dict[str | None, str],
        number: int,
    ) -> None:
        try:
            read_events(events, revision, known, self._path)
        except Misfit as misfit:
            self._progress.warn(
                "{path}, line {line}: the log of segment {number} does not replay: {misfit}. Its "
                "keys stay empty.",
                path=self._path,
                line=events.sourceline,
                number=number,
                misfit=misfit,
            )
            return
        revision.unlogged = () if events.get("clicks") == "true" else (NO_CLICKS,)
        counts, stated_ms = count_keys(revision.steps or ()), read_duration(indicators.get("editing", ""))
        if any(indicators.get(f"{name}-keys") not in (None, str(counts[name])) for name in COUNTS) or (
            stated_ms is not None and abs(stated_ms - revision.length_ms) > _ROUNDING_MS
        ):
            self.remarks["the stated time or keys differ from the events, which were used."].append(number)


def _assessment(element: Element) -> Assessment:
    scores = " | ".join(filter(None, (text_of(one).strip() for one in element.iterchildren("score"))))
    return Assessment(element.get("id") or "assessment", scores, element.findtext("comment") or None)
