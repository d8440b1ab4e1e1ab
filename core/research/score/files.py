"""Reading the texts and part-of-speech tags that are to be scored."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import regex

from core.errors import RedraftError
from core.files.disk import read_bytes
from core.files.lines import aligned_with, read_lines
from core.formats.conllu import NO_VALUE, TAG_COLUMNS, TaggedSentence, is_conllu, read_sentences
from core.localising import tr, tr_n
from core.progress import Progress
from core.tables.sheets import SheetRow, header_key
from core.tables.table import is_table, read_table
from core.text.languages import Language
from core.text.tagged import plain

_MAX_CHARACTERS = 100_000
_TAG = regex.compile(r"[A-Z$]{2}.*|[A-Z]\d*|[^\p{L}\p{N}]+|-[A-Z]+-")
_SHARE_OF_TAGS = 0.8


@dataclass(frozen=True)
class ScoreFiles:
    hypothesis: Path
    references: Sequence[Path]
    hypothesis_tags: Path | None = None
    reference_tags: Sequence[Path] = ()
    tag_column: str | None = None  # of CoNLL-U; None for the first that every word has
    encoding: str | None = None


class TextsToScore(NamedTuple):
    hypotheses: list[str]
    references: list[tuple[str, ...]]  # for each hypothesis


class _File(NamedTuple):
    path: Path
    lines: list[str]
    sentences: list[TaggedSentence] | None  # if it is CoNLL-U


class ScoredFiles:
    def __init__(self, files: ScoreFiles, progress: Progress, language: Language | None = None) -> None:
        self._language = language
        if files.tag_column not in (None, *TAG_COLUMNS):
            raise RedraftError(
                "There is no tag column “{tag_column}”. Choose upos or xpos.", tag_column=files.tag_column
            )
        self._files, self._progress = files, progress
        self._read = self._read_all(files.hypothesis, files.references)
        self.texts = self._aligned(self._read)
        if not self.texts.hypotheses:
            raise RedraftError("{hypothesis}: is empty.", hypothesis=files.hypothesis)

    @property
    def has_tags(self) -> bool:
        """Besides the words."""
        given = self._files.hypothesis_tags or self._files.reference_tags
        return bool(given) or all(one.sentences is not None for one in self._read)

    def tags(self) -> tuple[TextsToScore, str]:
        """And which they are. Without other tags, the texts themselves must be tags."""
        files, read = self._files, self._read
        if files.hypothesis_tags or files.reference_tags:
            if not files.hypothesis_tags or len(files.reference_tags) != len(files.references):
                raise RedraftError(
                    "POS-BLEU needs a file of tags for the translations and for each reference."
                )
            read = self._read_all(files.hypothesis_tags, files.reference_tags)
        elif untagged := [one.path for one in read if one.sentences is None and not _are_tags(one.lines)]:
            raise RedraftError(
                "{untagged}: holds words, but POS-BLEU needs part-of-speech tags. Give CoNLL-U files, or "
                "add a file of tags for the translations and for each reference.",
                untagged=untagged[0],
            )
        column = _tag_column([one for one in read if one.sentences is not None], files.tag_column)
        read = [
            one._replace(lines=[" ".join(each.tags[column]) for each in one.sentences])
            if one.sentences and column
            else one
            for one in read
        ]
        rows = self._aligned([self._read[0], *read]).references  # each file against the translations
        return TextsToScore([row[0] for row in rows], [row[1:] for row in rows]), column or "given"

    def _aligned(self, read: list[_File]) -> TextsToScore:
        name, leading = str(self._read[0].path), self._read[0].lines
        for one in read:
            if one.sentences is not None and len(one.lines) != len(leading):
                raise RedraftError(
                    tr_n(
                        "{name} has {count:,} segment but {path} has {amount}. Tag each segment as one "
                        "sentence.",
                        "{name} has {count:,} segments but {path} has {amount}. Tag each segment as one "
                        "sentence.",
                        len(leading),
                        name=name,
                        path=one.path,
                        amount=tr_n("{count:,} sentence", "{count:,} sentences", len(one.lines)),
                    )
                )
        first, *others = (aligned_with(name, leading, one.path, one.lines) for one in read)
        return TextsToScore(first, list(zip(*others, strict=True)))

    def _read_all(self, hypothesis: Path, references: Sequence[Path]) -> list[_File]:
        return [
            self._file(hypothesis, ("mt", "hyp")),
            *(self._file(one, ("pe", "ref")) for one in references),
        ]

    def _file(self, path: Path, headers: tuple[str, ...]) -> _File:
        encoding, sentences = self._files.encoding, None
        if is_table(path):
            lines = _column(path, headers, encoding, self._progress)
        elif is_conllu(path, lines := read_lines(path, encoding, self._progress, [self._language])):
            sentences = read_sentences(path, lines)
            lines = [sentence.text for sentence in sentences]
        for number, line in enumerate(lines, 1):
            if len(line) > _MAX_CHARACTERS:
                place = sentences[number - 1].line if sentences else number
                raise RedraftError(
                    "{path}, line {place}: is over the limit of {max_characters:,} characters.",
                    path=path,
                    place=place,
                    max_characters=_MAX_CHARACTERS,
                )
        return _File(path, lines, sentences)


def _column(path: Path, headers: tuple[str, ...], encoding: str | None, progress: Progress) -> list[str]:
    """The first of ``headers`` that the table has."""

    def column(row: SheetRow) -> int | None:
        keys = list(map(header_key, row))
        return next((keys.index(name) for name in headers if name in keys), None)

    wanted = tr("column “{headers}” or “{other_headers}”", headers=headers[0], other_headers=headers[1])
    table = read_table(
        read_bytes(path),
        path,
        encoding,
        lambda row: len(row) if column(row) is not None else 0,
        wanted,
        progress,
    )
    return [plain(row[column(sheet.header) or 0]) for sheet in table.sheets for _, row in sheet.body()]


def _are_tags(lines: list[str]) -> bool:
    """BLEU of words must not pass for POS-BLEU."""
    tokens = " ".join(lines).split()
    return sum(bool(_TAG.fullmatch(token)) for token in tokens) >= _SHARE_OF_TAGS * len(tokens)


def _tag_column(files: list[_File], wanted: str | None) -> str | None:
    if not files:
        return None
    gaps = []
    for column in (wanted,) if wanted else TAG_COLUMNS:
        lacking = (
            f"{one.path}, line {sentence.line}: a word of this sentence has no {column.upper()} tag."
            for one in files
            for sentence in one.sentences or ()
            if NO_VALUE in sentence.tags[column]
        )
        if (gap := next(lacking, None)) is None:
            return column
        gaps.append(gap)
    raise RedraftError(gaps[0])
