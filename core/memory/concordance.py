"""Finding words in the sources and targets of a memory, also inside words and in unspaced scripts."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import regex
from sqlalchemy import ColumnElement, Connection, and_, literal, or_, select, true

from core.errors import RedraftError
from core.progress import Progress
from core.store.schema import memories, shared_units, units
from core.text.tagged import readable
from core.text.tokens import nfc

Side = Literal["source", "target", "both"]

_LONGEST_PHRASE = 1000
# SQLite only narrows the search, so a few short patterns are enough.
_WORDS_IN_SQL, _CHARACTERS_IN_SQL = 4, 40


class Entry(NamedTuple):
    memory: str
    id: int
    source: str
    target: str
    rank: int = 0  # 2 for the phrase as whole words, 1 inside words, 0 for its words apart


@dataclass(frozen=True)
class Phrase:
    """Case never counts. An empty one finds every entry."""

    text: str
    side: Side = "both"
    limit: int = 200

    @cached_property
    def words(self) -> list[str]:
        if len(self.text) > _LONGEST_PHRASE:
            raise RedraftError(f"Search for at most {_LONGEST_PHRASE:,} characters.")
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
    connection: Connection, shared_name: str | None, phrase: Phrase, progress: Progress
) -> list[Entry]:
    table = units if shared_name is None else shared_units
    name = memories.c.name if shared_name is None else literal(shared_name)
    query = select(name, table.c.id, table.c.source, table.c.target).select_from(table)
    query = query.join(memories) if shared_name is None else query
    sides = ("source", "target") if phrase.side == "both" else (phrase.side,)
    query = query.where(or_(*(_may_hold(table.c[side], phrase.words) for side in sides)))
    found: list[Entry] = []
    best: set[tuple[str, str]] = set()
    with connection.execute(query.order_by(table.c.id.desc())) as rows:
        for row in progress.track("Searching", rows):
            ranks = [rank for side in sides if (rank := phrase.rank(getattr(row, side))) is not None]
            if ranks:
                found.append(Entry(row[0], row.id, row.source, row.target, max(ranks)))
                best |= {(row.source, row.target)} if max(ranks) == 2 else set()
            if len(best) >= phrase.limit or len(found) >= 50 * phrase.limit:
                break
    return ranked(found, phrase)


def ranked(entries: list[Entry], phrase: Phrase) -> list[Entry]:
    """Best and newest first, and each pair of texts once a memory."""
    once: dict[tuple[str, str, str], Entry] = {}
    for entry in sorted(entries, key=lambda entry: -entry.rank):
        once.setdefault((entry.memory, entry.source, entry.target), entry)
    return list(once.values())[: phrase.limit]


def _may_hold(column: ColumnElement[str], words: list[str]) -> ColumnElement[bool]:
    """A tag may stand inside a word, so text with tags always passes."""
    longest = sorted(words, key=len, reverse=True)[:_WORDS_IN_SQL]
    forms = ({word, unicodedata.normalize("NFD", word)} for word in longest)
    has_words = (or_(*(_holds(column, one[:_CHARACTERS_IN_SQL]) for one in own)) for own in forms)
    return or_(and_(true(), *has_words), column.contains("<"))


def _holds(column: ColumnElement[str], word: str) -> ColumnElement[bool]:
    """LIKE is the faster, but folds the case of ASCII alone. GLOB is given both cases of each letter."""
    if all(character.isascii() or character.lower() == character.upper() for character in word):
        return column.like(f"%{''.join(one if one.isalnum() else '_' for one in word)}%")
    return column.op("GLOB", is_comparison=True)(f"*{''.join(map(_either_case, word))}*")


def _either_case(character: str) -> str:
    if not character.isalnum():
        return "?"
    cases = {character, character.lower(), character.upper(), character.upper().lower(), character.title()}
    cases |= {"ς"} if character in "σΣ" else set()
    letters = "".join(sorted(one for one in cases if len(one) == 1))
    return f"[{letters}]" if len(letters) > 1 else letters
