"""Lists of function words, and thesauri. Their words come out in lower case."""

import codecs
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import RedraftError, at_line
from ..files.decoding import decode
from ..files.disk import read_bytes
from ..files.lines import read_lines, split_lines
from ..localising import tr
from ..progress import Progress
from ..text.tokens import nfc

_SEPARATOR = re.compile(r"[\t,;|、，]")
_HEADWORD = re.compile(r"(.*)\|\s*([0-9]{1,6})\s*")
_DAT_START = re.compile(rb"(?:\xef\xbb\xbf)?([\w-]+)[ \t]*[\r\n]+[^\r\n]*\|[0-9]+[ \t]*[\r\n]")
_REMARK = re.compile(r"\([^()]*\)")
# LibreOffice's thesauri list opposites and broader or related words too, marked in their own language.
_NO_SYNONYM = re.compile(
    r"\([^()]*(?:ant[oó]n|антоним|gegen(?:wort|teil|satz)|(?:generic|similar|related) term"
    r"|(?:ober|unter)begriff|(?:nad|pod)rzędne)"
)


def read_function_words(path: Path, progress: Progress) -> frozenset[str]:
    """Words with white space between them. Punctuation marks may be among them, so nothing else separates."""
    words = nfc(" ".join(read_lines(path, None, progress))).lower().split()
    if not words:
        raise RedraftError("{path}: is empty.", path=path)
    if joined := next((word for word in words if re.search(r"\w[,;|]", word)), None):
        raise RedraftError(
            "{path}: “{joined}” is not one word. Put each function word on its own line.",
            path=path,
            joined=joined[:40],
        )
    return frozenset(words)


def read_thesaurus(path: Path, progress: Progress) -> frozenset[frozenset[str]]:
    """LibreOffice's .dat, or text with a set of synonyms on each line. Phrases are left out."""
    data = read_bytes(path)
    if path.suffix.lower() == ".idx":
        raise RedraftError("{path}: is only a thesaurus's index. Choose the .dat file beside it.", path=path)
    text, _ = decode(data, path, _declared_encoding(data), progress)
    lines = split_lines(nfc(text).lower())
    filled = [line for line in lines[:20] if line.strip()]
    is_dat = len(filled) > 1 and "|" not in filled[0] and _HEADWORD.fullmatch(filled[1])
    entries = _dat_entries(path, lines) if is_dat else _plain_entries(lines)
    sets = map(_single_words, progress.track(tr("Reading the thesaurus"), entries))
    if not (found := frozenset(words for words in sets if len(words) > 1)):
        raise RedraftError(
            "{path}: has no synonyms. Give a LibreOffice thesaurus (.dat), or text with a set of "
            "synonyms on each line and commas between them.",
            path=path,
        )
    return found


def _declared_encoding(data: bytes) -> str | None:
    if not (start := _DAT_START.match(data)):
        return None
    if not data.isascii() and data.decode(errors="ignore").encode() == data:
        return "utf-8"  # an editor may have saved it so without changing the first line
    try:
        name = codecs.lookup(start[1].decode().lower().removeprefix("microsoft-")).name
    except LookupError:
        return None
    return None if name == "utf-8" else name


def _dat_entries(path: Path, lines: list[str]) -> Iterator[list[str]]:
    """After the encoding: ``word|n``, then n meanings, each a part of speech and its synonyms."""
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    next(numbered)
    for number, line in numbered:
        if not (head := _HEADWORD.fullmatch(line)):
            raise at_line(path, number, tr("should be a word and its number of meanings, as car|2."))
        for _ in range(int(head[2])):
            if (meaning := next(numbered, None)) is None:
                raise at_line(path, number, tr("the file ends before this word's meanings do."))
            label, *words = meaning[1].split("|")
            if not _NO_SYNONYM.search(label):
                yield [head[1], *(word for word in words if "(" not in word or not _NO_SYNONYM.search(word))]


def _plain_entries(lines: list[str]) -> Iterable[list[str]]:
    """Spaces separate only in a file with no other separator, where they cannot be inside a phrase."""
    lines = [_REMARK.sub("", line) for line in lines if not line.lstrip().startswith("#")]
    return map(_SEPARATOR.split if any(map(_SEPARATOR.search, lines)) else str.split, lines)


def _single_words(entry: list[str]) -> frozenset[str]:
    words = ((_REMARK.sub("", word) if "(" in word else word).strip('" \t\xa0') for word in entry)
    return frozenset(word for word in words if word and " " not in word)
