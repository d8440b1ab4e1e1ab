"""What every reader returns and every writer takes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from core.text.languages import Language, LanguagePair

MAX_SEGMENT_CHARACTERS = 30_000

Json = dict[str, Any]


@dataclass(frozen=True)
class ReadOptions:
    source_language: Language | None = None
    target_language: Language | None = None
    encoding: str | None = None
    columns: tuple[tuple[str, str], ...] = ()  # role and header; an empty header ignores the role
    line_aligned: bool = False

    def for_pair(self, pair: LanguagePair) -> Self:
        return replace(self, source_language=pair.source, target_language=pair.target)


@dataclass
class ParsedSegment:
    """All texts are markup."""

    source: str
    place: Json  # where it stands in its document; only that document's format reads this
    external_id: str | None = None
    codes: dict[str, str] = field(default_factory=dict)  # each tag's native code
    mt: dict[str, str] = field(default_factory=dict)  # by engine
    post_edit: str | None = None
    draft: str | None = None
    references: list[str] = field(default_factory=list)


@dataclass
class ParsedDocument:
    path: Path
    format: str
    original: bytes
    layout: Json  # how the original was read, so that it can be read the same way at export
    segments: list[ParsedSegment]
    description: str
    languages: LanguagePair | None = None


class Translated(NamedTuple):
    place: Json
    source: str
    target: str | None  # None for a segment that is not delivered
    finished: bool

    @property
    def filled_target(self) -> str | None:
        """For running text, where an emptied draft must not make a sentence vanish."""
        return self.target if self.target or self.finished else None


@dataclass
class Delivery:
    """A stored document with its translations, ready to be written in its own format."""

    name: str
    original: bytes
    layout: Json
    languages: LanguagePair
    segments: list[Translated]


class Unit(NamedTuple):
    """One entry of a translation memory. Both texts are markup."""

    source: str
    target: str
    codes: Mapping[str, str]
