"""Checks of what must be carried over exactly: tags and placeholders."""

import re
from collections import Counter
from collections.abc import Iterator

from core.checks.finding import PLACEHOLDER, Finding, Pair
from core.formats.tag_rules import tag_fault
from core.text.tagged import missing_tags, tags

_POSITION = re.compile(r"(?<=%)[0-9]+\$")


def check_tags(pair: Pair) -> Iterator[Finding]:
    source, target = pair.source_markup, pair.target_markup
    missing, extra = missing_tags(source, target), missing_tags(target, source)
    if missing:
        yield Finding("tags", f"Missing: {' '.join(missing)}")
    for unit in dict.fromkeys(extra):
        place = len(pair.flat_target.units) - pair.flat_target.units[::-1].index(unit)
        yield Finding("tags", f"Extra: {unit}", (place - 1, place))
    own = set(tags(source))
    is_comparable = own and not missing and not extra and not tag_fault(source, own, own, ())
    if is_comparable and (fault := tag_fault(target, own, own, ())):
        yield Finding("tags", f"Wrong order: {fault}.")


def check_placeholders(pair: Pair) -> Iterator[Finding]:
    ours, theirs = (
        [found for found in PLACEHOLDER.finditer(flat.text) if found[0] != "%%"]
        for flat in (pair.flat_source, pair.flat_target)
    )
    wanted, present = (Counter(_essence(found[0]) for found in side) for side in (ours, theirs))
    if missing := list((wanted - present).elements()):
        yield Finding("placeholders", f"Missing: {' '.join(missing)}")
    extra = present - wanted
    for found in {_essence(found[0]): found for found in theirs if extra[_essence(found[0])]}.values():
        yield pair.finding("placeholders", f"Extra: {found[0]}", *found.span())
    in_order = [
        [found[0] for found in side if re.match(r"%(?![0-9]+\$|[({]|L?[1-9]$)", found[0])]
        for side in (ours, theirs)
    ]
    if sorted(in_order[0]) == sorted(in_order[1]) and in_order[0] != in_order[1]:
        yield Finding(
            "placeholders", f"{' '.join(in_order[0])} are filled in that order. Number them, as in %2$s."
        )


def _essence(placeholder: str) -> str:
    """%2$s is a reordered %s, and an element's attributes may be translated."""
    if placeholder.startswith("<"):
        return re.sub(r"[\s/][^<]*(?<!<)>$", ">", placeholder) if placeholder[1] != "/" else placeholder
    return _POSITION.sub("", placeholder)
