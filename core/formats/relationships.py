"""How the parts of an Office file refer to each other."""

import posixpath
from typing import NamedTuple
from urllib.parse import unquote

from ..files.zips import Package
from .xml.safe import parse_tree


class Relationship(NamedTuple):
    id: str
    kind: str
    target: str
    is_external: bool


def listing_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def relationships(package: Package, part: str) -> list[Relationship]:
    """Of a part, or of the package itself for an empty name."""
    folder, listing = posixpath.dirname(part), listing_of(part)
    if listing not in package:
        return []
    found = []
    for one in parse_tree(package.read(listing), f"{package.path}, {listing}").iterchildren(
        "{*}Relationship"
    ):
        target, is_external = one.get("Target", ""), one.get("TargetMode") == "External"
        kind = one.get("Type", "").rpartition("/")[2]
        if not is_external and kind != "hyperlink":
            target = package.resolve("" if target.startswith("/") else folder, unquote(target).lstrip("/"))
        found.append(Relationship(one.get("Id", ""), kind, target, is_external))
    return found
