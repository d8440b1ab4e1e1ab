"""TBX 2 and 3 termbases, in the attribute style and the element style."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..files.disk import explained
from ..files.limits import refuse_many_pairs
from ..localising import tr
from ..progress import Progress
from ..text.languages import Language, find_language
from .description import Format
from .document import ReadOptions, Term
from .xml.safe import XML_LANG, Element, local_name, text_of, with_languages
from .xml.stream import elements, read_pieces

_FORBIDDING = re.compile(
    r"(?<!not )(?:deprecated|superseded|forbidden|prohibited|rejected|obsolete|banned)"
    r"|not ?recommended|(?:do not|don.t) use|non.?term",
    re.IGNORECASE,
)
_STATUS_FIELDS = {"administrativestatus", "normativeauthorization", "usagestatus", "status", "term status"}
_NOTE_FIELDS = {"definition", "usagenote"}
_TERM_GROUPS = ("{*}tig", "{*}ntig", "{*}termSec")
_SECTIONS = ("{*}langSet", "{*}langSec")


class _Designation(NamedTuple):
    text: str
    status: str
    notes: list[str]


def read_terms(path: Path, options: ReadOptions, progress: Progress) -> list[Term]:
    assert options.source_language
    assert options.target_language
    terms = []
    seen: set[str] = set()
    for entry in progress.track(tr("Reading {name}", name=path.name), _entries(path, options, progress)):
        seen.update(map(_code, entry.iterchildren(*_SECTIONS)))
        sources = _designations(entry, options.source_language, options.target_language)
        targets = _designations(entry, options.target_language, options.source_language)
        where = tr("{path}, line {line}", path=path, line=entry.sourceline)
        refuse_many_pairs(len(sources), len(targets), where)
        targets.sort(key=lambda one: "preferred" not in one.status.lower())
        shared = _fields(entry, _NOTE_FIELDS)
        for source in sources:
            for target in targets:
                note = "\n".join(dict.fromkeys([*shared, *source.notes, *target.notes]))
                terms.append(Term(source.text, target.text, forbids(target.status), note))
    if not terms:
        pair = f"{options.source_language} → {options.target_language}"
        raise with_languages(tr("{path}: has no terms for {pair}.", path=path, pair=pair), seen)
    return terms


def forbids(status: str) -> bool:
    return bool(_FORBIDDING.search(status))


def _entries(path: Path, options: ReadOptions, progress: Progress) -> Iterator[Element]:
    with explained(path, "read"), path.open("rb") as file:
        pieces = read_pieces(file, path, progress, options.languages)
        yield from elements(pieces, path, ("tbx", "martif"), ("conceptEntry", "termEntry"))


def _status(group: Element) -> str:
    is_flagged = any(value.lower() in ("true", "yes") for value in _fields(group, {"forbidden"}))
    status = " ".join(_fields(group, _STATUS_FIELDS))
    return f"{status} forbidden" if is_flagged else status


def _code(section: Element) -> str:
    return section.get(XML_LANG) or section.get("lang") or ""


def _designations(entry: Element, wanted: Language, other: Language) -> list[_Designation]:
    """From the sections that fit the language best."""
    languages = {section: find_language(_code(section)) for section in entry.iterchildren(*_SECTIONS)}
    fits = {
        section: wanted.fit(one) for section, one in languages.items() if wanted.fit(one) > other.fit(one)
    }
    best = max(fits.values(), default=0)
    return [
        _Designation(text, _status(group), notes + _fields(group, _NOTE_FIELDS))
        for section, fit in fits.items()
        if fit == best
        for notes in [_fields(section, _NOTE_FIELDS)]
        for group in section.iterchildren(*_TERM_GROUPS)
        for term in group.iter("{*}term")
        if (text := " ".join(text_of(term).split()))
    ]


def _fields(parent: Element, names: set[str]) -> list[str]:
    found = (one for one in _own_elements(parent) if (one.get("type") or local_name(one)).lower() in names)
    return [" ".join(text_of(one).split()) for one in found]


def _own_elements(parent: Element) -> Iterator[Element]:
    for child in parent.iterchildren("*"):
        yield child
        if local_name(child).endswith("Grp"):
            yield from _own_elements(child)


TBX = Format("tbx", ("TBX",), (".tbx", ".xml"), read_terms=read_terms, roles=("terms",))
