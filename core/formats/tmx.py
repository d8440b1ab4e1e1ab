"""TMX 1.1 to 1.4."""

import html
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from lxml import etree

from core import __version__
from core.errors import RedraftError
from core.files import read_bytes
from core.formats import tmx_tags
from core.formats.document import ParsedDocument, ParsedSegment, ReadOptions, Unit
from core.formats.xml import FORBIDDEN_CHARACTER, XML_LANG, Element, elements, parse_text
from core.progress import Progress, counted
from core.text.languages import Language, LanguagePair, best_fit, find_language

_PREVIOUS = ("x-previous-source", "x-context-pre", "prev")  # Redraft's, memoQ's and OmegaT's
_KEY = "x-key"
_MEMOQ_SEG = re.compile(r"\A<seg>(.*)</seg>\Z", re.DOTALL)


def read_units(path: Path, options: ReadOptions, progress: Progress) -> Iterator[Unit]:
    text = parse_text(read_bytes(path), path, progress)
    pair = _languages(text, path, options)
    return (unit for _, unit in _units(text, path, pair, progress, needs_target=True))


def read(path: Path, options: ReadOptions, progress: Progress) -> ParsedDocument:
    """A memory as a document to revise: its translations become drafts."""
    original = read_bytes(path)
    text = parse_text(original, path, progress)
    pair = _languages(text, path, options)
    segments = [
        ParsedSegment(unit.source, {"unit": index}, codes=dict(unit.codes), draft=unit.target or None)
        for index, unit in _units(text, path, pair, progress, needs_target=False)
    ]
    return ParsedDocument(path, "tmx", original, {}, segments, f"TMX, {pair}", pair.source, pair.target)


def read_languages(path: Path, options: ReadOptions) -> LanguagePair:
    return _languages(parse_text(read_bytes(path), path, Progress()), path, options)


def write(path: Path, pair: LanguagePair, units: Iterable[Unit], progress: Progress) -> int:
    """Units carry no dates and no names: those would show who worked when, and how fast."""
    header = {
        "creationtool": "Redraft",
        "creationtoolversion": __version__,
        "segtype": "sentence",
        "o-tmf": "Redraft",
        "adminlang": "en",
        "srclang": pair.source.code,
        "datatype": "plaintext",
    }
    written = 0
    with path.open("wb") as file:
        file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n')
        file.write(etree.tostring(etree.Element("header", header)) + b"\n<body>\n")
        for written, unit in enumerate(progress.track("Writing units", units), 1):
            if FORBIDDEN_CHARACTER.search(unit.source + unit.target):
                progress.warn(f"Unit {written} ({unit.source[:40]!r}): control characters became spaces.")
            element = etree.Element("tu")
            for kind, value in (_PREVIOUS[0], unit.previous), (_KEY, unit.key):
                if value is not None:
                    etree.SubElement(element, "prop", type=kind).text = FORBIDDEN_CHARACTER.sub(" ", value)
            for language, markup in (pair.source, unit.source), (pair.target, unit.target):
                variant = etree.SubElement(element, "tuv", {XML_LANG: language.code})
                variant.append(tmx_tags.write_segment(markup, unit.codes))
            file.write(etree.tostring(element, encoding="utf-8") + b"\n")
        file.write(b"</body>\n</tmx>\n")
    return written


def _variants(unit: Element) -> list[tuple[str, Element]]:
    found = ((variant, variant.find("{*}seg")) for variant in unit.iterchildren("{*}tuv"))
    return [(tuv.get(XML_LANG) or tuv.get("lang") or "", seg) for tuv, seg in found if seg is not None]


def _context(unit: Element) -> tuple[str | None, str | None]:
    stated = {one.get("type"): one.text or "" for one in unit.iter("{*}prop")}
    previous = next((stated[kind] for kind in _PREVIOUS if kind in stated), None)
    return previous and _MEMOQ_SEG.sub(lambda found: html.unescape(found[1]), previous), stated.get(_KEY)


def _units(
    text: str, path: Path, pair: LanguagePair, progress: Progress, *, needs_target: bool
) -> Iterator[tuple[int, Unit]]:
    seen: set[str] = set()
    taken = skipped = 0
    for index, element in enumerate(
        progress.track(f"Reading {path.name}", elements(text, path, ("tmx",), ("tu",)))
    ):
        variants = _variants(element)
        codes = [code for code, _ in variants]
        seen.update(codes)
        source, target = _choose(pair.source, pair.target, codes), _choose(pair.target, pair.source, codes)
        if source is not None:
            translation = etree.Element("seg") if target is None else variants[target][1]
            unit = Unit(*tmx_tags.read_pair(variants[source][1], translation), *_context(element))
            if unit.source.strip() and (unit.target.strip() or not needs_target):
                taken += 1
                yield index, unit
                continue
        skipped += 1
    if not taken:
        has = f" Its languages are {', '.join(sorted(seen))}." if seen else ""
        raise RedraftError(f"{path}: has no units for {pair}.{has}")
    if skipped:
        progress.warn(f"{path}: {counted(skipped, 'unit')} skipped for having no text for {pair}.")


def _choose(wanted: Language, other: Language, codes: list[str]) -> int | None:
    """Between en-US and en-GB, a variant that suits the other side as well is nobody's."""
    own = [code if wanted.fit(find_language(code)) > other.fit(find_language(code)) else "" for code in codes]
    return best_fit(wanted, own)


def _languages(text: str, path: Path, options: ReadOptions) -> LanguagePair:
    source, target = options.source_language, options.target_language
    if source and target:
        return LanguagePair(source, target)
    found: dict[Language, None] = {}
    for element in elements(text, path, ("tmx",), ("header", "tu")):
        if element.tag.endswith("header"):
            source = source or find_language(element.get("srclang", ""))
        found |= dict.fromkeys(filter(None, (find_language(code) for code, _ in _variants(element))))
    if source and any(map(source.fit, found)):
        others = [one for one in found if not source.fit(one)]
        if target is None and others and all(map(others[0].fit, others)):
            target = others[0] if len(others) == 1 else min(others, key=lambda one: len(one.code))
        if target and target != source:
            return LanguagePair(source, target)
    listed = ", ".join(sorted(map(str, found))) or "none"
    raise RedraftError(f"{path}: its languages are {listed}. Name the source and the target.")
