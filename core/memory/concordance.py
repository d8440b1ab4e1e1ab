"""Finding words in the sources and targets of a memory, also inside words and in unspaced scripts."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import regex
from sqlalchemy import ColumnElement, Connection, Row, Select, Table, and_, func, literal, or_, select, true

from ..errors import RedraftError
from ..grouping import firsts
from ..localising import tr
from ..progress import Progress
from ..store.schema import memories, shared_units, units
from ..text.tagged import readable
from ..text.tokens import nfc

Side = Literal["source", "target", "both"]

_LONGEST_PHRASE = 1000
# SQLite only narrows the search, so a few short patterns are enough.
_WORDS_IN_SQL, _CHARACTERS_IN_SQL, _CHARACTERS_AROUND_TAGS = 4, 40, 6
_IDS_A_STEP = 50_000  # between steps the search can be cancelled


class Entry(NamedTuple):
    memory: str
    id: int
    source: str
    target: str
    rank: int = 0  # 2 for the phrase as whole words, 1 inside words, 0 for its words apart


@dataclass(frozen=True)
class SoughtPhrase:
    """Case never counts. An empty one finds every entry."""

    text: str
    side: Side = "both"
    limit: int = 200

    @cached_property
    def words(self) -> list[str]:
        if len(self.text) > _LONGEST_PHRASE:
            raise RedraftError("Search for at most {limit:,} characters.", limit=_LONGEST_PHRASE)
        return nfc(self.text).split()

    @cached_property
    def _patterns(self) -> "list[regex.Pattern[str]]":
        """As whole words, anywhere, and then each word by itself."""
        words = [regex.sub("['’]", "['’]", regex.escape(word)) for word in self.words]
        phrase = r"\s*".join(words)
        return [regex.compile(one, regex.IGNORECASE) for one in (rf"(?<!\w){phrase}(?!\w)", phrase, *words)]

    def rank(self, markup: str) -> int | None:
        text = nfc(readable(markup))
        whole, anywhere, *words = self._patterns
        if not words or whole.search(text):
            return 2
        return 1 if anywhere.search(text) else 0 if all(word.search(text) for word in words) else None

    def spans(self, text: str) -> list[tuple[int, int]]:
        """What to mark in a text without tags."""
        _, anywhere, *words = self._patterns
        patterns = [anywhere] if words and anywhere.search(text) else words
        return sorted(found.span() for pattern in patterns for found in pattern.finditer(text))


def search(
    connection: Connection, shared_name: str | None, phrase: SoughtPhrase, progress: Progress
) -> list[Entry]:
    table = units if shared_name is None else shared_units
    name = memories.c.name if shared_name is None else literal(shared_name)
    query = select(name, table.c.id, table.c.source, table.c.target).select_from(table)
    query = query.join(memories) if shared_name is None else query
    sides = ("source", "target") if phrase.side == "both" else (phrase.side,)
    query = query.where(or_(*(_may_hold(table.c[side], phrase.words) for side in sides)))
    found: list[Entry] = []
    best: set[tuple[str, str]] = set()
    for row in progress.track(tr("Searching"), _newest_first(connection, table, query, progress)):
        ranks = [rank for side in sides if (rank := phrase.rank(getattr(row, side))) is not None]
        if ranks:
            found.append(Entry(row[0], row.id, row.source, row.target, max(ranks)))
            best |= {(row.source, row.target)} if max(ranks) == 2 else set()
        if len(best) >= phrase.limit or len(found) >= 50 * phrase.limit:
            break
    return ranked(found, phrase)


def ranked(entries: list[Entry], phrase: SoughtPhrase) -> list[Entry]:
    """Best and newest first, and each pair of texts once a memory."""
    in_order = sorted(entries, key=lambda entry: -entry.rank)
    return firsts(in_order, lambda entry: (entry.memory, entry.source, entry.target))[: phrase.limit]


def _newest_first(
    connection: Connection, table: Table, query: Select[*tuple[Any, ...]], progress: Progress
) -> Iterator[Row[*tuple[Any, ...]]]:
    highest = select(func.max(table.c.id))
    top = connection.scalar(highest)
    while top is not None:
        progress.on_step(tr("Searching"))
        some = query.where(table.c.id > top - _IDS_A_STEP, table.c.id <= top).order_by(table.c.id.desc())
        with connection.execute(some) as rows:
            yield from rows
        top = connection.scalar(highest.where(table.c.id <= top - _IDS_A_STEP))


def _may_hold(column: ColumnElement[str], words: list[str]) -> ColumnElement[bool]:
    longest = sorted(words, key=len, reverse=True)[:_WORDS_IN_SQL]
    forms = [{word, unicodedata.normalize("NFD", word)} for word in longest]
    whole = (or_(*(_holds(column, one[:_CHARACTERS_IN_SQL]) for one in own)) for own in forms)
    parted = (or_(*(_may_hold_among_tags(column, one) for one in own)) for own in forms)
    return or_(and_(true(), *whole), and_(column.like("%<%"), *parted))


def _may_hold_among_tags(column: ColumnElement[str], word: str) -> ColumnElement[bool]:
    """A tag may stand inside the word. Then it follows a start of the word, and a tag precedes the rest."""
    if "<" in word or "\\" in word:  # markup may spell these otherwise
        return true()
    start = word[:_CHARACTERS_AROUND_TAGS]
    parted = (_holds(column, f"{start[:at]}<", f">{start[at]}") for at in range(1, len(start)))
    return or_(_holds(column, word[:_CHARACTERS_IN_SQL]), *parted, _holds(column, start, "<"))


def _holds(column: ColumnElement[str], *pieces: str) -> ColumnElement[bool]:
    """In this order. LIKE is the faster, but folds the case of ASCII alone. GLOB is given both cases."""
    if all(one.isascii() or one.lower() == one.upper() for one in "".join(pieces)):
        spelled = ("".join(one if _is_sure(one) else "_" for one in piece) for piece in pieces)
        return column.like(f"%{'%'.join(spelled)}%")
    first, *rest = (part for piece in pieces for part in (*map(_either_case, piece), "*"))
    # GLOB looks for one letter far faster than for a set.
    starts = first.strip("[]")
    matches = or_(*(column.op("GLOB", is_comparison=True)(f"*{one}{''.join(rest)}") for one in starts))
    in_ascii = max(regex.findall("[a-zA-Z0-9]*", pieces[0]), key=len)
    return and_(_holds(column, in_ascii), matches) if in_ascii else matches


def _is_sure(character: str) -> bool:
    """Is no wildcard, and is found only as itself."""
    return character not in "%_*?[]'’" and character.isprintable()


def _either_case(character: str) -> str:
    if not _is_sure(character):
        return "?"
    cases = {character, character.lower(), character.upper(), character.upper().lower(), character.title()}
    cases |= {"ς"} if character in "σΣ" else set()
    letters = "".join(sorted(one for one in cases if len(one) == 1))
    return f"[{letters}]" if len(letters) > 1 else letters
